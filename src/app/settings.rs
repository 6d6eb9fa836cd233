//! The settings screen.

use clap::ValueEnum;

use super::list::{List, Row};
use super::page::{BACK, CHOOSE, Nav, Page, body, enter};
use super::{Context, Effect};
use crate::engine::Dir;
use crate::store::Setting;
use crate::ui::{Extent, Key, Pointer, Screen, fg, widgets};

const ROWS: [(&str, &str); 4] = [
    ("Theme", "The colors of every screen."),
    ("Animation", "Off sends the least over a slow link."),
    ("Mouse", "Off lets the terminal select text."),
    ("Marks", "A shape on all that differs by color."),
];

#[derive(Default)]
pub struct SettingsPage {
    list: List,
}

impl SettingsPage {
    fn change(&self, forward: bool, cx: &mut Context) {
        let now = cx.settings;
        let setting = match self.list.cursor {
            0 => Setting::Theme(neighbor(now.theme, forward)),
            1 => Setting::Animation(neighbor(now.animation, forward)),
            2 => Setting::Mouse(!now.mouse),
            _ => Setting::Marks(!now.marks),
        };
        cx.settings.change(setting);
        cx.ask(Effect::Change(setting));
    }
}

fn neighbor<T: ValueEnum + Copy + PartialEq>(value: T, forward: bool) -> T {
    let all = T::value_variants();
    let index = all.iter().position(|&other| other == value).unwrap_or(0);
    all[(index + if forward { 1 } else { all.len() - 1 }) % all.len()]
}

fn name(value: impl ValueEnum) -> String {
    value
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}

impl Page for SettingsPage {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Esc => cx.go(Nav::Back),
            Key::Arrow(dir @ (Dir::Left | Dir::Right)) => self.change(dir == Dir::Right, cx),
            _ if self.list.key(key, ROWS.len()) => self.change(true, cx),
            _ => {}
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, ROWS.len()) {
            self.change(true, cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let now = cx.settings;
        let values = [
            name(now.theme),
            name(now.animation),
            switch(now.mouse),
            switch(now.marks),
        ];
        let rows: Vec<Row> = ROWS
            .iter()
            .zip(values)
            .map(|((label, _), value)| Row::new(*label, format!("‹ {value} ›")))
            .collect();
        let inside = widgets::dialog(screen, body(screen), "Settings", Extent::new(37, 7));
        self.list
            .draw(screen, inside.split_top(1).1.split_top(4).0, &rows);
        screen.centered(
            inside.row(6),
            ROWS[self.list.cursor].1,
            fg(screen.theme.muted),
        );
        widgets::footer(screen, &[CHOOSE, enter("change"), BACK]);
    }
}
