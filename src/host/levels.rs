//! Level files for the editor: opening, saving, and recovery after a hang-up.

use std::fs;
use std::path::{Path, PathBuf};

use crate::app::Manuscript;
use crate::engine::level::Draft;
use crate::games::Game;
use crate::store::files::{cause, read_level_text, write_atomically};

fn recovery_path(path: &Path) -> PathBuf {
    path.with_added_extension("recovery")
}

/// A file that does not exist yet is a new level. The error is a whole message.
pub fn open_for_editing(
    path: &Path,
    game: Option<&'static dyn Game>,
    recover: bool,
) -> Result<Manuscript, String> {
    let text = path.exists().then(|| read_level_text(path)).transpose()?;
    let recovered = recover
        .then(|| Draft::parse(&read_level_text(&recovery_path(path)).ok()?).ok())
        .flatten();
    // Work that was never saved names its game only in the recovery file.
    let unsaved_game = || {
        crate::games::find(
            recovered
                .as_ref()
                .filter(|_| text.is_none())?
                .get("game")?
                .as_str()?,
        )
        .ok()
    };
    let opened = Manuscript::new(
        path.to_owned(),
        text.as_deref(),
        game.or_else(unsaved_game),
        recovered.clone(),
    );
    opened.map_err(|error| error.report(&path.display().to_string(), text.as_deref().unwrap_or("")))
}

pub(super) fn save(path: &Path, text: &str) -> Result<(), String> {
    write_atomically(path, text.as_bytes()).map_err(|error| cause(&error))?;
    let _ = fs::remove_file(recovery_path(path));
    Ok(())
}

/// Keeps unsaved work beside its file, or else among the temporary files, and says where.
pub(super) fn set_recovery(path: &Path, unsaved: Option<&str>) -> Option<String> {
    let beside = recovery_path(path);
    let Some(text) = unsaved else {
        return fs::remove_file(beside).ok().and(None);
    };
    let elsewhere = std::env::temp_dir().join(format!("puzzle-arcade-{}.toml", std::process::id()));
    Some(
        match [beside, elsewhere]
            .into_iter()
            .find(|place| write_atomically(place, text.as_bytes()).is_ok())
        {
            Some(place) => format!("Unsaved work is kept in {}", place.display()),
            None => format!("Unsaved work could not be kept in a file, so here it is:\n{text}"),
        },
    )
}
