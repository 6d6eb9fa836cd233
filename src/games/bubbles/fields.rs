//! What scripts see of a game.

use serde_json::{Value, json};

use super::rules::{Bubbles, Flight};
use crate::engine::{Pos, cell_names, spaced};
use crate::play::Fields;

impl Fields for Bubbles {
    fn goal(&self) -> Option<Value> {
        match self.boss {
            Some(boss) => Some(json!({ "boss": boss.health })),
            None if self.endless.is_some() => None,
            None => Some(json!({ "bubbles": self.field.colored().count() })),
        }
    }

    fn details(&self) -> Value {
        let intent = self.intent();
        json!({
            "current": self.shooter.current.hue.letter(),
            "next": self.shooter.next.hue.letter(),
            "streak": self.streak,
            "power": self.power,
            "twin": self.twin,
            "boss": self.boss.map(|boss| boss.health),
            "intent": intent.map(|it| json!({ "action": it.act.name(), "in": it.shots_left })),
            "marked": cell_names(intent.map_or(Vec::new(), |it| it.victims(&self.field))),
            "weak_spot": intent.and_then(|it| it.weak_spot).map(|pos| pos.to_string()),
            "shielded": self.is_shielded(),
            "misses_left": self.endless.as_ref().map(|endless| endless.misses_left),
            "landed": self.last_shot.landed.last().map(Pos::to_string),
            "popped": cell_names(&self.last_shot.popped),
            "dropped": cell_names(&self.last_shot.dropped),
            "reach": reach(self),
        })
    }

    fn defaults(&self) -> Value {
        let mut defaults = json!({
            "rows": self.field.shape().rows,
            "shot_bonus": 0,
            "monster": self.boss.map(|boss| boss.monster.name()),
        });
        if let Some(fight) = &self.fight {
            defaults["acts_every"] = json!(fight.calm.every);
            defaults["angry_acts"] = json!(spaced(fight.angry.acts.iter().map(|act| act.name())));
            defaults["angry_every"] = json!(fight.angry.every);
            defaults["interrupt"] = json!(fight.interrupt);
        }
        for (index, spawner) in self.spawners.iter().enumerate() {
            let colors = spaced(spawner.colors.iter().map(|hue| hue.letter()));
            defaults[format!("spawner.{index}.colors")] = json!(colors);
            defaults[format!("spawner.{index}.lights")] = json!(0);
            defaults[format!("spawner.{index}.bombs")] = json!(0);
        }
        defaults
    }

    fn highlights(&self) -> Value {
        match &self.endless {
            Some(endless) => json!({ "rows_added": endless.rows_added }),
            None => json!({}),
        }
    }
}

/// An angle for each cell that a shot can land in.
fn reach(state: &Bubbles) -> Value {
    if !state.tally.is_playing() {
        return json!({});
    }
    let entry = |flight: Flight| (flight.lands.to_string(), flight.angle.degrees());
    state.landings().into_iter().map(entry).collect()
}
