//! Where a shot goes. The guide, the ghost, the solver and the real shot all come from [`Flight::trace`].

use std::cmp::Reverse;

use super::cells::set_bits;
use super::shape::{ROW_HEIGHT, row_y};
use super::{Angle, Field, Point, Shape};
use crate::engine::Pos;

/// A shot stops this far from a bubble's center. Being less than 1, it lets a shot through a gap
/// of one bubble.
const CONTACT: f64 = 0.8;
/// Distances that differ by less are equal.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub angle: Angle,
    /// In bubble diameters, from the muzzle to where the shot stops.
    pub length: f64,
    pub reflections: u8,
    pub lands: Pos,
}

/// A straight stretch of a flight. `right` and `up` make a unit vector.
struct Leg {
    start: Point,
    right: f64,
    up: f64,
}

impl Flight {
    pub fn trace(field: &Field, angle: Angle) -> Flight {
        let shape = field.shape();
        let (right, up) = angle.direction();
        let to_ceiling = f64::from(shape.rows) * ROW_HEIGHT / up;
        let mut leg = Leg {
            start: shape.muzzle(),
            right,
            up,
        };
        let mut flown = 0.0;
        let mut reflections = 0;
        loop {
            let to_wall = distance_to_wall(shape, angle, reflections);
            let contact = leg.first_contact(field, to_wall.min(to_ceiling) - flown);
            if contact.is_some() || to_ceiling <= to_wall {
                let along = contact.unwrap_or(to_ceiling - flown);
                let lands = nearest_cell(shape, leg.at(along));
                return Flight {
                    angle,
                    length: flown + along,
                    reflections,
                    lands,
                };
            }
            leg = Leg {
                start: leg.at(to_wall - flown),
                right: -leg.right,
                up,
            };
            flown = to_wall;
            reflections += 1;
        }
    }

    /// One flight to each cell that `angles` reach, from left to right. Each has the fewest
    /// reflections that will do, and lies in the middle of the widest fan of such angles.
    /// The generator's trial player aims by these, so the choice and its order must not change.
    pub fn to_each_cell(field: &Field, angles: impl Iterator<Item = Angle>) -> Vec<Flight> {
        let flights: Vec<Flight> = angles.map(|angle| Flight::trace(field, angle)).collect();
        let mut fans: Vec<&[Flight]> = flights
            .chunk_by(|a, b| (a.lands, a.reflections) == (b.lands, b.reflections))
            .collect();
        let shape = field.shape();
        fans.sort_by_key(|fan| (fan[0].order(shape), fan[0].reflections, Reverse(fan.len())));
        fans.dedup_by_key(|fan| fan[0].lands);
        fans.iter().map(|fan| fan[fan.len() / 2]).collect()
    }

    /// Sorts flights by their landing cells, from left to right. Cells above one another come as
    /// a turning aim meets them: upward on the left half, and downward on the right.
    pub fn order(&self, shape: Shape) -> (u8, u8) {
        let indent = shape.indent(self.lands);
        if indent < shape.width {
            (indent, shape.rows - self.lands.row)
        } else {
            (indent, self.lands.row)
        }
    }

    /// Where the shot is once it has flown `distance`.
    pub fn point(&self, shape: Shape, distance: f64) -> Point {
        let muzzle = shape.muzzle();
        let (right, up) = self.angle.direction();
        let span = f64::from(shape.width - 1);
        let unfolded = (muzzle.x - 0.5 + right * distance).rem_euclid(2.0 * span);
        Point {
            x: 0.5 + span - (span - unfolded).abs(),
            y: muzzle.y - up * distance,
        }
    }

    /// How much of the flight takes no more than this many reflections.
    pub fn length_within(&self, shape: Shape, reflections: u8) -> f64 {
        self.length
            .min(distance_to_wall(shape, self.angle, reflections))
    }
}

/// How far a shot flies until it meets a wall, having been reflected this often. Infinite for
/// one that goes straight up.
fn distance_to_wall(shape: Shape, angle: Angle, reflections: u8) -> f64 {
    let (right, _) = angle.direction();
    f64::from(shape.width - 1) * (0.5 + f64::from(reflections)) / right.abs()
}

impl Leg {
    fn at(&self, along: f64) -> Point {
        Point {
            x: self.start.x + self.right * along,
            y: self.start.y - self.up * along,
        }
    }

    /// How far along the leg the shot first touches something, if that is within `length`.
    fn first_contact(&self, field: &Field, length: f64) -> Option<f64> {
        let lowest = ((self.start.y + CONTACT - 0.5) / ROW_HEIGHT) as u8;
        let mut nearest = None;
        for row in (0..=lowest.min(field.shape().rows - 1)).rev() {
            let rise = self.start.y - row_y(row);
            let occupied = field.occupied().row(row);
            if rise - CONTACT > self.up * nearest.unwrap_or(length) {
                break;
            }
            if occupied == 0 {
                continue;
            }
            for indent in set_bits(occupied & self.near_line(rise)) {
                let aside = f64::from(indent + 1) / 2.0 - self.start.x;
                let along = aside * self.right + rise * self.up;
                let across = aside * self.up - rise * self.right;
                if along > 0.0 && across.abs() <= CONTACT {
                    let contact = along - (CONTACT * CONTACT - across * across).sqrt();
                    if contact <= nearest.unwrap_or(length) {
                        nearest = Some(contact);
                    }
                }
            }
        }
        nearest
    }

    /// A mask that covers every cell which the leg's line can touch, in the row `rise` above its start.
    fn near_line(&self, rise: f64) -> u64 {
        let indent_at = |offset: f64| {
            let x = self.start.x + (rise * self.right + offset) / self.up;
            ((2.0 * x) as i32).clamp(0, 62)
        };
        let first = (indent_at(-CONTACT) - 1).max(0);
        let last = indent_at(CONTACT);
        (2 << last) - (1 << first)
    }
}

/// On a tie the upper cell, then the left one. Where a shot stops, this cell is always empty:
/// no point is as far as `CONTACT` from the center nearest to it.
fn nearest_cell(shape: Shape, point: Point) -> Pos {
    let nearest_in = |row: u8| {
        let from_wall = point.x - if shape.is_short(row) { 0.5 } else { 0.0 };
        let pos = Pos::new(((from_wall - TIE) as u8).min(shape.row_width(row) - 1), row);
        (pos, shape.center(pos).distance(point))
    };
    let row = (((point.y - 0.5) / ROW_HEIGHT) as u8).min(shape.rows - 1);
    let (upper, to_upper) = nearest_in(row);
    let (lower, to_lower) = nearest_in(row + 1);
    if to_lower < to_upper - TIE {
        lower
    } else {
        upper
    }
}
