//! What passes between an app and the hub. None of it is text that a player typed, but for names.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Reaction;
use crate::engine::{ordinal, thousands};
use crate::games::{Game, Setup};
use crate::play::{Entry, Focus};
use crate::store::Record;

/// The menu counts no further, so that on a busy server an arrival wakes nobody.
pub const CROWD: usize = 20;

/// How a player stands with the server.
#[derive(Clone, Copy, Default)]
pub struct Membership {
    pub is_guest: bool,
    /// Whether the host has levels of their own on offer.
    pub has_packs: bool,
}

/// What the hub must know of an app. The host passes it on whenever it changes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Presence {
    pub interest: Interest,
    pub focus: Option<Focus>,
    pub allows_watchers: bool,
    pub has_game_in_hand: bool,
}

/// What the screen shows of other players. The hub sends that, and wakes the app for little else.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Interest {
    #[default]
    Nothing,
    Headcount,
    People,
    Results,
    /// The game of the player with this name.
    Game(String),
}

pub enum HubRequest {
    /// For this player, and all who watch them.
    React {
        to: String,
        reaction: Reaction,
    },
    ClaimName(String),
    /// To a player, or to whoever comes. It also accepts.
    Challenge {
        to: Option<String>,
        game: &'static dyn Game,
    },
    /// The challenge of the player with this name.
    Decline(String),
    Withdraw,
    /// What the player has done in their duel.
    Duel(Vec<Entry>),
}

pub enum HubMessage {
    /// How many others are here, up to `CROWD`.
    Headcount(usize),
    People(Arc<[Person]>),
    ResultsChanged,
    /// From the player with this name.
    Feed(String, Feed),
    Watchers(Vec<String>),
    NewBest(Arc<NewBest>),
    Reaction {
        from: String,
        reaction: Reaction,
    },
    NameRefused(String),
    /// All that are from or to this player.
    Offers(Vec<Offer>),
    /// Somebody waits for whoever comes.
    Seeking(Offer),
    /// Why there will be no duel with the player of this name.
    Refused(String, Refused),
    Duel(DuelMessage),
}

#[derive(Clone, PartialEq)]
pub struct Offer {
    pub from: String,
    /// `None` is whoever comes.
    pub to: Option<String>,
    pub game: &'static dyn Game,
    /// Whether it accepts an offer of someone who had a game in hand.
    pub is_reply: bool,
}

#[derive(Clone, Copy)]
pub enum Refused {
    Declined,
    Gone,
    Dueling,
}

/// From the referee to one who duels.
pub enum DuelMessage {
    /// The duel as far as it has come.
    Begin(Arc<Record>),
    /// All but the player's own.
    Entries(Vec<Entry>),
    Clock(DuelClock),
    End(Arc<Record>),
}

#[derive(Clone, Copy)]
pub struct DuelClock {
    pub starts_in: Duration,
    pub time: Duration,
    /// The time that a rival who has dropped has left to come back.
    pub rival_has: Option<Duration>,
}

pub struct Person {
    pub name: String,
    pub playing: Option<Arc<Setup>>,
    pub watching: Option<String>,
    pub offer: Option<Offer>,
    pub allows_watchers: bool,
}

/// What a watcher is told.
#[derive(Clone)]
pub enum Feed {
    Gone,
    Private,
    InMenus,
    /// A play, as far as it has come.
    Play(Arc<Record>),
    /// What has happened in it since.
    Entries(Vec<Entry>),
    Focus(Focus),
}

pub struct NewBest {
    pub player: String,
    pub setup: Setup,
    pub score: u64,
    pub assisted: bool,
    /// The place, and how many players have one.
    pub rank: (usize, usize),
}

/// `2048 · Classic 4×4`.
pub fn title_of(setup: &Setup) -> String {
    let joint = if setup.number().is_some() {
        "level"
    } else {
        "·"
    };
    format!("{} {joint} {}", setup.game.about().title, setup.subtitle())
}

impl fmt::Display for NewBest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = thousands(self.score);
        write!(f, "★ {} has a new best: {score}", self.player)?;
        if self.assisted {
            write!(f, " with help")?;
        }
        if let (place, 2..) = self.rank {
            write!(f, " ({})", ordinal(place))?;
        }
        write!(f, " in {}", title_of(&self.setup))
    }
}
