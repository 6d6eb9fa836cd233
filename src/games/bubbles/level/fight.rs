//! Reads what a boss does.

use strum::VariantArray;

use crate::engine::did_you_mean;
use crate::engine::level::{Keys, LevelError};
use crate::games::bubbles::rules::{Act, Fight, Ways};

const USUAL_EVERY: u8 = 3;
const USUAL_INTERRUPT: u32 = 3;
const MOST_ACTS: usize = 20;

pub fn read(keys: &Keys) -> Result<Option<Fight>, LevelError> {
    let Some(acts) = acts(keys, "acts")? else {
        let mut others = ["acts_every", "angry_acts", "angry_every", "interrupt"].into_iter();
        return match others.find(|key| keys.has(key)) {
            Some(key) => Err(keys
                .error(
                    key,
                    format!("`{key}` is for a boss that acts, but there is no `acts`"),
                )
                .fix("add acts = \"spit\"")),
            None => Ok(None),
        };
    };
    if !keys.has("boss") {
        let error = keys.error("acts", "`acts` is what a boss does, but there is no boss");
        return Err(error.fix("add boss = 8"));
    }
    let every = keys.number("acts_every", 1..=20)?.unwrap_or(USUAL_EVERY);
    let angry = Ways {
        acts: self::acts(keys, "angry_acts")?.unwrap_or(acts.clone()),
        every: keys.number("angry_every", 1..=20)?.unwrap_or(every),
    };
    let interrupt = keys.number("interrupt", 1..=99)?.unwrap_or(USUAL_INTERRUPT);
    Ok(Some(Fight::new(Ways { acts, every }, angry, interrupt)))
}

fn acts(keys: &Keys, key: &str) -> Result<Option<Vec<Act>>, LevelError> {
    let Some(words) = keys.words(key)? else {
        return Ok(None);
    };
    if !(1..=MOST_ACTS).contains(&words.len()) {
        let error = keys.error(key, format!("`{key}` takes 1 to {MOST_ACTS} acts"));
        return Err(error.fix(format!("write {key} = \"spit steal\"")));
    }
    let mut acts = Vec::new();
    for word in words {
        let Some(&act) = Act::VARIANTS.iter().find(|act| act.name() == word.text) else {
            let fix = did_you_mean(&word.text, Act::VARIANTS.iter().map(|act| act.name()));
            return Err(word
                .error(format!("`{}` is not an act", word.text))
                .fix(fix));
        };
        acts.push(act);
    }
    Ok(Some(acts))
}
