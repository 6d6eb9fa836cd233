//! Wins and losses, for each pair and each game.

use std::fmt;

use rusqlite::{Connection, Result, Row};

use super::add_player;
use crate::engine::counted;
use crate::games::{Game, Rival};
use crate::play::Outcome;
use crate::store::{Player, Record};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DuelScore {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
}

/// Two who have met in a game, with the score as the first sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// `None` for whoever plays without a name.
    pub player: Option<String>,
    pub is_own: bool,
    pub rival: String,
    pub score: DuelScore,
}

/// The columns that `DuelScore::from_row` reads, first in a row.
pub const COUNTS: &str = "sum(outcome = 'won'), sum(outcome = 'lost'), sum(outcome = 'draw')";

impl DuelScore {
    pub fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.won += 1,
            Outcome::Lost => self.lost += 1,
            Outcome::Draw => self.drawn += 1,
        }
    }

    pub fn total(self) -> u32 {
        self.won + self.lost + self.drawn
    }

    pub(super) fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            won: row.get(0)?,
            lost: row.get(1)?,
            drawn: row.get(2)?,
        })
    }
}

/// `3 – 1`, or `3 – 1, 1 draw`.
impl fmt::Display for DuelScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} – {}", self.won, self.lost)?;
        if self.drawn > 0 {
            write!(f, ", {}", counted(self.drawn as usize, "draw"))?;
        }
        Ok(())
    }
}

/// Stores a duel for both its players, since one of them may be gone. False if it does not count:
/// it has not ended, its seed was known, or it was against a guest.
pub fn store(db: &mut Connection, name: &str, record: &Record, rival: &Rival) -> Result<bool> {
    if record.setup.is_chosen {
        return Ok(false);
    }
    let Some(outcome) = record.replay_duel().and_then(|(duel, _)| duel.outcome()) else {
        return Ok(false);
    };
    let rival_name = rival.name();
    let mut rows = vec![(name, rival_name.as_str(), outcome)];
    if let Rival::Player(other) = rival {
        if name.is_empty() || other.parse::<Player>().is_err() {
            return Ok(false);
        }
        rows.push((other, name, outcome.for_rival()));
    }
    let change = db.transaction()?;
    for (player, rival, outcome) in rows {
        let game = record.setup.game.about().name;
        let outcome: &str = outcome.into();
        let player = add_player(&change, player)?;
        let row = (player, &record.id, game, rival, outcome, record.date);
        change.execute("INSERT OR IGNORE INTO duels VALUES (?, ?, ?, ?, ?, ?)", row)?;
    }
    change.commit()?;
    Ok(true)
}

/// Each pair once: the player's own first, and then those who have met most.
pub fn pairs(db: &Connection, own: Option<i64>, game: &dyn Game) -> Result<Vec<Pair>> {
    // Of two players, the first is the one who asks, or else the one whose name sorts first.
    // Only a computer's name has a space.
    let sql = format!(
        "SELECT {COUNTS}, name, player IS ?2 AS is_own, rival
        FROM duels JOIN players ON players.id = player
        WHERE game = ?1 AND rival IS NOT (SELECT name FROM players WHERE id = ?2)
            AND (player IS ?2 OR name < rival OR rival LIKE '% %')
        GROUP BY player, rival ORDER BY is_own DESC, count(*) DESC, name, rival"
    );
    let pair = |row: &Row| {
        Ok(Pair {
            score: DuelScore::from_row(row)?,
            player: super::standings::player_name(row, 3)?,
            is_own: row.get(4)?,
            rival: row.get(5)?,
        })
    };
    let mut query = db.prepare_cached(&sql)?;
    query.query_map((game.about().name, own), pair)?.collect()
}
