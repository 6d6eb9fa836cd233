//! A scrolling list with one row chosen, worked by keys or the mouse.

use crate::engine::Dir;
use crate::ui::{Area, Color, Gesture, Key, Pointer, Screen, Style, Target, Theme, fg, text_width};

pub struct List {
    /// Scripts know its rows by this and their number: `row:1`.
    name: &'static str,
    /// Without it, the chosen row is only pointed at.
    pub has_focus: bool,
    pub cursor: usize,
    top: usize,
    /// How many rows there were room for when it was last drawn.
    page: usize,
}

#[derive(Clone, Default)]
pub struct Row {
    pub label: String,
    /// Against the right edge.
    pub detail: String,
    pub detail_color: Option<Color>,
    /// A group is set off by a blank line where there is room.
    pub starts_group: bool,
    /// Before the label, to bracket rows that belong together.
    pub bracket: Option<char>,
}

impl Row {
    pub fn new(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            ..Self::default()
        }
    }
}

impl Default for List {
    fn default() -> Self {
        Self::named("row")
    }
}

impl List {
    pub fn named(name: &'static str) -> Self {
        Self {
            name,
            has_focus: true,
            cursor: 0,
            top: 0,
            page: 0,
        }
    }

    /// Moves the cursor. True if the key picks the row under it.
    pub fn key(&mut self, key: Key, length: usize) -> bool {
        let last = length.saturating_sub(1);
        self.cursor = match key {
            Key::Arrow(Dir::Up) => self.cursor.checked_sub(1).unwrap_or(last),
            Key::Arrow(Dir::Down) => (self.cursor + 1) % length.max(1),
            Key::PageUp => self.cursor.saturating_sub(self.page),
            Key::PageDown => self.cursor + self.page,
            Key::Home => 0,
            Key::End => last,
            _ => self.cursor,
        }
        .min(last);
        length > 0 && matches!(key, Key::Enter | Key::SPACE)
    }

    /// Moves the cursor. True if the pointer picks the row under it.
    pub fn pointer(&mut self, pointer: &Pointer, length: usize) -> bool {
        let row = pointer.control().and_then(|name| {
            name.strip_prefix(self.name)?
                .strip_prefix(':')?
                .parse::<usize>()
                .ok()
        });
        self.cursor = match (pointer.gesture, row) {
            (Gesture::WheelUp, _) => self.cursor.saturating_sub(1),
            (Gesture::WheelDown, _) => self.cursor + 1,
            (Gesture::Press | Gesture::RightClick, Some(number)) => number - 1,
            _ => self.cursor,
        }
        .min(length.saturating_sub(1));
        pointer.gesture == Gesture::Press && row.is_some()
    }

    pub fn draw(&mut self, screen: &mut Screen, area: Area, rows: &[Row]) {
        let gaps = rows.iter().skip(1).filter(|row| row.starts_group).count();
        let spaced = rows.len() + gaps <= area.height.max(0) as usize;
        let scrolls = rows.len() > area.height.max(0) as usize;
        let inner = if scrolls { area.inset(0, 1) } else { area };
        self.page = inner.height.max(1) as usize;
        self.cursor = self.cursor.min(rows.len().saturating_sub(1));
        self.top = self
            .top
            .clamp((self.cursor + 1).saturating_sub(self.page), self.cursor)
            .min(rows.len().saturating_sub(self.page));
        let mut line = 0;
        for (index, row) in rows.iter().enumerate().skip(self.top).take(self.page) {
            line += i32::from(spaced && row.starts_group && index > 0);
            draw_row(
                screen,
                inner.row(line),
                row,
                index == self.cursor && self.has_focus,
            );
            if index == self.cursor && !self.has_focus {
                screen.put(inner.x, inner.y + line, '›', fg(screen.theme.accent).bold());
            }
            screen.region(
                inner.row(line),
                Target::control(format!("{}:{}", self.name, index + 1)),
            );
            line += 1;
        }
        if self.top > 0 {
            draw_more(screen, area.row(0), "▲", "page-up", Key::PageUp);
        }
        if self.top + self.page < rows.len() {
            draw_more(
                screen,
                area.split_bottom(1).1,
                "▼",
                "page-down",
                Key::PageDown,
            );
        }
    }
}

fn draw_more(screen: &mut Screen, row: Area, arrow: &str, name: &'static str, key: Key) {
    screen.centered(row, arrow, fg(screen.theme.muted));
    screen.clickable(row, name, key);
}

fn draw_row(screen: &mut Screen, area: Area, row: &Row, chosen: bool) {
    let theme = screen.theme;
    let mut label = fg(theme.text);
    let mut detail = fg(row.detail_color.unwrap_or(theme.muted));
    if chosen {
        screen.fill(area, theme.accent);
        label = fg(Theme::ink_on(theme.accent)).bold();
        detail = label;
        screen.put(area.x, area.y, '›', label);
    }
    if let Some(bracket) = row.bracket
        && !chosen
    {
        screen.put(area.x, area.y, bracket, fg(theme.cursor));
    }
    let text = area.split_left(2).1.split_left(area.width - 3).0;
    let room = text.width - text_width(&row.detail) - i32::from(!row.detail.is_empty());
    screen.label(text.split_left(room).0, &row.label, label);
    screen.right_aligned(text, &row.detail, detail);
    if chosen && !screen.look.has_color() {
        screen.restyle(area, Style::new().reversed());
    }
}
