//! Why a script stopped, and where.

use std::io;

use ratatui::buffer::Buffer;

use super::screen_text;
use crate::engine::printable;

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// A check did not hold.
    #[error("{0}")]
    Failed(String),
    /// The script cannot be understood, or carried out.
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Output(#[from] io::Error),
}

#[derive(Debug)]
pub struct Stopped {
    pub stop: Stop,
    /// `None` where no one line is at fault.
    pub line: Option<usize>,
    pub screen: Buffer,
}

impl Stopped {
    /// Before the first line.
    pub fn at_start(cause: String) -> Self {
        Self {
            stop: Stop::Malformed(cause),
            line: None,
            screen: Buffer::default(),
        }
    }

    pub fn cause(&self) -> String {
        let lines: Vec<String> = self.stop.to_string().lines().map(printable).collect();
        lines.join("\n")
    }

    /// The place and the cause, and for a failed check the screen.
    pub fn report(&self, name: &str) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let mut lines = vec![format!("{}{line}: {}", printable(name), self.cause())];
        if let Stop::Failed(_) = self.stop {
            lines.extend(screen_text(&self.screen));
        }
        lines.join("\n")
    }
}
