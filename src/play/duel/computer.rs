//! The computer as one side of a duel: when it moves. What it plays is each game's own.
//! Frozen, since a seed gives the same duel for good.

use std::time::Duration;

use super::{Duel, Who};
use crate::engine::{Difficulty, Random};

const DICE: u64 = 0xd0e1;
/// It takes the board in, as a person must.
const FIRST_LOOK: Duration = Duration::from_millis(1500);
/// It never lets a turn be taken for it.
const MARGIN: Duration = Duration::from_secs(1);

pub struct Computer {
    who: Who,
    strength: Difficulty,
    seed: u32,
    /// The next move, and when it is made.
    plan: Option<(String, Duration)>,
}

impl Computer {
    /// Its choices come from the seed and the count of its moves, so a saved duel goes on alike.
    pub fn new(who: Who, strength: Difficulty, seed: u32, duel: &Duel) -> Self {
        let mut computer = Self {
            who,
            strength,
            seed,
            plan: None,
        };
        computer.plan = computer.next_plan(duel);
        computer
    }

    pub fn due(&self) -> Option<Duration> {
        Some(self.plan.as_ref()?.1)
    }

    /// Makes its move, if the time for that has come.
    pub fn act(&mut self, duel: &mut Duel) {
        let is_due = |(_, due): &mut (String, Duration)| *due <= duel.time();
        let Some((step, _)) = self.plan.take_if(is_due) else {
            return;
        };
        if duel.ending().is_none() && duel.side_mut(self.who).play.make(&step).is_ok() {
            duel.settle(self.who);
            duel.announce(self.who.other());
            self.plan = self.next_plan(duel);
        }
    }

    fn next_plan(&self, duel: &Duel) -> Option<(String, Duration)> {
        let side = duel.side(self.who);
        let mut dice = self.dice(u64::from(side.steps) + 1);
        let (step, milliseconds) = side.play.intent(self.strength, &mut dice)?;
        // In percent: its form of the day, and how long this move happens to take.
        let form = 92 + self.dice(0).below(17) as u64;
        let mut whim = 55 + dice.below(71) as u64;
        if dice.percent(6) {
            whim *= 3;
        }
        let thought = Duration::from_millis(u64::from(milliseconds) * form * whim / 10_000);
        let mut due = side.last_step + thought;
        if side.steps == 0 {
            due += FIRST_LOOK;
        }
        if let Some(deadline) = duel.turn_deadline(self.who) {
            due = due.min(deadline - MARGIN);
        }
        Some((step, due))
    }

    fn dice(&self, number: u64) -> Random {
        Random::for_purpose(number << 32 | u64::from(self.seed), DICE + self.who as u64)
    }
}
