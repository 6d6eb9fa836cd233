//! Keeps the games: on disk where it can, and for the length of the run in any case.

use std::collections::VecDeque;
use std::fs::File;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use crate::games::Game;
use crate::play::Entry;
use crate::store::files::cause;
use crate::store::{Journal, Record, Restored, Store};

/// How many restarts in a row can be taken back.
const REMEMBERED: usize = 20;

pub struct Keeper {
    pub store: Option<Store>,
    open: Option<Record>,
    /// Games closed in this run, the latest first.
    closed: VecDeque<Record>,
    /// Unfinished games that are not on disk, the latest first.
    unsaved: Vec<Record>,
    recording: Option<Recording>,
    notices: Vec<String>,
}

/// The file of `--record`. It holds the last game in which a move was made.
struct Recording {
    path: PathBuf,
    /// Set while it holds the open game.
    journal: Option<Journal>,
    has_moves: bool,
}

impl Keeper {
    pub fn new(store: Option<Store>, record: Option<PathBuf>) -> Result<Self> {
        if let Some(path) = &record {
            let writable = File::options().create(true).append(true).open(path);
            writable.map_err(|error| anyhow!("--record {}: {}", path.display(), cause(&error)))?;
        }
        let recording = record.map(|path| Recording {
            path,
            journal: None,
            has_moves: false,
        });
        Ok(Self {
            store,
            open: None,
            closed: VecDeque::new(),
            unsaved: Vec::new(),
            recording,
            notices: Vec::new(),
        })
    }

    pub fn begin(&mut self, record: Record) {
        if let Some(store) = &mut self.store {
            store.saves.begin(&record);
        }
        self.take_up(record);
    }

    pub fn resume(&mut self, game: &dyn Game) -> Option<Restored> {
        if let Some(record) = self
            .unsaved
            .iter()
            .find(|record| record.setup.game == game)
            .cloned()
        {
            self.begin(record.clone());
            return Some(record.into());
        }
        let restored = self.store.as_mut()?.saves.resume(game)?;
        self.take_up(restored.record.clone());
        Some(restored)
    }

    pub fn reopen(&mut self, id: &str) -> Option<Record> {
        let record = self
            .closed
            .remove(self.closed.iter().position(|record| record.id == id)?)?;
        if self
            .store
            .as_mut()
            .is_some_and(|store| store.saves.reopen(record.setup.game, id))
        {
            self.take_up(record);
        } else {
            self.begin(record);
        }
        self.open.clone()
    }

    pub fn append(&mut self, entries: Vec<Entry>) {
        if let Some(store) = &mut self.store {
            store.saves.append(&entries);
        }
        if let Some(open) = &mut self.open {
            open.entries.extend_from_slice(&entries);
            self.record(&entries);
        }
    }

    pub fn close(&mut self, finished: bool) {
        let Some(record) = self.open.take() else {
            return;
        };
        if !finished
            && !self
                .store
                .as_ref()
                .is_some_and(|store| store.saves.is_saving())
        {
            self.unsaved.insert(0, record.clone());
        }
        if let Some(store) = &mut self.store {
            store.saves.close(finished);
        }
        if let Some(recording) = &mut self.recording {
            recording.journal = None;
        }
        self.closed.truncate(REMEMBERED);
        self.closed.push_front(record);
    }

    pub fn unfinished(&self, most: usize) -> Vec<Record> {
        let saved = self.store.iter().flat_map(|store| store.saves.unfinished());
        let outdated = |saved: &Record| {
            self.unsaved
                .iter()
                .any(|record| record.setup.game == saved.setup.game)
        };
        self.unsaved
            .iter()
            .cloned()
            .chain(saved.filter(|saved| !outdated(saved)))
            .take(most)
            .collect()
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices
            .drain(..)
            .chain(self.store.iter().flat_map(Store::take_notices))
            .collect()
    }

    fn take_up(&mut self, record: Record) {
        self.unsaved
            .retain(|unsaved| unsaved.setup.game != record.setup.game);
        self.open = Some(record);
        self.record(&[]);
    }

    fn record(&mut self, fresh: &[Entry]) {
        let (Some(recording), Some(open)) = (&mut self.recording, &self.open) else {
            return;
        };
        let moved = fresh.iter().any(Entry::changes_board);
        let written = match &recording.journal {
            Some(journal) => journal.append(fresh),
            None if recording.has_moves && !moved => Ok(()),
            None => Journal::overwrite(&recording.path, open)
                .map(|journal| recording.journal = Some(journal)),
        };
        recording.has_moves |= moved;
        if let Err(error) = written {
            self.notices.push(format!(
                "Not recording: {} ({})",
                cause(&error),
                recording.path.display()
            ));
            self.recording = None;
        }
    }
}
