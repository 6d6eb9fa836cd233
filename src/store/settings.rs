//! The player's preferences.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::engine::{Difficulty, Mode, Size};
use crate::games::Game;
use crate::ui::{Depth, ThemeName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    pub animation: Animation,
    pub mouse: bool,
    pub marks: bool,
    pub colors: Colors,
    pub characters: Characters,
    /// `None` until the player has chosen.
    pub hover: Option<bool>,
    /// Whether a challenge and the last seconds ring the terminal's bell.
    pub bell: bool,
    /// Whether others on a server may watch, and send reactions.
    pub watchers: bool,
    /// Whether the player has been told that their terminal may have a better look.
    pub look_advised: bool,
    /// By `game/mode`.
    boards: BTreeMap<String, BoardChoice>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Animation {
    Full,
    Fast,
    Off,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Colors {
    Auto,
    Truecolor,
    #[serde(rename = "256")]
    #[strum(serialize = "256")]
    Indexed,
    #[serde(rename = "16")]
    #[strum(serialize = "16")]
    Basic,
    None,
}

impl Colors {
    /// `None` leaves it to the terminal.
    pub fn depth(self) -> Option<Depth> {
        match self {
            Self::Auto => None,
            Self::Truecolor => Some(Depth::True),
            Self::Indexed => Some(Depth::Indexed),
            Self::Basic => Some(Depth::Basic),
            Self::None => Some(Depth::None),
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Characters {
    Auto,
    Unicode,
    Ascii,
}

/// One change. Only it is saved, so that flags and another copy's changes stay as they are.
/// Its JSON is what the database holds.
#[derive(Clone, Debug, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Setting {
    Theme(ThemeName),
    Animation(Animation),
    Mouse(bool),
    Marks(bool),
    Colors(Colors),
    Characters(Characters),
    Hover(bool),
    Bell(bool),
    Watchers(bool),
    LookAdvised,
    Board(String, BoardChoice),
}

/// The size and difficulty last chosen for a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardChoice {
    pub size: Size,
    pub difficulty: Difficulty,
}

fn mode_key(game: &dyn Game, mode: &Mode) -> String {
    format!("{}/{}", game.about().name, mode.name)
}

impl Setting {
    pub fn board(game: &dyn Game, mode: &Mode, choice: BoardChoice) -> Self {
        Self::Board(mode_key(game, mode), choice)
    }

    /// A later change of the same name replaces it.
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Board(mode, _) => mode,
            other => other.into(),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeName::Dark,
            animation: Animation::Full,
            mouse: true,
            marks: false,
            colors: Colors::Auto,
            characters: Characters::Auto,
            hover: None,
            bell: false,
            watchers: true,
            look_advised: false,
            boards: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub fn board(&self, game: &dyn Game, mode: &Mode) -> BoardChoice {
        let usual = BoardChoice {
            size: mode.size,
            difficulty: Difficulty::Normal,
        };
        self.boards
            .get(&mode_key(game, mode))
            .copied()
            .unwrap_or(usual)
    }

    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => self.theme = theme,
            Setting::Animation(animation) => self.animation = animation,
            Setting::Mouse(mouse) => self.mouse = mouse,
            Setting::Marks(marks) => self.marks = marks,
            Setting::Colors(colors) => self.colors = colors,
            Setting::Characters(characters) => self.characters = characters,
            Setting::Hover(hover) => self.hover = Some(hover),
            Setting::Bell(bell) => self.bell = bell,
            Setting::Watchers(watchers) => self.watchers = watchers,
            Setting::LookAdvised => self.look_advised = true,
            Setting::Board(mode, choice) => {
                self.boards.insert(mode, choice);
            }
        }
    }
}
