//! `serve` on the loopback address, and real `ssh` clients with throwaway keys. The terminal
//! benchmark shares this file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::pty::Pty;

pub struct Server {
    pub folder: TempDir,
    pub process: Child,
    /// What it printed.
    pub banner: Vec<String>,
    pub port: String,
    pub invite: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Self {
            process: spawn(&folder, &format!("--listen 127.0.0.1:0 {flags}")),
            folder,
            banner: Vec::new(),
            port: String::new(),
            invite: String::new(),
        };
        server.read_banner();
        server
    }

    pub fn read_banner(&mut self) {
        let out = BufReader::new(self.process.stdout.take().unwrap());
        self.banner = out.lines().take(4).map(Result::unwrap).collect();
        let words: Vec<&str> = self.banner[0].split([' ', '@']).collect();
        let ["ssh", "-p", port, invite, "127.0.0.1"] = words[..] else {
            panic!("{words:?}")
        };
        self.port = port.into();
        self.invite = invite.into();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The options of `ssh` or `sftp` for the key of this name, which is made if it is new.
    /// An empty name is no key.
    pub fn options(&self, key: &str) -> Vec<String> {
        let file = self.path(&format!("{key}.key"));
        if !key.is_empty() && !file.exists() {
            let kind = ["rsa", "ecdsa"].into_iter().find(|kind| *kind == key);
            let mut keygen = Command::new("ssh-keygen");
            keygen.args(["-q", "-N", "", "-t", kind.unwrap_or("ed25519"), "-f"]);
            assert!(
                keygen
                    .arg(&file)
                    .status()
                    .expect("OpenSSH is installed")
                    .success()
            );
        }
        let options = [
            format!("Port={}", self.port),
            format!("UserKnownHostsFile={}", self.path("known_hosts").display()),
            format!("IdentityFile={}", file.display()),
            format!("PubkeyAuthentication={}", !key.is_empty()),
            "StrictHostKeyChecking=accept-new".into(),
            "IdentitiesOnly=yes".into(),
            "IdentityAgent=none".into(),
        ];
        let options = options.iter().map(|option| format!("-o{option}"));
        ["-F/dev/null".into()].into_iter().chain(options).collect()
    }

    /// `rest` is what follows the destination: more options, and the command.
    pub fn ssh(&self, key: &str, user: &str, rest: &str) -> Command {
        let mut ssh = Command::new("ssh");
        ssh.args(self.options(key)).args(["-l", user, "127.0.0.1"]);
        ssh.args(rest.split_whitespace());
        ssh
    }

    /// A first visit, with a key of the same name.
    pub fn join(&self, name: &str, command: &str) -> Pty {
        let mut pty = Pty::spawn(&mut self.ssh(name, &self.invite, &format!("-t {command}")));
        pty.wait_for("What is your name?");
        pty.send(format!("{name}\r"));
        pty.wait_for(if command.is_empty() { "Lobby" } else { "Esc" });
        pty.wait_until("the next screen", |pty| {
            !pty.screen().contents().contains("your name?")
        });
        pty
    }
}

pub fn spawn(folder: &TempDir, flags: &str) -> Child {
    let log = folder.path().join("log");
    fs::write(&log, "").unwrap();
    Command::new(env!("CARGO_BIN_EXE_puzzle-arcade"))
        .args(["serve", "--data-dir"])
        .arg(folder.path().join("data"))
        .args(flags.split_whitespace())
        .env_clear()
        .stdout(Stdio::piped())
        .stderr(File::options().append(true).open(log).unwrap())
        .spawn()
        .unwrap()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
