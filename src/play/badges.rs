//! The badges that a record earns, worked out by the rules alone.

use super::Entry;
use crate::engine::{Badge, Feats};

/// Only what comes before the first undo or hint counts.
pub fn earned<R: Feats>(start: R, entries: &[Entry]) -> Vec<&'static Badge> {
    let mut badges = Vec::new();
    let mut before = start.clone();
    let mut state = start;
    for entry in entries {
        let text = match entry {
            Entry::Undo | Entry::Hint | Entry::Watched => break,
            Entry::Move(text) => {
                before.clone_from(&state);
                text
            }
            Entry::Amend(text) => {
                state.clone_from(&before);
                text
            }
            Entry::Retract => {
                state.clone_from(&before);
                continue;
            }
            _ => continue,
        };
        let Some(events) = text.parse().ok().and_then(|step| state.apply(&step).ok()) else {
            break;
        };
        for badge in R::badges_for(&events, &state) {
            if !badges.contains(&badge) {
                badges.push(badge);
            }
        }
    }
    badges
}
