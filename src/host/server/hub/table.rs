//! The referee of one duel. It owns the clock, and its order of the two sides' entries is the one
//! that counts.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::DuelClock;
use crate::engine::Day;
use crate::engine::level::LevelError;
use crate::games::{Game, Rival, Setup};
use crate::host::clock::Time;
use crate::play::{COUNTDOWN, Duel, Entry, Who};
use crate::store::Record;

const TIME_TO_RETURN: Duration = Duration::from_secs(30);

/// `Who::Own` is the first player, whose view of the duel this holds.
pub struct Table {
    seats: [TableSeat; 2],
    id: String,
    date: Day,
    duel: Duel,
    log: Vec<Entry>,
    starts: Instant,
    /// Whether both players allow watchers.
    pub is_public: bool,
}

struct TableSeat {
    name: String,
    setup: Arc<Setup>,
    away_since: Option<Instant>,
}

impl Table {
    pub fn new(
        names: [&str; 2],
        game: &dyn Game,
        seed: u32,
        now: Time,
    ) -> Result<Self, LevelError> {
        let seat = |name: &str, rival: &str| {
            Ok::<_, LevelError>(TableSeat {
                name: name.into(),
                setup: Arc::new(Setup::duel(game, Rival::Player(rival.into()), seed)?),
                away_since: None,
            })
        };
        let seats = [seat(names[0], names[1])?, seat(names[1], names[0])?];
        Ok(Self {
            duel: seats[0]
                .setup
                .start_duel()
                .ok_or_else(|| LevelError::new("not a duel"))?,
            seats,
            id: format!("{:016x}", rand::random::<u64>()),
            date: now.today,
            log: Vec::new(),
            starts: now.instant + COUNTDOWN,
            is_public: false,
        })
    }

    pub fn name(&self, who: Who) -> &str {
        &self.seats[who as usize].name
    }

    pub fn side_of(&self, name: &str) -> Option<Who> {
        Who::BOTH.into_iter().find(|&who| self.name(who) == name)
    }

    pub fn setup(&self, who: Who) -> &Arc<Setup> {
        &self.seats[who as usize].setup
    }

    pub fn is_over(&self) -> bool {
        self.duel.ending().is_some()
    }

    /// The duel so far, as this player sees it.
    pub fn record(&self, who: Who) -> Record {
        let setup = Setup::clone(self.setup(who));
        Record::new(self.id.clone(), self.date, setup, seen_by(who, &self.log))
    }

    pub fn clock(&self, who: Who, now: Instant) -> DuelClock {
        let away_since = self.seats[who.other() as usize].away_since;
        DuelClock {
            starts_in: self.starts - now,
            time: self.duel.time(),
            rival_has: away_since.map(|since| since + TIME_TO_RETURN - now),
        }
    }

    /// Takes in what a player has done, as far as it holds. Returns what the log has gained.
    pub fn take(&mut self, who: Who, entries: Vec<Entry>, now: Instant) -> Vec<Entry> {
        let before = self.log.len();
        self.follow(Entry::At(now - self.starts));
        for entry in entries {
            // What does not follow would spoil both records.
            if !self.follow(who.entry(entry)) {
                self.follow(who.entry(Entry::Forfeit));
            }
        }
        self.log[before..].to_vec()
    }

    /// Lets time pass, with these players present. Returns what the log has gained.
    pub fn tick(&mut self, is_here: impl Fn(&str) -> bool, now: Instant) -> Vec<Entry> {
        let before = self.log.len();
        self.duel.run_clock(now - self.starts);
        for who in Who::BOTH {
            let seat = &mut self.seats[who as usize];
            if is_here(&seat.name) {
                seat.away_since = None;
            } else if now >= *seat.away_since.get_or_insert(now) + TIME_TO_RETURN {
                self.duel.forfeit(who);
            } else {
                // Or to drop out would stop a player's clock.
                self.duel.announce(who);
                self.duel.force_late_turn(who);
            }
        }
        self.log.extend(self.duel.take_entries());
        self.log[before..].to_vec()
    }

