//! How a game stood move by move, with its slips marked underneath.

use std::ops::Range;

use ratatui::widgets::{Sparkline, SparklineBar};

use super::{ReviewPage, grade_color};
use crate::engine::Grade;
use crate::ui::{Area, Pointer, Screen, Target, Theme, fg, mix};

/// Scripts know a column by this and the number of its move.
const CONTROL: &str = "move:";
const FULL: f32 = 1000.0;

/// The place of the move that the pointer is on.
pub fn move_at(pointer: &Pointer) -> Option<usize> {
    let number: usize = pointer.control()?.strip_prefix(CONTROL)?.parse().ok()?;
    number.checked_sub(1)
}

pub fn symbol(grade: Grade) -> char {
    ['✓', '·', '?', '×', '!'][grade as usize]
}

impl ReviewPage {
    /// The last row has the marks. `pointed` is the move that is looked at.
    pub(super) fn draw_chart(&self, screen: &mut Screen, area: Area, pointed: Option<usize>) {
        let theme = screen.theme;
        let (plot, marks) = area.split_bottom(1);
        let outlooks = self.outlooks();
        let key_moments = self.review.key_moments();
        let lowest = FULL / (8 * plot.height.max(1)) as f32;
        let mut bars = Vec::new();
        screen.fill(plot, theme.well);
        for column in 0..area.width {
            let moves = self.moves_in(column, area.width);
            let Some(known) = outlooks.get(moves.clone()) else {
                break;
            };
            let outlook = known.iter().sum::<f32>() / known.len() as f32;
            let worst = self.worst_of(moves.clone());
            let color = match pointed {
                Some(index) if moves.contains(&index) => theme.text,
                _ if outlook < 0.5 => mix(theme.bad, theme.background, 0.25),
                _ => mix(theme.water, theme.background, 0.25),
            };
            let height = (FULL * outlook).max(lowest).ceil() as u64;
            bars.push(SparklineBar::from(height).style(fg(color)));
            let Some(worst) = worst else { continue };
            let x = area.x + column;
            screen.region(
                Area {
                    x,
                    width: 1,
                    ..area
                },
                Target::control(format!("{CONTROL}{}", worst + 1)),
            );
            let is_first_column = column == 0 || self.moves_in(column - 1, area.width) != moves;
            if is_first_column {
                let place = key_moments.iter().position(|&index| index == worst);
                self.draw_mark(screen, (x, marks.y), worst, place);
            }
        }
        screen.render(plot, Sparkline::default().data(bars).max(FULL as u64));
    }

    /// The places of the moves that a column stands for, of which there is at least one. The place
    /// after the last move is the game's end.
    fn moves_in(&self, column: i32, columns: i32) -> Range<usize> {
        let first = |column: i32| column as usize * (self.review.moves + 1) / columns as usize;
        first(column)..first(column + 1).max(first(column) + 1)
    }

    /// The first of those that gave most away.
    fn worst_of(&self, moves: Range<usize>) -> Option<usize> {
        let notes = &self.review.notes;
        let loss = |&index: &usize| notes[index].loss.unwrap_or(0.0);
        let known = moves.start..moves.end.min(notes.len());
        known.rev().max_by(|a, b| loss(a).total_cmp(&loss(b)))
    }

    /// A key moment shows its number.
    fn draw_mark(
        &self,
        screen: &mut Screen,
        (x, y): (i32, i32),
        index: usize,
        place: Option<usize>,
    ) {
        let Some(grade) = self.review.notes[index].grade().filter(|it| it.is_slip()) else {
            return;
        };
        let color = grade_color(Some(grade), screen.theme);
        match place {
            Some(place) => {
                let style = fg(Theme::ink_on(color)).bg(color).bold();
                screen.text(x, y, &(place + 1).to_string(), style);
            }
            None => screen.put(x, y, symbol(grade), fg(color)),
        }
    }
}
