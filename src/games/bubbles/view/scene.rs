//! A move as a series of scenes.

use super::ball::Ball;
use crate::engine::{Hue, Pos, Status};
use crate::games::bubbles::rules::{
    Ammo, Boss, Bubbles, Cells, Events, Field, Flight, Piece, Strike,
};
use crate::play::Timeline;

/// Bubble diameters a second.
const SHOT_SPEED: f64 = 48.0;
/// The most that a chain takes to crawl in, in milliseconds.
const LONGEST_CRAWL: u32 = 480;

pub struct Scene {
    pub backdrop: Backdrop,
    pub action: Action,
}

/// What is at rest during a scene.
#[derive(Clone)]
pub struct Backdrop {
    pub field: Field,
    pub boss: Option<Boss>,
    pub score: u64,
    /// Whether a bubble of this move has yet to land. The shooter is empty until then.
    pub is_in_flight: bool,
    /// The bubble that waits beside the shooter during a flight.
    pub next: Option<Hue>,
}

pub enum Action {
    Switch,
    Fly(Ball, Flight),
    Burst(Burst),
    /// The boss loses this many hit points.
    Hurt(u32),
    Sink,
    /// Each piece moves from its first cell to its second.
    Crawl(Vec<(Piece, Pos, Pos)>),
    Bonus(u64),
    /// The field slides down by this many rows.
    Push(u8),
    /// The danger zone flashes.
    Alarm,
}

pub struct Burst {
    pub ammo: Ammo,
    pub lands: Pos,
    pub popped: Vec<(Pos, Piece)>,
    pub dropped: Vec<(Pos, Piece)>,
    pub points: u64,
    pub streak: u32,
}

/// Replays a move's events on a copy of the field, and writes down what is to be seen.
struct TimelineBuilder {
    timeline: Timeline<Scene>,
    backdrop: Backdrop,
}

pub fn timeline(before: &Bubbles, events: Events, after: &Bubbles) -> Timeline<Scene> {
    let backdrop = Backdrop {
        field: before.field.clone(),
        boss: before.boss,
        score: before.tally.score,
        is_in_flight: false,
        next: None,
    };
    let mut builder = TimelineBuilder {
        timeline: Timeline::default(),
        backdrop,
    };
    if events.strikes.is_empty() {
        builder.show(96, Action::Switch);
    }
    for (index, strike) in events.strikes.iter().enumerate() {
        // A twin's second bubble is the one that waited.
        builder.backdrop.next = if index == 0 {
            Some(before.shooter.next.hue)
        } else {
            None
        };
        builder.strike(strike, after.streak, index + 1 == events.strikes.len());
    }
    let damage = match (before.boss, after.boss) {
        (Some(before), Some(after)) => before.health - after.health,
        _ => 0,
    };
    builder.backdrop.boss = after.boss;
    if damage > 0 {
        builder.show(260, Action::Hurt(damage));
    }
    if damage > 0 && after.tally.status == Status::Won {
        builder.show(560, Action::Sink);
    }
    builder.crawl(before, &events.spawned);
    builder.backdrop.score = after.tally.score;
    if events.bonus > 0 {
        builder.show(640, Action::Bonus(events.bonus));
    }
    builder.backdrop.field = after.field.clone();
    if events.rows_added > 0 {
        let milliseconds = 120 + 80 * u32::from(events.rows_added);
        builder.show(milliseconds, Action::Push(events.rows_added));
    }
    if after.field.is_overrun() {
        builder.show(640, Action::Alarm);
    }
    builder.timeline
}

impl TimelineBuilder {
    fn show(&mut self, milliseconds: u32, action: Action) {
        let backdrop = self.backdrop.clone();
        self.timeline.push(milliseconds, Scene { backdrop, action });
    }

    fn strike(&mut self, strike: &Strike, streak: u32, is_last: bool) {
        let Strike { ammo, flight, .. } = *strike;
        self.backdrop.is_in_flight = true;
        let milliseconds = (1000.0 * flight.length / SHOT_SPEED) as u32;
        self.show(
            milliseconds.clamp(64, 480),
            Action::Fly(ammo.into(), flight),
        );
        self.backdrop.is_in_flight = !is_last;
        let field = &mut self.backdrop.field;
        if let Ammo::Bubble(hue) = ammo {
            field.set(flight.lands, Piece::Bubble(hue));
        }
        if strike.is_hit() || ammo == Ammo::Blast {
            let pieces = |cells: Cells| cells.iter().map(|pos| (pos, field.get(pos))).collect();
            let popped = pieces(strike.popped);
            let dropped = pieces(strike.dropped);
            field.remove(&(strike.popped | strike.dropped));
            let points = strike.points(streak);
            self.backdrop.score += points;
            let burst = Burst {
                ammo,
                lands: flight.lands,
                popped,
                dropped,
                points,
                streak,
            };
            self.show(if is_last { 520 } else { 260 }, Action::Burst(burst));
        }
    }

    /// All chains crawl at once, a cell in each scene.
    fn crawl(&mut self, state: &Bubbles, spawned: &[Vec<Piece>]) {
        let steps = spawned.iter().map(Vec::len).max().unwrap_or(0);
        for step in 0..steps {
            let mut next = self.backdrop.field.clone();
            let mut movers = Vec::new();
            for (spawner, pieces) in state.spawners.iter().zip(spawned) {
                let Some(&piece) = pieces.get(step) else {
                    continue;
                };
                let Some(stretch) = spawner.stretch_to_gap(&next) else {
                    continue;
                };
                spawner.push(&mut next, piece);
                for (&from, &to) in stretch.iter().zip(&stretch[1..]) {
                    movers.push((next.get(to), from, to));
                }
            }
            for &(_, _, to) in &movers {
                self.backdrop.field.set(to, Piece::Empty);
            }
            let milliseconds = (LONGEST_CRAWL / steps as u32).min(96);
            self.show(milliseconds, Action::Crawl(movers));
            self.backdrop.field = next;
        }
    }
}
