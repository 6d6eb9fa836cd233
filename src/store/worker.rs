//! Slow disk work, kept off the thread that draws.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

type Task = Box<dyn FnOnce() + Send>;

/// Runs tasks in order, on a thread that starts with the first. Its clones share the thread.
#[derive(Clone, Default)]
pub struct Worker {
    tasks: Arc<OnceLock<Sender<Task>>>,
}

impl Worker {
    pub fn run(&self, task: impl FnOnce() + Send + 'static) {
        let tasks = self.tasks.get_or_init(|| {
            let (sender, receiver) = mpsc::channel::<Task>();
            // Without a thread the receiver is dropped, and tasks run where they are given.
            let _ = thread::Builder::new().spawn(move || {
                for task in receiver {
                    task();
                }
            });
            sender
        });
        if let Err(unsent) = tasks.send(Box::new(task)) {
            unsent.0();
        }
    }

    /// Waits until the tasks given so far are done, or patience runs out.
    pub fn wait(&self, patience: Duration) {
        if self.tasks.get().is_some() {
            let (done, wait) = mpsc::channel::<()>();
            self.run(move || drop(done));
            let _ = wait.recv_timeout(patience);
        }
    }
}
