//! Learns the weights of the 2048 hint afresh, and writes them to standard output. See `docs/2048.md`.

use std::io::{self, Write};

const MOVES: u64 = 900_000_000;

fn main() -> io::Result<()> {
    io::stdout().write_all(&puzzle_arcade::internals::train_2048(MOVES))
}
