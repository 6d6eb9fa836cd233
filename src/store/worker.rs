//! Slow disk work, kept off the thread that draws, and the notices that come of it.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use super::files::cause;

/// How long an exit waits for a disk or a lock that does not answer.
const PATIENCE: Duration = Duration::from_secs(10);

type Task = Box<dyn FnOnce(&Worker) + Send>;

/// Runs tasks in order, on a thread that starts with the first.
#[derive(Clone, Default)]
pub struct Worker {
    tasks: Arc<OnceLock<Sender<Task>>>,
    notices: Arc<Mutex<Notices>>,
    /// Whether notices keep paths to themselves, as they must before a guest.
    discreet: bool,
}

#[derive(Default)]
struct Notices {
    all: Vec<String>,
    taken: usize,
    said_not_saving: bool,
}

impl Worker {
    pub fn new(discreet: bool) -> Self {
        Self {
            discreet,
            ..Self::default()
        }
    }

    pub fn run(&self, task: impl FnOnce(&Worker) + Send + 'static) {
        let tasks = self.tasks.get_or_init(|| {
            let (sender, receiver) = mpsc::channel::<Task>();
            let worker = Worker {
                tasks: Arc::default(),
                ..self.clone()
            };
            // Without a thread the receiver is dropped, and tasks run where they are given.
            let _ = thread::Builder::new()
                .spawn(move || receiver.iter().for_each(|task| task(&worker)));
            sender
        });
        if let Err(unsent) = tasks.send(Box::new(task)) {
            unsent.0(self);
        }
    }

    /// Waits until the tasks given so far are done.
    pub fn finish(&self) {
        if self.tasks.get().is_some() {
            let (done, wait) = mpsc::channel::<()>();
            self.run(move |_| drop(done));
            let _ = wait.recv_timeout(PATIENCE);
        }
    }

    /// A sentence about a file, and where that is.
    pub fn describe(&self, sentence: &str, place: &Path) -> String {
        if self.discreet {
            sentence.into()
        } else {
            format!("{sentence} ({})", place.display())
        }
    }

    pub fn tell(&self, sentence: &str, place: &Path) {
        let notice = self.describe(sentence, place);
        let mut notices = self.notices();
        if !notices.all.contains(&notice) {
            notices.all.push(notice);
        }
    }

    pub fn cannot_save(&self, place: &Path, error: &io::Error) {
        if !std::mem::replace(&mut self.notices().said_not_saving, true) {
            self.tell(
                &format!(
                    "You can play, but the arcade is not saving: {}.",
                    cause(error)
                ),
                place,
            );
        }
    }

    pub fn take_notices(&self) -> Vec<String> {
        let mut notices = self.notices();
        let fresh = notices.all[notices.taken..].to_vec();
        notices.taken = notices.all.len();
        fresh
    }

    fn notices(&self) -> MutexGuard<'_, Notices> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
