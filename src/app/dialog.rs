//! A short list of choices over another page, which is told the key of the one chosen.

use super::Context;
use super::list::{List, Row};
use super::page::{Answer, BACK, CHOOSE, Page, body, enter};
use crate::ui::{Extent, Key, Legend, Pointer, Screen, fg, widgets};

const WIDTH: i32 = 26;
const WIDTH_WITH_QUESTION: i32 = 36;

pub struct Dialog {
    name: &'static str,
    title: &'static str,
    question: Option<&'static str>,
    /// One of them is for Esc.
    choices: Vec<Legend>,
    list: List,
}

impl Dialog {
    pub fn new(name: &'static str, title: &'static str, choices: Vec<Legend>) -> Self {
        Self {
            name,
            title,
            question: None,
            choices,
            list: List::default(),
        }
    }

    pub fn asking(self, question: &'static str) -> Self {
        Self {
            question: Some(question),
            ..self
        }
    }

    fn pick(&self, row: usize, cx: &mut Context) {
        cx.answer(Answer::Chosen(self.choices[row].keys[0]));
    }
}

impl Page for Dialog {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_overlay(&self) -> bool {
        true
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
        let mut width = WIDTH;
        let mut question = Vec::new();
        if let Some(text) = self.question {
            width = WIDTH_WITH_QUESTION;
            question = widgets::wrap(text, width);
            question.push(String::new());
        }
        let extent = Extent::new(width, (question.len() + rows.len()) as i32 + 2);
        let inside = widgets::dialog(screen, body(screen), self.title, extent);
        let (above, list) = inside.inset(0, 1).split_top(question.len() as i32);
        widgets::lines(screen, above, &question, fg(screen.theme.text));
        self.list.draw(screen, list, &rows);
        widgets::footer(screen, &[CHOOSE, enter("select"), BACK]);
    }
}
