//! What scripts see of a game of 2048.

use serde_json::{Value, json};

use super::rules::{Twenty48, value};
use crate::play::Fields;

impl Fields for Twenty48 {
    fn goal(&self) -> Option<Value> {
        if !self.wanted.is_empty() {
            let tiles: Vec<u64> = self.wanted.iter().copied().map(value).collect();
            return Some(json!({ "tiles": tiles }));
        }
        self.goal.map(|goal| json!({ "tile": value(goal) }))
    }

    fn defaults(&self) -> Value {
        json!({ "rules": "classic" })
    }

    fn highlights(&self) -> Value {
        json!({ "top_tile": value(self.top_rank()) })
    }
}
