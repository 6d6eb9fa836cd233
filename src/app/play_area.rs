//! A play on screen: its board and the panel beside it, for playing and for replays.

use std::time::Duration;

use serde_json::Value;

use super::game_state;
use super::page::{SMALLEST, body};
use crate::engine::{Status, Tally, clock_time, stopwatch, thousands};
use crate::games::Setup;
use crate::play::Play;
use crate::ui::{Area, Color, Extent, Look, Panel, Screen, fg, text_width, widgets};

/// The columns that the board does not get: the panel, the gap before it and a margin after it.
const BESIDE: i32 = Panel::WIDTH + 3;
const PANEL_ROWS: i32 = 22;
const COUNTDOWN_ROWS: i32 = 6;
const FEW_MOVES: u32 = 3;
const LITTLE_TIME: Duration = Duration::from_secs(10);

pub struct PlayArea {
    pub setup: Setup,
    pub play: Box<dyn Play>,
    subtitle: String,
    code: Option<String>,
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
        Self {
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
            (board.width + BESIDE).max(SMALLEST.width),
            (board.height + 1).max(SMALLEST.height),
        )
    }

    /// Returns where the board is.
    pub fn draw(&mut self, screen: &mut Screen, extras: &Extras) -> Area {
        let body = body(screen);
        let extent = self
            .play
            .extent(Extent::new(body.width - BESIDE, body.height), &screen.look);
        let gap = ((body.width - extent.width - Panel::WIDTH) / 3).clamp(2, 5);
        let rows = extent.height.max(PANEL_ROWS.min(body.height));
        let both = body.centered(Extent::new(extent.width + gap + Panel::WIDTH, rows));
        let board = both.split_left(extent.width).0.centered(extent);
        screen.clipped(body, |screen| self.play.draw(screen, board));
        self.draw_panel(screen, both.split_left(extent.width + gap).1, extras);
        board
    }

    fn draw_panel(&self, screen: &mut Screen, area: Area, extras: &Extras) {
        let theme = screen.theme;
        let tip = self.setup.level().tip.as_deref().unwrap_or("");
        let tip_lines = widgets::wrap(tip, area.width);
        // The tip's rows are set aside for good, so that the panel does not jump with each note.
        let note_rows = (tip_lines.len() as i32).max(2).min(area.height / 4 + 1);
        let (top, bottom) = area.split_top(area.height - note_rows - 1);
        let mut panel = Panel::new(screen, top);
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
        let note = Area::new(area.x, bottom.y - lift, area.width, rows);
        if !text.is_empty() {
            screen.fill(note, theme.background);
            widgets::lines(screen, note, &lines, fg(color));
        }
        if takes_last_row {
            return;
        }
        let row = area.row(area.height - 1);
        if let Some(watchers) = watched_by(extras.watchers, row.width) {
            screen.label(row, &watchers, fg(theme.hint));
        } else if let Some(code) = &self.code {
            screen.label(row, "Code", fg(theme.muted));
            screen.right_aligned(row, code, fg(theme.muted));
        }
    }

    fn draw_heading(&self, panel: &mut Panel, roomy: bool, extras: &Extras) {
        let theme = panel.screen.theme;
        let has_clock = self.setup.game.about().has_clock;
        let mut tally = self.play.tally();
        if self.play.is_animating() {
            // The panel must not give away how the move ends.
            tally.score = self.play.shown_score();
            tally.status = Status::Playing;
        }
        if let Some(rows) = panel.take(2 + i32::from(roomy)) {
            panel.screen.label(
                rows.row(0),
                &self.setup.game.about().title.to_uppercase(),
                fg(theme.accent).bold(),
            );
            panel
                .screen
                .label(rows.row(1), &self.subtitle, fg(theme.muted));
            if self.play.has_goal() && !self.play.is_watched() {
                // The first star is the win itself; until then, the others show what the score is worth.
                let worth = self.setup.stars_for(tally.score);
                let earned = if tally.status == Status::Won || (tally.is_playing() && worth > 1) {
                    worth
                } else {
                    0
                };
                let color = if tally.status == Status::Won {
                    theme.star
                } else {
                    theme.muted
                };
                panel.screen.right_aligned(
                    rows.row(0),
                    &widgets::stars(earned, if self.play.is_assisted() { 0 } else { earned }),
                    fg(color),
                );
            }
            if roomy {
                self.draw_way_to_star(panel.screen, rows.row(2), &tally);
            }
        }
        panel.stat("Score", &thousands(tally.score));
        if roomy && extras.best > 0 {
            let score = thousands(extras.best);
            match extras.best_time {
                Some(time) if has_clock => {
                    panel.stat("Best", &format!("{score} · {}", stopwatch(time)))
                }
                _ => panel.stat("Best", &score),
            }
        }
        let urgent = |urgent: bool| if urgent { theme.bad } else { theme.text };
        match (self.play.time_left(), tally.moves_left()) {
            (Some(left), _) => {
                panel.colored_stat("Time", &clock_time(left), urgent(left <= LITTLE_TIME));
                let limit = self.play.time_limit().unwrap_or(left);
                let color = if left <= LITTLE_TIME {
                    theme.bad
                } else {
                    theme.good
                };
                panel.meter("", left.div_duration_f32(limit), color);
            }
            (None, Some(left)) => {
                panel.colored_stat("Moves left", &left.to_string(), urgent(left <= FEW_MOVES))
            }
            (None, None) => panel.stat("Moves", &thousands(tally.moves.into())),
        }
        if has_clock && roomy {
            panel.stat("Time", &extras.time.map_or("–".into(), stopwatch));
        } else if let Some(row) = panel.take(1)
            && !roomy
        {
            let mut rest = row;
            if let Some(time) = extras.time.map(stopwatch) {
                let style = fg(theme.text).bold();
                panel.screen.right_aligned(row, &time, style);
                rest.width -= text_width(&time) + 1;
            }
            self.draw_way_to_star(panel.screen, rest, &tally);
        }
    }

    /// The last seconds, large enough to be seen by eyes that are on the board.
    fn draw_countdown(&self, panel: &mut Panel) {
        let is_short = |left: &Duration| *left <= LITTLE_TIME && self.play.tally().is_playing();
        if let Some(left) = self.play.time_left().filter(is_short)
            && let Some(area) = panel.take(panel.rows_left().min(COUNTDOWN_ROWS))
        {
            let seconds = left.as_millis().div_ceil(1000).to_string();
            let style = fg(panel.screen.theme.bad).bold();
            if !(panel.screen.look.has_pixels()
                && widgets::big_text(panel.screen, area, &seconds, style))
            {
                panel
                    .screen
                    .centered(area, &format!(" Hurry! {seconds} "), style.reversed());
            }
        }
    }

    fn draw_way_to_star(&self, screen: &mut Screen, row: Area, tally: &Tally) {
        let theme = screen.theme;
        if self.play.is_watched() {
            screen.label(row, "Watched: earns nothing", fg(theme.muted));
            return;
        }
        let Some(scores) = self.setup.level().stars else {
            return;
        };
        if !tally.is_playing() || !self.play.has_goal() {
            return;
        }
        let label = |stars: u8, words: &str| format!("{} {words}", "★".repeat(stars.into()));
        if let Some((stars, words)) = self.play.way_to_star(scores) {
            screen.label(row, &label(stars, &words), fg(theme.muted));
        } else if let Some(needed) = self.setup.next_star(tally.score) {
            let text = label(self.setup.stars_for(needed), &thousands(needed));
            let (words, bar) = row.split_left(text_width(&text) + 1);
            screen.label(words, &text, fg(theme.muted));
            widgets::meter(screen, bar, tally.score as f32 / needed as f32, theme.star);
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
