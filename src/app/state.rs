//! What a script sees of a play.

use serde_json::{Value, json};

use crate::games::{Origin, Setup};
use crate::play::{Play, merge_fields};

pub fn game_state(setup: &Setup, play: &dyn Play) -> Value {
    let tally = play.tally();
    let level = match &setup.origin {
        Origin::File { id } => json!(id.rsplit('/').next()),
        _ => json!(setup.number()),
    };
    let mut state = json!({
        "game": setup.game.about().name,
        "mode": setup.mode(),
        "level": level,
        "seed": setup.seed,
        "status": tally.status,
        "score": tally.score,
        "stars": setup.stars(play),
    });
    merge_fields(&mut state, play.state());
    state["name"] = json!(setup.name);
    state["code"] = json!(setup.code());
    state["assisted"] = json!(play.is_assisted());
    state
}
