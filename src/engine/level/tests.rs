use super::*;
use crate::engine::Size;

const FORMAT: Format = Format {
    smallest: Size::new(2, 2),
    largest: Size::new(4, 4),
    staggered: false,
    fields: &[Field::new("goal.score", "", FieldKind::Number, "")],
    paths: None,
    brushes: &[],
    paint: |_, brush| brush.into(),
    blank: "",
};

const CLEAN: &str = "game = \"demo\"\nname = \"Café\"\nmove_limit = 5\nboard = \"\"\"\na b\nb a\n\"\"\"\n\n[goal]\nscore = 7\n";

/// All that was read, or the report.
fn read(text: &str) -> Result<String, String> {
    let load = || {
        let level = Level::parse(text)?;
        level.conform(&FORMAT)?;
        let board = level
            .board
            .parse(|token| token.parse::<char>().map_err(|_| "use one letter".into()))?;
        let score = level
            .keys()
            .table("goal")?
            .map(|goal| goal.number("score", 1..=9))
            .transpose()?;
        Ok(format!(
            "{:?} {:?} {board:?} {score:?}",
            level.name, level.move_limit
        ))
    };
    load().map_err(|error: LevelError| error.report("f", text))
}

#[test]
fn spacing_and_letter_case_make_no_difference() {
    let texts = [
        CLEAN.replace('\n', " \n\n  \t"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', "\t"),
        CLEAN
            .replace("a b", "A   B")
            .replace("move_limit", "Move_Limit")
            .replace("[goal]", "[GOAL]"),
        CLEAN.trim_end().into(),
    ];
    let clean = read(CLEAN).unwrap();
    for text in texts {
        assert_eq!(read(&text).as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn a_bad_file_gets_its_place_its_cause_and_the_likely_fix() {
    let table = [
        (
            "move_limit",
            "move_limt",
            "f:3:1: unknown key `move_limt`",
            "did you mean `move_limit`?",
        ),
        (
            "move_limit",
            "moves",
            "f:3:1: unknown key `moves`",
            "did you mean `move_limit`?",
        ),
        (
            "move_limit",
            "\"goal.score\"",
            "f:3:1: unknown key `goal.score`",
            "",
        ),
        ("\"demo\"", "demo", "f:1:8:", "put text in quotes"),
        ("a\n\"\"\"", "a", "f:", "starts and ends with"),
        (
            "score",
            "scoer",
            "f:10:1: unknown key `scoer`",
            "did you mean `score`?",
        ),
        (
            "score = 7",
            "seed = 7",
            "f:10:1: unknown key `seed`",
            "above the first [table]",
        ),
        (
            "board",
            "bord",
            "f:4:1: unknown key `bord`",
            "did you mean `board`?",
        ),
        (
            "game = \"demo\"\n",
            "",
            "f:1:1: `game` is missing",
            "add a line",
        ),
        (
            "= 5",
            "= 0",
            "f:3:14: `move_limit` must be a whole number from 1 to 1000000",
            "",
        ),
        (
            "= 5",
            "= \"5\"",
            "f:3:14: `move_limit` must be a whole number",
            "remove the quotes",
        ),
        ("game", "```toml\ngame", "f:1:", "remove the lines"),
        (
            "= 5",
            "= 5\nMOVE_LIMIT = 6",
            "f:3:1: `move_limit` is set twice",
            "",
        ),
        (
            "move_limit = 5",
            "stars = [9, 1]",
            "f:3:1: `stars` takes two scores",
            "[1500, 2500]",
        ),
        (
            "move_limit = 5",
            "format = 2\nnovelty = 1",
            "f:3:1: this file was made by a newer version",
            "update",
        ),
        ("\"Café\"", "“Café”", "f:2:8:", "straight quotes"),
        (
            "b a\n",
            "b a a\n",
            "f:6:5: row 2 has 3 cells, but needs 2",
            "",
        ),
        (
            "b a\n",
            "b éa\n",
            "f:6:3: `éa` at b2 is not a token",
            "use one letter",
        ),
        (
            "a b\nb a",
            "ab\nba",
            "f:5:1: the board is 1x2, but must be from 2x2 to 4x4",
            "a space between tokens",
        ),
        ("a b\nb a", "", "f:4:1: the board has no rows", ""),
    ];
    for (good, bad, start, fix) in table {
        let report = read(&CLEAN.replace(good, bad)).unwrap_err();
        assert!(
            report.starts_with(start) && report.contains(fix),
            "{report}"
        );
    }
}

#[test]
fn cells_at_fault_are_marked_in_the_quoted_board() {
    let level = Level::parse(CLEAN).unwrap();
    let report = level
        .board
        .error(&["b2".parse().unwrap()], "b2 is wrong")
        .report("f", CLEAN);
    assert_eq!(report, "f:6:3: b2 is wrong\n  |\n5 | a b\n6 | b a\n  |   ^");
}

#[test]
fn control_characters_in_a_file_never_come_out() {
    let level = Level::parse(&CLEAN.replace("Café", "\\u001b[2J\\u009b")).unwrap();
    assert_eq!(level.name.unwrap(), "?[2J?");
    assert!(
        !read(&CLEAN.replace("a b", "\u{1b}[2J b"))
            .unwrap_err()
            .contains('\u{1b}')
    );
}
