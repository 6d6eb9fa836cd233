//! What the player should be told about their files. Nothing is said twice.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Its clones share one list.
#[derive(Clone, Default)]
pub struct FileNotices {
    list: Arc<Mutex<List>>,
    /// A kiosk's and a server's players are not told where files are.
    hides_paths: bool,
}

#[derive(Default)]
struct List {
    all: Vec<String>,
    taken: usize,
}

impl FileNotices {
    pub fn new(hides_paths: bool) -> Self {
        Self {
            hides_paths,
            ..Self::default()
        }
    }

    /// A sentence about a file, and where that is.
    pub fn describe(&self, sentence: &str, place: &Path) -> String {
        if self.hides_paths {
            sentence.into()
        } else {
            format!("{sentence} ({})", place.display())
        }
    }

    pub fn add(&self, sentence: &str, place: &Path) {
        let notice = self.describe(sentence, place);
        let mut list = self.list();
        if !list.all.contains(&notice) {
            list.all.push(notice);
        }
    }

    pub fn take(&self) -> Vec<String> {
        let mut list = self.list();
        let fresh = list.all[list.taken..].to_vec();
        list.taken = list.all.len();
        fresh
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
