//! Facts as the ends of sentences.

use super::doom::Doom;
use super::facts::{Merit, Risk};
use crate::engine::{Dir, counted, thousands};
use crate::games::twenty48::rules::value;

pub fn merit(merit: Merit) -> String {
    match merit {
        Merit::Win => "wins the level".into(),
        Merit::Forced => "is the only way that anything slides".into(),
        Merit::Merge(rank, 1) => format!("merges two {}s", value(rank - 1)),
        Merit::Merge(rank, pairs) => format!("merges {pairs} pairs of {}s", value(rank - 1)),
        Merit::Pair(rank) => format!("leaves two {}s side by side", value(rank)),
        Merit::Corner { rank, was_there } if was_there => {
            format!("keeps the {} in its corner", value(rank))
        }
        Merit::Corner { rank, .. } => format!("brings the {} into a corner", value(rank)),
        Merit::Chain { rank, was_there } => {
            let verb = if was_there { "leaves" } else { "puts" };
            format!("{verb} the {} beside the {}", value(rank), value(rank + 1))
        }
        Merit::Room { merges: 0, free } => format!("keeps {} free", counted(free, "cell")),
        Merit::Room { merges, free } => {
            format!(
                "merges {} and leaves {} free",
                counted(merges, "pair"),
                counted(free, "cell")
            )
        }
    }
}

/// What follows a merit, to set another move against it.
pub fn contrast(merit: Merit, other: Dir, against: Risk) -> String {
    match (merit, against) {
        (Merit::Merge(rank, _), Risk::MissesMerge(same))
        | (Merit::Pair(rank), Risk::Apart(same))
        | (Merit::Chain { rank, .. }, Risk::Unchained(same))
        | (Merit::Corner { rank, .. }, Risk::LeavesCorner(same))
            if rank == same =>
        {
            format!(", which {other} does not")
        }
        _ => format!(", while {other} {}", risk(against)),
    }
}

pub fn risk(risk: Risk) -> String {
    match risk {
        Risk::MissesWin => "passes up the win".into(),
        Risk::TooSlow => "leaves too few moves for the goal".into(),
        Risk::Stuck(100) => "ends the game".into(),
        Risk::Stuck(percent) => format!("has a {percent}% risk of ending the game"),
        Risk::LeavesCorner(rank) => format!("pulls the {} out of its corner", value(rank)),
        Risk::ForcedOut(rank, percent) => {
            format!(
                "has a {percent}% risk of forcing the {} out next",
                value(rank)
            )
        }
        Risk::MissesMerge(rank) => format!("misses the merge of two {}s", value(rank - 1)),
        Risk::Apart(rank) => format!("leaves the {}s apart", value(rank)),
        Risk::Unchained(rank) => format!(
            "leaves the {} away from the {}",
            value(rank),
            value(rank + 1)
        ),
        Risk::Crowded(free) => format!("leaves only {} free", counted(free, "cell")),
    }
}

pub fn doom(doom: Doom) -> String {
    match doom {
        Doom::TooFewMoves { left, needed } => {
            let left = counted(left as usize, "move");
            format!("{left} left, {} needed", thousands(needed.into()))
        }
        Doom::NoLine => "no new tile would help".into(),
    }
}
