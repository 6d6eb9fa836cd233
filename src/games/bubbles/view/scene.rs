//! A move as a series of scenes.

use std::borrow::Cow;

use super::ball::Ball;
use crate::engine::{Hue, Pos};
use crate::games::bubbles::rules::{
    Act, Ammo, BACKFIRE, Boss, Bubbles, Cells, Deed, Events, Field, Fight, Flight, Piece, Special,
    Strike,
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
    pub fight: Option<Fight>,
    pub score: u64,
    pub charge: Charge,
    /// Whether a bubble of this move has yet to land. The shooter is empty until then.
    pub is_in_flight: bool,
    /// The bubble that waits beside the shooter during a flight.
    pub next: Option<Hue>,
}

/// What the shots so far have built up.
#[derive(Clone, Copy)]
pub struct Charge {
    pub streak: u32,
    pub power: u32,
    pub has_blast: bool,
    pub has_twin: bool,
}

impl Charge {
    pub fn of(state: &Bubbles) -> Self {
        Self {
            streak: state.streak,
            power: state.power,
            has_blast: state.is_ready(Special::Blast),
            has_twin: state.is_ready(Special::Twin),
        }
    }
}

pub enum Action {
    Switch,
    Fly(Ball, Flight),
    Burst(Burst),
    /// The boss loses this many hit points.
    Hurt(u32),
    Sink,
    /// What hung from its spawners falls.
    Collapse(Vec<(Pos, Piece)>),
    Gloat,
    /// A word rises beside the boss.
    Cry(&'static str),
    Act(Deed),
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
        fight: before.fight.clone(),
        score: before.tally.score,
        charge: Charge::of(before),
        is_in_flight: false,
        next: None,
    };
    let mut builder = TimelineBuilder {
        timeline: Timeline::default(),
        backdrop,
    };
    if !events.risen.is_empty() {
        builder.rise(&events.risen, &after.field);
    } else if events.strikes.is_empty() {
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
    builder.backdrop.charge = Charge::of(after);
    builder.hurt(&events);
    if after.is_boss_beaten() {
        builder.defeat(after);
    } else {
        builder.crawl(before, &events.spawned);
        builder.fight_back(&events, after);
    }
    builder.backdrop.score = after.tally.score;
    if events.bonus > 0 {
        builder.show(640, Action::Bonus(events.bonus));
    }
    builder.backdrop.field = shown_field(after).into_owned();
    if events.rows_added > 0 {
        let milliseconds = 120 + 80 * u32::from(events.rows_added);
        builder.show(milliseconds, Action::Push(events.rows_added));
    }
    if after.field.is_overrun() {
        builder.show(640, Action::Alarm);
    }
    builder.timeline
}

/// A beaten boss's chains stay in the state, but have fallen from the picture.
pub fn shown_field(state: &Bubbles) -> Cow<'_, Field> {
    if !state.is_boss_beaten() {
        return Cow::Borrowed(&state.field);
    }
    let mut field = state.field.clone();
    for &pos in state.spawners.iter().flat_map(|spawner| &spawner.path) {
        field.set(pos, Piece::Empty);
    }
    field.remove(&field.unsupported());
    Cow::Owned(field)
}

impl TimelineBuilder {
    fn hurt(&mut self, events: &Events) {
        let strikes = &events.strikes;
        for strike in strikes {
            self.backdrop.field.uncover(&strike.popped);
        }
        if let Some(fight) = &mut self.backdrop.fight {
            fight.drop_spared(&self.backdrop.field);
        }
        let mut damage = strikes.iter().map(|it| it.damage).sum();
        if events.foiled.is_some()
            && let Some(fight) = &mut self.backdrop.fight
        {
            fight.intent.weak_spot = None;
            fight.intent.cells.clear();
            damage += BACKFIRE;
            self.show(360, Action::Cry("Foiled!"));
        }
        let Some(boss) = &mut self.backdrop.boss else {
            return;
        };
        let damage = boss.health.min(damage);
        boss.health -= damage;
        if damage > 0 {
            self.show(260, Action::Hurt(damage));
        } else if strikes.iter().any(|strike| strike.is_blocked) {
            self.show(400, Action::Cry("Blocked!"));
        }
    }

    fn defeat(&mut self, after: &Bubbles) {
        self.show(560, Action::Sink);
        let left = shown_field(after).into_owned();
        let field = &self.backdrop.field;
        let falling = *field.occupied() - *left.occupied();
        let pieces: Vec<_> = falling.iter().map(|pos| (pos, field.get(pos))).collect();
        self.backdrop.field = left;
        if !pieces.is_empty() {
            self.show(520, Action::Collapse(pieces));
        }
    }

    fn fight_back(&mut self, events: &Events, after: &Bubbles) {
        let was_angry = self.backdrop.fight.as_ref().is_some_and(|it| it.is_angry);
        let is_miss = !events.strikes.is_empty() && !events.strikes.iter().any(Strike::is_hit);
        match &events.deed {
            _ if events.foiled.is_some() => {}
            _ if events.interrupted => self.show(480, Action::Cry("Stopped!")),
            Some(deed) if deed.act == Act::Push => {
                self.show(240, Action::Act(deed.clone()));
                self.backdrop.field = after.field.clone();
                self.show(200, Action::Push(1));
            }
            Some(deed) if deed.act != Act::Shield && deed.cells.is_empty() => {
                self.show(480, Action::Cry("Missed!"));
            }
            Some(deed) => self.show(480, Action::Act(deed.clone())),
            None if is_miss && after.boss.is_some() => self.show(400, Action::Gloat),
            None => {}
        }
        self.backdrop.field = after.field.clone();
        self.backdrop.boss = after.boss;
        self.backdrop.fight.clone_from(&after.fight);
        if !was_angry && after.fight.as_ref().is_some_and(|it| it.is_angry) {
            self.show(560, Action::Cry("Furious!"));
        }
    }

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

    /// From the danger zone, straight up.
    fn rise(&mut self, risen: &[Pos], after: &Field) {
        let shape = after.shape();
        let mover = |&to: &Pos| {
            let col = (shape.indent(to) / 2).min(shape.row_width(shape.rows) - 1);
            (after.get(to), Pos::new(col, shape.rows), to)
        };
        self.show(280, Action::Crawl(risen.iter().map(mover).collect()));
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
                spawner.push(&mut next, piece, self.backdrop.fight.as_mut());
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
