//! `test` and the commands of scripts that touch files, and the scripts in `tests/scripts`.

use std::os::unix::fs::symlink;
use std::process::Command;

use roxmltree::Document;
use serde_json::Value;

use crate::support::{Folder, arcade, feed, files_in, games, run, script};

const PASSES: &str = "open 2048 --seed 1\nmove left\nexpect moves = 1\n";
const FAILS: &str = "open 2048 --seed 1\nstate\nexpect score > 100\n";

#[test]
fn every_example_script_passes() {
    let count = files_in("tests/scripts", "script").len();
    let tested = run("test tests/scripts");
    assert_eq!(tested.out, format!("{count} passed, 0 failed\n"));
    tested.passed();
}

#[test]
fn a_run_goes_on_after_a_failure_and_reports_each_in_order() {
    let folder = Folder::new();
    folder.write("2.script", FAILS);
    folder.write("10.script", "expcet moves = 1");
    folder.write("deep/3.SCRIPT", PASSES);
    folder.write("notes.txt", "not a script");
    let tested = run(&format!("test {folder} {folder}/2.script"));
    assert_eq!(tested.status, 1);
    let place = |text| {
        tested
            .out
            .find(text)
            .unwrap_or_else(|| panic!("{text}: {tested:?}"))
    };
    let texts = [
        "2.script:3: expected score > 100, but found 0",
        "Classic 4×4",
        "10.script:1: unknown command",
        "\n1 passed, 2 failed\n",
    ];
    assert!(texts.map(place).is_sorted());

    let lines = run(&format!("test --json {folder}")).out;
    let summary = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        format!("{} {}", line["result"].as_str().unwrap(), line["line"])
    };
    let summaries: Vec<String> = lines.lines().map(summary).collect();
    assert_eq!(summaries, ["failed 3", "failed 1", "passed null"]);
}

