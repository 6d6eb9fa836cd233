//! Writes to the terminal on a thread of its own, so that a terminal which has stopped reading
//! holds up neither saving nor signals.

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use rustix::stdio::stdout;

use crate::host::connection::Waker;

pub struct Output {
    queue: Sender<Vec<u8>>,
    written: Receiver<io::Result<()>>,
    unwritten: usize,
}

impl Output {
    /// The waker is called after each write.
    pub fn new(waker: Waker) -> io::Result<Self> {
        let (queue, queued) = mpsc::channel::<Vec<u8>>();
        let (report, written) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for bytes in queued {
                let _ = report.send(write_all(&bytes));
                waker();
            }
        })?;
        Ok(Self {
            queue,
            written,
            unwritten: 0,
        })
    }

    pub fn send(&mut self, bytes: Vec<u8>) {
        if self.queue.send(bytes).is_ok() {
            self.unwritten += 1;
        }
    }

    /// Whether all has been written, after waiting at most this long for each part. An error means
    /// that the terminal is gone.
    pub fn is_drained(&mut self, patience: Duration) -> io::Result<bool> {
        while self.unwritten > 0 {
            let Ok(outcome) = self.written.recv_timeout(patience) else {
                return Ok(false);
            };
            self.unwritten -= 1;
            outcome?;
        }
        Ok(true)
    }
}

/// Straight to the descriptor: `Stdout` would split a frame at its line feeds.
pub fn write_all(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes).map_err(io::Error::from) {
            Ok(written) => bytes = &bytes[written..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // Another program has left the terminal non-blocking.
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                thread::sleep(Duration::from_millis(2))
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
