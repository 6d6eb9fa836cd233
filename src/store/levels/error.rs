//! What is wrong with a level file.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::STDIN;
use crate::engine::level::LevelError;
use crate::engine::printable;
use crate::games;
use crate::store::files::cause;
use crate::store::folders::has_ending;

/// Shown, it is a whole report.
#[derive(Debug)]
pub struct LevelFileError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug)]
pub(super) enum Fault {
    Unreadable(io::Error),
    Invalid {
        text: String,
        error: LevelError,
    },
    NoLevels,
    /// It is in another program's format, of this kind.
    Foreign(&'static str),
    /// A level that an editor saved as `.toml.txt`.
    Misnamed,
    /// It is one of the arcade's other files. With what it is, and what to do.
    Other(&'static str),
}

impl LevelFileError {
    pub fn invalid(path: &Path, text: &str, error: LevelError) -> Self {
        if let Some(importer) = games::importer_of(text) {
            return Self::new(path, Fault::Foreign(importer.kind));
        }
        if has_ending(path, ".script") {
            return Self::new(
                path,
                Fault::Other("a script; run it with `test` or --script"),
            );
        }
        Self::new(
            path,
            Fault::Invalid {
                text: text.into(),
                error,
            },
        )
    }

    pub(super) fn new(path: &Path, fault: Fault) -> Self {
        Self {
            path: path.into(),
            fault,
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(&self.fault, Fault::Unreadable(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory))
    }

    /// The place and the cause, in one line.
    pub fn headline(&self) -> String {
        self.headline_for(&self.path.to_string_lossy())
    }

    /// The same, without the folders above the file.
    pub fn short_headline(&self) -> String {
        self.headline_for(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    /// The same, with another name for the file.
    pub fn headline_for(&self, name: &str) -> String {
        match &self.fault {
            Fault::Unreadable(error) => format!("{}: {}", printable(name), cause(error)),
            Fault::Invalid { text, error } => error.headline(name, text),
            Fault::NoLevels => {
                format!("{}: there is no .toml file in this folder", printable(name))
            }
            Fault::Foreign(kind) => {
                let path = printable(&self.path.to_string_lossy());
                let source = match path.as_str() {
                    STDIN => "-".into(),
                    path => shlex::try_quote(path).unwrap_or_default(),
                };
                let command = format!("puzzle-arcade import {source} --out FOLDER");
                format!(
                    "{}: this is {kind}; to make levels of it, run: {command}",
                    printable(name)
                )
            }
            Fault::Other(what) => format!("{}: this is {what}", printable(name)),
            Fault::Misnamed => {
                let meant = self.path.file_stem().unwrap_or_default().to_string_lossy();
                printable(&format!(
                    "{name}: left out for its ending; rename it to {meant}"
                ))
            }
        }
    }
}

impl fmt::Display for LevelFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Fault::Invalid { text, error } => {
                f.write_str(&error.report(&self.path.to_string_lossy(), text))
            }
            _ => f.write_str(&self.headline()),
        }
    }
}

impl std::error::Error for LevelFileError {}
