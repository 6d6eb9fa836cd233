//! Saved games. An unfinished one is a journal in `playing/`; when it is over or replaced, it
//! moves to `history/`. Starting up looks only at the first folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::worker::Worker;
use super::{Journal, Record, Restored, Tail};
use crate::games::{self, Game};
use crate::play::Entry;

pub const HISTORY_CAP: usize = 1000;
const ENDING: &str = "record";
/// Appends survive any end of the program at once, and a power cut after about this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub struct Saves {
    playing: PathBuf,
    history: PathBuf,
    worker: Worker,
    open: Option<Open>,
    /// The file of each game that was open in this run, by the game's id.
    names: BTreeMap<String, PathBuf>,
}

struct Open {
    journal: Journal,
    synced: Instant,
}

#[derive(Default)]
pub struct HistoryPage {
    pub total: usize,
    pub first: usize,
    /// Newest first, each a record or why it cannot be read.
    pub records: Vec<Result<Record, String>>,
}

impl Saves {
    pub(super) fn new(home: &Path, worker: Worker) -> Self {
        Self {
            playing: home.join("playing"),
            history: home.join("history"),
            worker,
            open: None,
            names: BTreeMap::new(),
        }
    }

    /// The newest unfinished play of each game, the newest first, each read when it is asked for.
    pub fn unfinished(&self) -> impl Iterator<Item = Record> {
        let mut missing = games::ALL.to_vec();
        records_in(&self.playing)
            .into_iter()
            .filter_map(move |path| {
                let game = missing.iter().position(|&game| is_of_game(&path, game))?;
                let (record, _) = self.read(&path)?;
                missing.remove(game);
                Some(record)
            })
    }

    /// Takes up a game's newest unfinished play, to append to it.
    pub fn resume(&mut self, game: &dyn Game) -> Option<Restored> {
        self.close(false);
        // Locked before it is read, or its last owner could add moves in between.
        let (path, taken, mut record, tail) = self.playing(game).into_iter().find_map(|path| {
            let taken = Journal::open(&path);
            let (record, tail) = self.read(&path)?;
            Some((path, taken, record, tail))
        })?;
        let (play, whole) = record.restore();
        let journal = match (taken, tail) {
            (Ok(journal), Tail::Clean) if whole => Ok(journal),
            (Ok(journal), Tail::Torn(bytes)) if whole => journal.drop_tail(bytes).map(|()| journal),
            (Ok(_), _) => {
                let kept = self.shelve(&path);
                self.worker.tell(
                    "The save is damaged, so it opens at its last good move. The file is kept.",
                    &kept,
                );
                if !whole {
                    record.entries = play.line().into_iter().map(Entry::Move).collect();
                    record
                        .entries
                        .extend(play.is_assisted().then_some(Entry::Hint));
                }
                self.create(&record)
            }
            (Err(error), _) if error.kind() == ErrorKind::WouldBlock => {
                self.worker.tell(
                    "This game is also open elsewhere, so you are playing a copy. Both are kept.",
                    &path,
                );
                self.create(&record)
            }
            (Err(error), _) => Err(error),
        };
        self.adopt(&record.id, journal);
        Some(if whole {
            Restored { record, play }
        } else {
            record.into()
        })
    }

    /// Starts to save a game. The unfinished plays of the same game go to the history.
    pub fn begin(&mut self, record: &Record) {
        self.close(false);
        let journal = self.create(record);
        if journal.is_ok() {
            self.shelve_others(record.setup.game);
        }
        self.adopt(&record.id, journal);
    }

    /// Goes back to a game that was replaced earlier in this run.
    pub fn reopen(&mut self, game: &dyn Game, id: &str) -> bool {
        self.close(false);
        let Some(name) = self.names.get(id) else {
            return false;
        };
        let path = self.playing.join(name);
        let _ = fs::rename(self.history.join(name), &path);
        let Ok(journal) = Journal::open(&path) else {
            return false;
        };
        self.shelve_others(game);
        self.adopt(id, Ok(journal));
        true
    }

    pub fn append(&mut self, entries: &[Entry]) {
        if let Some(Err(error)) = self.open.as_ref().map(|open| open.journal.append(entries)) {
            // Later moves would not follow from what is there.
            self.open = None;
            self.worker.cannot_save(&self.playing, &error);
        }
    }

    /// Has the appended moves written through to the disk, if that is due. Call it after drawing.
    pub fn sync_if_due(&mut self) {
        if let Some(open) = self
            .open
            .as_mut()
            .filter(|open| open.synced.elapsed() >= SYNC_INTERVAL)
        {
            open.synced = Instant::now();
            sync(&self.worker, &open.journal);
        }
    }

