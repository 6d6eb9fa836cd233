//! A real `sshd` on the loopback address, with throwaway keys and the forced command of
//! `docs/ssh.md`. The terminal benchmark shares this file.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub struct Sshd {
    pub folder: TempDir,
    pub server: Child,
    port: u16,
}

impl Sshd {
    /// Each player is a name, which gets a key of its own, and any further flags of the arcade.
    pub fn start(players: &[String]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().display();
        let key = |name: &str| {
            let made = Command::new("ssh-keygen")
                .args([
                    "-q",
                    "-t",
                    "ed25519",
                    "-N",
                    "",
                    "-f",
                    &format!("{home}/{name}"),
                ])
                .status();
            assert!(made.expect("OpenSSH is installed").success());
            fs::read_to_string(format!("{home}/{name}.pub")).unwrap()
        };
        let binary = env!("CARGO_BIN_EXE_puzzle-arcade");
        let entry = |player: &String| {
            format!(
                "restrict,pty,command=\"exec {binary} --kiosk --data-dir {home}/data --player {player}\" {}",
                key(player.split(' ').next().unwrap())
            )
        };
        fs::write(
            format!("{home}/authorized_keys"),
            players.iter().map(entry).collect::<String>(),
        )
        .unwrap();
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        fs::write(
            format!("{home}/known_hosts"),
            format!("[127.0.0.1]:{port} {}", key("host")),
        )
        .unwrap();
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/authorized_keys\nPidFile none\n\
             StrictModes no\nUsePAM no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\nSetEnv LANG=C.UTF-8\n"
        );
        fs::write(format!("{home}/sshd_config"), config).unwrap();
        let server = Command::new("/usr/sbin/sshd")
            .args([
                "-D",
                "-f",
                &format!("{home}/sshd_config"),
                "-E",
                &format!("{home}/log"),
            ])
            .spawn();
        let mut sshd = Self {
            server: server.expect("openssh-server is installed"),
            folder,
            port,
        };
        let start = Instant::now();
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            let running =
                sshd.server.try_wait().unwrap().is_none() && start.elapsed() < crate::pty::PATIENCE;
            assert!(
                running,
                "sshd did not start: {:?}",
                fs::read_to_string(sshd.folder.path().join("log"))
            );
            std::thread::sleep(Duration::from_millis(20));
        }
        sshd
    }

    /// The command line with which a player connects and asks for `request`.
    pub fn client(&self, player: &str, request: &str) -> Command {
        let home = self.folder.path().display();
        let mut ssh = Command::new("ssh");
        ssh.args([
            "-t",
            "-F",
            "/dev/null",
            "-p",
            &self.port.to_string(),
            "-i",
            &format!("{home}/{player}"),
        ]);
        for option in [
            &format!("UserKnownHostsFile={home}/known_hosts"),
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "BatchMode=yes",
        ] {
            ssh.args(["-o", option]);
        }
        ssh.arg("127.0.0.1").args(request.split_whitespace());
        ssh
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
