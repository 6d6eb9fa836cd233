//! The server's log. It is written on a thread of its own, so that a reader who stops delays nobody.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::time::Duration;
use std::{panic, thread};

use jiff::Timestamp;

use crate::engine::{counted, printable};

const MOST_WAITING: usize = 4096;
const LONGEST_LINE: usize = 400;
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Log {
    queue: SyncSender<Item>,
    dropped: Arc<AtomicUsize>,
}

enum Item {
    Line(Timestamp, String),
    /// Dropped once all before it is written.
    Mark(Sender<()>),
}

impl Log {
    pub fn new(mut out: impl Write + Send + 'static) -> io::Result<Self> {
        let (queue, items) = mpsc::sync_channel(MOST_WAITING);
        let dropped = Arc::<AtomicUsize>::default();
        let log = Self {
            queue,
            dropped: dropped.clone(),
        };
        thread::Builder::new().spawn(move || {
            for item in items {
                match item {
                    Item::Line(time, line) => {
                        let mut text = format!("{time:.0} {line}\n");
                        if let lost @ 1.. = dropped.swap(0, Ordering::Relaxed) {
                            text += &format!("{time:.0} {} lost\n", counted(lost, "line"));
                        }
                        let _ = out.write_all(text.as_bytes());
                    }
                    Item::Mark(reached) => drop(reached),
                }
            }
        })?;
        Ok(log)
    }

    /// Whatever the text holds, it stays one line, and commands no terminal.
    pub fn line(&self, text: String) {
        let line = printable(&text).chars().take(LONGEST_LINE).collect();
        let item = Item::Line(Timestamp::now(), line);
        if self.queue.try_send(item).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// A panic's message may quote a player.
    pub fn take_panics(&self) {
        let log = self.clone();
        panic::set_hook(Box::new(move |panic| log.line(panic.to_string())));
    }

    pub fn finish(&self) {
        let (mark, reached) = mpsc::channel();
        if self.queue.try_send(Item::Mark(mark)).is_ok() {
            let _ = reached.recv_timeout(EXIT_PATIENCE);
        }
    }
}
