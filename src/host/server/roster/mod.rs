//! Who may come in: keys, their names, and invites. The server and `players` share it on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::engine::Day;
use crate::store::files::Folder;
use crate::store::{PLAYERS, Player, Store};

/// Only ever append to these.
const MIGRATIONS: &[M] = &[M::up(include_str!("1-schema.sql"))];
const PATIENCE: Duration = Duration::from_secs(5);
/// 20 of these make 100 bits. None can be misread as another.
const INVITE_LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const INVITE_LENGTH: usize = 20;
const PERSONAL_INVITE_DAYS: i32 = 7;

pub struct Roster {
    db: Connection,
    data: Folder,
}

/// Where friends find the server.
pub struct Address {
    pub host: String,
    pub port: u16,
}

#[derive(Default)]
pub struct Member {
    pub keys: Vec<String>,
    pub seen: Option<Day>,
    pub invited_until: Option<Day>,
}

impl Address {
    pub fn line(&self, invite: &str) -> String {
        format!("ssh -p {} {invite}@{}", self.port, self.host)
    }
}

fn new_invite() -> String {
    let letter = |_| char::from(INVITE_LETTERS[rand::random_range(0..INVITE_LETTERS.len())]);
    (0..INVITE_LENGTH).map(letter).collect()
}

impl Roster {
    pub fn open(data: &Folder) -> Result<Self> {
        let path = super::make_own_folder(data)?.path.join("roster.db");
        let open = || -> Result<Connection> {
            // An absolute path is never taken for a URI.
            let mut db = Connection::open(std::path::absolute(&path)?)?;
            db.busy_timeout(PATIENCE)?;
            db.set_transaction_behavior(TransactionBehavior::Immediate);
            let version: i64 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
            ensure!(
                version <= MIGRATIONS.len() as i64,
                "it is from a newer version of puzzle-arcade"
            );
            Migrations::from_slice(MIGRATIONS).to_latest(&mut db)?;
            let sql = "INSERT OR IGNORE INTO facts VALUES ('invite', ?)";
            db.execute(sql, [new_invite()])?;
            Ok(db)
        };
        Ok(Self {
            db: open().with_context(|| path.display().to_string())?,
            data: data.clone(),
        })
    }

    /// The one for newcomers.
    pub fn invite(&self) -> Result<String> {
        self.fact("invite")?.context("there is no invite")
    }

    pub fn renew_invite(&self) -> Result<()> {
        self.set_fact("invite", &new_invite())
    }

    /// `None` until a server has run.
    pub fn address(&self) -> Result<Option<Address>> {
        let (Some(host), Some(port)) = (self.fact("host")?, self.fact("port")?) else {
            return Ok(None);
        };
        let port = port.parse()?;
        Ok(Some(Address { host, port }))
    }

    pub fn set_address(&self, address: &Address) -> Result<()> {
        self.set_fact("host", &address.host)?;
        self.set_fact("port", &address.port.to_string())
    }

    /// Takes the place of any earlier one for this player. Returns it, and its last day.
    pub fn invite_player(&self, player: &Player, today: Day) -> Result<(String, Day)> {
        let invite = new_invite();
        let last_day = today.plus(PERSONAL_INVITE_DAYS).unwrap_or(today);
        let sql = "INSERT OR REPLACE INTO personal_invites VALUES (?, ?, ?)";
        self.db.execute(sql, (player.name(), &invite, last_day))?;
        Ok((invite, last_day))
    }

    /// Whose personal invite this is.
    pub fn invited(&self, invite: &str, today: Day) -> Result<Option<Player>> {
        let sql = "SELECT player FROM personal_invites WHERE invite = ? AND last_day >= ?";
        find_player(&self.db, sql, (invite, today))
    }

    /// Spends a personal invite on a key. `None` if it is no longer good.
    pub fn redeem(&mut self, invite: &str, key: &str, today: Day) -> Result<Option<Player>> {
        let change = self.db.transaction()?;
        let sql =
            "DELETE FROM personal_invites WHERE invite = ? AND last_day >= ? RETURNING player";
        let player = find_player(&change, sql, (invite, today))?;
        if let Some(player) = &player {
            add_key(&change, key, player, today)?;
        }
        change.commit()?;
        Ok(player)
    }

