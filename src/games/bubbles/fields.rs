//! What scripts see of a game.

use serde_json::{Value, json};

use super::rules::Bubbles;
use crate::engine::{Pos, cell_names};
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
        })
    }

    fn highlights(&self) -> Value {
        match &self.endless {
            Some(endless) => json!({ "rows_added": endless.rows_added }),
            None => json!({}),
        }
    }
}
