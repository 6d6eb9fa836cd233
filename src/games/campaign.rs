//! The levels that are embedded in the binary.

use include_dir::{Dir, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// The file's name without its number and ending. Progress and codes are keyed by it, so that
    /// levels can be reordered.
    pub id: &'static str,
    pub text: &'static str,
}

/// A game's levels, in the order of their file names: `07-two-crates.toml`.
pub(super) fn levels(game: &str) -> Vec<BuiltIn> {
    let mut files: Vec<_> = LEVELS.get_dir(game).into_iter().flat_map(Dir::files).collect();
    files.sort_by_key(|file| file.path());
    let built_in = |file: &'static include_dir::File| {
        let (_, id) = file.path().file_stem()?.to_str()?.split_once('-')?;
        Some(BuiltIn { id, text: file.contents_utf8()? })
    };
    files.into_iter().filter_map(built_in).collect()
}
