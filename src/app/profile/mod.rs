//! The player's profile, a game at a time: records, a chart of results, and badges.

mod chart;
mod series;

use super::game_tabs::{GAME, GameTabs};
use super::list::{List, Row};
use super::page::{self, BACK, CHOOSE, Nav, Page};
use super::{Context, Query, Reply};
use crate::engine::{clock_time, counted, thousands};
use crate::games::Game;
use crate::ui::{Area, Extent, Key, Legend, Look, Pointer, Screen, fg};
use series::Series;

pub const PROFILE: Legend = Legend::footer(&[Key::Char('p')], "p", "profile");
const LIST_WIDTH: i32 = 30;
const NAME_WIDTH: i32 = 18;

#[derive(Default)]
pub struct Profile {
    tabs: GameTabs,
    /// `None` until the host has replied.
    series: Option<Vec<Series>>,
    list: List,
}

/// The player's counts in one game, as a line.
pub fn statistics(game: &dyn Game, cx: &Context) -> String {
    let counts = cx.progress.statistics(game);
    format!(
        "{} played · {} won · {} · {} of {} stars · daily streak {}",
        thousands(counts.played.max(0) as u64),
        thousands(counts.won.max(0) as u64),
        counted(counts.moves.max(0) as usize, "move"),
        cx.progress.total_stars(game),
        3 * game.levels().len(),
        cx.progress.streak(game, cx.today),
    )
}

fn heading(cx: &Context) -> String {
    let badges = |game: &&'static dyn Game| {
        game.badges()
            .into_iter()
            .map(|badge| cx.progress.badge(*game, badge))
            .collect::<Vec<_>>()
    };
    let all: Vec<_> = crate::games::ALL.iter().flat_map(badges).collect();
    let name = cx
        .player
        .as_ref()
        .map_or(String::new(), |name| format!(" of {name}"));
    format!(
        "PROFILE{name} · {} of {} badges, won without help",
        all.iter().flatten().count(),
        all.len()
    )
}

impl Profile {
    fn series(&self) -> &[Series] {
        self.series.as_deref().unwrap_or_default()
    }

    fn draw_records(&mut self, screen: &mut Screen, area: Area) {
        if self.series.as_ref().is_some_and(Vec::is_empty) {
            screen.centered(
                area,
                "Your records and their chart will be here.",
                fg(screen.theme.muted),
            );
        }
        let (list, chart) = area.split_left(LIST_WIDTH.min(area.width / 2));
        let rows: Vec<Row> = self
            .series()
            .iter()
            .map(|series| Row::new(&series.label, &series.record))
            .collect();
        self.list.draw(screen, list, &rows);
        if let Some(series) = self.series().get(self.list.cursor) {
            chart::draw(screen, chart.inset(2, 0), series);
        }
    }
}

fn draw_badges(screen: &mut Screen, area: Area, game: &dyn Game, cx: &Context) {
    let theme = screen.theme;
    for (row, badge) in (0..area.height).zip(game.badges()) {
        let (name, feat) = area.row(row).split_left(NAME_WIDTH);
        let Some(day) = cx.progress.badge(game, badge) else {
            screen.label(name, &format!("· {}", badge.name), fg(theme.muted));
            screen.label(feat, badge.feat, fg(theme.muted));
            continue;
        };
        screen.label(name, &format!("◆ {}", badge.name), fg(theme.star).bold());
        screen.label(feat, badge.feat, fg(theme.text));
        if feat.width > 51 {
            screen.right_aligned(feat, &day.to_string(), fg(theme.muted));
        }
    }
}

impl Page for Profile {
    fn name(&self) -> &'static str {
        "profile"
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::PastResults(self.tabs.game()));
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) {
        if let Reply::PastResults(game, results, accuracies) = reply
            && game == self.tabs.game()
        {
            self.series = Some(series::of(game, &results, &accuracies));
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if key == Key::Esc {
            cx.go(Nav::Back);
        } else if self.tabs.key(key) {
            self.series = None;
            self.list = List::default();
            self.shown(cx);
        } else {
            self.list.key(key, self.series().len());
        }
    }

    fn pointer(&mut self, pointer: &Pointer, _: &mut Context) {
        self.list.pointer(pointer, self.series().len());
    }

    fn smallest(&self, _: &Look) -> Extent {
        Extent::new(60, 20)
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let game = self.tabs.game();
        let area = page::frame(
            screen,
            &heading(cx),
            &[GAME, CHOOSE, BACK],
            Extent::new(110, 34),
        );
        let gap = i32::from(area.height >= 19);
        self.tabs.draw(screen, area.row(0).inset(2, 0));
        let counts = cx.progress.statistics(game);
        let words = format!(
            "{} in {} · longest daily streak {} ",
            counted(counts.played.max(0) as usize, "game"),
            clock_time(counts.time),
            cx.progress.longest_streak(game),
        );
        let (line, rest) = area.split_top(1 + gap).1.split_top(2);
        screen.label(line.inset(2, 0), &words, fg(screen.theme.muted));
        let (records, badges) = rest.split_bottom(game.badges().len() as i32);
        self.draw_records(screen, records.split_bottom(1).0);
        draw_badges(screen, badges.inset(2, 0), game, cx);
    }
}
