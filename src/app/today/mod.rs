//! One day's puzzles: their boards, the player's streaks, everyone's results, and a calendar.

mod calendar;
mod draw;

use serde_json::{Value, json};

use super::launcher::Launcher;
use super::list::List;
use super::page::{Nav, Page};
use super::standings::Standings;
use super::{Context, Interest, Query, Reply};
use crate::engine::{Day, Dir};
use crate::games::{self, Game, Setup, Slot};
use crate::play::Play;
use crate::store::Which;
use crate::store::results::{Board, WeekStanding};
use crate::ui::{Gesture, Key, Pointer, Screen};

/// What stands beside the list of games.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Board,
    Results,
    Week,
}

pub struct Today {
    day: Day,
    list: List,
    pane: Pane,
    /// For each game.
    puzzles: Vec<Puzzle>,
    standings: Standings,
    /// `None` until the host has replied.
    week: Option<Vec<WeekStanding>>,
    week_list: List,
}

#[derive(Default)]
struct Puzzle {
    /// As the player left it; or as it starts, once that has been needed.
    play: Option<Box<dyn Play>>,
    is_unfinished: bool,
}

impl Today {
    pub fn new(day: Day, game: &dyn Game) -> Self {
        let mut list = List::default();
        list.cursor = games::ALL
            .iter()
            .position(|&other| other == game)
            .unwrap_or(0);
        Self {
            day,
            list,
            pane: Pane::Board,
            puzzles: games::ALL.iter().map(|_| Puzzle::default()).collect(),
            standings: Standings::default(),
            week: None,
            week_list: List::named("week"),
        }
    }

    pub fn with_results(day: Day, game: &dyn Game) -> Self {
        Self {
            pane: Pane::Results,
            ..Self::new(day, game)
        }
    }

    fn game(&self) -> &'static dyn Game {
        games::ALL[self.list.cursor]
    }

    fn board_of(&mut self, index: usize) -> Option<&dyn Play> {
        let puzzle = &mut self.puzzles[index];
        if puzzle.play.is_none() {
            puzzle.play = Some(Setup::daily(games::ALL[index], self.day).ok()?.start());
        }
        puzzle.play.as_deref()
    }

    fn load_results(&mut self, cx: &mut Context) {
        self.standings
            .load(Board::daily(self.game(), self.day), false, cx);
        if self.pane == Pane::Week {
            cx.ask(Query::Week(self.day));
        }
    }

    /// Days to come stay closed.
    fn open_day(&mut self, day: Option<Day>, cx: &mut Context) {
        let Some(day) = day.map(|day| day.min(cx.today)) else {
            return;
        };
        if day != self.day {
            *self = Self {
                pane: self.pane,
                ..Self::new(day, self.game())
            };
            self.shown(cx);
        }
    }

    fn show(&mut self, pane: Pane, cx: &mut Context) {
        self.pane = pane;
        self.load_results(cx);
    }

    fn after_choice(&mut self, picked: bool, cx: &mut Context) {
        if picked && self.pane != Pane::Results {
            cx.push(Launcher::daily(self.game(), self.day));
        } else {
            self.load_results(cx);
        }
    }
}

impl Page for Today {
    fn name(&self) -> &'static str {
        "daily"
    }

    fn shown(&mut self, cx: &mut Context) {
        let slots = games::ALL
            .iter()
            .map(|&game| Which::In(Slot::daily(game, self.day)));
        cx.ask(Query::Unfinished(slots.collect()));
        self.load_results(cx);
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::Results)
    }

    fn results_changed(&mut self, cx: &mut Context) {
        self.load_results(cx);
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        match reply {
            Reply::Unfinished(records) => {
                for (puzzle, record) in self.puzzles.iter_mut().zip(records) {
                    if record.is_some() || puzzle.is_unfinished {
                        *puzzle = Puzzle {
                            is_unfinished: record.is_some(),
                            play: record.map(|record| record.restore().0),
                        };
                    }
                }
            }
            Reply::Week(week) => self.week = Some(week),
            other => self.standings.reply(other, cx),
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match (key, self.pane) {
            (Key::Esc | Key::Backspace, Pane::Board) => cx.go(Nav::Back),
            (Key::Esc | Key::Char('b'), _)
            | (Key::Tab, Pane::Week)
            | (Key::BackTab, Pane::Results) => self.show(Pane::Board, cx),
            (Key::Char('r'), _) | (Key::Tab, Pane::Board) | (Key::BackTab, Pane::Week) => {
                self.show(Pane::Results, cx)
            }
            (Key::Char('e') | Key::Tab | Key::BackTab, _) => self.show(Pane::Week, cx),
            (Key::Arrow(Dir::Left), _) => self.open_day(self.day.plus(-1), cx),
            (Key::Arrow(Dir::Right), _) => self.open_day(self.day.plus(1), cx),
            (Key::Char('['), _) => self.open_day(self.day.plus(-self.day.day_of_month()), cx),
            (Key::Char(']'), _) => {
                self.open_day(self.day.month().last().and_then(|last| last.plus(1)), cx)
            }
            (Key::Char(digit @ '1'..='9'), _) => {
                self.list.cursor = (digit as usize - '1' as usize).min(games::ALL.len() - 1);
                self.load_results(cx);
            }
            (_, Pane::Results) => self.standings.key(key, cx),
            (_, Pane::Week) => drop(
                self.week_list
                    .key(key, self.week.as_ref().map_or(0, Vec::len)),
            ),
            (_, Pane::Board) => {
                let picked = self.list.key(key, games::ALL.len());
                self.after_choice(picked, cx);
            }
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        let (kind, which) = pointer
            .control()
            .and_then(|name| name.split_once(':'))
            .unwrap_or_default();
        match kind {
            "day" if pointer.gesture == Gesture::Press => self.open_day(which.parse().ok(), cx),
            "result" => self.standings.pointer(pointer, cx),
            "week" => drop(
                self.week_list
                    .pointer(pointer, self.week.as_ref().map_or(0, Vec::len)),
            ),
            _ => {
                let before = self.list.cursor;
                let picked = self.list.pointer(pointer, games::ALL.len());
                if picked || self.list.cursor != before {
                    self.after_choice(picked, cx);
                }
            }
        }
    }

    fn state(&self) -> Option<Value> {
        Some(json!({ "chosen": self.game().about().title, "date": self.day }))
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        self.draw_all(screen, cx);
    }
}
