//! The day on screen: the games and the calendar on the left, and a pane on the right.

use super::{Pane, Today, calendar};
use crate::app::Context;
use crate::app::list::Row;
use crate::app::page::{self, BACK, CHOOSE, enter};
use crate::app::preview::draw_preview;
use crate::app::standings::ranked_row;
use crate::engine::{Dir, counted, ordinal, thousands};
use crate::games;
use crate::store::results::WeekStanding;
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Color, Extent, Key, Legend, Panel, Screen, fg};

const LEFT_WIDTH: i32 = 27;
const LARGEST: Extent = Extent::new(170, 50);
/// The room that any daily board has its full look in.
const BOARD: Extent = Extent::new(50, 22);
const RESULTS_WIDTH: i32 = 46;

const DAY: Legend = Legend::footer(
    &[Key::Arrow(Dir::Left), Key::Arrow(Dir::Right)],
    "←→",
    "day",
);

/// A digit chooses a game.
fn game_legend() -> Legend {
    const DIGITS: [&str; 9] = ["1", "1-2", "1-3", "1-4", "1-5", "1-6", "1-7", "1-8", "1-9"];
    Legend::footer(&[], DIGITS[games::ALL.len().min(9) - 1], "game")
}

impl Today {
    pub(super) fn draw_all(&mut self, screen: &mut Screen, cx: &Context) {
        let area = page::body(screen).inset(1, 0).centered_at_most(LARGEST);
        let (left, right) = area.split_left(LEFT_WIDTH);
        let right = right.split_left(1).1;
        let (boards, results) = right.split_left(right.width - RESULTS_WIDTH);
        let has_room_for_both =
            boards.width >= BOARD.width && share(boards).is_some() == share(right).is_some();
        match self.pane {
            Pane::Board if has_room_for_both => {
                self.draw_boards(screen, boards);
                self.draw_results(screen, results);
            }
            Pane::Board => self.draw_boards(screen, right),
            Pane::Results => self.draw_results(screen, right),
            Pane::Week => self.draw_week(screen, right),
        }
        self.draw_left(screen, left, cx);
        let next = |action| Legend::footer(&[Key::Tab], "Tab", action);
        let legends = match self.pane {
            Pane::Board => vec![CHOOSE, enter("select"), DAY, next("results"), BACK],
            Pane::Results if self.standings.rows().is_empty() => {
                vec![game_legend(), DAY, next("week"), BACK]
            }
            Pane::Results => vec![
                CHOOSE,
                enter("watch"),
                game_legend(),
                DAY,
                next("week"),
                BACK,
            ],
            Pane::Week => vec![CHOOSE, DAY, next("board"), BACK],
        };
        widgets::footer(screen, &legends);
    }

    fn draw_left(&mut self, screen: &mut Screen, area: Area, cx: &Context) {
        let theme = screen.theme;
        let gap = i32::from(area.height >= 22);
        let (heading, rest) = area.split_top(gap).1.split_top(2 + gap);
        screen.label(
            heading.row(0).inset(2, 0),
            "DAILY PUZZLES",
            fg(theme.accent).bold(),
        );
        let when = if self.day == cx.today {
            "today (UTC)"
        } else {
            "practice"
        };
        screen.label(
            heading.row(1).split_left(2).1,
            &format!("{}, {when}", self.day),
            fg(theme.muted),
        );

        let rows: Vec<Row> = (0..games::ALL.len())
            .map(|index| self.row(index, theme.star, cx))
            .collect();
        let (list, rest) = rest.split_top(rows.len() as i32);
        self.list.has_focus = self.pane == Pane::Board;
        self.list.draw(screen, list, &rows);

        let (tabs, rest) = rest.split_top(1).1.split_top(1 + gap);
        let tab = |name, label, key, pane| Button {
            name,
            label,
            key: Key::Char(key),
            state: if self.pane == pane {
                ButtonState::Lit
            } else {
                ButtonState::Dimmed
            },
        };
        let tabs_of_panes = [
            tab("pane:board", "Board", 'b', Pane::Board),
            tab("pane:results", "Results", 'r', Pane::Results),
            tab("pane:week", "Week", 'e', Pane::Week),
        ];
        Panel::new(screen, tabs).fitted_buttons(&tabs_of_panes);

        let summary_rows = (rest.height - calendar::ROWS).clamp(2, 3);
        let (summary, rest) = rest.split_left(2).1.split_top(summary_rows);
        widgets::lines(screen, summary, &self.summary(cx), fg(theme.muted));
        if rest.height >= calendar::ROWS {
            calendar::draw(screen, rest, self.day, cx);
        }
    }

