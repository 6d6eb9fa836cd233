//! A short list of choices over another page, which is told the key of the one chosen.

use super::list::{List, Row};
use super::page::{BACK, CHOOSE, Nav, Page, body, enter};
use super::{Context, Reply};
use crate::ui::{Extent, Key, Legend, Pointer, Screen, widgets};

pub struct Dialog {
    name: &'static str,
    title: &'static str,
    /// One of them is for Esc.
    choices: Vec<Legend>,
    hides_page: bool,
    list: List,
}

impl Dialog {
    pub fn new(
        name: &'static str,
        title: &'static str,
        choices: Vec<Legend>,
        hides_page: bool,
    ) -> Self {
        Self {
            name,
            title,
            choices,
            hides_page,
            list: List::default(),
        }
    }

    fn pick(&self, row: usize, cx: &mut Context) {
        cx.go(Nav::Back);
        cx.go(Nav::Tell(Reply::Chosen(self.choices[row].keys[0])));
    }
}

impl Page for Dialog {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_overlay(&self) -> bool {
        !self.hides_page
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if let Some(row) = self
            .choices
            .iter()
            .position(|choice| choice.keys.contains(&key))
        {
            self.pick(row, cx);
        } else if self.list.key(key, self.choices.len()) {
            self.pick(self.list.cursor, cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.choices.len()) {
            self.pick(self.list.cursor, cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let rows: Vec<Row> = self
            .choices
            .iter()
            .map(|choice| Row::new(choice.help, choice.label))
            .collect();
        let inside = widgets::dialog(
            screen,
            body(screen),
            self.title,
            Extent::new(26, rows.len() as i32 + 2),
        );
        self.list.draw(screen, inside.inset(0, 1), &rows);
        widgets::footer(screen, &[CHOOSE, enter("select"), BACK]);
    }
}
