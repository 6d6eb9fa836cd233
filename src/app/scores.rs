//! The scores screen: a game at a time, its statistics, and a table for each mode and board.

use super::list::{List, Row};
use super::page::{self, BACK, CHOOSE, Nav, Page};
use super::{Context, Query, Reply};
use crate::engine::{Dir, capitalized, counted, printable, thousands};
use crate::games::{self, Game};
use crate::store::{ScoreTable, Scores};
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Extent, Key, Legend, Panel, Pointer, Screen, fg};

const GAME: Legend = Legend::footer(&[Key::Tab], "←→", "game");

#[derive(Default)]
pub struct ScoresPage {
    scores: Scores,
    game: usize,
    list: List,
}

impl ScoresPage {
    /// The free modes first, then the campaign in its order, then the rest.
    fn tables(&self) -> Vec<(String, &ScoreTable)> {
        let game = games::ALL[self.game];
        let levels = game.levels();
        let mut tables: Vec<_> = self
            .scores
            .tables
            .iter()
            .filter(|table| table.game == game.about().name)
            .collect();
        let number = |table: &ScoreTable| {
            levels
                .iter()
                .position(|level| level.id == table.board)
                .map(|index| index + 1)
        };
        tables.sort_by_key(|table| {
            (
                table.mode == "daily",
                table.mode == "levels",
                number(table).unwrap_or(usize::MAX),
            )
        });
        let label = |table: &ScoreTable| match (number(table), table.board.strip_prefix("file:")) {
            (Some(number), _) => format!("Level {number}"),
            (_, Some(file)) => file.to_owned(),
            _ => format!("{} {}", capitalized(&table.mode), table.board),
        };
        tables
            .into_iter()
            .map(|table| {
                (
                    printable(&label(table)) + if table.assisted { " *" } else { "" },
                    table,
                )
            })
            .collect()
    }

    fn show(&mut self, game: usize) {
        self.game = game % games::ALL.len();
        self.list = List::default();
    }
}

fn statistics(game: &dyn Game, cx: &Context) -> String {
    let counts = cx.progress.statistics(game);
    format!(
        "{} played · {} won · {} · {} of {} stars · daily streak {}",
        thousands(counts.played),
        thousands(counts.won),
        counted(counts.moves as usize, "move"),
        cx.progress.total_stars(game),
        3 * game.levels().len(),
        cx.progress.streak(game, cx.today),
    )
}

fn draw_table(screen: &mut Screen, area: Area, table: &ScoreTable) {
    let theme = screen.theme;
    for (place, score) in (0..area.height).zip(&table.scores) {
        let (left, rest) = area.row(place).split_left(13);
        screen.label(left, &format!("{:>2}.", place + 1), fg(theme.muted));
        screen.right_aligned(
            left,
            &thousands(score.score),
            fg(if place == 0 { theme.star } else { theme.text }).bold(),
        );
        let player = score
            .player
            .as_ref()
            .map_or(String::new(), |name| printable(name) + "  ");
        screen.label(
            rest.split_left(2).1,
            &format!("{player}{}", score.date),
            fg(theme.muted),
        );
    }
}

impl Page for ScoresPage {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn shown(&mut self, cx: &mut Context) {
        cx.ask(Query::Scores);
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) {
        if let Reply::Scores(scores) = reply {
            self.scores = scores;
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Esc => cx.go(Nav::Back),
            Key::Arrow(Dir::Right) | Key::Tab => self.show(self.game + 1),
            Key::Arrow(Dir::Left) | Key::BackTab => self.show(self.game + games::ALL.len() - 1),
            Key::Char(digit @ '1'..='9') => self.show(digit as usize - '1' as usize),
            _ => {
                self.list.key(key, self.tables().len());
            }
        }
    }

    fn pointer(&mut self, pointer: &Pointer, _: &mut Context) {
        self.list.pointer(pointer, self.tables().len());
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let muted = fg(screen.theme.muted);
        let area = page::frame(screen, "SCORES", &[GAME, CHOOSE, BACK], Extent::new(78, 28));
        let tab = |(index, game): (u8, &&dyn Game)| Button {
            name: game.about().name,
            label: game.about().title,
            key: Key::Char(char::from(b'1' + index)),
            state: if usize::from(index) == self.game {
                ButtonState::Lit
            } else {
                ButtonState::Dimmed
            },
        };
        Panel::new(screen, area.row(0).inset(2, 0))
            .buttons(&(0..).zip(games::ALL).map(tab).collect::<Vec<_>>());
        let words = area.split_top(2).1.inset(2, 0);
        let used = widgets::paragraph(screen, words, &statistics(games::ALL[self.game], cx), muted);
        let (rest, key) = area.split_top(3 + used).1.split_top(area.height - 4 - used);
        let (list, scores) = rest.split_left(rest.width.min(64) / 2);
        let tables = self.tables();
        let rows: Vec<Row> = tables
            .iter()
            .map(|(label, table)| {
                Row::new(
                    label,
                    table
                        .scores
                        .first()
                        .map_or(String::new(), |best| thousands(best.score)),
                )
            })
            .collect();
        match tables.get(self.list.cursor) {
            Some((_, table)) => draw_table(screen, scores.split_left(2).1, table),
            None => screen.centered(rest, "No scores yet.", muted),
        }
        if tables.iter().any(|(_, table)| table.assisted) {
            screen.label(key.inset(2, 0), "* with undo or hints", muted);
        }
        self.list.draw(screen, list, &rows);
    }
}
