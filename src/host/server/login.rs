//! Who gets in, and as whom.

use anyhow::Result;

use super::Roster;
use crate::engine::Day;
use crate::store::Player;

pub enum Visitor {
    Player {
        player: Player,
        /// Another player's personal invite, which they came with and did not spend.
        unspent_invite: Option<Player>,
    },
    /// One whose personal invite has just added this key to their name.
    Invited { player: Player, key: String },
    /// With the fingerprint of a key that has no name yet, if there is a key.
    Stranger {
        key: Option<String>,
        /// `None` where none is needed.
        invite: Option<String>,
    },
}

impl Visitor {
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Player { player, .. } | Self::Invited { player, .. } => Some(player),
            Self::Stranger { .. } => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "This arcade does not know your key, and the name before the @ is not its invite. \
         Ask the host for the line to connect with."
    )]
    NotInvited,
    #[error("This line adds an SSH key to a name. Make one with ssh-keygen, and try again.")]
    NeedsKey,
    #[error("Too many failed logins from your address. Try the invite again in a minute.")]
    LockedOut,
    #[error("The arcade cannot read its list of players just now. Try again later.")]
    Unavailable,
}

impl Refusal {
    pub fn for_log(self) -> &'static str {
        match self {
            Self::NotInvited => "no known key, and no invite",
            Self::NeedsKey => "a personal invite, but no key",
            Self::LockedOut => "too many failed logins",
            Self::Unavailable => "the roster cannot be read",
        }
    }
}

#[derive(Clone)]
pub struct Attempt {
    pub user: String,
    /// Its fingerprint.
    pub key: Option<String>,
    /// Whether the client has shown that the key is its own. Until then nothing is changed.
    pub is_proven: bool,
    pub is_open: bool,
    /// Known keys still get in, so that one person cannot lock out an office.
    pub is_locked_out: bool,
    pub today: Day,
}

pub fn decide(roster: &mut Roster, attempt: &Attempt) -> Result<Result<Visitor, Refusal>> {
    let today = attempt.today;
    let invite = attempt.user.to_lowercase();
    let mut invited = roster.invited(&invite, today)?;
    if let Some(key) = &attempt.key
        && let Some(player) = roster.owner(key)?
    {
        if attempt.is_proven {
            // A full disk is no reason to keep a player out.
            let _ = roster.note_login(key, today);
        }
        let unspent_invite = invited.take_if(|invited| *invited != player);
        return Ok(Ok(Visitor::Player {
            player,
            unspent_invite,
        }));
    }
    if attempt.is_locked_out {
        return Ok(Err(Refusal::LockedOut));
    }
    if invited.is_some() {
        let Some(key) = &attempt.key else {
            return Ok(Err(Refusal::NeedsKey));
        };
        if attempt.is_proven {
            invited = roster.redeem(&invite, key, today)?;
        }
    }
    if let (Some(player), Some(key)) = (invited, attempt.key.clone()) {
        return Ok(Ok(Visitor::Invited { player, key }));
    }
    if !attempt.is_open && invite != roster.invite()? {
        return Ok(Err(Refusal::NotInvited));
    }
    Ok(Ok(Visitor::Stranger {
        key: attempt.key.clone(),
        invite: (!attempt.is_open).then_some(invite),
    }))
}