    pub fn forfeit(&mut self, who: Who) -> Vec<Entry> {
        self.duel.forfeit(who);
        let entries = self.duel.take_entries();
        self.log.extend(entries.clone());
        entries
    }

    /// False if the entry does not follow.
    fn follow(&mut self, entry: Entry) -> bool {
        if self.is_over() {
            return true;
        }
        let follows = self.duel.follow(&entry).is_ok();
        if follows {
            self.log.push(entry);
        }
        follows
    }
}

/// Entries of the log, as they stand in this player's record.
pub fn seen_by(who: Who, entries: &[Entry]) -> Vec<Entry> {
    entries
        .iter()
        .map(|entry| who.entry(entry.clone()))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::engine::testing::seeded;
    use crate::engine::{Difficulty, Random};
    use crate::games;
    use crate::play::Outcome;

    /// A player's own copy of the duel, and what is on its way to and from the referee.
    struct Client {
        duel: Duel,
        up: VecDeque<Vec<Entry>>,
        down: VecDeque<Vec<Entry>>,
    }

    impl Client {
        fn step(&mut self, dice: &mut Random) {
            let is_open = self.duel.ending().is_none();
            let play = &mut self.duel.side_mut(Who::Own).play;
            if is_open && let Some((step, _)) = play.intent(Difficulty::Normal, dice) {
                play.make(&step).unwrap();
                self.duel.settle(Who::Own);
            }
            self.send();
        }

        fn hear(&mut self) {
            for entry in self.down.pop_front().unwrap_or_default() {
                self.duel.follow(&entry).unwrap();
            }
            self.send();
        }

        fn send(&mut self) {
            self.duel.announce(Who::Own);
            let mut entries = self.duel.take_entries();
            entries.retain(|entry| !matches!(entry, Entry::At(_)));
            if !entries.is_empty() {
                self.up.push_back(entries);
            }
        }
    }

    /// `lag` is the percentage of chances to pass a message on that are missed.
    fn play_out(game: &dyn Game, seed: u32, lag: u32) -> Table {
        let mut now = Time::now();
        let mut table = Table::new(["ada", "bob"], game, seed, now).unwrap();
        let mut clients = Who::BOTH.map(|who| Client {
            duel: table.setup(who).start_duel().unwrap(),
            up: VecDeque::new(),
            down: VecDeque::new(),
        });
        let mut dice = Random::new(seed);
        while !table.is_over() {
            now.instant += Duration::from_millis(dice.below(400) as u64);
            let who = Who::BOTH[dice.below(2)];
            let client = &mut clients[who as usize];
            match dice.below(6) {
                0 => client.step(&mut dice),
                _ if dice.percent(lag) => {}
                1..=3 => client.hear(),
                _ => {
                    let entries = client.up.pop_front().unwrap_or_default();
                    let logged = table.take(who, entries, now.instant);
                    let other = who.other();
                    clients[other as usize]
                        .down
                        .push_back(seen_by(other, &logged));
                }
            }
        }
        table
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn both_records_replay_to_the_same_outcome_under_any_interleaving(
            game: Index, seed: u32, lag in 0..90_u32,
        ) {
            let table = play_out(*game.get(&Vec::from_iter(games::with_duels())), seed, lag);
            assert!(!table.log.iter().any(|entry| [Entry::Forfeit, Entry::Forfeit.for_rival()].contains(entry)));
            let [first, second] = Who::BOTH.map(|who| {
                let (record, _) = Record::parse(table.record(who).to_text().as_bytes()).unwrap();
                let alone = record.verify().unwrap();
                let (duel, broken) = record.replay_duel().unwrap();
                assert!(broken.is_none());
                assert_eq!(alone.line(), duel.side(Who::Own).play.line());
                duel
            });
            assert_eq!(first.outcome(), table.duel.outcome());
            assert_eq!(first.outcome(), second.outcome().map(Outcome::for_rival));
            for who in Who::BOTH {
                assert_eq!(first.side(who).play.state(), second.side(who.other()).play.state());
            }
        }
    }
}
