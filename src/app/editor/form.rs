//! The form for a level's keys other than its board.

use toml_edit::Item;
use unicode_segmentation::UnicodeSegmentation;

use super::open_level::OpenLevel;
use crate::app::list::{List, Row};
use crate::app::page::{BACK, CHOOSE, enter};
use crate::engine::level::{COMMON_FIELDS, Field, FieldKind};
use crate::engine::{Dir, capitalized, printable};
use crate::ui::{Area, Extent, Key, Legend, Pointer, Screen, TextField, fg, text_width, widgets};

const CLEAR: Legend = Legend::footer(&[Key::Delete], "Del", "clear");

#[derive(Default)]
pub struct Form {
    list: List,
    typing: Option<TextField>,
    fault: Option<String>,
}

struct Line {
    field: &'static Field,
    key: String,
    label: String,
}

fn lines(level: &OpenLevel) -> Vec<Line> {
    let plain = |field: &'static Field| Line {
        field,
        key: field.key.into(),
        label: field.label.into(),
    };
    let is_set = |key: &str| level.draft.get(key).is_some();
    let mut lines: Vec<Line> = COMMON_FIELDS
        .iter()
        .chain(level.format().fields)
        .filter(|field| field.needs.is_none_or(is_set) || is_set(field.key))
        .map(plain)
        .collect();
    if let Some(paths) = &level.format().paths {
        for index in 0..level.draft.count(paths.table) {
            lines.extend(paths.fields.iter().map(|field| Line {
                field,
                key: field.key.replacen('.', &format!(".{index}."), 1),
                label: format!(
                    "{} {}: {}",
                    capitalized(paths.table),
                    index + 1,
                    field.label.to_lowercase()
                ),
            }));
        }
    }
    lines
}

/// A value as it is typed into the form.
fn shown(item: &Item) -> String {
    let words: Vec<String> = match (item.as_str(), item.as_array(), item.as_table_like()) {
        (Some(text), ..) => vec![text.into()],
        (_, Some(values), _) => values
            .iter()
            .map(|value| shown(&value.clone().into()))
            .collect(),
        (.., Some(table)) => table
            .iter()
            .map(|(name, count)| format!("{name} {}", shown(count)))
            .collect(),
        _ => item
            .as_value()
            .map(|value| value.clone().decorated("", "").to_string())
            .into_iter()
            .collect(),
    };
    printable(&words.join(" "))
}

/// At most `room` characters, of which the last is `…` if there were more.
fn cut(text: String, room: usize) -> String {
    if text.graphemes(true).count() <= room {
        return text;
    }
    text.graphemes(true).take(room - 1).chain(["…"]).collect()
}

impl Form {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// False once the form is closed.
    pub fn key(&mut self, key: Key, level: &mut OpenLevel) -> bool {
        let count = lines(level).len();
        self.fault = None;
        match (&mut self.typing, key) {
            (Some(_), Key::Esc) => self.typing = None,
            (Some(_), Key::Enter) => self.commit(level),
            (Some(_), Key::Tab | Key::Arrow(Dir::Up | Dir::Down)) => {
                self.commit(level);
                if !self.is_typing() {
                    self.list.key(
                        if key == Key::Tab {
                            Key::Arrow(Dir::Down)
                        } else {
                            key
                        },
                        count,
                    );
                }
            }
            (Some(text), _) => text.key(key),
            (None, Key::Esc | Key::Char('f')) => return false,
            (None, Key::Delete | Key::Backspace) => self.set("", level),
            (None, _) if self.list.key(key, count) => self.pick(level),
            (None, _) => {}
        }
        true
    }

    pub fn pointer(&mut self, pointer: &Pointer, level: &mut OpenLevel) {
        if !self.is_typing() && self.list.pointer(pointer, lines(level).len()) {
            self.pick(level);
        }
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(field) = &mut self.typing {
            field.paste(text);
        }
    }

    /// Takes in what is being typed. If that is not a value, the typing goes on.
    pub fn commit(&mut self, level: &mut OpenLevel) {
        if let Some(typed) = self.typing.as_ref().map(TextField::text) {
            self.set(&typed, level);
        }
    }

    fn line(&self, level: &OpenLevel) -> Line {
        let mut lines = lines(level);
        lines.swap_remove(self.list.cursor.min(lines.len() - 1))
    }

    fn pick(&mut self, level: &mut OpenLevel) {
        let line = self.line(level);
        let now = level.draft.get(&line.key).map(shown).unwrap_or_default();
        match line.field.kind {
            FieldKind::Flag => self.set(if now == "true" { "" } else { "true" }, level),
            FieldKind::Choice(words) => {
                let current = words
                    .iter()
                    .position(|word| word.eq_ignore_ascii_case(&now))
                    .unwrap_or(0);
                self.set(words[(current + 1) % words.len()], level);
            }
            _ => self.typing.insert(TextField::default()).paste(&now),
        }
    }

    fn set(&mut self, typed: &str, level: &mut OpenLevel) {
        let line = self.line(level);
        let draft = match line.field.parse(typed) {
            Ok(Some(value)) => {
                let draft = level.draft.clone().with(&line.key, value);
                match line.field.replaces {
                    Some(other) => draft.without(other),
                    None => draft,
                }
            }
            Ok(None) => level.draft.clone().without(&line.key),
            Err(fault) => {
                self.fault = Some(fault);
                return;
            }
        };
        level.edit(draft, false);
        self.typing = None;
    }

    pub fn legends(&self) -> Vec<Legend> {
        if self.is_typing() {
            vec![enter("done"), BACK]
        } else {
            vec![CHOOSE, enter("change"), CLEAR, BACK]
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, over: Area, level: &OpenLevel) {
        let theme = screen.theme;
        let lines = lines(level);
        let extent = Extent::new(
            (over.width - 4).min(60),
            (lines.len() as i32 + 3).min(over.height - 2),
        );
        let inside = widgets::dialog(screen, over, "Level", extent);
        let (list, below) = inside.split_top(inside.height - 2);
        let row = |line: &Line| {
            let room = (list.width - text_width(&line.label) - 5).max(3) as usize;
            let value = level.draft.get(&line.key).map_or("·".into(), shown);
            Row {
                detail_color: Some(theme.text),
                ..Row::new(&line.label, cut(value, room))
            }
        };
        self.list
            .draw(screen, list, &lines.iter().map(row).collect::<Vec<_>>());
        let field = self.line(level).field;
        let advice = match field.kind {
            FieldKind::Flag => "Enter switches it on and off.".into(),
            FieldKind::Choice(words) => words.join(", "),
            _ => format!("For example: {}", field.example),
        };
        let color = if self.fault.is_some() {
            theme.bad
        } else {
            theme.muted
        };
        screen.label(
            below.row(1),
            self.fault.as_ref().unwrap_or(&advice),
            fg(color),
        );
        if let Some(text) = &self.typing {
            text.draw(screen, below.row(0));
        }
    }
}
