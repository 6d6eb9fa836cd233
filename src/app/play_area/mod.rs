//! A play on screen: its board and the panel beside it, for playing and for replays.

mod backdrop;
mod heading;

use std::time::Duration;

use serde_json::Value;

use super::game_state;
use super::page::{SMALLEST, body};
use crate::engine::clock_time;
use crate::games::Setup;
use crate::play::Play;
use crate::ui::{Area, Color, Extent, Look, Panel, Scenery, Screen, fg, text_width, widgets};

/// The columns that neither the board nor the panel gets: one on each side, and one between.
const MARGINS: i32 = 3;
const PANEL_ROWS: i32 = 22;
/// From this width on, a grand panel is worth a smaller board.
const WIDE: i32 = 130;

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
        let (board, panel) = self.layout(body, &screen.look);
        if let Some(scenery) = &self.scenery {
            backdrop::draw_frame(screen, scenery, board, panel);
        }
        screen.clipped(body, |screen| self.play.draw(screen, board));
        let words_end = self.draw_panel(screen, panel, extras);
        let mut last_row = panel.bottom() - 1;
        if let Some(scenery) = &self.scenery {
            let top = backdrop::draw_scenery(screen, scenery, board, words_end + 1);
            last_row = last_row.min(top - 1);
        }
        if words_end <= last_row {
            self.draw_last_row(screen, panel.row(last_row - panel.y), extras);
        }
        board
    }

    /// The places of the board and the panel.
    fn layout(&self, body: Area, look: &Look) -> (Area, Area) {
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
        let both = body.centered(Extent::new(board.width + gap + panel.width, rows));
        let (left, right) = both.split_left(board.width);
        (left.centered(board), right.split_left(gap).1)
    }

    /// Returns the first row below all that it has written.
    fn draw_panel(&self, screen: &mut Screen, area: Area, extras: &Extras) -> i32 {
        let theme = screen.theme;
        let tip = self.setup.level().tip.as_deref().unwrap_or("");
        let tip_lines = widgets::wrap(tip, area.width);
        // The tip's rows are set aside for good, so that the panel does not jump with each note.
        let note_rows = (tip_lines.len() as i32).max(2).min(area.height / 4 + 1);
        let (top, bottom) = area.split_top(area.height - note_rows - 1);
        let mut panel = Panel::new(screen, top);
        panel.is_grand = area.width == Panel::GRAND.width;
        self.draw_heading(&mut panel, area.height >= PANEL_ROWS - 1, extras);
        self.play.panel(&mut panel);
        self.draw_countdown(&mut panel);
        let free_rows = panel.rows_left();

        let (text, color) = extras.note.unwrap_or((tip, theme.muted));
        let lines = if extras.note.is_some() {
            widgets::wrap(text, area.width)
        } else {
            tip_lines
        };
        // Right under the rest where there is room. A long one takes the last row, and then grows
        // upward over the rest.
        let more_rows = lines.len() as i32 - note_rows;
        let takes_last_row = more_rows > free_rows;
        let lift = (free_rows - 1)
            .max(more_rows - i32::from(takes_last_row))
            .max(0);
        let rows = note_rows + lift + i32::from(takes_last_row);
        let used = rows.min(lines.len() as i32);
        let note = Area::new(area.x, bottom.y - lift, area.width, used);
        if !text.is_empty() {
            screen.fill(note, theme.background);
            widgets::lines(screen, note, &lines, fg(color));
        }
        note.bottom()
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

/// As `draw_preview`, for a play that can go on. Against a clock, its board is not shown.
pub fn draw_saved(screen: &mut Screen, area: Area, setup: &Setup, play: &dyn Play) {
    let words = match play.time_left() {
        _ if setup.rival().is_some() => "The duel is paused.".into(),
        Some(left) if play.tally().is_playing() => {
            format!("The clock is stopped at {}.", clock_time(left))
        }
        _ => return draw_preview(screen, area, play),
    };
    screen.centered(area, &words, fg(screen.theme.muted));
}

/// Draws a board in the middle of `area`, out of the mouse's reach.
pub fn draw_preview(screen: &mut Screen, area: Area, play: &dyn Play) {
    let board = area.centered(play.extent(area.extent(), &screen.look));
    screen.clipped(area, |screen| {
        play.draw_still(
            screen,
            Area {
                y: board.y.max(area.y),
                ..board
            },
        )
    });
    screen.cover_regions();
}