    /// Whether the open game is on disk up to its last move.
    pub fn is_saving(&self) -> bool {
        self.open.is_some()
    }

    pub fn close(&mut self, finished: bool) {
        if let Some(Open { journal, .. }) = self.open.take() {
            sync(&self.worker, &journal);
            if finished {
                self.shelve(&journal.path);
            }
        }
    }

    pub fn history(&self, first: usize, count: usize) -> HistoryPage {
        let files = records_in(&self.history);
        let read = |path: &PathBuf| {
            Record::read(path)
                .map(|(record, _)| record)
                .map_err(|cause| self.worker.describe(&unreadable(&cause), path))
        };
        HistoryPage {
            total: files.len(),
            first,
            records: files.iter().skip(first).take(count).map(read).collect(),
        }
    }

    fn adopt(&mut self, id: &str, journal: io::Result<Journal>) {
        match journal {
            Ok(journal) => {
                self.names.extend(
                    journal
                        .path
                        .file_name()
                        .map(|name| (id.to_owned(), name.into())),
                );
                self.open = Some(Open {
                    journal,
                    synced: Instant::now(),
                });
            }
            Err(error) => self.worker.cannot_save(&self.playing, &error),
        }
    }

    fn create(&self, record: &Record) -> io::Result<Journal> {
        fs::create_dir_all(&self.playing)?;
        let now = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_micros();
        let name = format!(
            "{}-{now}-{}.{ENDING}",
            record.setup.game.about().name,
            std::process::id()
        );
        Journal::create(&self.playing.join(name), record)
    }

    fn playing(&self, game: &dyn Game) -> Vec<PathBuf> {
        records_in(&self.playing)
            .into_iter()
            .filter(|path| is_of_game(path, game))
            .collect()
    }

    fn read(&self, path: &Path) -> Option<(Record, Tail)> {
        Record::read(path)
            .map_err(|cause| self.worker.tell(&unreadable(&cause), path))
            .ok()
    }

    /// Leaves alone what is locked, as the new game is, and what this version cannot read.
    fn shelve_others(&self, game: &dyn Game) {
        for path in self.playing(game) {
            let Ok(_lock) = Journal::open(&path) else {
                continue;
            };
            match Record::read(&path) {
                Ok((record, Tail::Clean))
                    if !record
                        .entries
                        .iter()
                        .any(|entry| matches!(entry, Entry::Move(_))) =>
                {
                    let _ = fs::remove_file(&path);
                }
                Ok(_) => {
                    self.shelve(&path);
                }
                Err(_) => {}
            }
        }
    }

    /// Returns where the file is now.
    fn shelve(&self, path: &Path) -> PathBuf {
        let shelved = self.history.join(path.file_name().unwrap_or_default());
        if fs::create_dir_all(&self.history)
            .and_then(|()| fs::rename(path, &shelved))
            .is_err()
        {
            return path.to_owned();
        }
        let (history, newcomer) = (self.history.clone(), shelved.clone());
        self.worker.run(move |_| {
            let others = records_in(&history)
                .into_iter()
                .filter(|path| *path != newcomer);
            for oldest in others
                .skip(HISTORY_CAP - 1)
                .filter(|path| Record::read(path).is_ok())
            {
                let _ = fs::remove_file(oldest);
            }
        });
        shelved
    }
}

fn sync(worker: &Worker, journal: &Journal) {
    let (file, path) = (journal.file.clone(), journal.path.clone());
    worker.run(move |worker| {
        if let Err(error) = file.sync_data() {
            worker.cannot_save(&path, &error);
        }
    });
}

fn is_of_game(path: &Path, game: &dyn Game) -> bool {
    let prefix = format!("{}-", game.about().name);
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(&prefix))
}

fn unreadable(cause: &str) -> String {
    format!("A saved game cannot be opened: {cause}. The file is kept.")
}

/// The newest first. An empty file is one that another copy has only just created.
fn records_in(folder: &Path) -> Vec<PathBuf> {
    let dated = |entry: fs::DirEntry| {
        let metadata = entry
            .metadata()
            .ok()
            .filter(|metadata| metadata.len() > 0)?;
        (entry.path().extension()? == ENDING).then_some((metadata.modified().ok()?, entry.path()))
    };
    let mut files: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(dated)
        .collect();
    files.sort_by(|a, b| b.cmp(a));
    files.into_iter().map(|(_, path)| path).collect()
}
