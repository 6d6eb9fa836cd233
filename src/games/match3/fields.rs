//! What scripts see of a game.

use serde_json::{Value, json};

use super::rules::{Match3, Task, TaskKind};
use crate::engine::cell_names;
use crate::play::{Fields, merge_fields};

impl Fields for Match3 {
    fn goal(&self) -> Option<Value> {
        if !self.position.has_goal() {
            return None;
        }
        let mut goal = json!({});
        for Task { kind, left, .. } in self.position.tasks() {
            let field = match kind {
                TaskKind::Score => &mut goal["score"],
                TaskKind::Collect(hue) => &mut goal["collect"][hue.letter().to_string()],
                TaskKind::Crates => &mut goal["crates"],
                TaskKind::Ice => &mut goal["ice"],
                TaskKind::Mold => &mut goal["mold"],
                TaskKind::Fuses => &mut goal["fuses"],
                TaskKind::Cargo => &mut goal["cargo"],
            };
            *field = left.into();
        }
        Some(goal)
    }

    fn details(&self) -> Value {
        let rounds: Value = self
            .rounds
            .iter()
            .map(|hit| cell_names(hit.iter()))
            .collect();
        let mut details = json!({ "rounds": rounds });
        merge_fields(&mut details, self.highlights());
        details
    }

    fn highlights(&self) -> Value {
        self.stage
            .map_or(json!({}), |stage| json!({ "stage": stage }))
    }
}
