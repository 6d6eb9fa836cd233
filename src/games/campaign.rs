//! The levels that are embedded in the binary.

use include_dir::{Dir, File, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// The file's name without its number and ending. Results and codes are keyed by it.
    pub id: &'static str,
    file: &'static File<'static>,
}

impl BuiltIn {
    pub fn text(self) -> &'static str {
        self.file.contents_utf8().unwrap_or_default()
    }
}

/// A game's levels, in the order of their file names: `07-two-crates.toml`.
pub(super) fn levels(game: &str) -> Vec<BuiltIn> {
    let built_in = |file: &'static File| {
        let (_, id) = file
            .path()
            .to_str()?
            .strip_suffix(".toml")?
            .split_once('-')?;
        Some(BuiltIn { id, file })
    };
    let folder = LEVELS.get_dir(game);
    folder
        .into_iter()
        .flat_map(Dir::files)
        .filter_map(built_in)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_a_level_and_they_are_embedded_in_order() {
        for folder in LEVELS.dirs() {
            let game = folder.path().to_str().unwrap();
            let name =
                |(level, number): (BuiltIn, usize)| format!("{game}/{number:02}-{}.toml", level.id);
            let files: Vec<_> = folder
                .files()
                .map(|file| file.path().to_str().unwrap())
                .collect();
            assert_eq!(
                levels(game)
                    .into_iter()
                    .zip(1..)
                    .map(name)
                    .collect::<Vec<_>>(),
                files
            );
        }
    }
}
