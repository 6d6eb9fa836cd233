//! Carries messages among the apps of a server. It knows nothing of SSH.

mod room;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::mpsc::UnboundedSender;

use super::locked;
use super::visit::{Departure, LONGEST_PARTING};
use crate::app::{HubMessage, HubRequest, NewBest, Presence};
use crate::games::Game;
use crate::host::allowance::Allowance;
use crate::host::clock::Time;
use crate::host::connection::Connection;
use crate::host::storage::ResultListener;
use crate::store::Player;
use crate::store::results::Worth;
use room::Room;

/// Each takes a footer for seconds, so more would hide it for good.
const REACTIONS: Allowance = Allowance::new(3.0, 0.1);
const CHALLENGES: Allowance = Allowance::new(6.0, 0.2);

/// What a visit is sent from other threads.
pub enum Mail {
    /// A search or the database has an answer.
    Wake,
    Hub(HubMessage),
    Leave(Departure),
    #[cfg(test)]
    Panic,
}

#[derive(Default)]
pub struct Hub {
    room: Mutex<Room>,
    vacated: Condvar,
}

/// A name's one place on the server. Dropping it is leaving.
pub struct Seat {
    hub: Arc<Hub>,
    name: String,
    /// What the player's earlier connection was in the middle of.
    pub game_taken_over: Option<&'static dyn Game>,
    /// As the hub last heard it.
    presence: Presence,
    /// Which opening of a play the hub has, and how many of its entries.
    published: Option<(u64, usize)>,
    reactions: Allowance,
    challenges: Allowance,
}

impl Hub {
    /// Ends the player's earlier connection, and waits until it has saved. `None` is a guest.
    pub fn join(
        self: &Arc<Self>,
        player: Option<&Player>,
        mailbox: UnboundedSender<Mail>,
    ) -> Result<Seat, Departure> {
        let mut room = self.room();
        let name = match player {
            Some(player) => player.name().to_owned(),
            None => room.free_guest_name(),
        };
        let mut earlier_play = None;
        let deadline = Instant::now() + LONGEST_PARTING;
        while room.has(&name) {
            earlier_play = room.play_of(&name).or(earlier_play);
            room.send(&name, Mail::Leave(Departure::TakenOver));
            let patience = deadline.saturating_duration_since(Instant::now());
            if patience.is_zero() {
                let reason = "Your other connection is still saving. Try again later.";
                return Err(Departure::Refused(reason.into()));
            }
            let waited = self.vacated.wait_timeout(room, patience);
            room = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        room.enter(name.clone(), player.is_none(), mailbox);
        drop(room);
        let mut seat = Seat {
            hub: self.clone(),
            name,
            game_taken_over: None,
            presence: Presence::default(),
            published: None,
            reactions: REACTIONS,
            challenges: CHALLENGES,
        };
        if let Some(record) = earlier_play
            && record.restore().0.tally().is_playing()
        {
            seat.game_taken_over = Some(record.setup.game);
        }
        Ok(seat)
    }

    /// Guests stay.
    pub fn dismiss_all_but(&self, players: &BTreeSet<String>) {
        let room = self.room();
        for name in room.players().filter(|name| !players.contains(*name)) {
            room.send(name, Mail::Leave(Departure::Removed));
        }
    }

    pub(super) fn room(&self) -> MutexGuard<'_, Room> {
        locked(&self.room)
    }
}

impl Seat {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells the hub whatever has changed in the app.
    pub fn sync(&mut self, connection: &mut Connection, now: Time) {
        let name = &self.name;
        let presence = connection.presence();
        if presence != self.presence {
            self.presence = presence.clone();
            self.hub.room().set_presence(name, presence);
        }
        let open = connection.open_play();
        match (open, self.published) {
            (None, None) => {}
            (Some((opening, record)), Some((known, entries))) if opening == known => {
                if let fresh @ [_, ..] = &record.entries[entries..] {
                    self.hub.room().append(name, fresh);
                }
            }
            _ => {
                let record = open.map(|(_, record)| record.clone());
                self.hub.room().set_play(name, record);
            }
        }
        self.published = open.map(|(opening, record)| (opening, record.entries.len()));
        for request in connection.take_hub_requests() {
            self.pass_on(request, now);
        }
    }

    fn pass_on(&mut self, request: HubRequest, now: Time) {
        let allowance = match request {
            HubRequest::React { .. } => Some(&mut self.reactions),
            HubRequest::Challenge { .. } => Some(&mut self.challenges),
            _ => None,
        };
        if allowance.is_some_and(|allowance| !allowance.take(1.0, now.instant)) {
            return;
        }
        let name = &self.name;
        let mut room = self.hub.room();
        match request {
            HubRequest::React { to, reaction } => room.react(name, &to, reaction),
            HubRequest::Challenge { to, game } => room.challenge(name, to, game, now),
            HubRequest::Decline(from) => room.decline(name, &from),
            HubRequest::Withdraw => room.withdraw(name),
            HubRequest::Duel(entries) => room.take_duel_entries(name, entries, now.instant),
            HubRequest::ClaimName(_) => {}
        }
    }

    pub fn result_listener(&self) -> ResultListener {
        let hub = self.hub.clone();
        let player = self.name.clone();
        Arc::new(move |setup, placing| {
            if placing.worth == Worth::Ranked {
                hub.room().results_changed();
            }
            if let (Some(score), Some(rank)) = (placing.new_best, placing.rank) {
                let best = NewBest {
                    player: player.clone(),
                    setup,
                    score,
                    assisted: placing.assisted,
                    rank,
                };
                hub.room().announce(best, Instant::now());
            }
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.hub.room().leave(&self.name);
        self.hub.vacated.notify_all();
    }
}
