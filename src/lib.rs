//! The `puzzle-arcade` program. Its interface is the command line; see the README.

// The app's side of a server is always built, and then has nobody to talk to.
#![cfg_attr(not(feature = "serve"), allow(dead_code, unused_imports))]

#[cfg(not(unix))]
compile_error!("puzzle-arcade needs a Unix terminal; on Windows, build it in WSL");

mod app;
mod cli;
mod engine;
mod games;
mod host;
mod play;
mod store;
mod ui;

pub use cli::run;

/// For this repository's tests, benchmarks and trainer only. Anything here may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::engine::level::{Level, Loader};
    pub use crate::engine::{
        Budget, Cancel, Coach, Difficulty, Effort, Generator, Random, Request, Rules, Size, Solver,
        Verdict,
    };
    pub use crate::games::bubbles::Bubbles;
    pub use crate::games::match3::Match3;
    pub use crate::games::pipes::Pipes;
    pub use crate::games::twenty48::{Twenty48, train as train_2048};
    pub use crate::host::terminal::Tty;
    pub use crate::play::{Fields, advise};
}
