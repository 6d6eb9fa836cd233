//! A play as one side of a duel.

use super::TypedPlay;
use crate::engine::{Difficulty, Random};
use crate::play::{Attack, Duelist, Move, View, parse_move};

impl<V: View> TypedPlay<V> {
    pub(super) fn attack_rules() -> Option<Attack<V::Rules>> {
        V::DUEL?.attack
    }

    pub(super) fn lands(step: &Move<V>) -> bool {
        Self::attack_rules().is_some_and(|attack| (attack.is_landing)(step))
    }
}

impl<V: View> Duelist for TypedPlay<V> {
    fn take_attack(&mut self) -> Option<u32> {
        self.attack.take()
    }

    fn landing(&self, waiting: u32) -> Option<(String, u32)> {
        let attack = Self::attack_rules()?;
        let count = waiting.min((attack.room)(self.rules()).into());
        if count == 0 {
            return None;
        }
        Some(((attack.landing)(count as u8).to_string(), count))
    }

    fn is_landing(&self, text: &str) -> bool {
        parse_move::<V::Rules>(text).is_ok_and(|step| Self::lands(&step))
    }

    fn lead(&self) -> u64 {
        V::DUEL.map_or(0, |duel| (duel.lead)(self.rules()))
    }

    fn intent(&self, strength: Difficulty, dice: &mut Random) -> Option<(String, u32)> {
        let intent = (V::DUEL?.computer)(self.rules(), strength, dice)?;
        Some((intent.step.to_string(), intent.milliseconds))
    }
}
