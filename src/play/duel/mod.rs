//! Two plays of one start, each of which attacks the other. A duel is a function of its entries,
//! so a player, a referee, a watcher and a replay all hold one of these.

mod computer;
mod side;
mod terms;

use std::cmp::Ordering;
use std::mem;
use std::time::Duration;

use strum::IntoStaticStr;

pub use computer::Computer;
pub use side::Side;
pub use terms::{Attack, COUNTDOWN, DuelRules, Duelist, Intent, LONGEST_DUEL, Terms};

use super::{Entry, MoveError, Play};
use crate::engine::{Illegal, Status};

/// Seen from the player whose record it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Own,
    Rival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// On their own board.
    Won(Who),
    Lost(Who),
    Forfeit(Who),
    /// With who was ahead.
    TimeUp(Option<Who>),
}

pub struct Duel {
    pub terms: &'static Terms,
    sides: [Side; 2],
    time: Duration,
    ending: Option<Ending>,
    entries: Vec<Entry>,
    /// The time as the entries last gave it.
    noted: Duration,
}

impl Who {
    pub const BOTH: [Who; 2] = [Self::Own, Self::Rival];

    pub fn other(self) -> Self {
        match self {
            Self::Own => Self::Rival,
            Self::Rival => Self::Own,
        }
    }

    /// One of this side's entries, as it stands in the record.
    pub fn entry(self, entry: Entry) -> Entry {
        match self {
            Self::Own => entry,
            Self::Rival => entry.for_rival(),
        }
    }
}

impl Outcome {
    pub fn for_rival(self) -> Self {
        match self {
            Self::Won => Self::Lost,
            Self::Lost => Self::Won,
            Self::Draw => Self::Draw,
        }
    }
}

impl Ending {
    pub fn outcome(self) -> Outcome {
        let winner = match self {
            Self::Won(who) => Some(who),
            Self::Lost(who) | Self::Forfeit(who) => Some(who.other()),
            Self::TimeUp(ahead) => ahead,
        };
        match winner {
            Some(Who::Own) => Outcome::Won,
            Some(Who::Rival) => Outcome::Lost,
            None => Outcome::Draw,
        }
    }
}

impl Duel {
    pub fn new(terms: &'static Terms, plays: [Box<dyn Play>; 2]) -> Self {
        Self {
            terms,
            sides: plays.map(Side::new),
            time: Duration::ZERO,
            ending: None,
            entries: Vec::new(),
            noted: Duration::ZERO,
        }
    }

    pub fn side(&self, who: Who) -> &Side {
        &self.sides[who as usize]
    }

