//! A boss that fights back: when it acts, what interrupts it, and when it changes its ways.

use serde::{Deserialize, Serialize};

use super::{Act, Bubbles, Events, Field, Forecast, Intent};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub calm: Ways,
    pub angry: Ways,
    /// The damage of one shot that stops what is announced.
    pub interrupt: u32,
    /// From half health on, even if it heals.
    pub is_angry: bool,
    /// Until its next act is due.
    pub is_shielded: bool,
    pub intent: Intent,
    /// The acts of its present ways that it has announced.
    announced: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ways {
    /// In turn, over and over. There is at least one.
    pub acts: Vec<Act>,
    /// The shots from one to the next.
    pub every: u8,
}

impl Fight {
    /// It has announced nothing yet.
    pub fn new(calm: Ways, angry: Ways, interrupt: u32) -> Self {
        Self {
            intent: Intent {
                act: calm.acts[0],
                shots_left: calm.every,
                weak_spot: None,
                cells: Vec::new(),
            },
            calm,
            angry,
            interrupt,
            is_angry: false,
            is_shielded: false,
            announced: 0,
        }
    }

    /// Forgets the cells that its act would no longer change, before a chain moves into them.
    pub fn drop_spared(&mut self, field: &Field) {
        self.intent.cells = self.intent.victims(field);
    }

    pub fn is_stopped_by(&self, forecast: &Forecast) -> bool {
        forecast.foiled.is_some() || forecast.damage() >= self.interrupt
    }

    fn ways(&self) -> &Ways {
        if self.is_angry {
            &self.angry
        } else {
            &self.calm
        }
    }
}

impl Bubbles {
    pub(in crate::games::bubbles) fn announce(&mut self) {
        let Some(mut fight) = self.fight.take() else {
            return;
        };
        let Ways { acts, every } = fight.ways();
        let act = acts[fight.announced % acts.len()];
        fight.intent = self.aim(act, *every);
        if fight.is_shielded {
            // Or a straight shot would get past the shield.
            fight.intent.weak_spot = None;
        }
        fight.announced += 1;
        self.fight = Some(fight);
    }

    /// The boss's part of a shot that it has survived.
    pub(super) fn fight_back(&mut self, damage: u32, events: &mut Events) {
        let (Some(fight), Some(boss)) = (&mut self.fight, self.boss) else {
            return;
        };
        if !fight.is_angry && boss.health * 2 <= boss.full_health {
            fight.is_angry = true;
            fight.announced = 0;
        }
        events.interrupted = damage >= fight.interrupt;
        let is_stopped = events.interrupted || events.foiled.is_some();
        fight.intent.shots_left -= 1;
        if fight.intent.shots_left > 0 && !is_stopped {
            return;
        }
        let intent = fight.intent.clone();
        fight.is_shielded = intent.act == Act::Shield && !is_stopped;
        if !is_stopped {
            events.deed = Some(self.carry_out(&intent));
        }
        self.announce();
    }
}
