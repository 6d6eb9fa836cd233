//! The player's preferences.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::document::Document;
use crate::ui::ThemeName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeName,
    pub animation: Animation,
    pub mouse: bool,
    pub marks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Animation {
    Full,
    Fast,
    Off,
}

/// One change. Only it is saved, so that flags and another copy's changes stay as they are.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Theme(ThemeName),
    Animation(Animation),
    Mouse(bool),
    Marks(bool),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeName::Dark,
            animation: Animation::Full,
            mouse: true,
            marks: false,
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
        }
    }
}
