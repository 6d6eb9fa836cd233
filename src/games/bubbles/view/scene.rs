//! A move as a series of scenes.

use super::ball::Ball;
use crate::engine::{Hue, Pos, Status};
use crate::games::bubbles::rules::{Ammo, Boss, Bubbles, Events, Field, Flight, Piece, Strike};
use crate::play::Timeline;

/// Bubble diameters a second.
const SHOT_SPEED: f64 = 48.0;
/// The most that a chain takes to crawl in, in milliseconds.
const LONGEST_CRAWL: u32 = 480;

pub struct Scene {
    pub set: Set,
    pub action: Action,
}

/// What is at rest during a scene.
#[derive(Clone)]
pub struct Set {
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
struct Director {
    timeline: Timeline<Scene>,
    set: Set,
}

pub fn timeline(before: &Bubbles, events: Events, after: &Bubbles) -> Timeline<Scene> {
    let set = Set {
        field: before.field.clone(),
        boss: before.boss,
        score: before.tally.score,
        is_in_flight: false,
        next: None,
    };
    let mut director = Director {
        timeline: Timeline::default(),
        set,
    };
    if events.strikes.is_empty() {
        director.show(96, Action::Switch);
    }
    for (index, strike) in events.strikes.iter().enumerate() {
        director.set.next = (index == 0).then_some(before.shooter.next.hue);
        director.strike(strike, after.streak, index + 1 == events.strikes.len());
    }
    let damage = before
        .boss
        .zip(after.boss)
        .map_or(0, |(before, after)| before.health - after.health);
    director.set.boss = after.boss;
    if damage > 0 {
        director.show(260, Action::Hurt(damage));
    }
    if damage > 0 && after.tally.status == Status::Won {
        director.show(560, Action::Sink);
    }
    director.crawl(before, &events.spawned);
    director.set.score = after.tally.score;
    if events.bonus > 0 {
        director.show(640, Action::Bonus(events.bonus));
    }
    director.set.field = after.field.clone();
    if events.rows_added > 0 {
        director.show(
            120 + 80 * u32::from(events.rows_added),
            Action::Push(events.rows_added),
        );
    }
    if after.field.is_overrun() {
        director.show(640, Action::Alarm);
    }
    director.timeline
}

impl Director {
    fn show(&mut self, milliseconds: u32, action: Action) {
        self.timeline.push(
            milliseconds,
            Scene {
                set: self.set.clone(),
                action,
            },
        );
    }

    fn strike(&mut self, strike: &Strike, streak: u32, is_last: bool) {
        let Strike { ammo, flight, .. } = *strike;
        self.set.is_in_flight = true;
        let milliseconds = (1000.0 * flight.length / SHOT_SPEED) as u32;
        self.show(
            milliseconds.clamp(64, 480),
            Action::Fly(ammo.into(), flight),
        );
        self.set.is_in_flight = !is_last;
        let field = &mut self.set.field;
        if let Ammo::Bubble(hue) = ammo {
            field.set(flight.lands, Piece::Bubble(hue));
        }
        if strike.is_hit() || ammo == Ammo::Blast {
            let [popped, dropped] = [strike.popped, strike.dropped]
                .map(|cells| cells.iter().map(|pos| (pos, field.get(pos))).collect());
            field.remove(&(strike.popped | strike.dropped));
            let points = strike.points(streak);
            self.set.score += points;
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
            let mut next = self.set.field.clone();
            let mut movers = Vec::new();
            for (spawner, pieces) in state.spawners.iter().zip(spawned) {
                if let Some((&piece, stretch)) = pieces.get(step).zip(spawner.stretch_to_gap(&next))
                {
                    spawner.push(&mut next, piece);
                    movers.extend(
                        stretch
                            .windows(2)
                            .map(|pair| (next.get(pair[1]), pair[0], pair[1])),
                    );
                }
            }
            movers
                .iter()
                .for_each(|&(_, _, to)| self.set.field.set(to, Piece::Empty));
            self.show(
                (LONGEST_CRAWL / steps as u32).min(96),
                Action::Crawl(movers),
            );
            self.set.field = next;
        }
    }
}
