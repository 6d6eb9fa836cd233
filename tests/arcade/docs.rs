//! The manual's examples run, and its links lead somewhere.

use std::path::PathBuf;

use crate::support::{Folder, files_in, in_repository, run, script};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    files_in("docs", "md")
        .into_iter()
        .chain([in_repository("README.md")])
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

fn blocks(language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    let of_page = |text: String| {
        text.split(&opening)
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let blocks: Vec<String> = pages().flat_map(|(_, text)| of_page(text)).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn example_levels_are_valid_and_can_be_won() {
    let folder = Folder::new();
    for level in blocks("toml") {
        let checked = run(&format!("check {}", folder.write("example.toml", &level)));
        assert!(
            checked.status == 0 && checked.err.is_empty(),
            "{level}{checked:?}"
        );
    }
}

#[test]
fn example_scripts_pass() {
    for lines in blocks("script") {
        script("", &lines).passed();
    }
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        for target in text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                target.starts_with("http") || page.parent().unwrap().join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
