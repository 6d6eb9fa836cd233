//! The manual's examples run, and its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, feed, files_in, in_repository, run, script};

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

#[test]
#[ignore = "needs python3"]
fn the_example_bot_wins() {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    for bot in blocks("python") {
        assert!(bot.lines().filter(|line| !line.is_empty()).count() <= 20);
        let played = feed(Command::new("python3").arg("-").env("PATH", &path), bot).passed();
        assert!(played.out.starts_with("won"), "{played:?}");
    }
}

#[test]
fn the_commands_of_the_example_job_pass() {
    let folder = Folder::new();
    let job = blocks("yaml").concat();
    let steps = job
        .lines()
        .filter_map(|line| line.split_once("run: puzzle-arcade "));
    let commands: Vec<String> = steps
        .map(|(_, it)| it.replace("report", &folder.to_string()))
        .collect();
    assert_eq!(commands.len(), 2);
    for command in commands {
        run(&command).passed();
    }
    assert!(folder.join("junit.xml").exists());
}
