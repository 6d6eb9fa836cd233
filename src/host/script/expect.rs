//! `expect FIELD OPERATOR VALUE`: checks on the state.

use std::cmp::Ordering;

use serde_json::Value;

use super::Stop;
use super::words::Word;
use crate::app::game_state;
use crate::engine::{Pos, did_you_mean, plain, spaced};
use crate::games::{self, Setup};

/// The longer ones first, so that `<=` is not read as `<`.
const OPERATORS: [&str; 8] = [" contains ", "==", "!=", "<=", ">=", "=", "<", ">"];

pub struct Check {
    /// As written, for messages.
    subject: String,
    path: Vec<String>,
    operator: &'static str,
    wanted: String,
}

impl Check {
    pub fn parse(words: &[Word]) -> Result<Self, String> {
        let (bare, quoted) = words.split_at(
            words
                .iter()
                .position(|word| word.quoted)
                .unwrap_or(words.len()),
        );
        let bare: String = bare
            .iter()
            .map(|word| word.text.to_lowercase() + " ")
            .collect();
        let found = OPERATORS
            .iter()
            .filter_map(|operator| Some((bare.find(operator)?, *operator)))
            .min_by_key(|(at, _)| *at);
        let (at, operator) = found.ok_or(
            "`expect` takes text in quotes, or a field, one of = != < <= > >= contains, and a value",
        )?;
        let subject = bare[..at].trim();
        let rest = bare[at + operator.len()..].trim();
        let wanted = match (rest, quoted) {
            ("", [word]) => plain(&word.text),
            ("", []) => return Err("the value to compare with is missing; `#` needs quotes".into()),
            (_, []) if !rest.starts_with(['=', '<', '>']) => rest.to_owned(),
            _ => return Err("`expect` takes one operator and one value".into()),
        };
        if operator.contains(['<', '>']) && number(&wanted).is_none() {
            return Err(format!("`{operator}` needs a number, not `{wanted}`"));
        }
        if operator == OPERATORS[0] && wanted.is_empty() {
            return Err("everything contains an empty text".into());
        }
        let path = match subject.split(' ').collect::<Vec<_>>()[..] {
            ["cell", name] => name
                .parse()
                .map(|pos: Pos| format!("board.{}.{}", u16::from(pos.row) + 1, pos.col + 1))?,
            ["row", index] if index.parse::<u8>().is_ok_and(|index| index > 0) => {
                format!("board.{index}")
            }
            [field] if !["", "cell", "row"].contains(&field) => field.to_owned(),
            _ => {
                return Err(format!(
                    "`{subject}` is not a field of the state, `cell c3` or `row 1`"
                ));
            }
        };
        Ok(Self {
            subject: subject.into(),
            path: path.split('.').map(String::from).collect(),
            operator: operator.trim(),
            wanted,
        })
    }

    pub fn test(&self, state: &Value) -> Result<(), Stop> {
        let Self {
            subject,
            operator,
            wanted,
            ..
        } = self;
        let failed = |found: String| {
            Stop::Failed(format!(
                "expected {subject} {operator} {wanted}, but {found}"
            ))
        };
        let mut found = state.clone();
        for (depth, step) in self.path.iter().enumerate() {
            found = match reach(&found, step) {
                Some(inner) => inner,
                None if depth == 0 => {
                    refuse_unknown_field(step, state)?;
                    return Err(failed(format!("this screen has no `{step}`")));
                }
                None => return Err(failed(format!("there is no such thing: found {found}"))),
            };
        }
        if self.holds(&found) {
            Ok(())
        } else {
            Err(failed(format!("found {}", text(&found))))
        }
    }

    fn holds(&self, found: &Value) -> bool {
        let order = || compare(&text(found), &self.wanted);
        let equal = || text(found) == self.wanted || order() == Some(Ordering::Equal);
        match self.operator {
            "contains" => contains(found, &self.wanted),
            "=" | "==" => equal(),
            "!=" => !equal(),
            "<" => order().is_some_and(Ordering::is_lt),
            "<=" => order().is_some_and(Ordering::is_le),
            ">" => order().is_some_and(Ordering::is_gt),
            _ => order().is_some_and(Ordering::is_ge),
        }
    }
}

/// A field of an object, an item of a list counted from 1, or the `count` of either.
fn reach(value: &Value, step: &str) -> Option<Value> {
    match value {
        Value::Array(items) if step == "count" => Some(items.len().into()),
        Value::Array(items) => items
            .get(step.parse::<usize>().ok()?.checked_sub(1)?)
            .cloned(),
        Value::Object(fields) if step == "count" && !fields.contains_key(step) => {
            Some(fields.len().into())
        }
        Value::Object(fields) => fields.get(step).cloned(),
        _ => None,
    }
}

/// A field that no game has is a mistake in the script, not a check that failed.
fn refuse_unknown_field(field: &str, state: &Value) -> Result<(), Stop> {
    let first_levels = games::ALL
        .iter()
        .filter_map(|&game| Setup::built_in(game, 1, None).ok());
    let states: Vec<Value> = first_levels
        .map(|setup| game_state(&setup, &*setup.start()))
        .collect();
    if states.iter().any(|state| state.get(field).is_some()) {
        return Ok(());
    }
    let known = state
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys().map(String::as_str));
    Err(Stop::Malformed(format!(
        "the state has no field `{field}`; {}",
        did_you_mean(field, known)
    )))
}

/// A value as a script would write it. A list is its items with spaces between.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => plain(text),
        Value::Array(items) => spaced(items.iter().map(text)),
        other => other.to_string(),
    }
}

fn contains(value: &Value, wanted: &str) -> bool {
    match value {
        // Whole items only, so that `c1` is not found in `c10`.
        Value::Array(_) => format!(" {} ", text(value)).contains(&format!(" {wanted} ")),
        Value::Object(fields) => fields.contains_key(wanted),
        Value::String(_) => text(value).contains(wanted),
        _ => false,
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whole numbers are compared as such, since scores outgrow a float's precision.
fn compare(found: &str, wanted: &str) -> Option<Ordering> {
    match (found.parse::<i128>(), wanted.parse::<i128>()) {
        (Ok(found), Ok(wanted)) => Some(found.cmp(&wanted)),
        _ => number(found)?.partial_cmp(&number(wanted)?),
    }
}
