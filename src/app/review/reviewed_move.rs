//! One move of a review: the board with the move that was played, and with the better one.

use super::help::HELP;
use super::{ReviewPage, grade_color};
use crate::app::page::{BACK, body, enter};
use crate::engine::{Grade, Status, capitalized, thousands};
use crate::games::Setup;
use crate::play::{Advice, Entry, Note, Play};
use crate::ui::{Area, Color, Extent, Key, Legend, Look, Panel, Screen, fg, text_width, widgets};

const PREVIOUS: Legend = Legend::footer(&[Key::Char(',')], "←", "prev");
const NEXT: Legend = Legend::footer(&[Key::Char('.')], "→", "next");
const NEXT_SLIP: Legend = Legend::footer(&[Key::PageDown], "↓", "slip");
const ZOOM: Legend = Legend::footer(&[Key::Tab], "Tab", "zoom");
/// Under each of two boards, at the least.
const CAPTION_ROWS: i32 = 3;
const WIDEST_CAPTION: i32 = 60;
const GAP: i32 = 2;
/// With this many rows, the chart stays in view.
const TALL: i32 = 36;
const CHART_ROWS: i32 = 6;

pub struct ReviewedMove {
    pub index: usize,
    /// The move that was played, and any better one.
    alternatives: Vec<Alternative>,
    /// The one that is drawn alone, and larger.
    pub zoomed: Option<usize>,
}

struct Alternative {
    title: &'static str,
    grade: Option<Grade>,
    play: Box<dyn Play>,
    action: String,
    reason: String,
}

impl Alternative {
    fn color(&self, screen: &Screen) -> Color {
        grade_color(self.grade, screen.theme)
    }

    fn heading(&self) -> String {
        format!("{}: {}", self.title, self.action)
    }

    /// What goes above a board of two, and the lines below it, which take the action if it is long.
    fn words(&self, width: i32) -> (String, Vec<String>) {
        let wrap = |text: &str| widgets::wrap(text, width.min(WIDEST_CAPTION));
        if text_width(&self.heading()) <= width {
            return (self.heading(), wrap(&self.reason));
        }
        let caption = format!("{} {}", self.action, self.reason);
        (self.title.into(), wrap(&caption))
    }

    fn draw_board(&mut self, screen: &mut Screen, room: Area) -> Area {
        let board = room.centered(self.play.extent(room.extent(), &screen.look));
        screen.clipped(room, |screen| self.play.draw(screen, board));
        board
    }
}

impl ReviewedMove {
    /// `before` are the moves that lead to the note's.
    pub fn new(setup: &Setup, before: &[String], note: &Note) -> Self {
        let entries: Vec<Entry> = before.iter().cloned().map(Entry::Move).collect();
        let alternative = |title, grade, advice: &Advice, why: &Advice| {
            let mut play = setup.start();
            play.restore(&entries);
            let is_landing = advice.line.first().is_some_and(|it| play.is_landing(it));
            Alternative {
                title: if is_landing { "Attacked" } else { title },
                grade,
                action: play.show_hint(advice).unwrap_or_default(),
                reason: why
                    .reason
                    .as_ref()
                    .map_or(String::new(), |it| it.text.clone()),
                play,
            }
        };
        let Note { played, best, .. } = note;
        let alternatives = match note.grade() {
            Some(grade) if grade > Grade::Best => vec![
                alternative("Played", Some(grade), played, played),
                alternative("Better", Some(Grade::Best), best, best),
            ],
            grade if best.line.first() == played.line.first() && !best.is_lost() => {
                vec![alternative("Played", grade, best, best)]
            }
            grade if best.is_lost() => vec![alternative("Played", grade, played, best)],
            grade => vec![alternative("Played", grade, played, played)],
        };
        Self {
            index: before.len(),
            zoomed: None,
            alternatives,
        }
    }

    /// The better move in words, or the one that was played if there was none.
    pub fn advice(&self) -> String {
        let words =
            |alternative: &Alternative| format!("{} {}", alternative.heading(), alternative.reason);
        self.alternatives.last().map(words).unwrap_or_default()
    }

    /// Each board in turn, and then both again.
    pub fn zoom(&mut self) {
        let next = self.zoomed.map_or(0, |alternative| alternative + 1);
        self.zoomed = if next < self.alternatives.len() {
            Some(next)
        } else {
            None
        };
    }

    fn least_board(&self, look: &Look) -> Extent {
        self.alternatives[0].play.extent(Extent::default(), look)
    }

    pub fn smallest(&self, look: &Look) -> Extent {
        let board = self.least_board(look);
        Extent::new(board.width + GAP + Panel::WIDTH + 1, board.height + 1)
    }