    fn row(&self, index: usize, gold: Color, cx: &Context) -> Row {
        let game = games::ALL[index];
        let best = cx.progress.daily(game, self.day);
        let note = match cx.progress.streak(game, cx.today) {
            _ if self.puzzles[index].is_unfinished => "▶ go on".into(),
            0 => String::new(),
            days => format!("streak {days}"),
        };
        let detail = format!("{note} {}", widgets::stars(best.stars, best.clean_stars));
        Row {
            detail_color: if best.stars > 0 { Some(gold) } else { None },
            ..Row::new(game.about().title, detail)
        }
    }

    fn summary(&self, cx: &Context) -> [String; 2] {
        let streak = counted(cx.progress.streak(self.game(), cx.today), "day");
        let rows = self.standings.rows();
        let field = match (rows.iter().position(|row| row.is_own), rows.first()) {
            (Some(index), _) => format!(
                "You are {} of {}.",
                ordinal(index + 1),
                thousands(rows.len() as u64)
            ),
            (None, Some(first)) => format!(
                "{} won; {} leads.",
                thousands(rows.len() as u64),
                thousands(first.score)
            ),
            (None, None) => "No ranked win.".into(),
        };
        [format!("Streak: {streak}."), field]
    }

    /// All the boards, two to a row, where there is room; and else the chosen one.
    fn draw_boards(&mut self, screen: &mut Screen, area: Area) {
        let Some(each) = share(area) else {
            if let Some(play) = self.board_of(self.list.cursor) {
                draw_preview(screen, area, play);
            }
            return;
        };
        for (index, game) in (0..).zip(games::ALL) {
            let place = Area::new(
                area.x + index % 2 * each.width,
                area.y + index / 2 * each.height,
                each.width,
                each.height,
            );
            let (title, board) = place.inset(1, 0).split_top(1);
            let theme = screen.theme;
            let style = if index as usize == self.list.cursor {
                fg(theme.accent).bold()
            } else {
                fg(theme.muted)
            };
            screen.centered(title, &game.about().title.to_uppercase(), style);
            if let Some(play) = self.board_of(index as usize) {
                draw_preview(screen, board, play);
            }
        }
    }

    fn draw_results(&mut self, screen: &mut Screen, area: Area) {
        let title = format!("{}: first wins", self.game().about().title.to_uppercase());
        let list = titled(screen, area, &title);
        self.standings
            .draw(screen, list, self.pane == Pane::Results);
    }

    fn draw_week(&mut self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let monday = self.day.monday();
        let area = titled(screen, area, &format!("The week from {monday}"));
        let Some(week) = &self.week else { return };
        if week.is_empty() {
            screen.label(area.inset(2, 0), "No ranked result yet.", fg(theme.muted));
            return;
        }
        let row = |(standing, rank): (&WeekStanding, usize)| {
            let helped = standing.stars - standing.clean_stars;
            let detail = format!(
                "{:>2}★ {helped:>2}✦ {:>4}",
                standing.clean_stars, standing.wins
            );
            ranked_row(
                rank,
                standing.player.as_deref(),
                standing.is_own,
                detail,
                theme,
            )
        };
        let rows: Vec<Row> = week.iter().zip(1..).map(row).collect();
        let (heading, rest) = area.split_top(1);
        screen.right_aligned(
            heading.inset(1, 0),
            "stars, all games  wins",
            fg(theme.muted),
        );
        let (list, below) = rest.split_top((rows.len() as i32).min(rest.height - 2));
        self.week_list.draw(screen, list, &rows);
        screen.label(below.row(1).inset(2, 0), "✦ with help", fg(theme.muted));
    }
}

/// The room that each board gets with its title, if all fit.
fn share(area: Area) -> Option<Extent> {
    let rows = games::ALL.len().div_ceil(2) as i32;
    let each = Extent::new(area.width / 2, area.height / rows);
    let for_board = Extent::new(each.width - 2, each.height - 1);
    BOARD.fits_in(for_board).then_some(each)
}

/// Draws a pane's title, and returns the room under it.
fn titled(screen: &mut Screen, area: Area, title: &str) -> Area {
    let area = area.split_left(area.width.min(64)).0;
    screen.label(area.row(1).inset(2, 0), title, fg(screen.theme.text).bold());
    area.split_top(3).1
}
