//! What moves: shots in flight, pops, falls, lights on their way to the boss, and chains.

use super::ball::{self, Ball, Fate};
use super::dots::Dots;
use super::layout::Layout;
use super::monster;
use super::scene::Burst;
use crate::engine::{Pos, thousands};
use crate::games::bubbles::rules::{Ammo, Flight, Piece, Point};
use crate::play::{ease_in, ease_out, lerp};
use crate::ui::{Area, Screen, text_width, widgets};

/// In bubble diameters.
const TRAIL: f64 = 2.0;

/// Parts of a burst's time. Pops ripple outward from the landing cell: each flashes, then scatters.
const RIPPLE: f32 = 0.05;
const LATEST_POP: f32 = 0.3;
const FLASH: f32 = 0.09;
const SCATTER: f32 = 0.36;
const FIRST_FALL: f32 = 0.16;

/// How far `progress` is through the stretch that begins at `start`: below 0 before it, and
/// above 1 after it.
fn within(progress: f32, start: f32, length: f32) -> f32 {
    (progress - start) / length
}

pub fn between(from: Area, to: Area, progress: f32) -> Area {
    Area {
        x: lerp(from.x, to.x, progress),
        y: lerp(from.y, to.y, progress),
        ..from
    }
}

/// How far a shot has flown. The first frame already moves, so that the key is seen to work at once.
fn flown(flight: &Flight, progress: f32) -> f64 {
    let start = flight.length.min(0.6);
    start + (flight.length - start) * f64::from(progress)
}

pub fn trail(
    dots: &mut Dots,
    screen: &Screen,
    layout: &Layout,
    ball: Ball,
    flight: &Flight,
    progress: f32,
) {
    let flown = flown(flight, progress);
    let color = ball.color(screen.theme);
    let distances = (0..).map(|index| f64::from(index) * 0.25);
    for back in distances.take_while(|&back| back < flown.min(TRAIL)) {
        dots.plot(flight.point(layout.shape, flown - back), color);
    }
}

pub fn fly(screen: &mut Screen, layout: &Layout, ball: Ball, flight: &Flight, progress: f32) {
    let point = flight.point(layout.shape, flown(flight, progress));
    ball::draw(screen, layout.around(point), ball, Fate::Stays);
}

pub fn sparks(dots: &mut Dots, screen: &Screen, layout: &Layout, burst: &Burst, progress: f32) {
    let mut ring = |center: Point, age: f32, widest: f64, ball: Ball| {
        if (0.0..1.0).contains(&age) {
            let radius = 0.3 + (widest - 0.3) * f64::from(ease_out(age));
            let density = if age < 0.5 { 12.0 } else { 6.0 };
            let count = (density * widest) as i32 * layout.scale.min(3);
            dots.ring(center, radius, count, ball.color(screen.theme));
        }
    };
    for &(pos, piece) in &burst.popped {
        let age = within(progress, pop_time(layout, burst, pos) + FLASH, SCATTER);
        let widest = if piece == Piece::Bomb { 1.7 } else { 0.75 };
        ring(layout.shape.center(pos), age, widest, piece.into());
    }
    if burst.ammo == Ammo::Blast {
        for lag in [0.0, 0.1] {
            let age = within(progress, lag, SCATTER);
            ring(layout.shape.center(burst.lands), age, 2.7, Ball::Blast);
        }
    }
}

fn pop_time(layout: &Layout, burst: &Burst, pos: Pos) -> f32 {
    let landing = layout.shape.center(burst.lands);
    let distance = layout.shape.center(pos).distance(landing);
    (RIPPLE * distance as f32).min(LATEST_POP)
}

pub fn fall(screen: &mut Screen, layout: &Layout, pieces: &[(Pos, Piece)], progress: f32) {
    screen.clipped(layout.field, |screen| {
        for &(pos, piece) in pieces.iter().rev() {
            // A little apart, so that they rain down and do not move as a slab.
            let start = FIRST_FALL + 0.03 * f32::from((pos.col * 3 + pos.row) % 4);
            let fallen = ease_in(within(progress, start, 0.95 - start).max(0.0));
            let from = layout.cell(pos);
            let to = Area {
                y: from.y + layout.field.height,
                ..from
            };
            ball::draw(screen, between(from, to, fallen), piece, Fate::Stays);
        }
    });
}

pub fn burst(screen: &mut Screen, layout: &Layout, burst: &Burst, has_boss: bool, progress: f32) {
    fall(screen, layout, &burst.dropped, progress);
    for &(pos, piece) in &burst.popped {
        let start = pop_time(layout, burst, pos);
        let from = layout.cell(pos);
        if progress < start {
            ball::draw(screen, from, piece, Fate::Pops);
        } else if progress < start + FLASH {
            ball::draw(screen, from, piece, Fate::Bursting);
        } else if has_boss && matches!(piece, Piece::Light(_)) {
            let to = monster::place(layout).centered(from.extent());
            let flown = ease_in(within(progress, start + FLASH, 1.0 - start - FLASH));
            ball::draw(screen, between(from, to, flown), piece, Fate::Stays);
        }
    }
    if burst.points > 0 && progress > FIRST_FALL {
        let streak = if burst.streak > 1 {
            format!(" ×{}", burst.streak)
        } else {
            String::new()
        };
        let text = format!("+{}{streak}", thousands(burst.points));
        let landing = layout.cell(burst.lands).middle();
        announce(screen, layout, landing, &text, progress - FIRST_FALL);
    }
}

/// Text that rises from near a screen cell, and stays within the board.
pub fn announce(
    screen: &mut Screen,
    layout: &Layout,
    (x, y): (i32, i32),
    text: &str,
    progress: f32,
) {
    let whole = layout.whole;
    let half = text_width(text) / 2 + 2;
    let x = x.min(whole.right() - half).max(whole.x + half);
    let y = y.max(whole.y + 2);
    widgets::floating(screen, (x, y), text, progress);
}

pub fn crawl(screen: &mut Screen, layout: &Layout, movers: &[(Piece, Pos, Pos)], progress: f32) {
    for &(piece, from, to) in movers {
        let area = between(layout.cell(from), layout.cell(to), progress);
        ball::draw(screen, area, piece, Fate::Stays);
    }
}
