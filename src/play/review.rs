//! A game gone through move by move, with the analysis that hints come from.

use super::Advice;
use crate::engine::{Cancel, Coach, Effort, Grade, Valued, counted, listed};

const KEY_MOMENTS: usize = 3;
/// More numbers than this would not fit a line.
const MOST_LISTED: usize = 12;

/// What is made of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// With what it does, unless it is the best.
    pub played: Advice,
    /// The move that was played, unless there was a better one.
    pub best: Advice,
    /// What it gave away. `None` where nothing was decided.
    pub loss: Option<f32>,
    /// The grade of the worst move there, or a blunder where the solver lists only the best.
    pub worst: Grade,
    /// How the game stood before it, from 0 to 1.
    pub outlook: f32,
}

impl Note {
    pub fn grade(&self) -> Option<Grade> {
        self.loss.map(Grade::of)
    }

    pub fn is_slip(&self) -> bool {
        self.grade().is_some_and(Grade::is_slip)
    }
}

/// Works out the notes in order, on any thread.
pub trait Reviewer: Send {
    /// `None` after the last move.
    fn next_note(&mut self, cancel: &Cancel) -> Option<Note>;
}

/// The notes so far.
pub struct Review {
    pub notes: Vec<Note>,
    pub moves: usize,
    /// The game's word for a move that is less than good.
    slip: &'static str,
}

impl Review {
    pub fn is_complete(&self) -> bool {
        self.notes.len() == self.moves
    }

    /// The percentage of what could have been given away that was not, so that a move where little
    /// could go wrong counts for little. `None` if nothing could.
    pub fn accuracy(&self) -> Option<u32> {
        let mut lost = 0;
        let mut at_stake = 0;
        for note in &self.notes {
            if let Some(grade) = note.grade() {
                lost += grade.cost();
                at_stake += grade.max(note.worst).cost();
            }
        }
        // Rounded down, so that only a flawless game has 100.
        Some((100 * (at_stake - lost)).checked_div(at_stake)? as u32)
    }

    pub fn count(&self, grade: Grade) -> usize {
        self.notes
            .iter()
            .filter(|note| note.grade() == Some(grade))
            .count()
    }

    /// The places of the moves that were less than good.
    pub fn slips(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.notes.len()).filter(|&index| self.notes[index].is_slip())
    }

    /// `2 slips: moves 7 and 12.`
    pub fn slips_in_words(&self) -> String {
        let count = self.slips().count();
        let numbers = listed(self.slips().map(|index| index + 1), "and");
        match count {
            0 => format!("No {}s.", self.slip),
            1 => format!("1 {}: move {numbers}.", self.slip),
            2..=MOST_LISTED => format!("{}: moves {numbers}.", counted(count, self.slip)),
            _ => format!("{}.", counted(count, self.slip)),
        }
    }

    /// The places of the slips that gave most away, in the order of play.
    pub fn key_moments(&self) -> Vec<usize> {
        let loss = |&index: &usize| self.notes[index].loss.unwrap_or(0.0);
        let mut moments: Vec<usize> = self.slips().collect();
        moments.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        moments.truncate(KEY_MOMENTS);
        moments.sort();
        moments
    }
}

pub(super) fn begin<R: Coach>(start: R, moves: Vec<R::Move>) -> (Review, Box<dyn Reviewer>) {
    let review = Review {
        notes: Vec::new(),
        moves: moves.len(),
        slip: R::SLIP,
    };
    let reviewer = TypedReviewer {
        state: start,
        moves,
        done: 0,
    };
    (review, Box::new(reviewer))
}

struct TypedReviewer<R: Coach> {
    state: R,
    moves: Vec<R::Move>,
    done: usize,
}

impl<R: Coach> Reviewer for TypedReviewer<R> {
    fn next_note(&mut self, cancel: &Cancel) -> Option<Note> {
        let (step, next) = self.moves[self.done..].split_first()?;
        let note = note(&self.state, step, next, cancel);
        // A line holds only moves that were legal.
        let _ = self.state.apply(step);
        self.done += 1;
        Some(note)
    }
}

fn note<R: Coach>(state: &R, step: &R::Move, next: &[R::Move], cancel: &Cancel) -> Note {
    let ranked = state.ranked(Effort::Normal, cancel);
    let mut note = Note {
        played: Advice::of(&Valued::new(step, 0.0), None),
        best: Advice::default(),
        loss: None,
        worst: Grade::Blunder,
        outlook: 0.0,
    };
    let Some(best) = ranked.first() else {
        return note;
    };
    if let Some(cause) = state.doom(cancel) {
        let reason = Advice::lost(format!("It could not be won any more ({cause})."));
        note.best = Advice::of(best, Some(reason));
        return note;
    }
    note.outlook = state.outlook(best);
    if let Some(worst) = ranked[1..].iter().map(|it| Grade::of(it.loss)).max() {
        note.worst = worst;
    }
    let played = state.value(step, next, &ranked, cancel);
    let mut advised = best;
    let mut beside = ranked.as_slice();
    if let Some(played) = &played {
        let mut flaw = None;
        if Grade::of(played.loss) == Grade::Best {
            advised = played;
        } else {
            flaw = state.flaw(played, best, cancel);
            beside = std::slice::from_ref(played);
        }
        note.played = Advice::of(played, flaw);
        if state.legal_moves().len() > 1 {
            note.loss = Some(played.loss);
        }
    }
    note.best = Advice::of(advised, state.reason(advised, beside, cancel));
    note
}
