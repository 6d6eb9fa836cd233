//! What scripts see of a game of pipes.

use serde_json::{Map, Value, json};

use super::rules::{Cell, Fault, Form, Hold, Pipes, Variant};
use crate::engine::cell_names;
use crate::play::Fields;

impl Fields for Pipes {
    fn goal(&self) -> Option<Value> {
        Some(match self.variant {
            Variant::Route => json!({ "ends": self.dry_count() }),
            Variant::Network => json!({ "dry": self.dry_count(), "loose": self.loose_count() }),
        })
    }

    fn defaults(&self) -> Value {
        let mut defaults = json!({ "rules": "route" });
        for form in Form::ALL {
            defaults[format!("tray.{}", form.name())] = json!(0);
        }
        if self.variant == Variant::Network {
            defaults["source"] = json!(self.source.to_string());
        }
        defaults
    }

    fn details(&self) -> Value {
        let water = self.water();
        let pipes = self.find(|cell| cell.pipe().is_some());
        let wet = pipes.filter(|&pos| water.reaches(pos));
        let laid = self.find(|cell| cell.laid().is_some());
        let pinned = self.find(|cell| matches!(cell, Cell::Pipe(_, Hold::Pinned)));
        let tray: Map<_, _> = Form::ALL
            .iter()
            .map(|&form| (form.name().into(), self.tray[form].into()))
            .collect();
        let mut details = json!({
            "tray": tray,
            "wet": cell_names(wet),
            "laid": cell_names(laid),
            "pinned": cell_names(pinned),
            "turned": self.turned,
            "par": self.par,
        });
        if self.variant == Variant::Network {
            let groups = self.groups();
            details["islands"] = json!(cell_names(groups.with_fault(Fault::Island)));
            details["loops"] = json!(cell_names(groups.with_fault(Fault::Loop)));
        }
        details
    }
}