#[test]
fn a_run_with_nothing_to_run_or_nobody_reading_does_not_pass() {
    let folder = Folder::new();
    run(&format!("test {folder}")).assert_stopped(2, "no script to run");
    let good = folder.write("good.script", PASSES);
    run(&format!("test {good} {folder}/typo")).assert_stopped(2, "typo: no such file");
    run(&format!("test {good} --junit /dev/null/report.xml")).assert_stopped(2, "report.xml");
    folder.write("bad.script", FAILS);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = arcade(&format!("test {folder}")).stdout(writer).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn the_report_and_the_pictures_are_xml_whatever_the_names() {
    let folder = Folder::new();
    let name = "a<b>&\"c\".script";
    let level = "game = '2048'\nname = '<&>]]>'\nboard = '''\n2 . .\n. . .\n. . .'''";
    folder.write("scripts/odd.toml", level);
    folder.write(
        &format!("scripts/{name}"),
        "open odd.toml\nexpect \"</x>\u{1b}\u{ffff}\"",
    );
    folder.write(&format!("scripts/more/{name}"), FAILS);
    folder.write("scripts/broken.script", "");
    folder.write("scripts/good.script", PASSES);
    let flags = format!("--junit {folder}/out/report.xml --artifacts {folder}/out");
    assert_eq!(run(&format!("test {folder}/scripts {flags}")).status, 1);

    let text = folder.read("out/report.xml");
    let report = Document::parse(&text).unwrap();
    let counts = ["tests", "failures", "errors"].map(|it| report.root_element().attribute(it));
    assert_eq!(counts, [Some("4"), Some("2"), Some("1")]);
    let case = report
        .descendants()
        .find(|it| it.has_tag_name("testcase"))
        .unwrap();
    assert_eq!(
        case.attribute("name").unwrap(),
        format!("{folder}/scripts/{name}")
    );
    let failure = case.first_element_child().unwrap();
    assert!(
        failure
            .attribute("message")
            .unwrap()
            .contains(":2: expected \"</x>")
    );
    assert!(failure.text().unwrap().contains("<&>]]>"));

    for (picture, shown) in [
        ("a<b>&\"c\".svg", "<&>]]>"),
        ("a<b>&\"c\"-2.svg", "Classic"),
    ] {
        let text = folder.read(&format!("out/{picture}"));
        let svg = Document::parse(&text).unwrap();
        assert!(
            svg.descendants()
                .filter_map(|it| it.text())
                .any(|it| it.contains(shown))
        );
    }
}

#[test]
fn a_snapshot_is_written_by_update_and_then_holds_text_and_colors() {
    let folder = Folder::new();
    let path = folder.write("a.script", &format!("{PASSES}snapshot shots/a.snap"));
    let test = |flags: &str| run(&format!("test {path} {flags}"));
    assert!(test("").out.contains("`test --update` writes it"));
    assert!(test("--update").passed().out.contains("updated"));
    assert_eq!(test("--update").out, "1 passed, 0 failed\n");
    run(&format!("--script {path}")).passed();

    let recolored = test("--theme light");
    assert!(
        recolored.out.contains("row 1, column 1: the color is"),
        "{recolored:?}"
    );
    let saved = folder.read("shots/a.snap");
    folder.write("shots/a.snap", &saved.replace('\n', " \r\n"));
    test("").passed();
    folder.write("shots/a.snap", &saved.replace("Classic", "Clasped"));
    let reworded = test("").out;
    let has_line = |sign, word| {
        reworded
            .lines()
            .any(|it| it.starts_with(sign) && it.contains(word))
    };
    assert!(
        has_line('-', "Clasped") && has_line('+', "Classic"),
        "{reworded}"
    );
    test("--update").passed();
    assert_eq!(folder.read("shots/a.snap"), saved);
}

#[test]
fn an_update_hides_no_clash_and_destroys_no_other_file() {
    let table = [
        (
            "snapshot a.snap\nkey down\nsnapshot a.snap",
            ":3: the screen differs",
        ),
        (
            "snapshot new/a.snap\nkey down\nsnapshot new/../new/a.snap",
            ":3: the screen differs",
        ),
        ("snapshot test.script", "is not a snapshot"),
        ("snapshot later.snap", "newer version"),
    ];
    for (lines, cause) in table {
        let folder = Folder::new();
        folder.write("later.snap", "puzzle-arcade snapshot 2, 80x24");
        let path = folder.write("test.script", lines);
        let tested = run(&format!("test --update {path}"));
        assert!(
            tested.status == 1 && tested.out.contains(cause),
            "{tested:?}"
        );
        assert_eq!(folder.read("test.script"), lines);
    }
    script("--kiosk", "screenshot /dev/null/a.svg").assert_stopped(2, "--kiosk");
}

#[test]
fn a_screenshot_shows_the_screen_in_every_look() {
    for look in ["", "--color 256", "--color 16", "--color none --ascii"] {
        let folder = Folder::new();
        let path = folder.write("a.script", "open match3 --level 1\nscreenshot a.svg");
        run(&format!("--script {path} {look}")).passed();
        let text = folder.read("a.svg");
        assert!(
            Document::parse(&text).is_ok() && text.contains("Score"),
            "{look}"
        );
    }
}

#[test]
fn a_standalone_solution_runs_by_itself() {
    let folder = Folder::new();
    let odd = folder.write("my \"#1\".toml", &run("generate match3 --seed 2").out);
    let mut choices = vec![
        vec![odd.as_str(), "--seed", "5"],
        vec![
            "pipes",
            "--mode",
            "network",
            "--size",
            "4x5",
            "--difficulty",
            "hard",
            "--seed",
            "9",
        ],
        vec!["bubbles", "--daily"],
        vec!["--code", "2x2:36 9C"],
    ];
    let games = games();
    choices.extend(
        games
            .iter()
            .map(|game| vec![game, "--level", "2", "--seed", "3"]),
    );
    for (index, choice) in choices.iter().enumerate() {
        let solved = feed(arcade("solve --standalone").args(choice), "");
        assert!(solved.out.starts_with("open --"), "{solved:?}");
        folder.write(&format!("{index}.script"), &solved.passed().out);
    }
    run(&format!("test {folder}")).passed();
}

#[test]
fn nothing_that_is_written_takes_the_place_of_a_script_a_level_or_a_pipe() {
    let folder = Folder::new();
    let first = folder.write("1.script", PASSES);
    let second = folder.write("2.script", "screenshot pipe.svg");
    run(&format!("test --junit {first} {second}")).assert_stopped(2, "would write over");
    assert_eq!(folder.read("1.script"), PASSES);
    let level = folder.write("a.toml", "game = '2048'");
    run(&format!("test --junit {level} {first}")).assert_stopped(2, "would write over");
    assert_eq!(folder.read("a.toml"), "game = '2048'");
    run(&format!("test --junit - {first}")).assert_stopped(2, "a file's name");
    for _ in 0..2 {
        run(&format!("test --junit {folder}/report {first}")).passed();
    }

    let pipe = folder.join("pipe.svg");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    run(&format!("--script {second}")).assert_stopped(2, "not a plain file");
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    run(&format!("test {first} --junit {folder}/pipe.svg")).passed();
    assert!(reader.join().unwrap().contains("<testcase"));
}

#[test]
fn no_script_is_missed_or_run_twice_and_two_cannot_update_one_snapshot() {
    let folder = Folder::new();
    folder.write("elsewhere/a.script", "snapshot ../same.snap");
    folder.write("tests/lost.script.txt", PASSES);
    symlink("../elsewhere", folder.join("tests/link")).unwrap();
    symlink("..", folder.join("tests/loop")).unwrap();
    let tested = run(&format!("test --update {folder}/tests {folder}/elsewhere"));
    tested.assert_stopped(0, "lost.script.txt: left out");
    assert!(tested.out.ends_with("1 passed, 0 failed\n"));
    folder.write("elsewhere/b.script", "key down\nsnapshot ../same.snap");
    let tested = run(&format!("test --update {folder}/elsewhere"));
    assert!(tested.out.ends_with("1 passed, 1 failed\n"));
}
