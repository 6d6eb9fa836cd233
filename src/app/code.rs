//! Typing in a game code.

use super::Context;
use super::page::{BACK, Nav, Page, body, enter};
use super::table::Table;
use crate::engine::capitalized;
use crate::games::Setup;
use crate::ui::{Extent, Key, Screen, TextField, fg, widgets};

#[derive(Default)]
pub struct CodeEntry {
    field: TextField,
    fault: Option<String>,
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
                    Table::open(Ok(setup), cx);
                }
                Err(fault) => self.fault = Some(capitalized(&fault) + "."),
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
        let inside = widgets::dialog(screen, body(screen), "Game code", Extent::new(34, 6));
        self.field.draw(screen, inside.row(1));
        let (text, color) = match &self.fault {
            Some(fault) => (fault.as_str(), theme.bad),
            None => (
                "Type or paste it. Every game shows its code beside the board.",
                theme.muted,
            ),
        };
        widgets::paragraph(screen, inside.split_top(3).1, text, fg(color));
        widgets::footer(screen, &[enter("play"), BACK]);
    }
}
