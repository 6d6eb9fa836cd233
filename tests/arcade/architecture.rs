//! The rules of the house, checked on the source.

use std::path::{Path, PathBuf};

use crate::support::in_repository;

/// Each may import only from those after it.
const LAYERS: [&str; 8] = [
    "cli", "host", "app", "store", "games", "play", "ui", "engine",
];
const OUTSIDE_WORLD: [&str; 10] = [
    "std::fs",
    "std::io",
    "std::env",
    "std::process",
    "std::thread",
    "std::net",
    "Instant",
    "SystemTime",
    "crossterm",
    "println!",
];

fn is_test_module(path: &Path) -> bool {
    let parent = std::fs::read_to_string(path.with_file_name("mod.rs")).unwrap_or_default();
    let name = path.file_stem().unwrap().to_string_lossy();
    ["mod", "pub mod", "pub(super) mod"]
        .iter()
        .any(|keyword| parent.contains(&format!("#[cfg(test)]\n{keyword} {name};")))
}

/// Each source file under `src/folder`, with its code less comments and tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    fn collect(folder: &Path, found: &mut Vec<(PathBuf, String)>) {
        for path in std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if is_test_module(&path) {
                continue;
            } else if path.is_dir() {
                collect(&path, found);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text
                    .split("#[cfg(test)]\nmod tests {")
                    .next()
                    .unwrap()
                    .lines()
                    .filter(|line| !line.trim().starts_with("//"));
                found.push((path, code.collect::<Vec<_>>().join("\n")));
            }
        }
    }
    let mut found = Vec::new();
    collect(&in_repository("src").join(folder), &mut found);
    assert!(!found.is_empty());
    found
}

#[track_caller]
fn assert_free_of(sources: &[(PathBuf, String)], words: &[impl AsRef<str>]) {
    for (path, code) in sources {
        for word in words.iter().map(AsRef::as_ref) {
            assert!(!code.contains(word), "{} uses {word}", path.display());
        }
    }
}

fn game_folders() -> Vec<String> {
    let entries = std::fs::read_dir(in_repository("src/games"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.is_dir())
        .map(|path| path.file_name().unwrap().to_string_lossy().into())
        .collect()
}

#[test]
fn imports_run_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let mut above: Vec<String> = LAYERS[..index]
            .iter()
            .map(|above| format!("crate::{above}"))
            .collect();
        // A grouped import could hide any of them.
        above.push("crate::{".into());
        assert_free_of(&sources(layer), &above);
    }
}

#[test]
fn only_the_hosts_and_the_store_touch_the_outside_world() {
    ["app", "games", "play", "ui", "engine"]
        .into_iter()
        .for_each(|layer| assert_free_of(&sources(layer), &OUTSIDE_WORLD));
}

#[test]
fn rules_know_nothing_of_screens_hash_order_or_platform_trigonometry() {
    let mut pure = sources("engine");
    for game in game_folders() {
        let is_view = |path: &Path| {
            path.ends_with(format!("{game}/view.rs"))
                || path
                    .ancestors()
                    .any(|part| part.ends_with(format!("{game}/view")))
        };
        pure.extend(
            sources(&format!("games/{game}"))
                .into_iter()
                .filter(|(path, _)| !is_view(path)),
        );
    }
    assert_free_of(
        &pure,
        &[
            "crate::ui",
            "crate::play",
            "ratatui",
            "RandomState",
            "SysRng",
            ".sin()",
            ".cos()",
            ".tan()",
            ".powf(",
        ],
    );
}

#[test]
fn no_game_is_named_outside_its_folder_and_the_registry() {
    for game in game_folders() {
        let names = [format!("{game}::"), format!("\"{game}\"")];
        LAYERS
            .iter()
            .filter(|layer| **layer != "games")
            .for_each(|layer| assert_free_of(&sources(layer), &names));
        for other in game_folders().into_iter().filter(|other| *other != game) {
            assert_free_of(&sources(&format!("games/{other}")), &names);
        }
    }
}
