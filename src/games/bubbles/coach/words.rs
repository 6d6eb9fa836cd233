//! Facts as a sentence.

use super::facts::{Answer, Facts};
use crate::engine::{counted, listed};
use crate::games::bubbles::rules::Act;

/// `after_switch` is for a shot whose advice is to switch bubbles first.
pub fn of(facts: &Facts, after_switch: bool) -> String {
    let start = if facts.popped == 0 && !facts.passes_up_pops {
        "No shot pops; this one"
    } else if after_switch {
        "Then this shot"
    } else {
        "It"
    };
    let aside = match facts.answer {
        Some((act, Answer::Waits(shots))) => {
            let shots = counted(shots.into(), "shot");
            format!("; {shots} left to stop the {}", noun(act))
        }
        Some((act, Answer::Unstoppable)) => format!("; no shot stops the {}", noun(act)),
        _ => String::new(),
    };
    format!("{start} {}{aside}.", deeds(facts))
}

pub fn flaw(played: &Facts, better: &Facts) -> String {
    let own = deeds(played);
    match missed(played, better) {
        _ if played.overruns => format!("It {own}."),
        Some(other) => format!("It passes up a shot that {other}."),
        None => format!("It {own}, but looks worse a few shots on."),
    }
}

fn deeds(facts: &Facts) -> String {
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
    clauses.extend(stop(facts));
    if let Some((act, Answer::Ignored)) = facts.answer {
        clauses.push(format!("lets the {} happen", noun(act)));
    }
    listed(clauses, "and")
}

fn stop(facts: &Facts) -> Option<String> {
    match facts.answer? {
        (act, Answer::Foiled) => Some(format!("foils the {}", noun(act))),
        (act, Answer::Interrupted) => Some(format!("interrupts the {}", noun(act))),
        _ => None,
    }
}

/// The weightiest thing that only `better` does.
fn missed(played: &Facts, better: &Facts) -> Option<String> {
    let [own, cleared] = [played, better].map(|facts| facts.popped + facts.dropped);
    if better.wins && !played.wins {
        Some("wins".into())
    } else if stop(better).is_some() && stop(played).is_none() {
        stop(better)
    } else if better.damage > played.damage {
        Some(format!("deals {} damage", better.damage))
    } else if cleared > own {
        Some(format!("clears {cleared}"))
    } else if own == 0 && played.pair.is_none() {
        Some(format!("makes a {} pair", better.pair?.name()))
    } else {
        None
    }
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
