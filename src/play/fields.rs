//! What scripts see of a game.

use serde_json::{Value, json};

/// The fields of a game's own. Once released, each keeps its name and its meaning.
pub trait Fields {
    /// The `goal` of a script's `state`: what is still to do; `None` if the game cannot be won.
    fn goal(&self) -> Option<Value>;

    /// Further fields of a script's `state`, as a JSON object.
    fn details(&self) -> Value {
        json!({})
    }

    /// At the start: what the level's keys stand for where it leaves them out, as a JSON object
    /// with dotted keys. A flag that is off, and a key that then means nothing, need no entry.
    fn defaults(&self) -> Value {
        json!({})
    }

    /// Further fields of a line of `autoplay --json`, as a JSON object.
    fn highlights(&self) -> Value {
        json!({})
    }
}

/// Adds the fields of one JSON object to another.
pub fn merge_fields(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