    fn caption_rows(&self, area: Area) -> i32 {
        let rows =
            |alternative: &Alternative| alternative.words(area.width / 2 - GAP).1.len() as i32;
        self.alternatives
            .iter()
            .map(rows)
            .fold(CAPTION_ROWS, i32::max)
    }

    /// The side that is drawn alone, by choice or for want of room.
    fn alone(&self, area: Area, look: &Look) -> Option<usize> {
        let rows = area.height - 1 - self.caption_rows(area);
        let room = Extent::new(area.width / 2 - GAP, rows);
        let last = self.alternatives.len() - 1;
        match self.zoomed {
            None if self.least_board(look).fits_in(room) => None,
            zoomed => Some(zoomed.unwrap_or(last).min(last)),
        }
    }

    pub fn draw(&mut self, screen: &mut Screen, area: Area) {
        match self.alone(area, &screen.look) {
            Some(shown) => self.draw_one(screen, area, shown),
            None => self.draw_both(screen, area),
        }
    }

    fn draw_both(&mut self, screen: &mut Screen, area: Area) {
        let width = area.width / 2;
        let caption_rows = self.caption_rows(area);
        let mut x = area.x + (area.width - width * self.alternatives.len() as i32) / 2;
        for alternative in &mut self.alternatives {
            let half = Area { x, width, ..area }.inset(GAP / 2, 0);
            let (title, rest) = half.split_top(1);
            let (room, caption) = rest.split_bottom(caption_rows);
            let board = alternative.draw_board(screen, room);
            let title = Area {
                y: board.y - 1,
                ..title
            };
            let (heading, lines) = alternative.words(half.width);
            screen.centered(title, &heading, fg(alternative.color(screen)).bold());
            let y = caption.y.min(board.bottom() + 1);
            for (row, line) in (0..).zip(lines) {
                screen.centered(Area { y, ..caption }.row(row), &line, fg(screen.theme.text));
            }
            x += width;
        }
    }

    /// One board, and the words for both beside it.
    fn draw_one(&mut self, screen: &mut Screen, area: Area, shown: usize) {
        let (room, words) = area.split_left(area.width - Panel::WIDTH - GAP - 1);
        self.alternatives[shown].draw_board(screen, room);
        let mut words = words
            .split_left(GAP)
            .1
            .split_left(Panel::WIDTH)
            .0
            .split_top(2)
            .1;
        for (index, alternative) in self.alternatives.iter().enumerate() {
            let mark = if index == shown { "◀ " } else { "" };
            let title = format!("{mark}{}", alternative.heading());
            let mut rows =
                widgets::paragraph(screen, words, &title, fg(alternative.color(screen)).bold());
            let below = words.split_top(rows).1;
            rows += widgets::paragraph(screen, below, &alternative.reason, fg(screen.theme.text));
            words = words.split_top(rows + 1).1;
        }
    }
}

impl ReviewPage {
    pub(super) fn draw_move(&self, screen: &mut Screen, reviewed: &mut ReviewedMove) {
        let theme = screen.theme;
        let mut area = body(screen).centered_at_most(Extent::new(150, 60));
        if area.height >= TALL {
            let (chart, rest) = area.split_top(CHART_ROWS + 1);
            self.draw_chart(
                screen,
                chart.inset(2, 0).split_top(1).1,
                Some(reviewed.index),
            );
            area = rest;
        }
        let (mut heading, below) = area.split_top(1);
        if let Some(shown) = reviewed.alone(below, &screen.look) {
            heading = heading.split_left(heading.width - Panel::WIDTH - 2).1;
            reviewed.draw_one(screen, area, shown);
        } else {
            reviewed.draw_both(screen, below);
        }
        let note = &self.review.notes[reviewed.index];
        let grade = note.grade();
        let [number, moves] =
            [reviewed.index + 1, self.review.moves].map(|it| thousands(it as u64));
        let heading = heading.inset(1, 0);
        let mut verdict = capitalized(grade.map_or("no grade", Grade::name));
        let has_won = self.end.status == Status::Won && reviewed.index + 1 == self.review.moves;
        let place = if heading.width > Panel::WIDTH {
            if has_won && note.is_slip() {
                verdict += ", though it won";
            }
            format!("REVIEW · Move {number} of {moves}")
        } else {
            format!("Move {number}")
        };
        screen.label(heading, &place, fg(theme.accent).bold());
        screen.right_aligned(heading, &verdict, fg(grade_color(grade, theme)).bold());
        let legends = [
            PREVIOUS,
            NEXT,
            NEXT_SLIP,
            ZOOM,
            HELP,
            enter("try it from here"),
            BACK,
        ];
        widgets::footer(screen, &legends);
    }
}
