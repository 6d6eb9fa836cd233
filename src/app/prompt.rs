//! A box that asks for one line of text.

use super::Context;
use super::page::{Answer, BACK, Page, body, enter};
use crate::ui::{Color, Extent, Key, Screen, TextField, fg, widgets};

const WIDTH: i32 = 34;

/// Answers the page that opened it with the text, or with Esc.
pub struct Prompt {
    title: &'static str,
    advice: &'static str,
    field: TextField,
}

impl Prompt {
    pub fn new(title: &'static str, advice: &'static str, text: &str) -> Self {
        let mut field = TextField::default();
        field.paste(text);
        Self {
            title,
            advice,
            field,
        }
    }
}

/// Draws a text field in a dialog, with a note under it.
pub fn draw_box(screen: &mut Screen, title: &str, field: &TextField, note: &str, color: Color) {
    let rows = widgets::wrap(note, WIDTH).len().max(3) as i32;
    let inside = widgets::dialog(screen, body(screen), title, Extent::new(WIDTH, 3 + rows));
    field.draw(screen, inside.row(1));
    widgets::paragraph(screen, inside.split_top(3).1, note, fg(color));
}

impl Page for Prompt {
    fn name(&self) -> &'static str {
        "confirm"
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        let text = self.field.text();
        match key {
            Key::Esc => cx.answer(Answer::Chosen(key)),
            Key::Enter if text.trim().is_empty() => {}
            Key::Enter => cx.answer(Answer::Typed(text.trim().into())),
            _ => self.field.key(key),
        }
    }

    fn paste(&mut self, text: &str, _: &mut Context) {
        self.field.paste(text);
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        draw_box(
            screen,
            self.title,
            &self.field,
            self.advice,
            screen.theme.muted,
        );
        widgets::footer(screen, &[enter("done"), BACK]);
    }
}
