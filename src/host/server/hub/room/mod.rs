//! Who is here, and who is told what. Each hears only of what their screen shows.

mod duels;
mod offers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedSender;

use super::Mail;
use super::table::Table;
use crate::app::{
    CROWD, Feed, HubMessage, Interest, NewBest, Offer, Person, Presence, Reaction, Refused,
};
use crate::games::Setup;
use crate::host::allowance::Allowance;
use crate::play::Entry;
use crate::store::Record;

/// Each is drawn on every screen, and more than this would not be quiet.
const ANNOUNCEMENTS: Allowance = Allowance::new(5.0, 0.1);

pub struct Room {
    people: BTreeMap<String, Occupant>,
    announcements: Allowance,
    offers: Vec<Offer>,
    tables: Vec<Table>,
    /// By name, the duel that ended while its player was away.
    untold: BTreeMap<String, Arc<Record>>,
}

struct Occupant {
    mailbox: UnboundedSender<Mail>,
    is_guest: bool,
    presence: Presence,
    play: Option<Arc<Record>>,
    /// The play's, to share with lobbies while its record grows.
    setup: Option<Arc<Setup>>,
    /// Who has asked to watch, whether or not they may.
    followers: Vec<String>,
}

impl Occupant {
    fn tell(&self, message: HubMessage) {
        let _ = self.mailbox.send(Mail::Hub(message));
    }

    fn watchers(&self) -> &[String] {
        if self.presence.allows_watchers {
            &self.followers
        } else {
            &[]
        }
    }

    fn watching(&self) -> Option<&String> {
        match &self.presence.interest {
            Interest::Game(name) => Some(name),
            _ => None,
        }
    }
}

impl Default for Room {
    fn default() -> Self {
        Self {
            people: BTreeMap::new(),
            announcements: ANNOUNCEMENTS,
            offers: Vec::new(),
            tables: Vec::new(),
            untold: BTreeMap::new(),
        }
    }
}

impl Room {
    pub fn has(&self, name: &str) -> bool {
        self.people.contains_key(name)
    }

    /// All but the guests.
    pub fn players(&self) -> impl Iterator<Item = &String> {
        let players = self.people.iter().filter(|(_, person)| !person.is_guest);
        players.map(|(name, _)| name)
    }

    /// No player's name has a space.
    pub fn free_guest_name(&self) -> String {
        let mut names = (1..).map(|number| format!("guest {number}"));
        names.find(|name| !self.has(name)).unwrap_or_default()
    }

    pub fn play_of(&self, name: &str) -> Option<Arc<Record>> {
        self.people.get(name)?.play.clone()
    }

    pub fn send(&self, name: &str, mail: Mail) {
        if let Some(person) = self.people.get(name) {
            let _ = person.mailbox.send(mail);
        }
    }

    pub fn enter(&mut self, name: String, is_guest: bool, mailbox: UnboundedSender<Mail>) {
        // Those who were watching when the player dropped go on when they are back.
        let mut followers = Vec::new();
        for (other, person) in &self.people {
            if person.watching() == Some(&name) {
                followers.push(other.clone());
            }
        }
        let person = Occupant {
            mailbox,
            is_guest,
            presence: Presence::default(),
            play: None,
            setup: None,
            followers,
        };
        self.people.insert(name.clone(), person);
        self.resume_duel(&name);
        self.send_headcount();
        self.send_people();
    }

    pub fn leave(&mut self, name: &str) {
        let Some(person) = self.people.remove(name) else {
            return;
        };
        self.clear_offers_of(name, Refused::Gone);
        if person.is_guest {
            self.forfeit(name);
        }
        if let Some(watched) = person.watching() {
            self.change_followers(watched, |all| all.retain(|other| other != name));
        }
        for follower in &person.followers {
            self.send_feed(name, follower);
        }
        self.send_headcount();
        self.send_people();
    }

    pub fn set_presence(&mut self, name: &str, presence: Presence) {
        let Some(person) = self.people.get_mut(name) else {
            return;
        };
        let before = std::mem::replace(&mut person.presence, presence.clone());
        let mut lobby_changed = before.allows_watchers != presence.allows_watchers;
        if lobby_changed {
            person.tell(HubMessage::Watchers(person.watchers().to_vec()));
            self.send_feeds(name);
            if !presence.allows_watchers {
                self.close_table_to_watchers(name);
            }
        }
        if let Some(focus) = presence.focus
            && before.focus != presence.focus
        {
            self.tell_watchers(name, Feed::Focus(focus));
        }
        if before.interest != presence.interest {
            if let Interest::Game(watched) = &before.interest {
                self.change_followers(watched, |all| all.retain(|other| other != name));
                lobby_changed = true;
            }
            match &presence.interest {
                Interest::Headcount => self.tell(name, self.headcount()),
                Interest::People => self.tell(name, HubMessage::People(self.list())),
                Interest::Game(watched) => {
                    self.change_followers(watched, |all| all.push(name.into()));
                    self.send_feed(watched, name);
                    lobby_changed = true;
                }
                Interest::Nothing | Interest::Results => {}
            }
        }
        if lobby_changed {
            self.send_people();
        }
    }

