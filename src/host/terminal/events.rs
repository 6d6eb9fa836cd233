//! Waiting for the terminal, signals and other threads all at once.
//!
//! crossterm's own reader is not used: it splits a key that arrives in two packets, stalls on a
//! long burst, and spins on a closed terminal.

use std::io::{self, Write};

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::stdio::stdin;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use crate::host::connection::Waker;

const SIGNALS: [i32; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGTSTP, SIGCONT];

pub enum Event {
    Input(Vec<u8>),
    Resized,
    /// A signal asks us to suspend.
    Stop,
    Continued,
    /// The terminal has gone, or a signal asks for an end.
    Ended,
}

pub struct Events {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    /// The end of the signals' pipe, which wakers write to as well.
    bell: Arc<UnixStream>,
}

impl Events {
    pub fn new() -> io::Result<Self> {
        let (read, write) = UnixStream::pair()?;
        let bell = Arc::new(write.try_clone()?);
        bell.set_nonblocking(true)?;
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, SIGNALS)?;
        Ok(Self { signals, bell })
    }

    /// Ends the wait, from any thread.
    pub fn waker(&self) -> Waker {
        let bell = self.bell.clone();
        Arc::new(move || {
            let _ = (&*bell).write(&[0]);
        })
    }

    /// Sleeps until something happens or `deadline` comes.
    pub fn wait(&mut self, deadline: Option<Instant>) -> io::Result<Vec<Event>> {
        let mut events = Vec::new();
        let timeout = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let [input, rung] = wait_to_read(&[stdin(), self.signals.get_read().as_fd()], timeout)?;
        if rung {
            events = self.take_signals();
        }
        if input {
            let mut bytes = Vec::with_capacity(1 << 14);
            match rustix::io::read(stdin(), rustix::buffer::spare_capacity(&mut bytes)) {
                Ok(1..) => events.insert(0, Event::Input(bytes)),
                Err(Errno::INTR | Errno::AGAIN) => {}
                Ok(0) | Err(_) => events.push(Event::Ended),
            }
        }
        Ok(events)
    }

    /// Whether a signal has asked for an end. Drops the others, which mean nothing while the
    /// terminal is the shell's.
    pub fn drain_for_end(&mut self) -> bool {
        self.take_signals()
            .iter()
            .any(|event| matches!(event, Event::Ended))
    }

    fn take_signals(&mut self) -> Vec<Event> {
        let event = |signal| match signal {
            SIGWINCH => Event::Resized,
            SIGTSTP => Event::Stop,
            SIGCONT => Event::Continued,
            _ => Event::Ended,
        };
        self.signals.pending().map(event).collect()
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
