//! This process's terminal: taken on the way in, and given back on every way out.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, tcflush, tcgetwinsize};

use super::events::wait_to_read;
use super::job::is_in_background;
use super::output::{Output, write_all};
use crate::host::connection::{Waker, leave};
use crate::host::driver::{LARGEST_SCREEN, USUAL_SCREEN};
use crate::ui::Extent;

/// How long the link must be quiet before no mouse report is taken to be on its way.
const QUIET: Duration = Duration::from_millis(150);
const LONGEST_DRAIN: Duration = Duration::from_millis(400);
/// How long a write may take on the way out before the terminal is taken to have stopped reading.
const PATIENCE: Duration = Duration::from_millis(200);

/// Whether a frame has been sent since the terminal was taken. It is global because the panic hook
/// needs it: leaving a screen that was never entered would clear the shell's.
static ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    output: Output,
    /// False while it is given back: a job in the background is stopped if it touches its terminal.
    is_taken: bool,
}

impl Tty {
    /// The waker is called when the terminal can take more.
    pub fn open(waker: Waker) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if ENTERED.swap(false, Ordering::SeqCst) {
                let _ = write_all(&leave());
            }
            let _ = disable_raw_mode();
            report(panic);
            // Also from another thread: the loop must not go on drawing over the shell.
            std::process::exit(101);
        }));
        let mut tty = Self {
            output: Output::new(waker)?,
            is_taken: false,
        };
        tty.take()?;
        Ok(tty)
    }

    /// Sets raw mode, whatever a shell has made of the terminal meanwhile.
    pub(super) fn take(&mut self) -> io::Result<()> {
        self.is_taken = true;
        disable_raw_mode()?;
        enable_raw_mode()
    }

    pub fn is_ready(&mut self) -> io::Result<bool> {
        self.output.is_drained(Duration::ZERO)
    }

    pub fn show(&mut self, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            ENTERED.store(true, Ordering::SeqCst);
            self.output.send(bytes);
        }
    }

    /// False if the terminal is gone or is not reading. Each step is worth trying even so.
    pub(super) fn give_back(&mut self, mouse_is_busy: bool) -> bool {
        if !std::mem::take(&mut self.is_taken) {
            return true;
        }
        // SIGSTOP gives no warning, so the terminal may be the shell's already.
        let is_ours = !is_in_background();
        if ENTERED.swap(false, Ordering::SeqCst) {
            if !self.drain() && is_ours {
                // Dropping the frames that wait makes room for what restores the terminal.
                let _ = tcflush(stdout(), QueueSelector::OFlush);
            }
            self.output.send(leave());
        }
        let is_reading = self.drain();
        if !is_ours {
            return is_reading;
        }
        if is_reading && mouse_is_busy {
            discard_mouse_reports();
        }
        let _ = tcflush(stdin(), QueueSelector::IFlush);
        let _ = disable_raw_mode();
        is_reading
    }

    /// Prints a line, unless the terminal has stopped reading. False if it has.
    pub(super) fn print(&mut self, line: &str) -> bool {
        self.output.send(format!("{line}\n").into());
        self.drain()
    }

    fn drain(&mut self) -> bool {
        self.output.is_drained(PATIENCE).unwrap_or(false)
    }
}

/// Reports sent before the terminal heard that the mouse is off would land in the shell.
fn discard_mouse_reports() {
    let start = Instant::now();
    while start.elapsed() < LONGEST_DRAIN
        && wait_to_read(&[stdin()], Some(QUIET)).is_ok_and(|[ready]| ready)
        && rustix::io::read(stdin(), &mut [0; 4096]).is_ok_and(|count| count > 0)
    {}
}

/// A terminal that does not know its size is taken to be 80×24.
pub fn extent() -> Extent {
    match tcgetwinsize(stdout()) {
        Ok(size) if size.ws_col > 0 && size.ws_row > 0 => Extent::new(
            LARGEST_SCREEN.width.min(size.ws_col.into()),
            LARGEST_SCREEN.height.min(size.ws_row.into()),
        ),
        _ => USUAL_SCREEN,
    }
}
