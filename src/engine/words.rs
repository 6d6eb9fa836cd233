//! Wording shared by messages and screens.

use std::fmt::Display;
use std::time::Duration;

/// `12,345`.
pub fn thousands(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        thousands(count as u64),
        if count == 1 { "" } else { "s" }
    )
}

/// `a, b and c`, cut short where the list is long.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    const MOST: usize = 30;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let more = items.split_off(MOST - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// In lower case, with single spaces between its words.
pub fn plain(text: &str) -> String {
    spaced(text.split_whitespace()).to_lowercase()
}

/// `a b c`.
pub fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(" ")
}

/// The likely fix for a word that is not among `known`: the near miss, or else the choices.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.to_lowercase().chars().take(40).collect();
    let known: Vec<&str> = known.into_iter().collect();
    match misspelled(&word, &known).or_else(|| begun(&word, &known)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("use {}", listed(&known, "or")),
    }
}

/// The name that `word` is a slip or two away from.
fn misspelled<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let distances = known
        .iter()
        .map(|&name| (strsim::damerau_levenshtein(word, name), name));
    let (distance, name) = distances.min()?;
    let is_near = distance <= name.len().div_ceil(3) && distance < word.len();
    is_near.then_some(name)
}

/// The only name that starts as `word` does.
fn begun<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let start = word.get(..4)?;
    let mut alike = known.iter().filter(|name| name.starts_with(start));
    match (alike.next(), alike.next()) {
        (Some(name), None) => Some(name),
        _ => None,
    }
}

/// Text from outside, made safe to show: nothing in it can command or reorder a terminal.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '?',
        // Nor can XML hold these.
        '\u{fffe}' | '\u{ffff}' => '?',
        c if c.is_control() => '?',
        c => c,
    };
    text.chars().map(visible).collect()
}

/// With a capital first letter, unless the text starts with a cell's name.
pub fn capitalized(text: &str) -> String {
    if text
        .chars()
        .nth(1)
        .is_some_and(|second| second.is_ascii_digit())
    {
        return text.to_owned();
    }
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// With a capital, and a full stop unless it has an end already.
pub fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '!', '?']) {
        ""
    } else {
        "."
    };
    capitalized(text) + stop
}

/// `1st`, `12th`, `23rd`.
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    thousands(number as u64) + ending
}

/// A part of a second counts as one.
pub fn seconds_left(time: Duration) -> u128 {
    time.as_millis().div_ceil(1000)
}

/// `0:07`, `1:02:03`, for time that counts down.
pub fn clock_time(time: Duration) -> String {
    let seconds = seconds_left(time);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// As `clock_time`, for time that counts up: only whole seconds count.
pub fn stopwatch(time: Duration) -> String {
    clock_time(Duration::from_secs(time.as_secs()))
}
