#![cfg_attr(all(bare_main, not(test)), no_main)]

#[cfg(any(not(bare_main), test))]
fn main() -> std::process::ExitCode {
    puzzle_arcade::run()
}

/// Rust's own entry point first reads `/proc/self/maps`, only to be able to name a stack overflow,
/// and that is a tenth of the time to the first frame. With glibc, `std` works without it.
// SAFETY: under `no_main`, nothing else defines this symbol.
#[cfg(all(bare_main, not(test)))]
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    puzzle_arcade::run_bare()
}
