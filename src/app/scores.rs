//! The scores screen: a game at a time, its boards, and everyone's standings on the chosen one.

use super::game_tabs::{GAME, GameTabs};
use super::list::{List, Row};
use super::page::{self, BACK, CHOOSE, Nav, Page, enter};
use super::profile::{PROFILE, Profile, statistics};
use super::standings::Standings;
use super::{Context, Query, Reply};
use crate::engine::{capitalized, printable, thousands};
use crate::games::Game;
use crate::store::results::{Board, ScoreTable};
use crate::ui::{Extent, Key, Pointer, Screen, fg, widgets};

const LIST_WIDTH: i32 = 32;

#[derive(Default)]
pub struct ScoresPage {
    tabs: GameTabs,
    /// `None` until the host has replied.
    tables: Option<Vec<ScoreTable>>,
    list: List,
    standings: Standings,
    /// Whether the keys are on the standings, and not on the boards.
    in_standings: bool,
}

fn level_number(game: &dyn Game, board: &Board) -> Option<usize> {
    let index = game
        .levels()
        .iter()
        .position(|level| level.id == board.name)?;
    Some(index + 1)
}

fn label(game: &dyn Game, table: &ScoreTable) -> String {
    let board = &table.board;
    let mut label = match (level_number(game, board), board.name.strip_prefix("file:")) {
        (Some(number), _) => format!("Level {number}"),
        (_, Some(file)) => file.to_owned(),
        _ if board.code.is_empty() => format!("{} {}", capitalized(&board.mode), board.name),
        _ => capitalized(&board.mode),
    };
    if !board.code.is_empty() {
        label = format!("{label} {}", board.code);
    }
    printable(&label) + if table.assisted { " *" } else { "" }
}

impl ScoresPage {
    fn tables(&self) -> &[ScoreTable] {
        self.tables.as_deref().unwrap_or_default()
    }

    /// The free modes first, then the campaign in its order, and then the daily puzzles.
    fn take_tables(&mut self, mut tables: Vec<ScoreTable>) {
        let game = self.tabs.game();
        tables.sort_by_cached_key(|ScoreTable { board, .. }| {
            let number = level_number(game, board).unwrap_or(usize::MAX);
            (
                std::cmp::Reverse(board.date().map(|date| date.number()).unwrap_or(u32::MAX)),
                board.mode == "levels",
                number,
                !board.code.is_empty(),
            )
        });
        self.tables = Some(tables);
    }

    fn load_standings(&mut self, cx: &mut Context) {
        if let Some(table) = self.tables().get(self.list.cursor) {
            let only_assisted = table.assisted;
            self.standings.load(table.board.clone(), only_assisted, cx);
        }
    }
}

impl Page for ScoresPage {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::Tables(self.tabs.game()));
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Tables(game, tables) if game == self.tabs.game() => {
                self.take_tables(tables);
                self.load_standings(cx);
            }
            other => self.standings.reply(other, cx),
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Esc if self.in_standings => self.in_standings = false,
            Key::Esc => cx.go(Nav::Back),
            Key::Char('p') => cx.push(Profile::default()),
            _ if self.tabs.key(key) => {
                *self = Self {
                    tabs: std::mem::take(&mut self.tabs),
                    ..Self::default()
                };
                self.shown(cx);
            }
            _ if self.in_standings => self.standings.key(key, cx),
            _ => {
                self.in_standings = self.list.key(key, self.tables().len());
                self.load_standings(cx);
            }
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if pointer
            .control()
            .is_some_and(|name| name.starts_with("result:"))
        {
            self.in_standings = true;
            self.standings.pointer(pointer, cx);
            return;
        }
        let before = self.list.cursor;
        if self.list.pointer(pointer, self.tables().len()) || self.list.cursor != before {
            self.in_standings = false;
            self.load_standings(cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let muted = fg(screen.theme.muted);
        let game = self.tabs.game();
        let open = enter(if self.in_standings {
            "watch"
        } else {
            "results"
        });
        let area = page::frame(
            screen,
            "SCORES",
            &[GAME, CHOOSE, open, PROFILE, BACK],
            Extent::new(90, 34),
        );
        self.tabs.draw(screen, area.row(0).inset(2, 0));
        let used = widgets::paragraph(
            screen,
            area.split_top(2).1.inset(2, 0),
            &statistics(game, cx),
            muted,
        );
        let rest = area.split_top(3 + used).1;
        if self.tables.as_ref().is_some_and(Vec::is_empty) {
            screen.centered(rest, "No scores yet.", muted);
        }
        let (list, standings) = rest.split_left(LIST_WIDTH.min(rest.width / 2));
        let row =
            |table: &ScoreTable| Row::new(label(game, table), thousands(table.scores[0].score));
        let rows: Vec<Row> = self.tables().iter().map(row).collect();
        self.list.has_focus = !self.in_standings;
        self.list.draw(screen, list.split_bottom(1).0, &rows);
        self.standings
            .draw(screen, standings.split_left(1).1, self.in_standings);
    }
}
