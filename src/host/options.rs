//! The flags that say how the app looks and where it keeps things.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::one_of;
use crate::store::files::Folder;
use crate::store::{
    self, Animation, Characters, Colors, Player, RecordError, Recorder, Setting, Store,
};
use crate::ui::ThemeName;

const LOOKS: &str = "Looks and input";
const DATA: &str = "Saving and hosting";

#[derive(Args, Clone, Default)]
pub struct Options {
    /// The color scheme
    #[arg(long, global = true, ignore_case = true, value_name = "NAME", help_heading = LOOKS)]
    #[arg(value_parser = one_of::<ThemeName>())]
    theme: Option<ThemeName>,
    /// How many colors to use
    #[arg(long, global = true, ignore_case = true, value_name = "DEPTH", help_heading = LOOKS)]
    #[arg(value_parser = one_of::<Colors>())]
    color: Option<Colors>,
    /// Draw with ASCII characters only
    #[arg(long, global = true, help_heading = LOOKS)]
    ascii: bool,
    /// How much things move
    #[arg(long, global = true, ignore_case = true, value_name = "SPEED", help_heading = LOOKS)]
    #[arg(value_parser = one_of::<Animation>())]
    animation: Option<Animation>,
    /// Leave the mouse to the terminal
    #[arg(long, global = true, help_heading = LOOKS)]
    no_mouse: bool,

    /// Write the game to FILE as it is played, for `replay`
    #[arg(long, global = true, value_name = "FILE", help_heading = DATA)]
    pub record: Option<PathBuf>,
    /// Keep saves, scores and settings in DIR [env: PUZZLE_ARCADE_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR", help_heading = DATA)]
    pub data_dir: Option<PathBuf>,
    /// Use this player's own saves; scores are shared
    #[arg(long, global = true, value_name = "NAME", help_heading = DATA)]
    player: Option<Player>,
    /// For guests over SSH: no editor, file paths or suspend
    #[arg(long, global = true, help_heading = DATA)]
    pub kiosk: bool,
}

impl Options {
    pub fn store(&self) -> Store {
        match self.folder() {
            Some(folder) => Store::new(folder, self.player.clone(), self.kiosk),
            None => Store::default(),
        }
    }

    /// The data folder of a server, for which the flags of one player make no sense.
    pub fn folder_to_host(&self) -> Result<Folder> {
        ensure!(
            self.player.is_none() && self.record.is_none() && self.overrides().is_empty(),
            "of the common flags, only --data-dir applies: each player has their own name and look"
        );
        self.folder()
            .context("there is no home folder; give one with --data-dir")
    }

    /// Wherever the flag, the environment or the platform puts the data.
    fn folder(&self) -> Option<Folder> {
        let variable = std::env::var_os("PUZZLE_ARCADE_DATA_DIR").unwrap_or_default();
        match &self.data_dir {
            Some(path) => Some(Folder::new(path.clone())),
            None if variable.is_empty() => store::default_folder(),
            None => Some(Folder::new(variable.into())),
        }
    }

    pub(super) fn recorder(&self) -> Result<Option<Recorder>> {
        let Some(path) = &self.record else {
            return Ok(None);
        };
        let name = path.display();
        match Recorder::new(path.clone()) {
            Ok(recorder) => Ok(Some(recorder)),
            Err(error @ RecordError::Io(_)) => Err(anyhow!("--record {name}: {error}")),
            Err(error) => Err(anyhow!(
                "--record {name}: {error}, so it is left as it is; choose another file"
            )),
        }
    }

    /// The settings that the flags change, for this run only.
    pub(super) fn overrides(&self) -> Vec<Setting> {
        let chosen = [
            self.theme.map(Setting::Theme),
            self.animation.map(Setting::Animation),
            self.color.map(Setting::Colors),
        ];
        let mut overrides: Vec<Setting> = chosen.into_iter().flatten().collect();
        if self.ascii {
            overrides.push(Setting::Characters(Characters::Ascii));
        }
        if self.no_mouse {
            overrides.push(Setting::Mouse(false));
        }
        overrides
    }
}
