//! One stay at the arcade, from the login to the last words. It has a thread of its own, since an
//! app cannot move between threads, and its saves may wait for the disk.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use russh::server::Handle;
use tokio::runtime;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Server;
use super::command::{self, Command};
use super::hub::Seat;
use super::link::Link;
use super::login::Visitor;
use super::ssh::Arrival;
use crate::app::{HubMessage, HubRequest, Membership, Message, Opening, Seeds};
use crate::engine::{Random, clock_time, printable, sentence};
use crate::games;
use crate::host::clock::Time;
use crate::host::connection::{self, Connection};
use crate::host::driver::Surroundings;
use crate::host::storage::LONGEST_EXIT;
use crate::host::{Scores, Storage, today};
use crate::store::{LEVELS, Player, Store, levels};
use crate::ui::Abilities;

/// How long a client that has stopped reading is waited for.
const PARTING_PATIENCE: Duration = Duration::from_secs(2);
pub const LONGEST_PARTING: Duration =
    LONGEST_EXIT.saturating_add(PARTING_PATIENCE.saturating_mul(3));
const GUEST_ADVICE: &str = "You are a guest: not ranked, and nothing is kept. To keep your games, \
                            make a key on your computer with ssh-keygen, and connect again.";

/// Why a visit is over. As text, it is what the player is told.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Departure {
    #[error("")]
    Quit,
    #[error("")]
    Gone,
    #[error("You have connected again, and your game goes on there.")]
    TakenOver,
    #[error("The host has removed you from this arcade.")]
    Removed,
    #[error("The host has replaced the invite that you came with.")]
    Uninvited,
    #[error("You were idle for {}, which is the limit.", clock_time(Duration::from_secs((*.0).into())))]
    Idle(u32),
    #[error("The arcade is shutting down.")]
    Shutdown,
    #[error("The arcade hit a bug, and had to close this connection.")]
    Crashed,
    #[error("{0}")]
    Refused(String),
}

impl Departure {
    fn status(&self) -> u32 {
        match self {
            Self::Removed | Self::Uninvited => 1,
            Self::Refused(_) => 2,
            Self::Crashed => 101,
            _ => 0,
        }
    }

    fn for_log(&self) -> &str {
        match self {
            Self::Quit => "quit",
            Self::Gone => "hung up",
            Self::TakenOver => "connected again",
            Self::Removed => "removed",
            Self::Uninvited => "the invite was renewed",
            Self::Idle(_) => "idle",
            Self::Shutdown => "shutdown",
            Self::Crashed => "crashed",
            Self::Refused(reason) => reason,
        }
    }
}

struct Visit {
    server: Arc<Server>,
    link: Link,
    variables: BTreeMap<String, String>,
    /// The address, and then the name too, for the log.
    who: String,
    /// For the player, once the screen is given back.
    out: String,
    last_words: Vec<String>,
    /// Whether there are games, and all of them are on disk.
    is_saved: bool,
}

/// The receiver is woken when the visit is over. An error is the reason for the client.
pub fn start(
    server: Arc<Server>,
    arrival: Arrival,
    handle: Handle,
) -> Result<oneshot::Receiver<()>, String> {
    let (running, over) = oneshot::channel();
    let runtime = runtime::Handle::current();
    let log = server.log.clone();
    let peer = arrival.peer;
    let run = move || {
        let _running = running;
        let Arrival {
            visitor,
            channel,
            command,
            window,
            variables,
            input,
            ..
        } = arrival;
        let mut visit = Visit {
            link: Link::new(server.clone(), handle, channel, peer, window, input),
            server,
            variables,
            who: peer.to_string(),
            out: String::new(),
            last_words: Vec::new(),
            is_saved: false,
        };
        let stay = AssertUnwindSafe(|| runtime.block_on(visit.stay(visitor, &command)));
        let departure = match catch_unwind(stay) {
            Ok(Ok(departure) | Err(departure)) => departure,
            Err(_) => Departure::Crashed,
        };
        runtime.block_on(visit.part(departure));
    };
    match thread::Builder::new().spawn(run) {
        Ok(_) => Ok(over),
        Err(error) => {
            log.line(format!("refused {peer}: no thread: {error}"));
            Err("The arcade is full. Try again later.".into())
        }
    }
}

