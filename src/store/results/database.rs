//! One player's use of the database. A write that fails is kept, and tried again.
//!
//! Where the file cannot be had, a database in memory stands in for the run.

use std::collections::VecDeque;
use std::path::PathBuf;

use rusqlite::Connection;

use super::open::{DatabaseError, open_file, open_in_memory};
use super::standings::{self, ScoreTable, Standing, WeekStanding, Withheld};
use super::{
    Accuracy, Board, Pair, PastResult, Placing, Progress, add_player, catch_up, duels, find_player,
    import, progress, report, reviews,
};
use crate::engine::Day;
use crate::games::{Game, Setup};
use crate::store::files::Folder;
use crate::store::notices::FileNotices;
use crate::store::{Record, Setting, Settings};

/// The default has no folder, and so keeps nothing beyond the run.
#[derive(Default)]
pub struct Database {
    root: Option<Folder>,
    /// Where the player's saves are.
    home: Option<PathBuf>,
    player: String,
    notices: FileNotices,
    file: Option<Connection>,
    memory: Option<Connection>,
    /// What the file still lacks, in order.
    unwritten: VecDeque<Write>,
    failure: Option<DatabaseError>,
    /// Where a guest reads the standings.
    everyones: Option<Box<Database>>,
}

enum Write {
    Report(Box<Record>),
    Study(Box<Record>, Day),
    Review(Box<Setup>, String, Day),
    Rate(Accuracy),
    Change(Setting),
    CatchUp,
}

impl Database {
    /// Nothing is opened until it is needed.
    pub(in crate::store) fn new(
        root: Folder,
        home: PathBuf,
        player: &str,
        notices: FileNotices,
    ) -> Self {
        Self {
            root: Some(root),
            home: Some(home),
            player: player.into(),
            notices,
            ..Self::default()
        }
    }

    pub(in crate::store) fn for_guest(root: Folder) -> Self {
        let everyones = Self {
            root: Some(root),
            // No player can have this name.
            player: "(guest)".into(),
            ..Self::default()
        };
        Self {
            everyones: Some(Box::new(everyones)),
            ..Self::default()
        }
    }

    pub fn knows_player(&mut self) -> bool {
        self.read(|_, player| Ok(player.is_some()))
    }

    /// Stores how a play stands. `None` if that has to wait.
    pub fn report(&mut self, record: Record) -> Option<Placing> {
        self.write(Write::Report(Box::new(record)))
    }

    /// Notes that the player has watched a record.
    pub fn study(&mut self, record: Box<Record>, day: Day) {
        self.write(Write::Study(record, day));
    }

    /// Notes that the player is being shown better moves for a play.
    pub fn review(&mut self, setup: Box<Setup>, play: String, day: Day) {
        self.write(Write::Review(setup, play, day));
    }

    pub fn rate(&mut self, accuracy: Accuracy) {
        self.write(Write::Rate(accuracy));
    }

    pub fn change(&mut self, setting: Setting) {
        self.write(Write::Change(setting));
    }

    /// Stores the results of any saves that an earlier run could not.
    pub fn catch_up(&mut self) {
        self.write(Write::CatchUp);
    }

    pub fn settings(&mut self) -> Settings {
        self.read(|db, player| {
            let mut settings = Settings::default();
            let mut query = db.prepare_cached("SELECT json FROM settings WHERE player = ?")?;
            for json in query.query_map([player], |row| row.get::<_, String>(0))? {
                // One that a later version added is left to that version.
                if let Ok(setting) = serde_json::from_str(&json?) {
                    settings.change(setting);
                }
            }
            Ok(settings)
        })
    }

    pub fn progress(&mut self) -> Progress {
        self.read(progress::load)
    }

    /// The player's scored results in a game, the oldest first.
    pub fn past_results(&mut self, game: &dyn Game) -> Vec<PastResult> {
        self.read(|db, player| progress::past_results(db, player, game))
    }

    /// Of the player's reviewed plays of a game, the oldest first.
    pub fn accuracies(&mut self, game: &dyn Game) -> Vec<Accuracy> {
        self.read(|db, player| reviews::of_game(db, player, game))
    }

    /// One row for each player, the best first.
    pub fn standings(&mut self, board: &Board, only_assisted: bool) -> Vec<Standing> {
        self.read_shared(|db, player| standings::of_board(db, player, board, only_assisted))
    }

    /// The standings across games of the week, from Monday, that has this day.
    pub fn week(&mut self, day: Day) -> Vec<WeekStanding> {
        self.read_shared(|db, player| standings::of_week(db, player, day))
    }

    /// The best `places` of each board, and of at most `boards` of each kind, the latest first.
    pub fn tables(&mut self, game: &dyn Game, places: usize, boards: usize) -> Vec<ScoreTable> {
        self.read_shared(|db, _| standings::tables(db, game, places, boards))
    }

