//! Running the binary without a terminal.

use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_puzzle-arcade");

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files of a folder of the repository that have this ending, in order.
pub fn files_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(in_repository(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries
        .filter(|path| path.extension().is_some_and(|found| found == ending))
        .collect();
    files.sort();
    assert!(!files.is_empty(), "no .{ending} file in {folder}");
    files
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn passed(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn assert_stopped(&self, status: i32, cause: &str) {
        assert!(
            self.status == status && self.err.contains(cause),
            "wanted {status} and `{cause}`: {self:?}"
        );
    }

    /// The last line of output.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }
}

/// The binary, run from the repository's root, with no way to reach a real player's data.
pub fn arcade(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments.split_whitespace())
        .current_dir(in_repository(""))
        .env_clear();
    command.env("PUZZLE_ARCADE_DATA_DIR", "/dev/null/nowhere");
    command
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    // The binary may stop reading at the first bad line.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn run(arguments: &str) -> Run {
    feed(&mut arcade(arguments), "")
}

pub fn script(arguments: &str, lines: &str) -> Run {
    feed(&mut arcade(&format!("{arguments} --script -")), lines)
}

/// The state after a script that must pass.
#[track_caller]
pub fn state_after(arguments: &str, lines: &str) -> Value {
    script(arguments, &format!("{lines}\nstate"))
        .passed()
        .json()
}

pub fn winning_script(choice: &str) -> String {
    run(&format!("solve {choice}")).passed().out
}

/// The registry, as `list` gives it.
pub fn games() -> Vec<String> {
    games_where(|_| true)
}

pub fn games_with_duels() -> Vec<String> {
    games_where(|game| game["duels"] == true)
}

fn games_where(is_wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let list = run("list --json").passed().json();
    let games = list["games"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| is_wanted(it));
    let names: Vec<String> = games
        .map(|game| game["name"].as_str().unwrap().to_owned())
        .collect();
    assert!(!names.is_empty(), "a loop over no games tests nothing");
    names
}

/// A folder that is removed after the test. It prints as its path.
pub struct Folder(TempDir);

impl Folder {
    /// Of a folder in the repository.
    pub fn copy_of(path: &str) -> Self {
        let folder = Self::new();
        let mut copy = Command::new("cp");
        copy.arg("-R")
            .arg(in_repository(path).join("."))
            .arg(folder.to_string());
        assert!(copy.status().unwrap().success());
        folder
    }

    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> String {
        std::fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        std::fs::write(self.join(name), text).unwrap();
        self.join(name).display().to_string()
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.join(name)).unwrap()
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.path().display().fmt(f)
    }
}