    pub fn owner(&self, key: &str) -> Result<Option<Player>> {
        let sql = "SELECT player FROM keys WHERE fingerprint = ?";
        find_player(&self.db, sql, [key])
    }

    pub fn note_login(&self, key: &str, today: Day) -> Result<()> {
        let sql = "UPDATE keys SET seen = ?2 WHERE fingerprint = ?1 AND seen != ?2";
        self.db.execute(sql, (key, today))?;
        Ok(())
    }

    /// Whether the name has a key, an invite, or anything in the data folder.
    pub fn is_taken(&self, player: &Player, today: Day) -> Result<bool> {
        let sql = "SELECT 1 FROM keys WHERE player = ?1
            UNION ALL SELECT 1 FROM personal_invites WHERE player = ?1 AND last_day >= ?2";
        let is_listed = self.db.prepare(sql)?.exists((player.name(), today))?;
        Ok(is_listed || Store::new(self.data.clone(), Some(player.clone()), true).has_data())
    }

    /// Gives a newcomer's key a name, and returns whose key it is now. `None` if the name is taken.
    pub fn register(&self, key: &str, player: Player, today: Day) -> Result<Option<Player>> {
        // The same newcomer may have answered in another window.
        if let Some(owner) = self.owner(key)? {
            return Ok(Some(owner));
        }
        if self.is_taken(&player, today)? {
            return Ok(None);
        }
        add_key(&self.db, key, &player, today)?;
        Ok(Some(player))
    }

    /// Drops a player's keys and invite, and keeps their games. False if they had neither.
    pub fn remove(&mut self, player: &Player) -> Result<bool> {
        let change = self.db.transaction()?;
        let name = [player.name()];
        let keys = change.execute("DELETE FROM keys WHERE player = ?", name)?;
        let invites = change.execute("DELETE FROM personal_invites WHERE player = ?", name)?;
        if keys > 0 {
            // Their folder keeps the name taken, also if they never played.
            self.data.join(PLAYERS).join(player.name()).make()?;
        }
        change.commit()?;
        Ok(keys + invites > 0)
    }

    pub fn names_with_keys(&self) -> Result<BTreeSet<String>> {
        let mut query = self.db.prepare_cached("SELECT DISTINCT player FROM keys")?;
        let names = query.query_map([], |row| row.get(0))?;
        Ok(names.collect::<Result<_, _>>()?)
    }

    /// By name, with those who have only their games.
    pub fn members(&self, today: Day) -> Result<BTreeMap<String, Member>> {
        let mut members = BTreeMap::<String, Member>::new();
        let folders = fs::read_dir(self.data.path.join(PLAYERS));
        for folder in folders.into_iter().flatten().flatten() {
            if let Ok(player) = folder.file_name().to_string_lossy().parse::<Player>() {
                members.entry(player.name().into()).or_default();
            }
        }
        let sql = "SELECT player, fingerprint, seen FROM keys ORDER BY rowid";
        let mut query = self.db.prepare(sql)?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            let member = members.entry(row.get(0)?).or_default();
            member.keys.push(row.get(1)?);
            member.seen = member.seen.max(row.get(2)?);
        }
        let sql = "SELECT player, last_day FROM personal_invites WHERE last_day >= ?";
        let mut query = self.db.prepare(sql)?;
        let mut rows = query.query([today])?;
        while let Some(row) = rows.next()? {
            members.entry(row.get(0)?).or_default().invited_until = row.get(1)?;
        }
        Ok(members)
    }

    fn fact(&self, name: &str) -> Result<Option<String>> {
        let sql = "SELECT value FROM facts WHERE name = ?";
        let mut query = self.db.prepare_cached(sql)?;
        Ok(query.query_row([name], |row| row.get(0)).optional()?)
    }

    fn set_fact(&self, name: &str, value: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO facts VALUES (?, ?)";
        self.db.execute(sql, [name, value])?;
        Ok(())
    }
}

fn find_player(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> Result<Option<Player>> {
    let mut query = db.prepare_cached(sql)?;
    let name: Option<String> = query.query_row(values, |row| row.get(0)).optional()?;
    name.map(|name| name.parse().map_err(anyhow::Error::msg))
        .transpose()
}

fn add_key(db: &Connection, key: &str, player: &Player, today: Day) -> Result<()> {
    let sql = "INSERT INTO keys VALUES (?, ?, ?)";
    db.execute(sql, (key, player.name(), today))?;
    Ok(())
}