    /// All who have met in a duel of this game.
    pub fn pairs(&mut self, game: &dyn Game) -> Vec<Pair> {
        self.read_shared(|db, player| duels::pairs(db, player, game))
    }

    pub fn record_of(&mut self, result: i64, today: Day) -> Result<Record, Withheld> {
        let found = self
            .read_shared(|db, player| standings::record_of(db, player, result, today).map(Some));
        found.unwrap_or(Err(Withheld::NotKept))
    }

    /// Why something is not in the file, for as long as it is not.
    pub fn failure(&self) -> Option<String> {
        self.failure.as_ref().map(ToString::to_string)
    }

    /// Whether trying again may help.
    pub fn is_behind(&self) -> bool {
        matches!(self.failure, Some(DatabaseError::Unavailable(_)))
    }

    pub fn retry(&mut self) {
        if !self.is_behind() {
            return;
        }
        self.failure = None;
        self.open();
        while self.failure.is_none()
            && let Some(write) = self.unwritten.pop_front()
        {
            self.write_to_file(write);
        }
    }

    fn open(&mut self) {
        let Some(root) = &self.root else { return };
        if self.file.is_some() || self.failure.is_some() {
            return;
        }
        let opened = open_file(root).and_then(|mut db| {
            import::once(&mut db, &root.path, &self.notices)?;
            Ok(db)
        });
        match opened {
            Ok(db) => {
                self.file = Some(db);
                self.memory = None;
            }
            Err(error) => self.fail(error),
        }
    }

    fn fail(&mut self, error: DatabaseError) {
        if !matches!(error, DatabaseError::Unavailable(_)) {
            self.file = None;
            self.unwritten.clear();
        }
        self.failure = Some(error);
    }

    /// The stand-in, with what the older files hold.
    fn memory(&mut self) -> Option<&mut Connection> {
        if self.memory.is_none() {
            let mut db = open_in_memory().ok()?;
            if let Some(root) = &self.root {
                import::once(&mut db, &root.path, &self.notices).ok()?;
            }
            self.memory = Some(db);
        }
        self.memory.as_mut()
    }

    fn read_shared<T: Default>(
        &mut self,
        query: impl Fn(&Connection, Option<i64>) -> rusqlite::Result<T>,
    ) -> T {
        match &mut self.everyones {
            Some(everyones) => everyones.read(query),
            None => self.read(query),
        }
    }

    fn read<T: Default>(
        &mut self,
        query: impl Fn(&Connection, Option<i64>) -> rusqlite::Result<T>,
    ) -> T {
        self.open();
        let name = self.player.clone();
        let run = |db: &Connection| query(db, find_player(db, &name)?);
        match self.file.as_ref().map(run) {
            Some(Ok(found)) => return found,
            Some(Err(error)) => self.fail(error.into()),
            None => {}
        }
        self.memory()
            .and_then(|db| run(db).ok())
            .unwrap_or_default()
    }

    fn write(&mut self, write: Write) -> Option<Placing> {
        self.open();
        if self.file.is_some() && self.failure.is_none() {
            return self.write_to_file(write);
        }
        let mut placing = None;
        if self.file.is_none() {
            let player = self.player.clone();
            let home = self.home.clone();
            placing = self
                .memory()
                .and_then(|db| write.apply(db, &player, home.as_ref()).ok()?);
        }
        if self.is_behind() {
            self.unwritten.push_back(write);
        }
        placing
    }

    fn write_to_file(&mut self, write: Write) -> Option<Placing> {
        match write.apply(self.file.as_mut()?, &self.player, self.home.as_ref()) {
            Ok(placing) => placing,
            Err(error) => {
                self.unwritten.push_front(write);
                self.fail(error.into());
                None
            }
        }
    }
}

impl Write {
    fn apply(
        &self,
        db: &mut Connection,
        name: &str,
        home: Option<&PathBuf>,
    ) -> rusqlite::Result<Option<Placing>> {
        match self {
            Write::Report(record) => return report::store(db, name, record).map(Some),
            Write::Study(record, day) => super::studied::note_record(db, name, record, *day)?,
            Write::Review(setup, play, day) => reviews::begin(db, name, setup, play, *day)?,
            Write::Rate(accuracy) => reviews::store(db, name, accuracy)?,
            Write::Change(setting) => {
                let change = db.transaction()?;
                store_setting(&change, add_player(&change, name)?, setting)?;
                change.commit()?;
            }
            Write::CatchUp => {
                if let Some(home) = home {
                    catch_up::run(db, name, home)?;
                }
            }
        }
        Ok(None)
    }
}

pub(super) fn store_setting(
    db: &Connection,
    player: i64,
    setting: &Setting,
) -> rusqlite::Result<()> {
    let row = (
        player,
        setting.name(),
        serde_json::json!(setting).to_string(),
    );
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", row)?;
    Ok(())
}
