//! The unfinished plays that a menu offers.

use super::Kind;
use crate::engine::Difficulty;
use crate::games::{self, Game, Setup, Slot};
use crate::store::{Record, Which};

#[derive(Default)]
pub struct Unfinished {
    /// What the "Continue" row leads to.
    pub latest: Option<Record>,
    /// The rest, each of which is offered on the row of its own mode or level.
    others: Vec<Record>,
}

impl Unfinished {
    /// What to ask the host for.
    pub fn wanted(kind: &Kind) -> Vec<Which> {
        match *kind {
            Kind::Main => vec![Which::Latest],
            Kind::Packs => Vec::new(),
            Kind::Duels(game) => {
                Vec::from(Difficulty::ALL.map(|strength| Which::In(Slot::duel(game, strength))))
            }
            Kind::Modes(game) | Kind::Levels(game) => {
                let slots = game
                    .modes()
                    .iter()
                    .map(|mode| Which::In(Slot::mode(game, mode.name)));
                [Which::LatestOf(game)].into_iter().chain(slots).collect()
            }
            Kind::Pack(..) | Kind::Own => {
                let of_game = |&game: &&'static dyn Game| {
                    [Which::LatestOf(game), Which::In(Slot::files(game))]
                };
                games::ALL.iter().flat_map(of_game).collect()
            }
        }
    }

    /// `found` has an entry for each that was `wanted`.
    pub fn new(kind: &Kind, found: Vec<Option<Record>>) -> Self {
        let mut latest = Vec::new();
        let mut others = Vec::new();
        for (which, record) in Self::wanted(kind).into_iter().zip(found) {
            match which {
                Which::In(_) => others.extend(record),
                Which::Latest | Which::LatestOf(_) => latest.extend(record),
            }
        }
        // Beside "Continue", the row of the latest play's mode is the way to a new game.
        others.retain(|other| latest.iter().all(|latest| latest.id != other.id));
        if !matches!(kind, Kind::Main | Kind::Modes(_)) {
            latest.clear();
        }
        Self {
            latest: latest.pop(),
            others,
        }
    }

    pub fn find(&self, is_wanted: impl Fn(&Setup) -> bool) -> Option<&Record> {
        self.others.iter().find(|record| is_wanted(&record.setup))
    }
}
