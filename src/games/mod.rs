//! The registry. Outside this folder, no logic knows which games there are.

pub mod bubbles;
mod campaign;
#[cfg(test)]
mod coaching;
mod code;
#[cfg(test)]
mod contract;
#[cfg(test)]
mod duels;
mod game;
mod keys;
pub mod match3;
mod measure;
pub mod pipes;
mod players;
mod setup;
pub mod twenty48;

pub use campaign::BuiltIn;
pub use game::{Finding, Game, Played};
pub use measure::{Measurement, Tuning};
pub use players::{Autoplay, Strategy};
pub use setup::{Origin, Rival, Setup, Slot};

use crate::engine::level::{Importer, Level, LevelError};
use crate::engine::{Mode, did_you_mean};
use game::TypedGame;

/// In the menu's order. Game codes hold places in this list, so only append to it.
pub static ALL: &[&dyn Game] = &[
    &TypedGame::<twenty48::View>::NEW,
    &TypedGame::<match3::View>::NEW,
    &TypedGame::<pipes::View>::NEW,
    &TypedGame::<bubbles::View>::NEW,
];

pub fn find(name: &str) -> Result<&'static dyn Game, String> {
    let names = ALL.iter().map(|game| game.about().name);
    let index = position(name, names).map_err(|fix| format!("there is no game `{name}`; {fix}"))?;
    Ok(ALL[index])
}

pub fn find_mode(game: &dyn Game, name: &str) -> Result<&'static Mode, String> {
    let names = game.modes().iter().map(|mode| mode.name);
    let index = position(name, names)
        .map_err(|fix| format!("{} has no mode `{name}`; {fix}", game.about().name))?;
    Ok(&game.modes()[index])
}

/// Finds a name in any letter case, and with or without a hyphen or a plural.
fn position<'a>(name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    let stem = |name: &str| {
        name.to_lowercase()
            .replace(['-', '_', ' '], "")
            .trim_end_matches('s')
            .to_owned()
    };
    let exact = names.clone().position(|known| known == name);
    let alike = || names.clone().position(|known| stem(known) == stem(name));
    exact
        .or_else(alike)
        .ok_or_else(|| did_you_mean(name, names))
}

/// The game that a level is for.
pub fn of_level(level: &Level) -> Result<&'static dyn Game, LevelError> {
    find(&level.game.text).map_err(|cause| level.game.error(cause))
}

pub fn importers() -> impl Iterator<Item = &'static Importer> {
    ALL.iter().filter_map(|game| game.importer())
}

/// What reads a text that is in another program's format.
pub fn importer_of(text: &str) -> Option<&'static Importer> {
    importers().find(|importer| (importer.recognizes)(text))
}

pub fn with_duels() -> impl Iterator<Item = &'static dyn Game> {
    ALL.iter().copied().filter(|game| game.duel().is_some())
}
