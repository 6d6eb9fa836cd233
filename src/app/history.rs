//! The list of past games. Only the stretch around the cursor is read from disk.

use super::list::{List, Row};
use super::page::{self, BACK, CHOOSE, Nav, Page, enter};
use super::play_page::PlayPage;
use super::preview::{draw_preview, draw_saved};
use super::replay::Replay;
use super::review::{REVIEW, ReviewPage};
use super::{Context, Query, Reply};
use crate::engine::{Status, counted, thousands};
use crate::play::Play;
use crate::store::{HISTORY_CAP, Record};
use crate::ui::{Extent, Key, Legend, Pointer, Screen, fg, widgets};

/// Games on each side of the cursor that are loaded: more than the list has rows.
const REACH: usize = 32;
const CONTINUE: Legend = Legend::footer(&[Key::Char('c')], "c", "continue");

/// A record, and the game as it stood at its end.
type PastGame = (Record, Box<dyn Play>);

#[derive(Default)]
pub struct History {
    total: usize,
    first: usize,
    games: Vec<Result<PastGame, String>>,
    list: List,
}

impl History {
    fn chosen(&self) -> Option<&PastGame> {
        self.games
            .get(self.list.cursor.checked_sub(self.first)?)?
            .as_ref()
            .ok()
    }

    fn unfinished(&self) -> Option<&Record> {
        let (record, play) = self.chosen()?;
        if play.tally().is_playing() && record.setup.rival().is_none() {
            Some(record)
        } else {
            None
        }
    }

    fn review(&self, cx: &mut Context) {
        let Some((record, play)) = self.chosen() else {
            return;
        };
        let (_, day) = record.played();
        ReviewPage::open(&record.setup, &**play, &record.id, day, cx);
    }

    fn after_input(&mut self, picked: bool, cx: &mut Context) {
        let wanted =
            self.list.cursor.saturating_sub(REACH)..self.total.min(self.list.cursor + REACH);
        if picked && let Some((record, _)) = self.chosen() {
            cx.push(Replay::new(record.clone()));
        } else if wanted.start < self.first || wanted.end > self.first + self.games.len() {
            self.shown(cx);
        }
    }

    fn row(&self, index: usize) -> Row {
        match index
            .checked_sub(self.first)
            .and_then(|index| self.games.get(index))
        {
            Some(Ok((record, play))) => {
                let label = format!(
                    "{} {}",
                    record.setup.game.about().title,
                    record.setup.subtitle()
                );
                let mark = if play.is_assisted() { "*" } else { " " };
                Row::new(label, thousands(play.tally().score) + mark)
            }
            Some(Err(_)) => Row::new("Cannot be opened", ""),
            None => Row::default(),
        }
    }
}

fn summary(record: &Record, play: &dyn Play) -> String {
    let tally = play.tally();
    let status = match (record.replay_duel(), tally.status) {
        (Some((duel, _)), _) => duel.outcome().map_or("unfinished", Into::into).into(),
        (None, Status::Playing) => "unfinished".into(),
        (None, status) => status.to_string(),
    };
    let help = if play.is_watched() {
        " · * watched"
    } else if play.is_assisted() {
        " · * with undo or hints"
    } else {
        ""
    };
    format!(
        "{} · {status} · {}{help}",
        record.date,
        counted(tally.moves as usize, "move")
    )
}

impl Page for History {
    fn name(&self) -> &'static str {
        "history"
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::History {
            first: self.list.cursor.saturating_sub(2 * REACH),
            count: 4 * REACH,
        });
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) {
        if let Reply::History(page) = reply {
            let restored = |record: Record| {
                let (play, _) = record.restore();
                (record, play)
            };
            self.total = page.total;
            self.first = page.first;
            self.games = page
                .records
                .into_iter()
                .map(|record| record.map(restored))
                .collect();
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match (key, self.unfinished()) {
            (Key::Esc, _) => cx.go(Nav::Back),
            (Key::Char('c'), Some(record)) => PlayPage::open_copy(record.clone(), cx),
            _ if REVIEW.keys == [key] => self.review(cx),
            _ => {
                let picked = self.list.key(key, self.total);
                self.after_input(picked, cx);
            }
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        let picked = self.list.pointer(pointer, self.total);
        self.after_input(picked, cx);
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let muted = fg(screen.theme.muted);
        let heading = format!(
            "HISTORY: the last {} games are kept",
            thousands(HISTORY_CAP as u64)
        );
        let area = page::frame(screen, &heading, &[], Extent::new(124, REACH as i32));
        let (list, preview) = area.split_left(if area.width < 70 {
            area.width.min(32)
        } else {
            36
        });
        let (picture, caption) = preview.split_left(1).1.split_top(preview.height - 2);
        match self
            .list
            .cursor
            .checked_sub(self.first)
            .and_then(|index| self.games.get(index))
        {
            Some(Ok((record, play))) => {
                match record.setup.rival() {
                    Some(_) => draw_preview(screen, picture, &**play),
                    None => draw_saved(screen, picture, &record.setup, &**play),
                }
                for (row, line) in
                    (0..2).zip(widgets::wrap(&summary(record, &**play), caption.width))
                {
                    screen.centered(caption.row(row), &line, muted);
                }
            }
            Some(Err(fault)) => {
                widgets::paragraph(screen, picture, fault, muted);
            }
            None => screen.centered(
                area,
                "Games come here once they end or are replaced.",
                muted,
            ),
        }
        let rows: Vec<Row> = (0..self.total).map(|index| self.row(index)).collect();
        self.list.draw(screen, list, &rows);
        let mut legends = vec![CHOOSE];
        if self.chosen().is_some() {
            legends.extend([enter("watch"), REVIEW]);
        }
        if self.unfinished().is_some() {
            legends.push(CONTINUE);
        }
        legends.push(BACK);
        widgets::footer(screen, &legends);
    }
}
