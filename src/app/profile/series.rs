//! A player's results, sorted into runs that can be compared.

use std::collections::BTreeMap;

use crate::engine::{Day, Mode, capitalized, thousands};
use crate::games::Game;
use crate::store::results::{Accuracy, PastResult};

/// How many reviews the accuracy that is named comes from.
const RECENT: usize = 10;

pub struct Series {
    pub label: String,
    /// The best of it, in words.
    pub record: String,
    /// The oldest first, and at least one.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub day: Day,
    pub value: u64,
    pub assisted: bool,
}

/// Each free mode and size, the most played first; then the campaign, the daily puzzles and the
/// reviews.
pub fn of(game: &dyn Game, results: &[PastResult], accuracies: &[Accuracy]) -> Vec<Series> {
    let mut free: BTreeMap<String, Vec<Point>> = BTreeMap::new();
    let mut daily = Vec::new();
    for result in results {
        let board = &result.board;
        let point = Point {
            day: result.day,
            value: result.score,
            assisted: result.assisted,
        };
        match board.mode.as_str() {
            Mode::LEVELS => {}
            Mode::DAILY => daily.push(point),
            mode => {
                let label = format!("{} {}", capitalized(mode), board.name.replace('x', "×"));
                free.entry(label).or_default().push(point);
            }
        }
    }
    let mut all: Vec<Series> = free
        .into_iter()
        .map(|(label, points)| scores(label, points))
        .collect();
    all.sort_by_key(|series| std::cmp::Reverse(series.points.len()));
    all.push(campaign(game, results));
    all.push(scores("Daily puzzles".into(), daily));
    all.push(accuracy(accuracies));
    all.retain(|series| !series.points.is_empty());
    all
}

fn scores(label: String, points: Vec<Point>) -> Series {
    let best = points
        .iter()
        .max_by_key(|point| (point.value, !point.assisted));
    let record = best.map(|best| thousands(best.value) + if best.assisted { "*" } else { " " });
    Series {
        label,
        record: record.unwrap_or_default(),
        points,
    }
}

/// The stars held after each win that added to them.
fn campaign(game: &dyn Game, results: &[PastResult]) -> Series {
    let mut held: BTreeMap<&str, u8> = game.levels().iter().map(|level| (level.id, 0)).collect();
    let mut total = 0;
    let mut points = Vec::new();
    for result in results {
        if let Some(stars) = held.get_mut(result.board.name.as_str())
            && result.stars > *stars
        {
            total += u64::from(result.stars - *stars);
            *stars = result.stars;
            points.push(Point {
                day: result.day,
                value: total,
                assisted: result.assisted,
            });
        }
    }
    Series {
        label: "Campaign stars".into(),
        record: format!("{total} "),
        points,
    }
}

fn accuracy(accuracies: &[Accuracy]) -> Series {
    let point = |it: &Accuracy| Point {
        day: it.day,
        value: it.percent.into(),
        assisted: it.assisted,
    };
    let points: Vec<Point> = accuracies.iter().map(point).collect();
    let recent = &points[points.len().saturating_sub(RECENT)..];
    let sum: u64 = recent.iter().map(|point| point.value).sum();
    Series {
        label: "Accuracy, lately".into(),
        record: format!("{}% ", sum / recent.len().max(1) as u64),
        points,
    }
}
