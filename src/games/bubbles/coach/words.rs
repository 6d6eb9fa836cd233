//! Facts as a sentence.

use super::facts::{Answer, Facts};
use crate::engine::{counted, listed, sentence};
use crate::games::bubbles::rules::Act;

pub fn of(facts: &Facts) -> String {
    let mut clauses = Vec::new();
    for (verb, count) in [("pops", facts.popped), ("drops", facts.dropped)] {
        if count > 0 {
            clauses.push(format!("{verb} {count}"));
        }
    }
    match facts.pair {
        Some(hue) => clauses.push(format!("makes a {} pair", hue.name())),
        None if facts.popped == 0 => clauses.push("joins none of its color".into()),
        None => {}
    }
    if facts.wins {
        clauses.push("wins".into());
    } else if facts.overruns {
        clauses.push("ends below the line".into());
    } else if facts.damage > 0 {
        clauses.push(format!("deals {} damage", facts.damage));
    } else if facts.is_blocked {
        clauses.push("is stopped by the shield".into());
    }
    let mut aside = String::new();
    if let Some((act, answer)) = facts.answer {
        let act = noun(act);
        match answer {
            Answer::Foiled => clauses.push(format!("foils the {act}")),
            Answer::Interrupted => clauses.push(format!("interrupts the {act}")),
            Answer::Ignored => clauses.push(format!("lets the {act} happen")),
            Answer::Waits(shots) => {
                aside = format!("; {} left to stop the {act}", counted(shots.into(), "shot"));
            }
            Answer::Unstoppable => aside = format!("; no shot stops the {act}"),
        }
    }
    let start = if facts.popped == 0 && !facts.passes_up_pops {
        "nothing can pop, and it"
    } else {
        "it"
    };
    sentence(&format!("{start} {}{aside}", listed(clauses, "and")))
}

fn noun(act: Act) -> &'static str {
    match act {
        Act::Spit => "spitting",
        Act::Shield => "shielding",
        Act::Recolor => "recoloring",
        Act::Ink => "inking",
        Act::Steal => "theft",
        Act::Push => "push",
    }
}
