//! The database's work, done on its own thread, and the messages that come of it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::connection::Waker;
use crate::app::Message;
use crate::store::Store;
use crate::store::results::Database;

pub struct Background {
    finished: (Sender<Finished>, Receiver<Finished>),
    pub unfinished: usize,
    waker: Option<Waker>,
    /// Why the database lacks something, as of the last work that has finished.
    pub failure: Option<String>,
    /// Whether trying again may help.
    pub is_behind: bool,
}

struct Finished {
    messages: Vec<Message>,
    failure: Option<String>,
    is_behind: bool,
}

impl Default for Background {
    fn default() -> Self {
        Self {
            finished: mpsc::channel(),
            unfinished: 0,
            waker: None,
            failure: None,
            is_behind: false,
        }
    }
}

impl Background {
    /// It is called whenever there are messages to take.
    pub fn set_waker(&mut self, waker: Waker) {
        self.waker = Some(waker);
    }

    pub fn run(
        &mut self,
        store: &Store,
        work: impl FnOnce(&mut Database) -> Vec<Message> + Send + 'static,
    ) {
        let sender = self.finished.0.clone();
        let waker = self.waker.clone();
        self.unfinished += 1;
        store.in_background(move |database| {
            let messages = work(database);
            let finished = Finished {
                messages,
                failure: database.failure(),
                is_behind: database.is_behind(),
            };
            if sender.send(finished).is_ok()
                && let Some(waker) = waker
            {
                waker();
            }
        });
    }

    pub fn is_idle(&self) -> bool {
        self.unfinished == 0
    }

    /// The messages of the work that has finished, after waiting at most this long for the rest.
    pub fn take_messages(&mut self, store: &Store, patience: Duration) -> Vec<Message> {
        if !self.is_idle() && !patience.is_zero() {
            store.wait_for_database(patience);
        }
        let mut messages = Vec::new();
        for finished in self.finished.1.try_iter() {
            self.unfinished -= 1;
            self.failure = finished.failure;
            self.is_behind = finished.is_behind;
            messages.extend(finished.messages);
        }
        messages
    }
}
