//! A play on screen: its board and the panel beside it, for playing and for replays.

mod backdrop;
mod heading;

use std::time::Duration;

use serde_json::Value;

use super::game_state;
use super::page::{SMALLEST, body};
use crate::games::Setup;
use crate::play::Play;
use crate::ui::{Area, Color, Extent, Look, Panel, Scenery, Screen, fg, text_width, widgets};

/// The columns that neither the board nor the panel gets: one on each side, and one between.
const MARGINS: i32 = 3;
const PANEL_ROWS: i32 = 22;
/// From this width on, a grand panel is worth a smaller board.
const WIDE: i32 = 120;

pub struct PlayArea {
    pub setup: Setup,
    pub play: Box<dyn Play>,
    subtitle: String,
    code: Option<String>,
    scenery: Option<Scenery>,
}

/// What the panel shows beyond the game itself.
#[derive(Default)]
pub struct Extras<'a> {
    pub best: u64,
    pub best_time: Option<Duration>,
    /// The time taken so far, in a game that shows it.
    pub time: Option<Duration>,
    /// Takes the place of the level's tip.
    pub note: Option<(&'a str, Color)>,
    pub watchers: &'a [String],
}

impl PlayArea {
    pub fn new(setup: Setup, play: Box<dyn Play>) -> Self {
        let chapter = setup.number().and_then(|it| setup.game.chapter_of(it));
        Self {
            scenery: chapter.map(|(chapter, _)| chapter.scenery),
            subtitle: setup.subtitle(),
            code: setup.code(),
            setup,
            play,
        }
    }

    pub fn stars(&self) -> u8 {
        self.setup.stars(&*self.play)
    }

    pub fn state(&self) -> Value {
        game_state(&self.setup, &*self.play)
    }

    pub fn smallest(&self, look: &Look) -> Extent {
        let board = self.play.extent(Extent::default(), look);
        Extent::new(
            (board.width + Panel::WIDTH + MARGINS).max(SMALLEST.width),
            (board.height + 1).max(SMALLEST.height),
        )
    }

    /// Returns where the board is.
    pub fn draw(&mut self, screen: &mut Screen, extras: &Extras) -> Area {
        let body = body(screen);
        let (board, column, is_grand) = self.layout(body, &screen.look);
        if let Some(scenery) = &self.scenery {
            backdrop::draw_frame(screen, scenery, board, column);
        }
        screen.clipped(body, |screen| self.play.draw(screen, board));

        let tip = self.setup.level().tip.as_deref().unwrap_or("");
        let tip_rows = widgets::wrap(tip, column.width).len() as i32;
        // The tip's rows are set aside for good, so that the panel does not jump with each note.
        let note_rows = tip_rows.max(2).min(column.height / 4 + 1);
        let (top, _) = column.split_bottom(note_rows + 1);
        let mut panel = Panel::new(screen, top);
        panel.is_grand = is_grand;
        self.draw_heading(&mut panel, column.height >= PANEL_ROWS - 1, extras);
        self.play.panel(&mut panel);
        self.draw_countdown(&mut panel);
        let figures_end = top.bottom() - panel.rows_left();

        let mut last_row = column.bottom() - 1;
        if let Some(scenery) = &self.scenery {
            let tip_end = note_area(column, figures_end, tip_rows).bottom();
            last_row =
                last_row.min(backdrop::draw_scenery(screen, scenery, board, tip_end + 2) - 1);
        }
        let (text, color) = extras.note.unwrap_or((tip, screen.theme.muted));
        let lines = widgets::wrap(text, column.width);
        let note = note_area(column, figures_end, lines.len() as i32);
        if !text.is_empty() {
            screen.fill(note, screen.theme.background);
            widgets::lines(screen, note, &lines, fg(color));
        }
        if note.bottom() <= last_row {
            self.draw_last_row(screen, column.row(last_row - column.y), extras);
        }
        board
    }

    /// The places of the board and the panel, and whether that is grand.
    fn layout(&self, body: Area, look: &Look) -> (Area, Area, bool) {
        let board_beside = |panel: i32| {
            let room = Extent::new(body.width - panel - MARGINS, body.height);
            (self.play.extent(room, look), room)
        };
        let (mut board, _) = board_beside(Panel::WIDTH);
        let mut panel = Extent::new(Panel::WIDTH, PANEL_ROWS);
        let (smaller, room) = board_beside(Panel::GRAND.width);
        if look.has_pixels()
            && body.height >= Panel::GRAND.height
            && smaller.fits_in(room)
            && (smaller == board || body.width >= WIDE)
        {
            (board, panel) = (smaller, Panel::GRAND);
        }
        let spare = body.width - board.width - panel.width;
        let gap = (spare / 3).max(2).min(spare - 2).clamp(1, 5);
        let rows = board.height.max(panel.height.min(body.height));
        // A single spare row goes on top, to keep both off the window's edge.
        let (_, room) = body.split_top(i32::from(rows + 1 == body.height));
        let both = room.centered(Extent::new(board.width + gap + panel.width, rows));
        let (left, right) = both.split_left(board.width);
        (
            left.centered(board),
            right.split_left(gap).1,
            panel == Panel::GRAND,
        )
    }

    fn draw_last_row(&self, screen: &mut Screen, row: Area, extras: &Extras) {
        let theme = screen.theme;
        if let Some(watchers) = watched_by(extras.watchers, row.width) {
            screen.label(row, &watchers, fg(theme.hint));
        } else if let Some(code) = &self.code {
            screen.label(row, "Code", fg(theme.muted));
            screen.right_aligned(row, code, fg(theme.muted));
        }
    }
}

/// Under the figures after a gap. A long note takes the gap, then the column's last row, and then
/// grows upward over the figures.
fn note_area(column: Area, figures_end: i32, rows: i32) -> Area {
    let above_last_row = column.bottom() - 1 - rows;
    let top = match above_last_row - figures_end {
        1.. => figures_end + 1,
        0 => figures_end,
        _ => above_last_row + 1,
    };
    Area::new(column.x, top.max(column.y), column.width, rows).intersect(column)
}

/// As many names as fit, and a count of the rest.
pub fn watched_by(names: &[String], width: i32) -> Option<String> {
    if names.is_empty() {
        return None;
    }
    let line = |shown: usize| match names.len() - shown {
        0 => format!("● {} watching", names.join(", ")),
        more => format!("● {} +{more} watching", names[..shown].join(", ")),
    };
    let mut lines = (1..=names.len().min(4)).rev().map(line);
    let fitting = lines.find(|line| text_width(line) <= width);
    Some(fitting.unwrap_or_else(|| format!("● {} watching", names.len())))
}
