//! Calendar days, in UTC.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};

const EPOCH: Date = date(1970, 1, 1);

/// Days since 1970-01-01, written `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Day(u32);

impl Day {
    /// 9999-12-31.
    const LAST: u32 = 2_932_896;

    pub fn from_number(number: u32) -> Option<Day> {
        (number <= Self::LAST).then_some(Day(number))
    }

    pub fn from_unix_seconds(seconds: u64) -> Day {
        Day((seconds / 86_400).min(Self::LAST.into()) as u32)
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// So many days later, or earlier.
    pub fn plus(self, days: i32) -> Option<Day> {
        Self::from_number(self.0.checked_add_signed(days)?)
    }

    /// Days since Monday.
    pub fn weekday(self) -> i32 {
        self.date().weekday().to_monday_zero_offset().into()
    }

    /// Of its week.
    pub fn monday(self) -> Self {
        self.plus(-self.weekday()).unwrap_or(self)
    }

    /// The days of its month, in order.
    pub fn month(self) -> impl Iterator<Item = Day> {
        let first = self.0 + 1 - self.day_of_month() as u32;
        (first..first + self.date().days_in_month() as u32).map(Day)
    }

    pub fn day_of_month(self) -> i32 {
        self.date().day().into()
    }

    /// `December 2026`.
    pub fn month_name(self) -> String {
        self.date().strftime("%B %Y").to_string()
    }

    fn date(self) -> Date {
        EPOCH.saturating_add(SignedDuration::from_hours(24 * i64::from(self.0)))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.date();
        write!(
            f,
            "{:04}-{:02}-{:02}",
            date.year(),
            date.month(),
            date.day()
        )
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else {
                return None;
            };
            let date =
                Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?;
            u32::try_from(date.duration_since(EPOCH).as_hours() / 24)
                .ok()
                .map(Day)
        };
        parse().ok_or_else(|| format!("`{text}` is not a date from 1970 on, such as 2026-12-25"))
    }
}

impl From<Day> for String {
    fn from(day: Day) -> String {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_counted_from_1970() {
        for (text, number) in [
            ("1970-01-01", 0),
            ("2024-02-29", 19_782),
            ("9999-12-31", Day::LAST),
        ] {
            assert_eq!(text.parse(), Ok(Day(number)));
            assert_eq!(Day(number).to_string(), text);
        }
        for text in ["2026-02-29", "1969-12-31", "25-12-2026", "2026/12/25", ""] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
