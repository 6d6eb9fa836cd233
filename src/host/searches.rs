//! The threads that hints and solvers run on. There are only so many, however many are asked for.

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::app::{PageId, Reply, Search};
use crate::engine::Cancel;

const MOST_THREADS: usize = 4;

/// Its clones share the threads, which start with the first search.
#[derive(Clone, Default)]
pub struct SearchPool {
    threads: Arc<OnceLock<Option<ThreadPool>>>,
}

pub struct Searched {
    pub asker: PageId,
    pub cancel: Cancel,
    /// A panic is handed back, to end the connection that caused it and no other.
    pub outcome: thread::Result<Reply>,
}

impl SearchPool {
    /// Searches run in the order given. One that is cancelled while it waits never starts.
    pub fn start(&self, search: Search, done: impl FnOnce(Searched) + Send + 'static) {
        let Search {
            asker,
            cancel,
            work,
        } = search;
        let job = move || {
            if !cancel.is_cancelled() {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(&cancel)));
                done(Searched {
                    asker,
                    cancel,
                    outcome,
                });
            }
        };
        let threads = self.threads.get_or_init(|| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get);
            ThreadPoolBuilder::new()
                .num_threads(cores.min(MOST_THREADS))
                .build()
                .ok()
        });
        match threads {
            Some(threads) => threads.spawn_fifo(job),
            // A late frame is better than no hint.
            None => job(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn many_searches_share_a_few_threads_and_cancelled_ones_never_run() {
        let pool = SearchPool::default();
        let (sender, finished) = mpsc::channel();
        for number in 0..200 {
            let cancel = Cancel::default();
            if number % 2 == 0 {
                cancel.cancel();
            }
            let search = Search {
                asker: PageId::default(),
                cancel,
                work: Box::new(|_| Reply::Hint(Default::default())),
            };
            let sender = sender.clone();
            pool.start(search, move |_| {
                sender.send(thread::current().id()).unwrap()
            });
        }
        drop(sender);
        let threads: Vec<_> = finished.iter().collect();
        assert_eq!(threads.len(), 100);
        assert!(threads.iter().collect::<HashSet<_>>().len() <= MOST_THREADS);
    }
}
