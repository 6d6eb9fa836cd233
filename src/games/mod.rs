//! The registry. Outside this folder, nothing knows which games there are.

pub mod bubbles;
mod campaign;
mod game;
pub mod match3;
pub mod pipes;
mod players;
pub mod twenty48;

pub use campaign::BuiltIn;
pub use game::{Finding, Game};
pub use players::{Autoplay, Strategy};

use crate::engine::did_you_mean;
use crate::engine::level::{Level, LevelError};
use game::Registered;

/// In the menu's order. Game codes hold places in this list, so only append to it.
pub static ALL: &[&dyn Game] = &[
    &Registered::<twenty48::View>::NEW,
    &Registered::<match3::View>::NEW,
    &Registered::<pipes::View>::NEW,
    &Registered::<bubbles::View>::NEW,
];

/// The game that a name means, in any letter case and with or without a hyphen or a plural.
pub fn find(name: &str) -> Result<&'static dyn Game, String> {
    let stem = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "").trim_end_matches('s').to_owned();
    let names = || ALL.iter().map(|game| game.about().name);
    let found = ALL.iter().find(|game| stem(game.about().name) == stem(name));
    found.copied().ok_or_else(|| format!("there is no game `{name}`; {}", did_you_mean(name, names())))
}

/// The game that a level is for.
pub fn of_level(level: &Level) -> Result<&'static dyn Game, LevelError> {
    find(&level.game.text).map_err(|cause| level.game.error(cause))
}
