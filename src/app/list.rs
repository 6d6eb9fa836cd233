//! A scrolling list with one row chosen, worked by keys or the mouse.

use crate::engine::Dir;
use crate::ui::{Area, Color, Gesture, Key, Pointer, Screen, Style, Target, Theme, fg, text_width};

pub struct List {
    /// Scripts know its rows by this and their number: `row:1`.
    name: &'static str,
    /// Without it, the chosen row is only pointed at.
    pub has_focus: bool,
    pub cursor: usize,
    /// The first line in view.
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
    pub heading: Option<Heading>,
}

/// It stands above a row. It cannot be chosen, and is not counted among the rows.
#[derive(Clone)]
pub struct Heading {
    pub title: String,
    pub detail: String,
    pub byline: Option<String>,
}

enum Line<'a> {
    Blank,
    Title(&'a Heading),
    Byline(&'a str),
    Row(usize),
}

impl Row {
    /// With all that stands above it.
    pub fn height(&self) -> usize {
        self.lines(0, self.starts_group).len()
    }

    fn lines(&self, index: usize, has_gap: bool) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        if has_gap {
            lines.push(Line::Blank);
        }
        if let Some(heading) = &self.heading {
            lines.push(Line::Title(heading));
            lines.extend(heading.byline.as_deref().map(Line::Byline));
        }
        lines.push(Line::Row(index));
        lines
    }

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

    /// Whether the key would take the cursor to the last row.
    pub fn leads_to_end(&self, key: Key) -> bool {
        key == Key::End || (key == Key::Arrow(Dir::Up) && self.cursor == 0)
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
        let room = area.height.max(0) as usize;
        let mut lines = lines_of(rows, true);
        if lines.len() > room {
            lines = lines_of(rows, false);
        }
        let inner = if lines.len() > room {
            area.inset(0, 1)
        } else {
            area
        };
        self.page = inner.height.max(1) as usize;
        self.cursor = self.cursor.min(rows.len().saturating_sub(1));
        self.scroll(&lines);
        for (y, line) in (0..).zip(lines.iter().skip(self.top).take(self.page)) {
            self.draw_line(screen, inner.row(y), line, rows);
        }
        if self.top > 0 {
            draw_more(screen, area.row(0), "▲", "page-up", Key::PageUp);
        }
        if self.top + self.page < lines.len() {
            draw_more(
                screen,
                area.split_bottom(1).1,
                "▼",
                "page-down",
                Key::PageDown,
            );
        }
    }

    /// Keeps the chosen row in view, with its heading.
    fn scroll(&mut self, lines: &[Line]) {
        let is_chosen = |line: &Line| matches!(line, Line::Row(index) if *index == self.cursor);
        let chosen = lines.iter().position(is_chosen).unwrap_or(0);
        let row_above = lines[..chosen]
            .iter()
            .rposition(|it| matches!(it, Line::Row(_)));
        self.top = self
            .top
            .min(row_above.map_or(0, |line| line + 1))
            .max((chosen + 1).saturating_sub(self.page))
            .min(lines.len().saturating_sub(self.page));
    }

    fn draw_line(&self, screen: &mut Screen, area: Area, line: &Line, rows: &[Row]) {
        let theme = screen.theme;
        match *line {
            Line::Blank => {}
            Line::Title(Heading { title, detail, .. }) => {
                draw_words(
                    screen,
                    area,
                    (title, fg(theme.accent).bold()),
                    (detail, fg(theme.muted)),
                );
            }
            Line::Byline(text) => screen.label(area.inset(2, 0), text, fg(theme.muted)),
            Line::Row(index) => {
                let is_chosen = index == self.cursor;
                draw_row(screen, area, &rows[index], is_chosen && self.has_focus);
                if is_chosen && !self.has_focus {
                    screen.put(area.x, area.y, '›', fg(theme.accent).bold());
                }
                screen.region(
                    area,
                    Target::control(format!("{}:{}", self.name, index + 1)),
                );
            }
        }
    }
}

fn lines_of(rows: &[Row], is_spaced: bool) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        lines.extend(row.lines(index, is_spaced && row.starts_group && index > 0));
    }
    lines
}

fn draw_words(screen: &mut Screen, area: Area, label: (&str, Style), detail: (&str, Style)) {
    let text = area.split_left(2).1.split_left(area.width - 3).0;
    let room = text.width - text_width(detail.0) - i32::from(!detail.0.is_empty());
    screen.label(text.split_left(room).0, label.0, label.1);
    screen.right_aligned(text, detail.0, detail.1);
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
    draw_words(screen, area, (&row.label, label), (&row.detail, detail));
    if chosen && !screen.look.has_color() {
        screen.restyle(area, Style::new().reversed());
    }
}
