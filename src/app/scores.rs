//! The scores screen: a game at a time, its boards, and everyone's standings on the chosen one.

use super::game_tabs::{GAME, GameTabs};
use super::list::{List, Row};
use super::page::{self, BACK, CHOOSE, Nav, Page, enter};
use super::profile::{PROFILE, Profile, statistics};
use super::standings::Standings;
use super::{Context, Interest, Query, Reply};
use crate::engine::{Mode, capitalized, printable, thousands};
use crate::games::Game;
use crate::store::results::{Board, Pair, ScoreTable};
use crate::ui::{Area, Extent, Key, Pointer, Screen, fg, widgets};

const LIST_WIDTH: i32 = 32;

pub struct ScoresPage {
    tabs: GameTabs,
    /// `None` until the host has replied.
    tables: Option<Vec<ScoreTable>>,
    /// If there are any, their row comes after the boards.
    pairs: Vec<Pair>,
    pairs_list: List,
    list: List,
    standings: Standings,
    /// Whether the keys are on the standings, and not on the boards.
    in_standings: bool,
}

impl Default for ScoresPage {
    fn default() -> Self {
        Self {
            tabs: GameTabs::default(),
            tables: None,
            pairs: Vec::new(),
            pairs_list: List::named("pair"),
            list: List::default(),
            standings: Standings::default(),
            in_standings: false,
        }
    }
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

    fn row_count(&self) -> usize {
        self.tables().len() + usize::from(!self.pairs.is_empty())
    }

    fn shows_pairs(&self) -> bool {
        !self.pairs.is_empty() && self.list.cursor == self.tables().len()
    }

    fn draw_pairs(&mut self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let row = |pair: &Pair| {
            let player = match &pair.player {
                _ if pair.is_own => "you",
                Some(name) => name,
                None => "(no name)",
            };
            Row {
                detail_color: Some(if pair.is_own {
                    theme.accent
                } else {
                    theme.text
                }),
                ..Row::new(
                    printable(&format!("{player} v {}", pair.rival)),
                    pair.score.to_string(),
                )
            }
        };
        let rows: Vec<Row> = self.pairs.iter().map(row).collect();
        let (heading, list) = area.split_top(1);
        screen.right_aligned(heading.inset(1, 0), "won – lost", fg(theme.muted));
        self.pairs_list.has_focus = self.in_standings;
        self.pairs_list.draw(screen, list.split_bottom(1).0, &rows);
    }

    /// The free modes first, then the campaign in its order, and then the daily puzzles.
    fn take_tables(&mut self, mut tables: Vec<ScoreTable>) {
        let game = self.tabs.game();
        tables.sort_by_cached_key(|ScoreTable { board, .. }| {
            let number = level_number(game, board).unwrap_or(usize::MAX);
            (
                std::cmp::Reverse(board.date().map(|date| date.number()).unwrap_or(u32::MAX)),
                board.mode == Mode::LEVELS,
                number,
                !board.code.is_empty(),
            )
        });
        // The cursor stays on its board, as others are added.
        let is_same =
            |a: &ScoreTable, b: &ScoreTable| a.board == b.board && a.assisted == b.assisted;
        if let Some(chosen) = self.tables().get(self.list.cursor)
            && let Some(row) = tables.iter().position(|table| is_same(table, chosen))
        {
            self.list.cursor = row;
        }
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

    fn interest(&self) -> Option<Interest> {
        Some(Interest::Results)
    }

    fn results_changed(&mut self, cx: &mut Context) {
        self.shown(cx);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Tables(game, tables, pairs) if game == self.tabs.game() => {
                if self.shows_pairs() {
                    self.list.cursor = tables.len();
                }
                self.pairs = pairs;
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
            _ if self.in_standings && self.shows_pairs() => {
                self.pairs_list.key(key, self.pairs.len());
            }
            _ if self.in_standings => self.standings.key(key, cx),
            _ => {
                let before = self.list.cursor;
                self.in_standings = self.list.key(key, self.row_count());
                if self.list.cursor != before {
                    self.load_standings(cx);
                }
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
        if pointer
            .control()
            .is_some_and(|name| name.starts_with("pair:"))
        {
            self.in_standings = true;
            self.pairs_list.pointer(pointer, self.pairs.len());
            return;
        }
        let before = self.list.cursor;
        if self.list.pointer(pointer, self.row_count()) || self.list.cursor != before {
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
        if self.tables.is_some() && self.row_count() == 0 {
            screen.centered(rest, "No scores yet.", muted);
        }
        let (list, standings) = rest.split_left(LIST_WIDTH.min(rest.width / 2));
        let row =
            |table: &ScoreTable| Row::new(label(game, table), thousands(table.scores[0].score));
        let mut rows: Vec<Row> = self.tables().iter().map(row).collect();
        if !self.pairs.is_empty() {
            rows.push(Row::new("Duels", ""));
        }
        self.list.has_focus = !self.in_standings;
        self.list.draw(screen, list.split_bottom(1).0, &rows);
        let standings = standings.split_left(1).1;
        if self.shows_pairs() {
            self.draw_pairs(screen, standings);
        } else {
            self.standings.draw(screen, standings, self.in_standings);
        }
    }
}
