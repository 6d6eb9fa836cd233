//! Badges: feats of skill, each done in one move.

use super::Rules;

#[derive(Debug, PartialEq, Eq)]
pub struct Badge {
    /// Stored with results, so it never changes.
    pub id: &'static str,
    pub name: &'static str,
    /// What earns it, in at most 40 characters.
    pub feat: &'static str,
}

impl Badge {
    pub const fn new(id: &'static str, name: &'static str, feat: &'static str) -> Self {
        Self { id, name, feat }
    }
}

/// A badge, and whether a move earns it, given what the move did and the state after it.
pub type Feat<R> = (Badge, fn(&<R as Rules>::Events, &R) -> bool);

pub trait Feats: Rules {
    const FEATS: &'static [Feat<Self>] = &[];

    fn badges_for(events: &Self::Events, after: &Self) -> impl Iterator<Item = &'static Badge> {
        Self::FEATS
            .iter()
            .filter(|(_, is_done)| is_done(events, after))
            .map(|(badge, _)| badge)
    }
}
