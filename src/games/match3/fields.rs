//! What scripts see of a game.

use serde_json::{Value, json};

use super::rules::{LONGEST_FUSE, Match3, Task, TaskKind};
use crate::engine::{Pos, cell_names, spaced};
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

    fn defaults(&self) -> Value {
        let position = &self.position;
        let columns = position.spawners.iter().map(|pos| pos.col);
        let mut letters: Vec<char> = columns
            .map(|col| Pos::new(col, 0).column_letter())
            .collect();
        letters.sort();
        json!({
            "colors": spaced(position.palette.hues().iter().map(|hue| hue.letter())),
            "spawners": spaced(letters),
            "fuse_length": LONGEST_FUSE,
        })
    }

    fn highlights(&self) -> Value {
        self.stage
            .map_or(json!({}), |stage| json!({ "stage": stage }))
    }
}