impl Visit {
    /// An error is an end before any play.
    async fn stay(&mut self, visitor: Visitor, command: &str) -> Result<Departure, Departure> {
        if let Some(player) = visitor.player() {
            self.who = format!("{} {}", self.who, player.name());
        }
        if let Visitor::Invited { key, .. } = &visitor {
            self.server
                .log
                .line(format!("added a key to {}: {key}", self.who));
        }
        let opening = match command::parse(command).map_err(Departure::Refused)? {
            Command::Scores => return Ok(self.print_scores().await),
            Command::Play(opening) => opening,
        };
        let abilities = self.abilities()?;
        let (player, notice) = match visitor {
            Visitor::Stranger { key, invite } => {
                self.link.invite = invite;
                match key {
                    None => (None, Some(GUEST_ADVICE.into())),
                    Some(key) => (Some(self.ask_name(&key, abilities).await?), None),
                }
            }
            Visitor::Invited { player, .. } => (Some(player), None),
            Visitor::Player {
                player,
                unspent_invite,
            } => {
                let notice = unspent_invite.map(|other| {
                    format!(
                        "This key belongs to {}, so the invite for {} was not used.",
                        player.name(),
                        other.name()
                    )
                });
                (Some(player), notice)
            }
        };
        let seat = self
            .server
            .hub
            .join(player.as_ref(), self.link.mailbox.clone())?;
        if player.is_none() {
            self.who = format!("{} {}", self.who, seat.name());
        }
        self.server.log.line(format!("joined {}", self.who));
        Ok(self.play(player, seat, opening, abilities, notice).await)
    }

    async fn print_scores(&mut self) -> Departure {
        self.server
            .log
            .line(format!("joined {} for the scores", self.who));
        let scores = Scores::load(&Store::for_guest(self.server.folder.clone()), games::ALL);
        self.last_words.extend(scores.warnings.iter().cloned());
        let idle_seconds = self.server.flags.limits.idle_time;
        let standings = scores.standings_text();
        let print = timeout(
            Duration::from_secs(idle_seconds.into()),
            self.link.print(&standings),
        );
        tokio::select! {
            printed = print => printed.map_or(Departure::Idle(idle_seconds), |()| Departure::Quit),
            () = self.server.stopped() => Departure::Shutdown,
        }
    }

    fn abilities(&self) -> Result<Abilities, Departure> {
        let refused = |reason: &str| Departure::Refused(reason.into());
        if !self.link.has_terminal() {
            return Err(refused("The games need a terminal: use ssh -t."));
        }
        let variable = |name: &str| match (self.variables.get(name), name) {
            (Some(value), _) => Some(value.clone()),
            // Many clients send no locale, and few terminals lack UTF-8.
            (None, "LANG") => Some("C.UTF-8".into()),
            (None, "SSH_CONNECTION") => Some("yes".into()),
            (None, _) => None,
        };
        connection::detect(variable)
            .ok_or_else(|| refused("Your TERM names a terminal that cannot show the arcade."))
    }

    fn connect(
        &self,
        storage: Storage,
        membership: Option<(String, Membership)>,
        opening: Opening,
        abilities: Abilities,
    ) -> Connection {
        let around = Surroundings {
            storage,
            overrides: Vec::new(),
            abilities,
            extent: self.link.extent(),
            seeds: Seeds::Random(Random::for_purpose(rand::random(), 0)),
            today: today(),
            kiosk: true,
            scripted: false,
            membership,
        };
        let searches = self.server.searches.clone();
        Connection::new(around, opening, searches, self.link.waker(), Instant::now())
    }

    async fn ask_name(&mut self, key: &str, abilities: Abilities) -> Result<Player, Departure> {
        self.server
            .log
            .line(format!("asked {} for a name", self.who));
        let mut connection = self.connect(Storage::default(), None, Opening::Welcome, abilities);
        loop {
            self.link.turn(&mut connection).await?;
            for request in connection.take_hub_requests() {
                let HubRequest::ClaimName(name) = request else {
                    continue;
                };
                self.server.reread_invite(&self.server.roster());
                let invite = self.server.invite.borrow().clone();
                if self.link.invite.as_ref().is_some_and(|own| *own != invite) {
                    return Err(Departure::Uninvited);
                }
                match self.register(key, &name) {
                    Ok(player) => {
                        self.welcome(&player);
                        let _ = timeout(PARTING_PATIENCE, self.link.give_back()).await;
                        return Ok(player);
                    }
                    Err(reason) => {
                        connection.tell(Message::Hub(HubMessage::NameRefused(reason)), Time::now())
                    }
                }
            }
        }
    }

