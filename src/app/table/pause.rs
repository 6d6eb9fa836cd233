//! The pause menu. Each row presses its key in the game below.

use crate::app::Context;
use crate::app::list::{List, Row};
use crate::app::page::{BACK, CHOOSE, Nav, Page, body, enter};
use crate::ui::{Extent, Key, Legend, Pointer, Screen, widgets};

pub struct Pause {
    actions: Vec<Legend>,
    hides_board: bool,
    list: List,
}

impl Pause {
    pub fn new(actions: Vec<Legend>, hides_board: bool) -> Self {
        Self { actions, hides_board, list: List::default() }
    }

    /// The first row, which resumes, has no action.
    fn pick(&self, cx: &mut Context) {
        cx.go(Nav::Back);
        if let Some(action) = self.list.cursor.checked_sub(1).map(|index| self.actions[index]) {
            cx.go(Nav::Press(action.keys[0]));
        }
    }
}

impl Page for Pause {
    fn name(&self) -> &'static str {
        "pause"
    }

    fn is_overlay(&self) -> bool {
        !self.hides_board
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        let shortcut =
            self.actions.iter().position(|action| action.keys.contains(&key)).map(|index| index + 1);
        if let Some(row) = shortcut.or((key == Key::Esc).then_some(0)) {
            self.list.cursor = row;
            self.pick(cx);
        } else if self.list.key(key, self.actions.len() + 1) {
            self.pick(cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.actions.len() + 1) {
            self.pick(cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let mut rows = vec![Row::new("Resume", "Esc")];
        rows.extend(self.actions.iter().map(|action| Row::new(action.help, action.label)));
        let inside = widgets::dialog(screen, body(screen), "Paused", Extent::new(26, rows.len() as i32 + 2));
        self.list.draw(screen, inside.inset(0, 1), &rows);
        widgets::footer(screen, &[CHOOSE, enter("select"), BACK]);
    }
}
