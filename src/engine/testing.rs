//! What the property tests share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

/// Runs the same `cases` every time, so that a failure repeats and no file is written.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Pieces of text that parsers are likely to trip over, set apart by `|`.
const SCRAPS: &str = "| |\n|\r|\t|\"|\"\"\"|'|#|=|.|,|[|]|[[|{|}|\\|-|-1|0|1|255|256|\
    99999999999999999999|4294967295|1e999|nan|true|é|цф|漢|\u{a0}|\u{feff}|\u{1b}[2J|\0|\
    z26|a0|a255|@|!|~|*|?|s|e|udlr|x2|r^|+|_";

/// One change to a text, at some place in it.
#[derive(Clone, Debug)]
pub enum Damage {
    Cut(usize),
    Repeat(usize),
    Insert(Vec<u8>),
    ReplaceWord(&'static str),
}

/// A few changes, for `damaged` to make to any text.
pub fn damages() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let scrap = || select(SCRAPS.split('|').collect::<Vec<_>>());
    let damage = prop_oneof![
        1 => (0..30_usize).prop_map(Damage::Cut),
        1 => (0..30_usize).prop_map(Damage::Repeat),
        1 => any::<u8>().prop_map(|byte| Damage::Insert(vec![byte])),
        1 => scrap().prop_map(|scrap| Damage::Insert(scrap.into())),
        4 => scrap().prop_map(Damage::ReplaceWord),
    ];
    prop::collection::vec((any::<Index>(), damage), 1..=3)
}

pub fn damaged(text: &str, damages: &[(Index, Damage)]) -> Vec<u8> {
    let mut text = text.as_bytes().to_vec();
    for (place, damage) in damages {
        let (before, rest) = text.split_at(place.index(text.len() + 1));
        let word = rest.iter().take_while(|byte| !byte.is_ascii_whitespace());
        let (added, removed): (&[u8], usize) = match damage {
            Damage::Cut(length) => (&[], rest.len().min(*length)),
            Damage::Repeat(length) => (&rest[..rest.len().min(*length)], 0),
            Damage::Insert(bytes) => (bytes, 0),
            Damage::ReplaceWord(scrap) => (scrap.as_bytes(), word.count()),
        };
        text = [before, added, &rest[removed..]].concat();
    }
    text
}
