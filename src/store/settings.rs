//! The player's preferences.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::document::Document;
use crate::ui::{Depth, ThemeName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeName,
    pub animation: Animation,
    pub mouse: bool,
    pub marks: bool,
    pub colors: Colors,
    pub characters: Characters,
    /// Whether the player has been told that their terminal may have a better look.
    pub look_advised: bool,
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
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Theme(ThemeName),
    Animation(Animation),
    Mouse(bool),
    Marks(bool),
    Colors(Colors),
    Characters(Characters),
    LookAdvised,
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
            look_advised: false,
        }
    }
}

impl Document for Settings {
    const NAME: &'static str = "settings";
}

impl Settings {
    pub fn change(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => self.theme = theme,
            Setting::Animation(animation) => self.animation = animation,
            Setting::Mouse(mouse) => self.mouse = mouse,
            Setting::Marks(marks) => self.marks = marks,
            Setting::Colors(colors) => self.colors = colors,
            Setting::Characters(characters) => self.characters = characters,
            Setting::LookAdvised => self.look_advised = true,
        }
    }
}
