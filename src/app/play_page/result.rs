//! The card that a game ends with.

use super::PlayPage;
use super::card::Paragraph;
use super::commands::Onward;
use crate::app::Context;
use crate::app::card::{Card, OTHER_ROWS, PICTURE_ROWS};
use crate::app::page::body;
use crate::app::review::{REVIEW_ROWS, draw_review_button, review_caveat};
use crate::engine::Status;
use crate::games::Origin;
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Canvas, Color, Extent, Key, Panel, Screen, Style, WHITE, fg, hex, mix};

const WIDTH: i32 = 44;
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

/// A line of the card.
enum Line {
    Text(String, Style),
    Stars,
}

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
        let theme = screen.theme;
        let width = WIDTH.min(body.width - 4);
        let finale = self.finale(theme, cx);
        let has_stars = self.area.stars() > 0 && !self.earns_nothing();
        let paragraphs = self.paragraphs(theme, cx);
        let lines_for = |is_roomy: bool| {
            let mut lines = wrapped(
                finale.iter().flat_map(|finale| &finale.paragraphs),
                width,
                is_roomy,
            );
            if has_stars && (finale.is_some() || !is_roomy) {
                lines.push(Line::Stars);
            }
            lines.extend(wrapped(&paragraphs, width, is_roomy));
            lines
        };
        let picture_rows = if has_stars { PICTURE_ROWS } else { 0 };
        let review_rows = match self.review_caveat() {
            _ if !self.offers_review() => 0,
            "" => REVIEW_ROWS,
            _ => REVIEW_ROWS + 1,
        };
        let other_rows = OTHER_ROWS + review_rows;
        let is_roomy = (screen.look.has_pixels() || !has_stars)
            && lines_for(true).len() as i32 + picture_rows + other_rows <= body.height;
        let lines = lines_for(is_roomy);
        let has_picture = is_roomy && has_stars;

        // A card that is wider than the board would cut into the panel's words.
        let is_over_board = board.width >= width + 4;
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
        let extent = Extent::new(width, lines.len() as i32 + review_rows);
        let Card {
            picture,
            words,
            buttons,
        } = Card::open(screen, over, self.title(), extent, has_picture);

        let arrived = self.area.stars().min((progress.unwrap_or(1.0) * 6.0) as u8);
        let clean = if self.is_assisted() { 0 } else { arrived };
        match &finale {
            _ if !has_picture => {}
            Some(finale) => drop(widgets::big_text(
                screen,
                picture,
                &finale.banner,
                fg(theme.star),
            )),
            None => draw_stars(screen, picture, arrived, self.is_assisted()),
        }
        let line_count = lines.len() as i32;
        for (row, line) in (0..words.height).zip(lines) {
            match line {
                Line::Text(text, style) => screen.centered(words.row(row), &text, style),
                Line::Stars => screen.centered(
                    words.row(row),
                    &widgets::stars(arrived, clean),
                    fg(theme.star).bold(),
                ),
            }
        }
        Panel::new(screen, buttons).fitted_buttons(&self.result_buttons(width, cx));
        let spare_rows = words.height - line_count;
        if self.offers_review() && spare_rows > 0 {
            let (_, rows) = words.split_bottom(spare_rows.min(review_rows));
            draw_review_button(screen, rows, self.review_caveat());
        }
    }

    /// With three stars there is no call for another try.
    fn review_caveat(&self) -> &'static str {
        if self.area.stars() == 3 {
            return "";
        }
        review_caveat(&self.area.setup, self.area.play.tally())
    }

    fn title(&self) -> &'static str {
        match (self.area.play.tally().status, &self.area.setup.origin) {
            (Status::Won, Origin::Free { .. } | Origin::Daily { .. }) => "You win!",
            (Status::Won, _) => "Level complete!",
            _ => "Game over",
        }
    }

    fn result_buttons(&self, width: i32, cx: &Context) -> Vec<Button<'static>> {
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
        let is_lost = self.area.play.tally().status == Status::Lost;
        let mut buttons = vec![
            Button {
                name: "next",
                label,
                key: Key::Enter,
                state: ButtonState::Lit,
            },
            match self.onward() {
                Onward::NextLevel | Onward::Menu => other("restart", "n Play again", 'n'),
                _ if is_lost && self.offers_undo(cx) => other("take-back", "u Undo", 'u'),
                _ if self.is_practice() => other("to-review", "z Review", 'z'),
                _ if self.is_test() => other("to-editor", "p Editor", 'p'),
                _ => other("main-menu", "m Main menu", 'm'),
            },
        ];
        if width == WIDTH
            && let Some(label) = self.list_label()
        {
            buttons.push(other("list", label, 'b'));
        }
        buttons
    }
}

fn wrapped<'a>(
    paragraphs: impl IntoIterator<Item = &'a Paragraph>,
    width: i32,
    is_roomy: bool,
) -> Vec<Line> {
    let mut lines = Vec::new();
    for Paragraph {
        text,
        style,
        is_optional,
    } in paragraphs
    {
        if is_roomy || !is_optional {
            lines.extend(
                widgets::wrap(text, width)
                    .into_iter()
                    .map(|line| Line::Text(line, *style)),
            );
        }
    }
    lines
}

/// Stars that were won with help are silver.
fn draw_stars(screen: &mut Screen, area: Area, earned: u8, assisted: bool) {
    let theme = screen.theme;
    let metal: Color = if assisted {
        hex(0x87afd7)
    } else {
        hex(0xffd700)
    };
    let mut canvas = Canvas::new(area.centered(Extent::new(31, area.height)));
    for star in 0..3 {
        canvas.sprite(11 * i32::from(star), 0, &STAR, 1, |pixel| match pixel {
            '.' => None,
            _ if star >= earned => Some(theme.frame),
            'o' => Some(mix(metal, WHITE, 0.4)),
            _ => Some(metal),
        });
    }
    canvas.show(screen);
}
