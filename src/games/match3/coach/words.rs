//! Facts as a sentence.

use super::facts::{Deed, Facts, Gain, Missed, Sequel};
use crate::engine::{counted, listed};
use crate::games::match3::rules::{Power, TaskKind, Tile};

/// More would not be read.
const MOST_CLAUSES: usize = 3;
const WINS: &str = "meets the goal";

pub fn of(facts: &Facts) -> String {
    let mut clauses = vec![deed(facts.deed)];
    if facts.wins {
        clauses.push(WINS.into());
    } else {
        if let Deed::Run(_, Some(hue)) = facts.deed
            && facts
                .gains
                .iter()
                .any(|(gain, _)| *gain == Gain::Task(TaskKind::Collect(hue)))
        {
            // The run is what is collected.
            clauses.clear();
        }
        clauses.extend(facts.gains.iter().map(|&(kind, count)| gain(kind, count)));
        clauses.truncate(MOST_CLAUSES - usize::from(facts.sequel.is_some()));
        clauses.extend(facts.sequel.map(|it| sequel(it).into()));
    }
    format!("It {}.", listed(clauses, "and"))
}

pub fn flaw(facts: &Facts, missed: Option<Missed>) -> String {
    let other = match missed {
        None => return format!("It {}, but looks worse a move on.", deed(facts.deed)),
        Some(Missed::Win) => WINS.into(),
        Some(Missed::Deed(other)) => deed(other),
        Some(Missed::Gain(kind, count)) => gain(kind, count),
        Some(Missed::Sequel(other)) => sequel(other).into(),
    };
    format!("It passes up a swap that {other}.")
}

fn deed(deed: Deed) -> String {
    match deed {
        Deed::Make(Tile::Rainbow) => "makes a rainbow".into(),
        Deed::Make(Tile::Gem(_, Power::Bomb)) => "makes a bomb".into(),
        Deed::Make(_) => "makes a stripe".into(),
        Deed::Blast(tiles) => format!("blasts {}", counted(tiles as usize, "tile")),
        Deed::Run(tiles, Some(hue)) => format!("lines up {tiles} {} tiles", hue.name()),
        Deed::Run(tiles, None) => format!("lines up {tiles} tiles in two colors"),
    }
}

fn gain(gain: Gain, count: u64) -> String {
    let of = |noun| counted(count as usize, noun);
    match gain {
        Gain::Task(TaskKind::Score) => format!("scores {}", of("point")),
        Gain::Task(TaskKind::Collect(hue)) => format!("collects {count} {}", hue.name()),
        Gain::Task(TaskKind::Crates) => format!("breaks {}", of("crate")),
        Gain::Task(TaskKind::Ice) => format!("melts {count} ice"),
        Gain::Task(TaskKind::Mold) => format!("clears {count} mold"),
        Gain::Task(TaskKind::Fuses) => format!("puts out {}", of("fuse")),
        Gain::Task(TaskKind::Cargo) => format!("delivers {count} cargo"),
        Gain::Cracked => format!("cracks {}", of("crate")),
        Gain::Freed => format!("frees {}", of("tile")),
        Gain::Undermined => format!("clears {} below the cargo", of("tile")),
    }
}

fn sequel(sequel: Sequel) -> &'static str {
    match sequel {
        Sequel::Delivery => "drops cargo into an exit",
        Sequel::Cascade => "drops another run into place",
        Sequel::Opening => "sets up a special",
    }
}
