//! Tests of the real binary, and of the repository as a whole.

mod architecture;
mod authors;
mod bots;
mod coach;
mod commands;
mod docs;
mod duels;
mod editor;
mod fairness;
mod formats;
mod jobs;
mod losing_nothing;
mod pty;
mod released;
mod results;
mod saving;
mod screens;
mod scripts;
#[cfg(feature = "serve")]
mod serve;
mod shells;
mod ssh;
mod sshd;
mod support;
mod terminal;
mod terminals;
