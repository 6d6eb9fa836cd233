//! Typing in a game code.

use std::rc::Rc;

use super::Context;
use super::launcher::Launcher;
use super::page::{BACK, Nav, Page, enter};
use super::play_page::PlayPage;
use super::prompt::draw_box;
use crate::engine::sentence;
use crate::games::{Origin, Setup};
use crate::ui::{Key, Screen, TextField, widgets};

/// The code of another program may spell out a whole board.
const LONGEST: usize = 2200;

pub struct CodeEntry {
    field: TextField,
    fault: Option<String>,
}

impl Default for CodeEntry {
    fn default() -> Self {
        Self {
            field: TextField::with_room(LONGEST),
            fault: None,
        }
    }
}

impl Page for CodeEntry {
    fn name(&self) -> &'static str {
        "code"
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        self.fault = None;
        match key {
            Key::Esc => cx.go(Nav::Back),
            Key::Enter => match Setup::from_code(&self.field.text()) {
                Ok(setup) => {
                    cx.go(Nav::Back);
                    match setup.origin {
                        Origin::Daily { .. } => cx.push(Launcher::slot_of(setup, Rc::default())),
                        _ => PlayPage::open(Ok(setup), cx),
                    }
                }
                Err(fault) => self.fault = Some(sentence(&fault.to_string())),
            },
            Key::Char(typed) => self.field.key(Key::Char(typed.to_ascii_uppercase())),
            _ => self.field.key(key),
        }
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        self.field.paste(&text.to_uppercase());
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let theme = screen.theme;

        let (text, color) = match &self.fault {
            Some(fault) => (fault.as_str(), theme.bad),
            None => (
                "Type or paste the code that a game shows beside its board, or a game id of Net.",
                theme.muted,
            ),
        };
        draw_box(screen, "Game code", &self.field, text, color);
        widgets::footer(screen, &[enter("play"), BACK]);
    }
}
