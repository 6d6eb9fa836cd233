//! The flags that say how the app looks and where it keeps things.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use clap::{Args, ValueEnum};

use crate::engine::Day;
use crate::store::{self, Animation, Player, Settings, Store};
use crate::ui::{Depth, ThemeName};

const LOOKS: &str = "Looks and input";
const DATA: &str = "Saving and hosting";

#[derive(Args, Clone, Default)]
pub struct Options {
    /// The color scheme
    #[arg(long, global = true, ignore_case = true, value_name = "NAME", help_heading = LOOKS)]
    theme: Option<ThemeName>,
    /// How many colors to use
    #[arg(long, global = true, ignore_case = true, value_name = "DEPTH", default_value = "auto", help_heading = LOOKS)]
    color: Colors,
    /// Draw with ASCII characters only
    #[arg(long, global = true, help_heading = LOOKS)]
    pub(super) ascii: bool,
    /// How much things move
    #[arg(long, global = true, ignore_case = true, value_name = "SPEED", help_heading = LOOKS)]
    animation: Option<Animation>,
    /// Leave the mouse to the terminal
    #[arg(long, global = true, help_heading = LOOKS)]
    no_mouse: bool,

    /// Write the game to FILE as it is played, for `replay`
    #[arg(long, global = true, value_name = "FILE", help_heading = DATA)]
    pub record: Option<PathBuf>,
    /// Keep saves, scores and settings in DIR [env: PUZZLE_ARCADE_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", help_heading = DATA)]
    pub(super) data_dir: Option<PathBuf>,
    /// Use this player's own saves; scores are shared
    #[arg(long, global = true, value_name = "NAME", help_heading = DATA)]
    player: Option<Player>,
    /// For guests over SSH: no editor, file paths or suspend
    #[arg(long, global = true, help_heading = DATA)]
    pub kiosk: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Colors {
    #[default]
    Auto,
    Truecolor,
    #[value(name = "256")]
    Indexed,
    #[value(name = "16")]
    Basic,
    None,
}

impl Options {
    /// The player's data, wherever the flag, the environment or the platform puts it.
    pub fn store(&self) -> Option<Store> {
        let from_environment = || {
            std::env::var_os("PUZZLE_ARCADE_DATA_DIR")
                .filter(|dir| !dir.is_empty())
                .map(PathBuf::from)
        };
        let folder = self
            .data_dir
            .clone()
            .or_else(from_environment)
            .or_else(store::default_folder)?;
        Some(Store::new(&folder, self.player.clone(), self.kiosk))
    }

    pub(super) fn depth(&self) -> Option<Depth> {
        match self.color {
            Colors::Auto => None,
            Colors::Truecolor => Some(Depth::True),
            Colors::Indexed => Some(Depth::Indexed),
            Colors::Basic => Some(Depth::Basic),
            Colors::None => Some(Depth::None),
        }
    }

    pub(super) fn override_settings(&self, settings: &mut Settings) {
        settings.theme = self.theme.unwrap_or(settings.theme);
        settings.animation = self.animation.unwrap_or(settings.animation);
        settings.mouse &= !self.no_mouse;
    }
}

pub(super) fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn today() -> Day {
    Day::from_unix_seconds(unix_time().as_secs())
}
