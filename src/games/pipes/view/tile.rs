//! What one cell shows, whether it is then drawn in pixels or in text.

use super::{pixels, text};
use crate::engine::Dir;
use crate::games::pipes::rules::{Cell, Fault, Hold, Openings};
use crate::ui::{Area, Color, Screen, Theme};

#[derive(Clone, Copy, Default)]
pub struct Tile {
    pub cell: Cell,
    /// The sides on which it runs on into its neighbor: a joined pipe, or more of the same rock.
    pub joints: Openings,
    pub fill: Fill,
    /// How full an end is, from 0 to 1.
    pub poured: f32,
    /// The openings where a flow ran out; on an end, any at all if the flow missed it.
    pub spills: Openings,
    pub barriers: Openings,
    /// The color of its group, while that is dry.
    pub tint: Option<Color>,
    pub fault: Option<Fault>,
    pub is_source: bool,
    pub has_cursor: bool,
    pub emphasis: Option<Emphasis>,
    /// The way that a hint has its pipe face.
    pub facing: Option<Openings>,
    /// Whether a hint's reason speaks of it.
    pub is_cited: bool,
    /// The quarter turns clockwise that the pipe still has to make.
    pub turn_remaining: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fill {
    #[default]
    Dry,
    /// The water has come in by this side, and is this far across.
    Running(Dir, f32),
    Wet,
    /// The light of a win passes over it.
    Gleaming,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    /// Selected, or in the player's hand.
    Selected,
    Hinted,
    /// Picked up from here, or used up in the tray.
    Faded,
    /// Held over a cell that cannot take it.
    Refused,
}

impl Tile {
    pub fn of(cell: Cell) -> Self {
        Self {
            cell,
            fill: if cell == Cell::Start {
                Fill::Wet
            } else {
                Fill::Dry
            },
            ..Self::default()
        }
    }

    /// A pipe with nothing to hold it.
    pub fn of_pipe(pipe: Openings, emphasis: Option<Emphasis>) -> Self {
        Self {
            emphasis,
            ..Self::of(Cell::Pipe(pipe, Hold::Laid))
        }
    }

    pub fn is_wet(&self) -> bool {
        self.fill != Fill::Dry
    }

    /// The color of its pipe, at a place that the water has or has not reached.
    pub fn pipe_color(&self, theme: &Theme, wet: bool) -> Color {
        match self.emphasis {
            Some(Emphasis::Selected) => theme.accent,
            Some(Emphasis::Hinted) => theme.hint,
            Some(Emphasis::Faded) => theme.cursor,
            Some(Emphasis::Refused) => theme.bad,
            None if self.fill == Fill::Gleaming => theme.hint,
            None if self.fault.is_some() => theme.bad,
            None if wet => theme.water,
            None => self.tint.unwrap_or(theme.metal),
        }
    }

    /// Draws it by itself, as large as fits.
    pub fn draw_alone(&self, screen: &mut Screen, area: Area) {
        if screen.look.has_pixels() && area.height > 1 {
            let side = area.width.min(2 * area.height);
            pixels::draw(screen, area, &[(Area::new(0, 0, side, side), *self)]);
        } else {
            text::draw(screen, area, self, screen.theme.well);
        }
    }
}
