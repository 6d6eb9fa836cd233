//! Waiting for the terminal, signals and searches all at once.
//!
//! crossterm's own reader is not used: it splits a key that arrives in two packets, stalls on a
//! long burst, and spins on a closed terminal.

use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::stdio::stdin;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::app::{Reply, Search};
use crate::engine::Cancel;

const SIGNALS: [i32; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGCONT];

pub enum Event {
    Input(Vec<u8>),
    Answer(Cancel, Box<Reply>),
    Resized,
    Continued,
    /// The terminal has gone, or a signal asks for an end.
    Ended,
}

pub struct Events {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    answers: (Sender<Event>, Receiver<Event>),
    /// The end of the signals' pipe. A search that has answered writes to it too.
    bell: Arc<UnixStream>,
}

impl Events {
    pub fn new() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let bell = Arc::new(write.try_clone()?);
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, SIGNALS)?;

        Ok(Self {
            signals,
            answers: mpsc::channel(),
            bell,
        })
    }

    pub fn start(&self, Search { cancel, work }: Search) {
        if cancel.is_cancelled() {
            return;
        }
        let (answers, bell) = (self.answers.0.clone(), self.bell.clone());
        // If no thread can be had, the search is dropped and the game goes on without it.
        let _ = std::thread::Builder::new().spawn(move || {
            let reply = Box::new(work(&cancel));
            if answers.send(Event::Answer(cancel, reply)).is_ok() {
                let _ = (&*bell).write(&[0]);
            }
        });
    }

    /// Sleeps until something happens or `deadline` comes.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Vec<Event>> {
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let [input, rung] = wait_to_read(&[stdin(), self.signals.get_read().as_fd()], timeout)?;
        let mut events = Vec::new();
        if input {
            let mut bytes = Vec::with_capacity(1 << 14);
            match rustix::io::read(stdin(), rustix::buffer::spare_capacity(&mut bytes)) {
                Ok(1..) => events.push(Event::Input(bytes)),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(0) | Err(_) => events.push(Event::Ended),
            }
        }
        if rung {
            // This empties the pipe, so it comes first: a later answer then rings again.
            events.extend(self.signals.pending().map(|signal| match signal {
                SIGWINCH => Event::Resized,
                SIGCONT => Event::Continued,
                _ => Event::Ended,
            }));
            events.extend(self.answers.1.try_iter());
        }
        Ok(events)
    }
}

/// Which of the descriptors can be read, or have been closed. A signal ends the wait early.
pub fn wait_to_read<const N: usize>(
    descriptors: &[BorrowedFd; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut polled = descriptors
        .each_ref()
        .map(|descriptor| PollFd::new(descriptor, PollFlags::IN));
    match poll(
        &mut polled,
        timeout
            .and_then(|timeout| Timespec::try_from(timeout).ok())
            .as_ref(),
    ) {
        Ok(_) => Ok(polled.map(|descriptor| !descriptor.revents().is_empty())),
        Err(Errno::INTR) => Ok([false; N]),
        Err(error) => Err(error.into()),
    }
}
