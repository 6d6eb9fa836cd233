//! Carries a duel between its referee, its players and their watchers.

use std::sync::Arc;
use std::time::Instant;

use super::Room;
use crate::app::{DuelMessage, Feed, HubMessage};
use crate::games::Game;
use crate::host::clock::Time;
use crate::host::server::hub::table::{Table, seen_by};
use crate::play::{Entry, Who};

impl Room {
    /// What a player has done in their duel.
    pub fn take_duel_entries(&mut self, name: &str, entries: Vec<Entry>, now: Instant) {
        if let Some((index, who)) = self.place_of(name) {
            let entries = self.tables[index].take(who, entries, now);
            self.relay(index, &entries, Some(who));
        }
    }

    pub fn tick(&mut self, now: Instant) {
        for index in (0..self.tables.len()).rev() {
            let is_here = |name: &str| self.people.contains_key(name);
            let entries = self.tables[index].tick(is_here, now);
            let table = &self.tables[index];
            for who in Who::BOTH {
                self.tell_player(table.name(who), DuelMessage::Clock(table.clock(who, now)));
            }
            self.relay(index, &entries, None);
        }
    }

    /// Nobody wins a duel that the server's end cuts short.
    pub fn void_duels(&mut self) {
        self.tables.clear();
    }

    pub(super) fn table_of(&self, name: &str) -> Option<(&Table, Who)> {
        let (index, who) = self.place_of(name)?;
        Some((&self.tables[index], who))
    }

    pub(super) fn start_duel(&mut self, names: [&str; 2], game: &dyn Game, now: Time) {
        let Ok(mut table) = Table::new(names, game, rand::random(), now) else {
            return;
        };
        let allows = |name: &str| {
            self.people
                .get(name)
                .is_some_and(|it| it.presence.allows_watchers)
        };
        table.is_public = names.into_iter().all(allows);
        for who in Who::BOTH {
            self.tell_player(
                table.name(who),
                DuelMessage::Begin(Arc::new(table.record(who))),
            );
            self.tell_player(
                table.name(who),
                DuelMessage::Clock(table.clock(who, now.instant)),
            );
        }
        self.tables.push(table);
        for name in names {
            self.send_feeds(name);
        }
        self.send_people();
    }

    /// For a player who has come back: their duel, or how it ended without them.
    pub(super) fn resume_duel(&mut self, name: &str) {
        if let Some((table, who)) = self.table_of(name) {
            self.tell_player(name, DuelMessage::Begin(Arc::new(table.record(who))));
        } else if let Some(record) = self.untold.remove(name) {
            self.tell_player(name, DuelMessage::Begin(record.clone()));
            self.tell_player(name, DuelMessage::End(record));
        }
    }

    /// A guest cannot come back: the name goes to the next one.
    pub(super) fn forfeit(&mut self, name: &str) {
        if let Some((index, who)) = self.place_of(name) {
            let entries = self.tables[index].forfeit(who);
            self.relay(index, &entries, None);
        }
        self.untold.remove(name);
    }

    pub(super) fn close_table_to_watchers(&mut self, name: &str) {
        if let Some((index, who)) = self.place_of(name) {
            self.tables[index].is_public = false;
            self.send_feeds(self.tables[index].name(who.other()));
        }
    }

    fn place_of(&self, name: &str) -> Option<(usize, Who)> {
        let mut tables = self.tables.iter().enumerate();
        tables.find_map(|(index, table)| Some((index, table.side_of(name)?)))
    }

    /// To all but the player whose own entries they are. A duel that they end is cleared away.
    fn relay(&mut self, index: usize, entries: &[Entry], sender: Option<Who>) {
        if entries.is_empty() {
            return;
        }
        let table = &self.tables[index];
        for who in Who::BOTH {
            let entries = seen_by(who, entries);
            if table.is_public {
                self.tell_watchers(table.name(who), Feed::Entries(entries.clone()));
            }
            if sender != Some(who) {
                self.tell_player(table.name(who), DuelMessage::Entries(entries));
            }
        }
        if table.is_over() {
            let table = self.tables.remove(index);
            for who in Who::BOTH {
                let name = table.name(who);
                let record = Arc::new(table.record(who));
                if self.has(name) {
                    self.tell_player(name, DuelMessage::End(record));
                } else {
                    self.untold.insert(name.into(), record);
                }
            }
            self.send_people();
        }
    }

    fn tell_player(&self, name: &str, message: DuelMessage) {
        self.tell(name, HubMessage::Duel(message));
    }
}