    /// With the invite, a client that has several keys may offer an unknown one first.
    fn welcome(&mut self, player: &Player) {
        self.who = format!("{} {}", self.who, player.name());
        self.link.invite = None;
        if let Ok(Some(address)) = self.server.roster().address() {
            let line = address.line(player.name());
            self.last_words.push(format!("To come back: {line}"));
        }
    }

    fn register(&self, key: &str, name: &str) -> Result<Player, String> {
        let wanted: Player = name
            .parse()
            .map_err(|rule: String| sentence(&rule.replace('`', "")))?;
        let log = &self.server.log;
        match self.server.roster().register(key, wanted.clone(), today()) {
            Ok(Some(player)) => {
                log.line(format!("registered {} {}: {key}", self.who, player.name()));
                Ok(player)
            }
            Ok(None) => Err(format!(
                "The name {0} is taken. If it is yours, connect as {0}@ with the key that you \
                 joined with, or ask the host for a personal invite.",
                wanted.name()
            )),
            Err(error) => {
                log.line(format!("cannot write the roster: {error}"));
                Err("The arcade cannot store a name just now. Try again later.".into())
            }
        }
    }

    async fn play(
        &mut self,
        player: Option<Player>,
        mut seat: Seat,
        opening: Opening,
        abilities: Abilities,
        notice: Option<String>,
    ) -> Departure {
        let folder = self.server.folder.clone();
        let files = levels::in_folder(&folder.path.join(LEVELS));
        let membership = Membership {
            is_guest: player.is_none(),
            has_packs: files.is_ok_and(|files| !files.is_empty()),
        };
        let storage = match player {
            Some(_) => Storage::for_player(Store::new(folder, player, true), None)
                .telling(seat.result_listener()),
            None => Storage::for_guest(Store::for_guest(folder)),
        };
        let opening = match (opening, seat.game_taken_over) {
            (Opening::Menu, Some(game)) => Opening::Resume(game),
            (opening, _) => opening,
        };
        let name = seat.name().to_owned();
        let mut connection = self.connect(storage, Some((name, membership)), opening, abilities);
        self.link.explain_extent(&mut connection);
        if let Some(notice) = notice {
            connection.tell(Message::Notice(notice), Time::now());
        }
        let departure = loop {
            seat.sync(&mut connection, Time::now());
            if let Err(departure) = self.link.turn(&mut connection).await {
                break departure;
            }
        };
        // First, since a slow disk must not leave the terminal unusable.
        let _ = timeout(PARTING_PATIENCE, self.link.give_back()).await;
        // The seat is kept until all is saved, since another connection may be waiting for it.
        let parting = connection.close();
        self.out = parting.lines_to_paste.join("\n");
        self.is_saved = !membership.is_guest && parting.warnings.is_empty();
        for warning in &parting.warnings {
            self.server
                .log
                .line(format!("warned {}: {warning}", self.who));
        }
        self.last_words.extend(parting.warnings);
        if membership.is_guest {
            self.last_words.push(GUEST_ADVICE.into());
        }
        departure
    }

    async fn part(&mut self, departure: Departure) {
        let verb = match departure {
            Departure::Refused(_) => "refused",
            _ => "left",
        };
        self.server
            .log
            .line(format!("{verb} {}: {}", self.who, departure.for_log()));
        let mut reason = departure.to_string();
        if self.is_saved && matches!(departure, Departure::Idle(_) | Departure::Shutdown) {
            reason += " Your games are saved.";
        }
        let lines = [&reason].into_iter().chain(&self.last_words);
        let lines: Vec<String> = lines
            .filter(|line| !line.is_empty())
            .map(|line| printable(line))
            .collect();
        let error = lines.join("\n");
        let close = self.link.close(&self.out, &error, departure.status());
        let _ = timeout(PARTING_PATIENCE, close).await;
    }
}
