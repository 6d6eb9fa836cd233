use proptest::prelude::*;

use super::*;
use crate::engine::testing::{damaged, damages, seeded};

const BOARD: &str = "open --game 2048 --seed 1\nmove left\n";

/// A stop comes with its whole report.
fn run_from(script: impl Read) -> Result<String, Stop> {
    let mut out = Vec::new();
    let mut runner = Runner::new(&Options::default(), None, Files::default()).unwrap();
    match runner.run(Opening::Menu, script, &mut out) {
        Ok(()) => Ok(String::from_utf8(out).unwrap()),
        Err(stopped) => Err(match stopped.stop {
            Stop::Failed(_) => Stop::Failed(stopped.report("s")),
            _ => Stop::Malformed(stopped.report("s")),
        }),
    }
}

fn run(script: impl AsRef<[u8]>) -> Result<String, Stop> {
    run_from(script.as_ref())
}

#[test]
fn checks_hold_fail_or_are_refused() {
    let holds = [
        "moves = 1",
        "moves>=1",
        "moves != 2",
        "moves < 1.5",
        "STATUS = Playing",
        "status = \"playing\"",
        "hint = null",
        "animating = false",
        "board.count = 4",
        "board.1.count == 4",
        "board contains .",
        "mode contains lass",
        "\"Score\"",
        "not \"Game over\"",
        "cell d4 != \"#\"",
    ];
    let fails = [
        "moves = 2",
        "moves > 1",
        "moves_left < 5",
        "hint != null",
        "board contains 1",
        "cell z9 != 2",
        "row 9 != x",
        "board.0 != x",
        "tray.curve != 1",
        "\"Game over\"",
        "not \"Score\"",
    ];
    let refused = [
        "moves",
        "moves =",
        "moves => 1",
        "moves > many",
        "movse != 1",
        "cell = 2",
        "cell 3c = 2",
        "\"\"",
        "\"open",
        "cell a1 = #",
    ];
    let outcome = |check| run(format!("{BOARD}expect {check}"));
    for check in holds {
        assert!(outcome(check).is_ok(), "{check}");
    }
    for check in fails {
        assert!(
            matches!(outcome(check), Err(Stop::Failed(report)) if report.starts_with("s:3: ")),
            "{check}"
        );
    }
    for check in refused {
        assert!(
            matches!(outcome(check), Err(Stop::Malformed(report)) if report.starts_with("s:3: ")),
            "{check}"
        );
    }
}

#[test]
fn a_script_cannot_pass_by_accident() {
    let table = [
        ("", "no command"),
        ("# only a comment\n\n", "no command"),
        ("key q\nstate", "s:2: the app has quit"),
        ("key q enter", "s:1: the app has quit"),
        ("expcet moves = 1", "did you mean `expect`?"),
        ("key lefft", "did you mean `left`?"),
        ("click", "is written like this"),
        ("click 0,0", "counted from 1"),
        ("wait 5", "250ms"),
        ("screenshot a.png", "screenshot menu.svg"),
        ("resize 99999x99999", "at most 1000x500"),
        ("open --game pipez", "did you mean `pipes`?"),
        (
            "open --game 2048\nreject sideways",
            "s:2: `sideways` is not up",
        ),
    ];
    for (script, expected) in table {
        assert!(
            matches!(run(script), Err(Stop::Malformed(report)) if report.contains(expected)),
            "{script}"
        );
    }
}

#[test]
fn an_endless_line_is_refused() {
    let stop = run_from(io::repeat(b'a'));
    assert!(matches!(stop, Err(Stop::Malformed(report)) if report.contains("longer than")));
}

#[test]
fn a_script_runs_the_same_however_it_was_saved() {
    let clean = format!("{BOARD}key up # Café\nexpect \"Score\"\nstate\n");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}\t"),
        clean
            .replace("key up", "KEY Up")
            .replace("move left", "Move LEFT")
            .replace("\"Score\"", "“Score”"),
        clean.trim_end().into(),
        format!("\u{feff}{clean}"),
    ];
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(run(&bytes).unwrap(), run(&clean).unwrap());
    }
    assert!(
        matches!(run("state\r\n\r\nnonsense\r\n"), Err(Stop::Malformed(report)) if report.starts_with("s:3:"))
    );
}

#[test]
fn with_a_manual_clock_time_passes_only_in_wait() {
    let script = "open --game 2048 --seed 1\nclock manual\nmove left\nexpect animating = true\nwait 10ms\nexpect animating = true\n\
                  wait 1s\nexpect animating = false\nhint\nexpect hint = null\nwait 0ms\nexpect hint != null";
    run(script).unwrap();
}

#[test]
fn a_damaged_script_passes_or_stops() {
    let script = format!(
        "{BOARD}key up\nclick a1\nwheel 4,4 up\nresize 60x20\nwait 250ms\nexpect cell a1 != \"#\"\nexpect board.1 contains .\nundo\n"
    );
    let passed = std::cell::Cell::new(0);
    proptest!(seeded(1500), |(damages in damages())| {
        passed.set(passed.get() + usize::from(run(damaged(&script, &damages)).is_ok()));
    });
    assert!((10..1450).contains(&passed.get()), "{passed:?}");
}
