//! Damaged text, for tests of the parsers.

use super::Random;

const SCRAPS: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\t",
    "\"",
    "\"\"\"",
    "'",
    "#",
    "=",
    ".",
    ",",
    "[",
    "]",
    "[[",
    "{",
    "}",
    "\\",
    "-",
    "-1",
    "0",
    "1",
    "255",
    "256",
    "99999999999999999999",
    "4294967295",
    "1e999",
    "nan",
    "true",
    "é",
    "цф",
    "漢",
    "\u{a0}",
    "\u{feff}",
    "\u{1b}[2J",
    "\0",
    "z26",
    "a0",
    "a255",
    "@",
    "!",
    "~",
    "*",
    "?",
    "s",
    "e",
    "udlr",
    "x2",
    "r^",
    "+",
    "_",
];

/// The text with a few random cuts, copies, insertions and changed bytes.
pub fn mangled(text: &[u8], random: &mut Random) -> Vec<u8> {
    let mut text = text.to_vec();
    for _ in 0..=random.below(3) {
        let start = random.below(text.len() + 1);
        let word_end = text[start..]
            .iter()
            .position(u8::is_ascii_whitespace)
            .map_or(text.len(), |length| start + length);
        let end = text.len().min(start + random.below(30));
        let scrap = random.pick(SCRAPS).unwrap().bytes();
        match random.below(8) {
            0 => drop(text.drain(start..end)),
            1 => drop(text.splice(start..start, text[start..end].to_vec())),
            2 => text.insert(start, random.below(256) as u8),
            3 => drop(text.splice(start..start, scrap)),
            _ => drop(text.splice(start..word_end, scrap)),
        }
    }
    text
}
