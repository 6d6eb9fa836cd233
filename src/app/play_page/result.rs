//! The card that a game ends with.

use super::PlayPage;
use super::commands::Onward;
use super::tracker::daily_line;
use crate::app::Context;
use crate::app::page::body;
use crate::engine::{Status, thousands};
use crate::games::Origin;
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Canvas, Extent, Key, Panel, Screen, Style, fg, hex, mix};

const WIDTH: i32 = 37;
const STAR: [&str; 8] = [
    "....o....",
    "....o....",
    "...oo#...",
    "oooo#####",
    ".oo#####.",
    "..#####..",
    "..##.##..",
    ".##...##.",
];
const STAR_ROWS: i32 = 4;

impl PlayPage {
    /// `progress` is that of the celebration, over which the stars arrive one by one.
    pub(super) fn draw_result(
        &self,
        screen: &mut Screen,
        board: Area,
        progress: Option<f32>,
        cx: &Context,
    ) {
        let body = body(screen);
        let area = &self.area;
        let won = area.play.tally().status == Status::Won;
        let title = match (won, &area.setup.origin) {
            (false, _) => "Game over",
            (true, Origin::Free { .. } | Origin::Daily { .. }) => "You win!",
            (true, _) => "Level complete!",
        };
        let lines = self.result_lines(screen, cx);
        let big_stars =
            screen.look.has_pixels() && lines.len() as i32 + STAR_ROWS + 5 <= body.height;
        let star_rows = i32::from(won) * if big_stars { STAR_ROWS + 1 } else { 1 };
        // A card that is wider than the board would cut into the panel's words.
        let is_over_board = board.width >= WIDTH + 4;
        if !is_over_board {
            screen.dim();
        }
        if let Some(progress) = progress {
            widgets::confetti(screen, body, progress);
        }
        let over = if is_over_board {
            Area {
                x: board.x,
                width: board.width,
                ..body
            }
        } else {
            body
        };
        let inside = widgets::dialog(
            screen,
            over,
            title,
            Extent::new(WIDTH, star_rows + lines.len() as i32 + 3),
        );

        let (stars, rest) = inside.split_top(1).1.split_top(star_rows);
        let arrived = area.stars().min((progress.unwrap_or(1.0) * 6.0) as u8);
        if won && big_stars {
            draw_stars(screen, stars.split_top(STAR_ROWS).0, arrived);
        } else if won {
            screen.centered(
                stars,
                &widgets::stars(arrived),
                fg(screen.theme.star).bold(),
            );
        }
        for (row, (line, style)) in (0..).zip(&lines) {
            screen.centered(rest.row(row), line, *style);
        }
        Panel::new(screen, inside.row(inside.height - 1)).buttons(&self.result_buttons(won));
    }

    fn result_lines(&self, screen: &Screen, cx: &Context) -> Vec<(String, Style)> {
        let theme = screen.theme;
        let play = &self.area.play;
        let score = play.tally().score;
        let mut paragraphs = vec![(play.ending(), fg(theme.text))];
        let record = if self
            .tracker
            .as_ref()
            .is_some_and(|tracker| tracker.best(&self.area) > tracker.earlier_best)
        {
            ", a new best!"
        } else {
            ""
        };
        paragraphs.push((
            format!("{} points{record}", thousands(score)),
            fg(theme.text).bold(),
        ));
        if let Some(line) = daily_line(&self.area, cx) {
            paragraphs.push((line, fg(theme.hint)));
            paragraphs.push(("It is printed when you quit.".into(), fg(theme.muted)));
        } else if let Some(needed) = self.area.setup.next_star(score)
            && self.area.stars() > 0
        {
            paragraphs.push((
                format!("Next star at {}", thousands(needed)),
                fg(theme.muted),
            ));
        }
        if play.is_assisted() && !self.is_test() {
            paragraphs.push(("With undo or hints: ranked apart".into(), fg(theme.muted)));
        }
        let wrapped = |(text, style): (String, Style)| {
            widgets::wrap(&text, WIDTH)
                .into_iter()
                .map(move |line| (line, style))
        };
        paragraphs.into_iter().flat_map(wrapped).collect()
    }

    fn result_buttons(&self, won: bool) -> [Button<'static>; 2] {
        let label = match self.onward() {
            Onward::NextLevel => "Enter Next level",
            Onward::NewGame => "Enter New game",
            Onward::TryAgain => "Enter Try again",
            Onward::Menu => "Enter Done",
        };
        let other = |name, label, key| Button {
            name,
            label,
            key: Key::Char(key),
            state: ButtonState::Ready,
        };
        [
            Button {
                name: "next",
                label,
                key: Key::Enter,
                state: ButtonState::Lit,
            },
            match self.onward() {
                Onward::NextLevel | Onward::Menu => other("restart", "n Play again", 'n'),
                _ if !won && self.offers_undo() => other("take-back", "u Undo", 'u'),
                _ if self.is_test() => other("to-editor", "p Editor", 'p'),
                _ => other("main-menu", "m Main menu", 'm'),
            },
        ]
    }
}

fn draw_stars(screen: &mut Screen, area: Area, earned: u8) {
    let theme = screen.theme;
    let gold = hex(0xffd700);
    let area = area.centered(Extent::new(31, STAR_ROWS));
    let mut canvas = Canvas::new(area);
    for star in 0..3 {
        canvas.sprite(11 * i32::from(star), 0, &STAR, 1, |pixel| match pixel {
            '.' => None,
            _ if star >= earned => Some(theme.frame),
            'o' => Some(mix(gold, hex(0xffffff), 0.4)),
            _ => Some(gold),
        });
    }
    canvas.show(screen);
}
