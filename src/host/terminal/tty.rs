//! The terminal's modes: set on the way in, and put back on every way out.

use std::io::{self, ErrorKind};
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::process::{Signal, kill_current_process_group};
use rustix::stdio::{stdin, stdout};
use rustix::termios::{QueueSelector, tcflush, tcgetwinsize};

use super::events::wait_to_read;
use crate::host::driver::LARGEST_SCREEN;
use crate::ui::Extent;

/// The alternate screen, no cursor, no wrapping at the margin, and bracketed paste.
const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE: &[u8] = b"\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Buttons and drags, in SGR form. Not mode 1003, which reports every movement.
const MOUSE_ON: &[u8] = b"\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &[u8] = b"\x1b[?1002l\x1b[?1006l";

/// How long the link must be quiet before no mouse report is taken to be on its way.
const QUIET: Duration = Duration::from_millis(150);
const LONGEST_DRAIN: Duration = Duration::from_millis(600);

/// Whether raw mode is on, and whether `ENTER` has been sent. They are global because the panic
/// hook needs them.
static RAW: AtomicBool = AtomicBool::new(false);
static ENTERED: AtomicBool = AtomicBool::new(false);

pub struct Tty {
    mouse: bool,
    /// Changes of mode. They go out with the next frame, since each write wakes the terminal.
    unsent: Vec<u8>,
}

impl Tty {
    pub fn open() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            leave(false);
            report(panic);
            // Also from another thread: the loop must not go on drawing over the shell.
            std::process::exit(101);
        }));
        let mut tty = Self {
            mouse: false,
            unsent: Vec::new(),
        };
        tty.enter()?;
        Ok(tty)
    }

    /// Sets our modes, whatever a shell has made of them meanwhile.
    pub(super) fn enter(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        enable_raw_mode()?;
        RAW.store(true, Ordering::SeqCst);
        (self.mouse, self.unsent) = (false, ENTER.into());
        Ok(())
    }

    pub fn show(&mut self, frame: &[u8], mouse: bool) -> io::Result<()> {
        if mem::replace(&mut self.mouse, mouse) != mouse {
            self.unsent.extend(if mouse { MOUSE_ON } else { MOUSE_OFF });
        }
        if self.unsent.is_empty() {
            return write_all(frame);
        }
        self.unsent.extend(frame);
        ENTERED.store(true, Ordering::SeqCst);
        write_all(&mem::take(&mut self.unsent))
    }

    /// Returns on `fg`, or at once where there is no shell to come back from.
    pub(super) fn suspend(&mut self, mouse_is_busy: bool) -> io::Result<()> {
        leave(mouse_is_busy);
        kill_current_process_group(Signal::TSTP)?;
        self.enter()
    }

    pub(super) fn close(&mut self, mouse_is_busy: bool) {
        leave(mouse_is_busy);
    }
}

/// A terminal that does not know its size is taken to be 80×24.
pub fn extent() -> Extent {
    match tcgetwinsize(stdout()) {
        Ok(size) if size.ws_col > 0 && size.ws_row > 0 => Extent::new(
            LARGEST_SCREEN.width.min(size.ws_col.into()),
            LARGEST_SCREEN.height.min(size.ws_row.into()),
        ),
        _ => Extent::new(80, 24),
    }
}

/// Errors are ignored: the terminal may be gone, and each step is worth trying anyway.
fn leave(mouse_is_busy: bool) {
    if !RAW.swap(false, Ordering::SeqCst) {
        return;
    }
    // Leaving a screen that was never entered would move the shell's cursor.
    let left =
        ENTERED.swap(false, Ordering::SeqCst) && write_all(&[MOUSE_OFF, LEAVE].concat()).is_ok();
    if left && mouse_is_busy {
        // Reports sent before the terminal heard MOUSE_OFF would land in the shell.
        let start = Instant::now();
        while start.elapsed() < LONGEST_DRAIN
            && wait_to_read(&[stdin()], Some(QUIET)).is_ok_and(|ready| ready[0])
            && rustix::io::read(stdin(), &mut [0; 4096]).is_ok_and(|count| count > 0)
        {}
    }
    let _ = tcflush(stdin(), QueueSelector::IFlush);
    let _ = disable_raw_mode();
}

/// Straight to the descriptor: `Stdout` would split a frame at its line feeds.
fn write_all(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match rustix::io::write(stdout(), bytes).map_err(io::Error::from) {
            Ok(written) => bytes = &bytes[written..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            // Another program has left the terminal non-blocking.
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                std::thread::sleep(Duration::from_millis(2))
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