    pub fn set_play(&mut self, name: &str, record: Option<Record>) {
        if let Some(person) = self.people.get_mut(name) {
            person.setup = record.as_ref().map(|it| Arc::new(it.setup.clone()));
            person.play = record.map(Arc::new);
        }
        self.send_feeds(name);
        self.send_people();
    }

    pub fn append(&mut self, name: &str, entries: &[Entry]) {
        if let Some(record) = self.people.get_mut(name).and_then(|it| it.play.as_mut()) {
            Arc::make_mut(record).entries.extend_from_slice(entries);
        }
        self.tell_watchers(name, Feed::Entries(entries.to_vec()));
    }

    /// The sender hears it too, and so knows that it went.
    pub fn react(&self, from: &str, to: &str, reaction: Reaction) {
        let Some(person) = self.people.get(to) else {
            return;
        };
        if !person.presence.allows_watchers {
            return;
        }
        let mut hearers = vec![from, to];
        hearers.extend(person.watchers().iter().map(String::as_str));
        hearers.sort_unstable();
        hearers.dedup();
        for hearer in hearers {
            let from = from.into();
            self.tell(hearer, HubMessage::Reaction { from, reaction });
        }
    }

    pub fn results_changed(&self) {
        for person in self.interested(&Interest::Results) {
            person.tell(HubMessage::ResultsChanged);
        }
    }

    pub fn announce(&mut self, best: NewBest, now: Instant) {
        if !self.announcements.take(1.0, now) {
            return;
        }
        let best = Arc::new(best);
        for (name, person) in &self.people {
            if *name != best.player {
                person.tell(HubMessage::NewBest(best.clone()));
            }
        }
    }

    fn tell(&self, name: &str, message: HubMessage) {
        self.send(name, Mail::Hub(message));
    }

    fn interested(&self, interest: &Interest) -> impl Iterator<Item = &Occupant> {
        let people = self.people.values();
        people.filter(move |person| person.presence.interest == *interest)
    }

    fn headcount(&self) -> HubMessage {
        HubMessage::Headcount(self.people.len().saturating_sub(1).min(CROWD))
    }

    fn send_headcount(&self) {
        if self.people.len() <= CROWD + 1 {
            for person in self.interested(&Interest::Headcount) {
                person.tell(self.headcount());
            }
        }
    }

    fn list(&self) -> Arc<[Person]> {
        let listed = |(name, person): (&String, &Occupant)| Person {
            name: name.clone(),
            playing: match self.table_of(name) {
                Some((table, who)) => Some(table.setup(who).clone()),
                None => person.setup.clone(),
            },
            offer: self.offers.iter().find(|it| it.from == *name).cloned(),
            watching: person.watching().cloned(),
            allows_watchers: person.presence.allows_watchers,
        };
        self.people.iter().map(listed).collect()
    }

    fn send_people(&self) {
        let mut list = None;
        for person in self.interested(&Interest::People) {
            let list = list.get_or_insert_with(|| self.list());
            person.tell(HubMessage::People(list.clone()));
        }
    }

    fn change_followers(&mut self, name: &str, change: impl FnOnce(&mut Vec<String>)) {
        if let Some(person) = self.people.get_mut(name) {
            change(&mut person.followers);
            if person.presence.allows_watchers {
                person.tell(HubMessage::Watchers(person.followers.clone()));
            }
        }
    }

    fn tell_watchers(&self, name: &str, feed: Feed) {
        for watcher in self.people.get(name).map_or(&[][..], Occupant::watchers) {
            self.feed(name, watcher, feed.clone());
        }
    }

    fn feed(&self, name: &str, follower: &str, feed: Feed) {
        self.tell(follower, HubMessage::Feed(name.into(), feed));
    }

    fn send_feeds(&self, name: &str) {
        for follower in self
            .people
            .get(name)
            .into_iter()
            .flat_map(|it| &it.followers)
        {
            self.send_feed(name, follower);
        }
    }

    /// All that a follower needs to start from.
    fn send_feed(&self, name: &str, follower: &str) {
        let Some(person) = self.people.get(name) else {
            return self.feed(name, follower, Feed::Gone);
        };
        let feed = match self.table_of(name) {
            _ if !person.presence.allows_watchers => Feed::Private,
            Some((table, _)) if !table.is_public => Feed::Private,
            Some((table, who)) => Feed::Play(Arc::new(table.record(who))),
            None => person.play.clone().map_or(Feed::InMenus, Feed::Play),
        };
        let is_private = matches!(feed, Feed::Private);
        self.feed(name, follower, feed);
        if let Some(focus) = person.presence.focus
            && !is_private
        {
            self.feed(name, follower, Feed::Focus(focus));
        }
    }
}
