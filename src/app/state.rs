//! What a script sees of a play.

use serde_json::{Value, json};

use crate::engine::Status;
use crate::games::{Origin, Rival, Setup};
use crate::play::{Duel, LONGEST_DUEL, Outcome, Play, Who, merge_fields};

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
    state["duel"] = Value::Null;
    state
}

pub fn duel_state(setup: &Setup, duel: &Duel) -> Value {
    let own = duel.side(Who::Own);
    let rival = duel.side(Who::Rival).play.tally();
    let mut state = game_state(setup, &*own.play);
    state["status"] = json!(match duel.outcome() {
        None => Status::Playing,
        Some(Outcome::Won) => Status::Won,
        Some(Outcome::Lost | Outcome::Draw) => Status::Lost,
    });
    if duel.ending().is_none() {
        state["seed"] = Value::Null;
        state["code"] = Value::Null;
    }
    if duel.terms.time_limit < LONGEST_DUEL {
        state["time_left"] = json!((duel.terms.time_limit - duel.time()).as_secs_f64());
    }
    state["duel"] = json!({
        "opponent": {
            "name": setup.rival().map(Rival::name),
            "score": rival.score,
            "moves": rival.moves,
        },
        "incoming": own.incoming(),
        "result": duel.outcome().map(<&str>::from),
    });
    state
}
