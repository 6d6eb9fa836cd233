//! What Rust's runtime does around `main` and we need, for an entry point that goes without it.

use std::fs::File;
use std::os::fd::IntoRawFd;

use nix::sys::signal::{SigSet, Signal};
use rustix::io::{Errno, fcntl_getfd};
use rustix::stdio::{stderr, stdin, stdout};

/// Runs the program, flushes its output and exits.
pub fn run_bare() -> ! {
    // The next file to be opened would take a closed stream's place, and a save be printed into.
    for stream in [stdin(), stdout(), stderr()] {
        if fcntl_getfd(stream) == Err(Errno::BADF) {
            let _ = File::options()
                .read(true)
                .write(true)
                .open("/dev/null")
                .map(File::into_raw_fd);
        }
    }
    // Writing to a closed pipe is then an error, and not the end of the process.
    let _ = SigSet::from(Signal::SIGPIPE).thread_block();
    std::process::exit(super::status().into())
}
