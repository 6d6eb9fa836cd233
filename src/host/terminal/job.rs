//! The program as a shell's job, which can be stopped and sent to the background.

use std::io;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};
use rustix::stdio::stdin;
use rustix::termios::tcgetpgrp;

use super::events::Events;

/// How long a job in the background stays awake. The signal of a `kill` that woke it may be with
/// another thread, which has yet to run.
const GRACE: Duration = Duration::from_secs(1);
/// `fg` sends no signal to a job that is awake, so the job has to look.
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// Returns when it is woken, or at once where there is no shell to wake it.
pub fn suspend(whole_job: bool) -> io::Result<()> {
    // A shell with job control gives each job a process group apart from its own.
    if getsid(None)? == getpgrp() {
        return Ok(());
    }
    if whole_job {
        kill_current_process_group(Signal::TSTP)?;
    }
    // We catch SIGTSTP, so it cannot stop us.
    Ok(kill_process(getpid(), Signal::STOP)?)
}

/// False if it was ended first. A job that touches its terminal from the background is stopped
/// inside that call, where no `kill` that it catches can end it.
pub fn wait_for_foreground(events: &mut Events) -> io::Result<bool> {
    let mut woken = Instant::now();
    while !events.drain_for_end() {
        if !is_in_background() {
            return Ok(true);
        }
        if woken.elapsed() < GRACE {
            sleep(LOOK_EVERY);
        } else {
            // As the terminal would. A script that started us must stop too, or `fg` wakes
            // nobody; a supervisor such as `timeout` ignores this signal.
            kill_current_process_group(Signal::TTOU)?;
            woken = Instant::now();
        }
    }
    Ok(false)
}

pub fn is_in_background() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|foreground| foreground != getpgrp())
}
