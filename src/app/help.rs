//! The help screen: a few paragraphs, and the keys as their bindings describe them.

use super::Context;
use super::page::{BACK, Nav, Page, body};
use crate::engine::Dir;
use crate::ui::{Extent, Gesture, Key, Legend, Pointer, Screen, fg, text_width, widgets};

const WIDEST: i32 = 74;
const SCROLL: Legend = Legend::footer(&[Key::PageDown], "↑↓", "more");

pub struct Help {
    title: String,
    paragraphs: &'static [&'static str],
    legends: Vec<Legend>,
    top: i32,
    /// The last value of `top` that shows anything new, when it was last drawn.
    lowest: i32,
}

impl Help {
    pub fn new(title: &str, paragraphs: &'static [&'static str], mut legends: Vec<Legend>) -> Self {
        legends.retain(|legend| !legend.help.is_empty());
        Self {
            title: format!("Help: {title}"),
            paragraphs,
            legends,
            top: 0,
            lowest: 0,
        }
    }

    /// Each line as a key's label, which may be empty, and text.
    fn lines(&self, width: i32, indent: i32) -> Vec<(Option<&'static str>, String)> {
        let mut lines = Vec::new();
        for paragraph in self.paragraphs {
            lines.extend(
                widgets::wrap(paragraph, width)
                    .into_iter()
                    .map(|line| (None, line)),
            );
            lines.push((None, String::new()));
        }
        for legend in &self.legends {
            let labels = std::iter::once(legend.label).chain(std::iter::repeat(""));
            lines.extend(
                labels
                    .map(Some)
                    .zip(widgets::wrap(legend.help, width - indent)),
            );
        }
        lines.push((None, String::new()));
        lines.push((None, "WASD and hjkl work as the arrows.".into()));
        lines
    }

    fn scroll(&mut self, rows: i32) {
        self.top = (self.top + rows).clamp(0, self.lowest);
    }
}

impl Page for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Arrow(Dir::Up) => self.scroll(-1),
            Key::Arrow(Dir::Down) => self.scroll(1),
            Key::PageUp | Key::Home => self.top = 0,
            Key::PageDown if self.top == self.lowest => self.top = 0,
            Key::PageDown => self.scroll(10),
            Key::End => self.top = self.lowest,
            Key::Esc | Key::Enter | Key::SPACE | Key::Char('?') => cx.go(Nav::Back),
            _ => {}
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        match pointer.gesture {
            Gesture::WheelUp => self.scroll(-2),
            Gesture::WheelDown => self.scroll(2),
            Gesture::Press => cx.go(Nav::Back),
            _ => {}
        }
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let body = body(screen);
        let theme = screen.theme;
        let width = WIDEST.min(body.width - 4);
        let indent = self
            .legends
            .iter()
            .map(|legend| text_width(legend.label))
            .max()
            .unwrap_or(0)
            + 2;
        let lines = self.lines(width, indent);
        let rows = (lines.len() as i32).min(body.height - 2);
        let inside = widgets::dialog(screen, body, &self.title, Extent::new(width, rows));
        self.lowest = lines.len() as i32 - rows;
        self.scroll(0);
        for (row, (label, text)) in (0..rows).zip(lines.iter().skip(self.top as usize)) {
            screen.label(
                inside.row(row),
                label.unwrap_or(""),
                fg(theme.accent).bold(),
            );
            screen.label(
                inside
                    .row(row)
                    .split_left(if label.is_some() { indent } else { 0 })
                    .1,
                text,
                fg(theme.text),
            );
        }
        if self.top < self.lowest {
            screen.centered(inside.row(rows), " ▼ ", fg(theme.accent));
        }
        widgets::footer(
            screen,
            if self.lowest > 0 {
                &[SCROLL, BACK]
            } else {
                &[BACK]
            },
        );
    }
}