    /// Call `settle` after a move is made on it.
    pub fn side_mut(&mut self, who: Who) -> &mut Side {
        &mut self.sides[who as usize]
    }

    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(Ending::outcome)
    }

    /// When this side's turn is taken for it.
    pub fn turn_deadline(&self, who: Who) -> Option<Duration> {
        let (limit, _) = self.terms.turn_limit?;
        Some(self.side(who).turn_began + limit)
    }

    pub fn is_animating(&self) -> bool {
        self.sides.iter().any(|side| side.play.is_animating())
    }

    pub fn animate(&mut self, time: Duration) {
        for side in &mut self.sides {
            side.play.animate(time);
        }
    }

    /// What has happened here since this was last called, less what was followed.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        mem::take(&mut self.entries)
    }

    /// Lets the time up to `now` pass, in the whole milliseconds that a record holds.
    pub fn run_clock(&mut self, now: Duration) {
        if self.ending.is_some() {
            return;
        }
        self.set_time(Duration::from_millis(now.as_millis() as u64));
        if self.ending.is_some() || self.time.as_secs() != self.noted.as_secs() {
            self.note_time();
        }
    }

    /// Takes in the move that was just made on this side's board, if any, and lands what is due.
    pub fn settle(&mut self, who: Who) {
        let Some(step) = self.take_move(who) else {
            return;
        };
        self.note(who, step);
        self.sides[who as usize].count_step(self.time);
        self.judge(who);
        let side = self.side_mut(who);
        if let Some((landing, _)) = &side.due
            && side.play.make(landing).is_ok()
        {
            side.count_landing();
            self.settle_landing(who);
        }
    }

    /// Announces to this side whatever the other has sent since the last time.
    pub fn announce(&mut self, who: Who) {
        let count = self.unannounced(who);
        if count > 0 && self.ending.is_none() {
            self.note(who, Entry::Incoming(count));
            self.sides[who as usize].announce(count, self.terms);
        }
    }

    /// Takes this side's turn for it, as it is aimed, if its time is up.
    pub fn force_late_turn(&mut self, who: Who) {
        let Some((limit, key)) = self.terms.turn_limit else {
            return;
        };
        let side = &mut self.sides[who as usize];
        if self.ending.is_some() || self.time < side.turn_began + limit {
            return;
        }
        side.turn_began = self.time;
        side.play.animate(Duration::MAX);
        side.play.key(key);
        self.settle(who);
    }

    pub fn forfeit(&mut self, who: Who) {
        if self.ending.is_none() {
            self.note(who, Entry::Forfeit);
            self.ending = Some(Ending::Forfeit(who));
        }
    }

    /// Does what an entry from elsewhere says, and checks it. After the end, nothing counts.
    pub fn follow(&mut self, entry: &Entry) -> Result<(), MoveError> {
        let (who, entry) = match entry {
            _ if self.ending.is_some() => return Ok(()),
            Entry::Rival(entry) => (Who::Rival, &**entry),
            own => (Who::Own, own),
        };
        match *entry {
            Entry::At(time) => {
                self.set_time(time);
                self.noted = self.time;
            }
            Entry::Incoming(count) if count > self.unannounced(who) => {
                return Err(Illegal::from("more is announced than was sent").into());
            }
            Entry::Incoming(count) => self.sides[who as usize].announce(count, self.terms),
            Entry::Forfeit => self.ending = Some(Ending::Forfeit(who)),
            Entry::Move(ref text) => self.follow_move(who, text)?,
            _ => return Err(Illegal::from("a duel has no such entry").into()),
        }
        Ok(())
    }

    fn follow_move(&mut self, who: Who, text: &str) -> Result<(), MoveError> {
        let side = &mut self.sides[who as usize];
        let is_landing = side.play.is_landing(text);
        match &side.due {
            Some((due, _)) if due != text => {
                return Err(Illegal::from(format!("`{due}` was due here")).into());
            }
            None if is_landing => return Err(Illegal::from("no attack was due here").into()),
            _ => side.play.make(text)?,
        }
        side.play.take_entries();
        if is_landing {
            side.count_landing();
        } else {
            side.count_step(self.time);
        }
        self.judge(who);
        Ok(())
    }

    fn settle_landing(&mut self, who: Who) {
        if let Some(landing) = self.take_move(who) {
            self.note(who, landing);
        }
        self.judge(who);
    }

    /// A duel is short, so its record needs no snapshots.
    fn take_move(&mut self, who: Who) -> Option<Entry> {
        let entries = self.side_mut(who).play.take_entries();
        entries.into_iter().find(Entry::changes_board)
    }

    fn unannounced(&self, who: Who) -> u32 {
        self.side(who.other()).sent - self.side(who).announced
    }

    fn set_time(&mut self, now: Duration) {
        self.time = now.clamp(self.time, self.terms.time_limit);
        if self.time < self.terms.time_limit {
            return;
        }
        let [own, rival] = Who::BOTH.map(|who| self.side(who).play.lead());
        self.ending = Some(Ending::TimeUp(match own.cmp(&rival) {
            Ordering::Greater => Some(Who::Own),
            Ordering::Less => Some(Who::Rival),
            Ordering::Equal => None,
        }));
    }

    fn judge(&mut self, who: Who) {
        self.ending = match self.side(who).play.tally().status {
            Status::Playing => None,
            Status::Won => Some(Ending::Won(who)),
            Status::Lost => Some(Ending::Lost(who)),
        };
    }

    fn note(&mut self, who: Who, entry: Entry) {
        self.note_time();
        self.entries.push(who.entry(entry));
    }

    fn note_time(&mut self) {
        if self.noted != self.time {
            self.noted = self.time;
            self.entries.push(Entry::At(self.time));
        }
    }
}
