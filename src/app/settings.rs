//! The settings screen.

use strum::VariantArray;

use super::Context;
use super::list::{List, Row};
use super::page::{BACK, CHOOSE, Nav, Page, body, enter};
use crate::engine::{Dir, Hue};
use crate::store::{Characters, Colors, Setting};
use crate::ui::{Area, Depth, Extent, Key, Pointer, Screen, fg, mix, widgets};

const ROWS: [(&str, &str); 9] = [
    ("Theme", "The colors of every screen."),
    ("Animation", "Off sends the least over a slow link."),
    ("Mouse", "Off lets the terminal select text."),
    ("Marks", "A shape on all that differs by color."),
    ("Colors", "Take the most that show a smooth band."),
    ("Characters", "Take unicode if it shows clear shapes."),
    ("Aim by hover", "Bubbles aims wherever the mouse is."),
    ("Bell", "For a challenge, and the last seconds."),
    ("Watchers", "Off: nobody sees your game or reacts."),
];
/// Released scripts reach "Marks" by Up from the top, or by End.
const LAST_FOR_SCRIPTS: usize = 3;
const WIDTH: i32 = 38;

#[derive(Default)]
pub struct SettingsPage {
    list: List,
}

/// Says once where the better look is, if SSH has hidden what the terminal can do.
pub fn advise_on_look(cx: &mut Context) {
    let plain_colors = cx.abilities.may_have_more_colors && cx.settings.colors == Colors::Auto;
    let plain_characters =
        cx.abilities.may_have_unicode && cx.settings.characters == Characters::Auto;
    let rows = match (plain_colors, plain_characters) {
        _ if cx.settings.look_advised => return,
        (false, false) => return,
        (true, false) => "Colors",
        (false, true) => "Characters",
        (true, true) => "Colors and Characters",
    };
    cx.notices.add(format!(
        "SSH did not say all that your terminal can show. For a better look, try {rows} in Settings (o in a game)."
    ));
    cx.change(Setting::LookAdvised);
}

impl SettingsPage {
    fn change(&self, forward: bool, cx: &mut Context) {
        let now = &cx.settings;
        cx.change(match self.list.cursor {
            0 => Setting::Theme(neighbor(now.theme, forward)),
            1 => Setting::Animation(neighbor(now.animation, forward)),
            2 => Setting::Mouse(!now.mouse),
            3 => Setting::Marks(!now.marks),
            4 => Setting::Colors(neighbor(now.colors, forward)),
            5 => Setting::Characters(neighbor(now.characters, forward)),
            6 => Setting::Hover(!cx.aims_by_hover()),
            7 => Setting::Bell(!now.bell),
            _ => Setting::Watchers(!now.watchers),
        });
    }
}

fn neighbor<T: VariantArray + Copy + PartialEq>(value: T, forward: bool) -> T {
    let all = T::VARIANTS;
    let index = all.iter().position(|&other| other == value).unwrap_or(0);
    let step = if forward { 1 } else { all.len() - 1 };
    all[(index + step) % all.len()]
}

/// The last row is for a server only.
fn row_count(cx: &Context) -> usize {
    ROWS.len() - usize::from(cx.online.is_none())
}

fn values(cx: &Context) -> [&'static str; ROWS.len()] {
    let switch = |on: bool| if on { "on" } else { "off" };
    let now = &cx.settings;
    let look = cx.look();
    let colors = match (now.colors, look.depth) {
        (Colors::Auto, Depth::True) => "auto: truecolor",
        (Colors::Auto, Depth::Indexed) => "auto: 256",
        (Colors::Auto, Depth::Basic) => "auto: 16",
        (Colors::Auto, Depth::None) => "auto: none",
        (chosen, _) => chosen.into(),
    };
    let characters = match now.characters {
        Characters::Auto if look.ascii => "auto: ascii",
        Characters::Auto => "auto: unicode",
        chosen => chosen.into(),
    };
    [
        now.theme.into(),
        now.animation.into(),
        switch(now.mouse),
        switch(now.marks),
        colors,
        characters,
        switch(cx.aims_by_hover()),
        if now.bell { "rings" } else { "silent" },
        switch(now.watchers),
    ]
}

/// A band of colors and a row of shapes, which look wrong at once if the terminal lacks them.
fn draw_sample(screen: &mut Screen, row: Area) {
    const SPECTRUM: [Hue; 7] = [
        Hue::Red,
        Hue::Orange,
        Hue::Yellow,
        Hue::Green,
        Hue::Cyan,
        Hue::Blue,
        Hue::Purple,
    ];
    const STEPS: i32 = 3;
    let theme = screen.theme;
    let (band, shapes) = row.inset(2, 0).split_left(STEPS * 6 + 1);
    for column in 0..band.width {
        let index = (column / STEPS) as usize;
        let next = SPECTRUM.get(index + 1).unwrap_or(&SPECTRUM[index]);
        let amount = (column % STEPS) as f32 / STEPS as f32;
        let color = mix(theme.hue(SPECTRUM[index]), theme.hue(*next), amount);
        screen.fill(Area::new(band.x + column, row.y, 1, 1), color);
    }
    for (x, hue) in (shapes.x + 2..).step_by(2).zip(SPECTRUM) {
        screen.put(x, row.y, screen.look.mark(hue), fg(theme.hue(hue)));
    }
}

impl Page for SettingsPage {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        let wraps = self.list.leads_to_end(key);
        match key {
            Key::Esc => cx.go(Nav::Back),
            Key::Arrow(dir @ (Dir::Left | Dir::Right)) => self.change(dir == Dir::Right, cx),
            _ if wraps && cx.scripted => self.list.cursor = LAST_FOR_SCRIPTS,
            _ if self.list.key(key, row_count(cx)) => self.change(true, cx),
            _ => {}
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, row_count(cx)) {
            self.change(true, cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let row =
            |((label, _), value): (&(&str, &str), &str)| Row::new(*label, format!("‹ {value} ›"));
        let rows: Vec<Row> = ROWS[..row_count(cx)]
            .iter()
            .zip(values(cx))
            .map(row)
            .collect();
        let extent = Extent::new(WIDTH, rows.len() as i32 + 5);
        let inside = widgets::dialog(screen, body(screen), "Settings", extent);
        let (list, below) = inside.split_top(1).1.split_top(rows.len() as i32);
        self.list.draw(screen, list, &rows);
        draw_sample(screen, below.row(1));
        screen.centered(
            below.row(3),
            ROWS[self.list.cursor].1,
            fg(screen.theme.muted),
        );
        widgets::footer(screen, &[CHOOSE, enter("change"), BACK]);
    }
}
