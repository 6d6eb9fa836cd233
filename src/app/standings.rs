//! A board's standings as a list, in which a result can be chosen and watched.

use super::list::{List, Row};
use super::replay::Replay;
use super::{Context, Query, Reply};
use crate::engine::{clock_time, printable, thousands};
use crate::store::results::{Board, Standing};
use crate::ui::{Area, Key, Pointer, Screen, Theme, fg};

/// Narrower than this, a row has no room for the date and the time.
const ROOMY: i32 = 40;

pub struct Standings {
    board: Board,
    /// `None` until the host has replied.
    rows: Option<Vec<Standing>>,
    list: List,
}

/// A player's row in any standings, on which their own stands out.
pub fn ranked_row(
    rank: usize,
    player: Option<&str>,
    is_own: bool,
    detail: String,
    theme: &Theme,
) -> Row {
    let name = match (player, is_own) {
        (Some(name), true) => format!("{} (you)", printable(name)),
        (Some(name), false) => printable(name),
        (None, true) => "you".into(),
        (None, false) => "(no name)".into(),
    };
    Row {
        detail_color: Some(if is_own { theme.accent } else { theme.text }),
        ..Row::new(format!("{rank:>2}. {name}"), detail)
    }
}

impl Default for Standings {
    fn default() -> Self {
        Self {
            board: Board::default(),
            rows: None,
            list: List::named("result"),
        }
    }
}

impl Standings {
    /// The rows of the same board stay until the new ones come.
    pub fn load(&mut self, board: Board, only_assisted: bool, cx: &mut Context) {
        if board != self.board {
            *self = Self {
                board: board.clone(),
                ..Self::default()
            };
        }
        cx.ask(Query::Standings {
            board,
            only_assisted,
        });
    }

    pub fn rows(&self) -> &[Standing] {
        self.rows.as_deref().unwrap_or_default()
    }

    pub fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Standings(board, rows) if board == self.board => self.rows = Some(rows),
            Reply::Record(Ok(record)) => Replay::open_from_elsewhere(*record, cx),
            Reply::Record(Err(reason)) => cx.notices.add(reason.to_string()),
            _ => {}
        }
    }

    pub fn key(&mut self, key: Key, cx: &mut Context) {
        if self.list.key(key, self.rows().len()) {
            self.watch(cx);
        }
    }

    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.rows().len()) {
            self.watch(cx);
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, area: Area, has_focus: bool) {
        let Some(standings) = &self.rows else { return };
        let theme = screen.theme;
        let muted = fg(theme.muted);
        if standings.is_empty() {
            screen.label(area.inset(2, 0), "No ranked result yet.", muted);
            return;
        }
        let is_roomy = area.width >= ROOMY;
        let is_daily = self.board.date().is_some();
        let columns = |score: &str, mark: char, extra: &str, time: &str| {
            if is_roomy {
                format!("{score}{mark} {extra:>10} {time:>7}")
            } else if is_daily {
                format!("{score}{mark} {extra:>5}")
            } else {
                format!("{score}{mark}")
            }
        };
        let row = |(standing, rank): (&Standing, usize)| {
            let mark = if standing.assisted { '*' } else { ' ' };
            let extra = if is_daily {
                standing.attempts.to_string()
            } else {
                standing.day.to_string()
            };
            let time = standing.time.map(clock_time).unwrap_or_default();
            let detail = columns(&thousands(standing.score), mark, &extra, &time);
            ranked_row(
                rank,
                standing.player.as_deref(),
                standing.is_own,
                detail,
                theme,
            )
        };
        let rows: Vec<Row> = standings.iter().zip(1..).map(row).collect();
        let (heading, rest) = area.split_top(1);
        let extra = match (is_daily, is_roomy) {
            (true, true) => "attempts",
            (true, false) => "tries",
            (false, _) => "date",
        };
        let titles = columns("score", ' ', extra, "time");
        screen.right_aligned(heading.inset(1, 0), &titles, muted);
        let (list, below) = rest.split_top((rows.len() as i32).min(rest.height - 2));
        self.list.has_focus = has_focus;
        self.list.draw(screen, list, &rows);
        if standings.iter().any(|standing| standing.assisted) {
            screen.label(below.row(1).inset(2, 0), "* with help", muted);
        }
    }

    fn watch(&self, cx: &mut Context) {
        if let Some(standing) = self.rows().get(self.list.cursor) {
            cx.ask(Query::RecordOf {
                result: standing.result,
                today: cx.today,
            });
        }
    }
}
