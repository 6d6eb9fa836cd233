//! A row of tabs, one for each game.

use crate::engine::Dir;
use crate::games::{self, Game};
use crate::ui::widgets::{Button, ButtonState};
use crate::ui::{Area, Key, Legend, Panel, Screen};

pub const GAME: Legend = Legend::footer(&[Key::Tab], "←→", "game");

#[derive(Default)]
pub struct GameTabs {
    chosen: usize,
}

impl GameTabs {
    pub fn game(&self) -> &'static dyn Game {
        games::ALL[self.chosen]
    }

    /// False if the key is not for the tabs.
    pub fn key(&mut self, key: Key) -> bool {
        let index = match key {
            Key::Arrow(Dir::Right) | Key::Tab => self.chosen + 1,
            Key::Arrow(Dir::Left) | Key::BackTab => self.chosen + games::ALL.len() - 1,
            Key::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
            _ => return false,
        };
        self.chosen = index % games::ALL.len();
        true
    }

    pub fn draw(&self, screen: &mut Screen, row: Area) {
        let tab = |(index, game): (u8, &&dyn Game)| Button {
            name: game.about().name,
            label: game.about().title,
            key: Key::Char(char::from(b'1' + index)),
            state: if usize::from(index) == self.chosen {
                ButtonState::Lit
            } else {
                ButtonState::Dimmed
            },
        };
        let tabs: Vec<Button> = (0..).zip(games::ALL).map(tab).collect();
        Panel::new(screen, row).buttons(&tabs);
    }
}
