//! What every game's rules are built from. Nothing here touches a terminal, a clock or a file.

mod badge;
mod beam;
mod checksum;
mod coach;
mod day;
mod generate;
mod grid;
mod hue;
pub mod level;

mod random;
mod rules;
mod search;
#[cfg(test)]
pub mod testing;
mod words;

pub use badge::{Badge, Feat, Feats};
pub use beam::{Beam, widening};
pub use checksum::checksum;
pub use coach::{Coach, Grade, Reason, outlook_of_race};
pub use day::Day;
pub use generate::{Difficulty, Generator, Mode, Request};
pub use grid::{Dir, Grid, Pos, Size, cell_names};
pub use hue::Hue;
pub use random::Random;
pub use rules::{Illegal, Rules, Status, Tally, is_default};
pub use search::{Budget, Cancel, Effort, Solver, Valued, Verdict};
pub use words::{
    capitalized, clock_time, counted, did_you_mean, listed, ordinal, plain, printable,
    seconds_left, sentence, spaced, stopwatch, thousands,
};
