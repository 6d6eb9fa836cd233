//! The line of moves that a play has taken, with undo and redo.
//!
//! Only every so often is a state kept; the others are replayed from it. A long game stays small,
//! and resumes without replaying all of it.

use crate::engine::{Illegal, Rules};

const MOVES_BETWEEN_SNAPSHOTS: usize = 128;

pub struct Line<R: Rules> {
    start: R,
    state: R,
    /// The moves made, followed by those that were undone.
    moves: Vec<R::Move>,
    made: usize,
    /// States as JSON, each with the number of moves before it, in order.
    snapshots: Vec<(usize, String)>,
    /// The place of the first move that was not the player's own.
    first_watched: Option<usize>,
}

impl<R: Rules> Line<R> {
    pub fn new(start: R) -> Self {
        Self {
            state: start.clone(),
            start,
            moves: Vec::new(),
            made: 0,
            snapshots: Vec::new(),
            first_watched: None,
        }
    }

    pub fn start(&self) -> &R {
        &self.start
    }

    pub fn state(&self) -> &R {
        &self.state
    }

    pub fn made(&self) -> &[R::Move] {
        &self.moves[..self.made]
    }

    pub fn undone(&self) -> &[R::Move] {
        &self.moves[self.made..]
    }

    pub fn has_watched_moves(&self) -> bool {
        self.first_watched.is_some_and(|place| place < self.made)
    }

    /// Marks the last move as not the player's own.
    pub fn note_watched(&mut self) {
        self.first_watched = self.first_watched.or(self.made.checked_sub(1));
    }

    pub fn make(&mut self, step: R::Move) -> Result<R::Events, Illegal> {
        let events = self.state.apply(&step)?;
        self.note_move(step);
        Ok(events)
    }

    /// Replaces the last move, unless the new one is illegal there. Returns the state before it.
    pub fn amend(&mut self, step: R::Move) -> Result<(R, R::Events), Illegal> {
        let before = self.previous()?;
        let mut after = before.clone();
        let events = after.apply(&step)?;
        self.state = after;
        self.made -= 1;
        self.note_move(step);
        Ok((before, events))
    }

    pub fn undo(&mut self) -> Result<(), Illegal> {
        self.state = self.previous()?;
        self.made -= 1;
        Ok(())
    }

    pub fn redo(&mut self) -> Result<R::Events, Illegal> {
        let step = self
            .moves
            .get(self.made)
            .ok_or("there is no move to redo")?;
        let events = self.state.apply(step)?;
        self.made += 1;
        Ok(events)
    }

    pub fn wants_snapshot(&self) -> bool {
        self.made - self.snapshot_before(self.made).map_or(0, |(made, _)| *made)
            >= MOVES_BETWEEN_SNAPSHOTS
    }

    // The `note_` methods change only the list; `catch_up` then brings the state in line.

    pub fn note_move(&mut self, step: R::Move) {
        self.forget_undone();
        self.moves.push(step);
        self.made += 1;
    }

    pub fn note_undo(&mut self) {
        self.made = self.made.saturating_sub(1);
    }

    pub fn note_redo(&mut self) {
        self.made = self.moves.len().min(self.made + 1);
    }

    pub fn note_snapshot(&mut self, json: String) {
        match self
            .snapshots
            .binary_search_by_key(&self.made, |(made, _)| *made)
        {
            Ok(index) => self.snapshots[index].1 = json,
            Err(index) => self.snapshots.insert(index, (self.made, json)),
        }
    }

    pub fn forget_undone(&mut self) {
        self.moves.truncate(self.made);
        self.first_watched.take_if(|place| *place >= self.made);
        self.snapshots.truncate(
            self.snapshots
                .partition_point(|(made, _)| *made <= self.made),
        );
    }

    /// False if a move did not apply, as in a damaged save. The game then stands before it.
    pub fn catch_up(&mut self) -> bool {
        let wanted = self.made;
        (self.state, self.made) = self.replay(wanted);
        if self.made < wanted {
            self.forget_undone();
        }
        self.made == wanted
    }

    /// The state before the last move.
    fn previous(&self) -> Result<R, Illegal> {
        let wanted = self
            .made
            .checked_sub(1)
            .ok_or("there is no move to take back")?;
        let (state, reached) = self.replay(wanted);
        if reached < wanted {
            return Err("the save is damaged before this move, so it cannot be taken back".into());
        }
        Ok(state)
    }

    fn snapshot_before(&self, wanted: usize) -> Option<&(usize, String)> {
        self.snapshots
            .iter()
            .rev()
            .find(|(made, _)| *made <= wanted)
    }

    /// The state after `wanted` moves, or as many as apply, and how many that is.
    fn replay(&self, wanted: usize) -> (R, usize) {
        let mut earlier = self
            .snapshots
            .iter()
            .rev()
            .filter(|(made, _)| *made <= wanted);
        let snapshot =
            earlier.find_map(|(made, json)| Some((serde_json::from_str(json).ok()?, *made)));
        let (mut state, mut made) = snapshot.unwrap_or_else(|| (self.start.clone(), 0));
        while made < wanted && state.apply(&self.moves[made]).is_ok() {
            made += 1;
        }
        (state, made)
    }
}
