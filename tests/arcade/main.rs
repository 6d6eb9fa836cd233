//! Tests of the real binary, and of the repository as a whole.

mod architecture;
mod commands;
mod docs;
mod editor;
mod formats;
mod pty;
mod released;
mod saving;
mod screens;
mod scripts;
mod ssh;
mod sshd;
mod support;
mod terminal;
