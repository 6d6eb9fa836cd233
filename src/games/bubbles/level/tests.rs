use super::paint;
use crate::engine::level::{Level, Loader};
use crate::games::bubbles::rules::Bubbles;
use crate::games::bubbles::rules::tests::{game, text};

#[test]
fn a_bad_level_is_refused_with_its_cause_and_its_cells() {
    let chain = "r^ . . . .\n. . . .\n@ . . . @";
    let paths =
        |first: &str| format!("boss = 1\n[[spawner]]\n{first}\n[[spawner]]\npath = 'e3 d3'");
    let table = [
        ("acts = 'spit'".into(), "r . . . .", "there is no boss", ""),
        (
            "boss = 1\nacts = 'spitt'".into(),
            "r^ . . . .",
            "did you mean `spit`?",
            "",
        ),
        (
            "boss = 1\nacts = ''".into(),
            "r^ . . . .",
            "takes 1 to 20 acts",
            "",
        ),
        (
            "boss = 1\ninterrupt = 2".into(),
            "r^ . . . .",
            "there is no `acts`",
            "",
        ),
        (String::new(), "r . . . q", "`q` at e1 is not a token", "e1"),
        (
            String::new(),
            "r . . . +^",
            "`+^` at e1 is not a token",
            "e1",
        ),
        (
            String::new(),
            "r . . . .\n. . g #",
            "nothing holds up c2 and d2",
            "c2 d2",
        ),
        (String::new(), "# + . . .", "starts won", ""),
        (
            "rows = 4".into(),
            "r . . . .\nr . . .\nr . . . .\nr . . .\nr . . . .",
            "set `rows` to 5",
            "a5",
        ),
        ("rows = 25".into(), "r . . . .", "from 4 to 24", ""),
        (
            "queue = 'rg'".into(),
            "r . . . .",
            "`rg` is not a color",
            "",
        ),
        (
            format!("queue = '{}'", "r ".repeat(201)),
            "r . . . .",
            "at most 200",
            "",
        ),
        ("boss = 3".into(), "r . . . .", "no light to hurt it", ""),
        (
            "monster = 'bat'".into(),
            "r . . . .",
            "there is no boss",
            "",
        ),
        (
            "boss = 1\nendless = true".into(),
            "r^ . . . .",
            "cannot have a boss",
            "",
        ),
        (
            String::new(),
            chain,
            "no boss for the spawner at a3 and e3",
            "a3 e3",
        ),
        (
            "boss = 1".into(),
            chain,
            "no path for the spawner at a3 and e3",
            "a3 e3",
        ),
        (paths("colors = 'r'"), chain, "`path` is missing", ""),
        (paths("path = ''"), chain, "has no cells", ""),
        (paths("path = 'b3'"), chain, "b3, which is no spawner", "b3"),
        (paths("path = 'a3 c3'"), chain, "jumps from a3 to c3", "c3"),
        (paths("path = 'a3 b2'"), chain, "jumps from a3 to b2", "b2"),
        (
            paths("path = 'a3 b3 b3'"),
            chain,
            "b3 is on a path already",
            "b3",
        ),
        (
            paths("path = 'a3 b3 c3 d3'"),
            chain,
            "d3 is on a path already",
            "d3",
        ),
        (
            paths("path = 'a3 b3 c3 d3 e3'"),
            chain,
            "runs into the spawner at e3",
            "e3",
        ),
        (
            paths("path = 'a3 z99'"),
            chain,
            "z99 is not on the field",
            "",
        ),
        (paths("path = 'a3 3b'"), chain, "not a cell name", ""),
        (
            paths("path = 'a3'\ncolors = ''"),
            chain,
            "has no colors",
            "",
        ),
        (
            paths("path = 'a3'\nlights = 60\nbombs = 60"),
            chain,
            "more than 100 percent",
            "",
        ),
    ];
    for (keys, board, cause, cells) in table {
        let error = Level::parse(&text(&keys, board))
            .unwrap()
            .start::<Bubbles>(0)
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{keys}: {error}");
        let marked: Vec<String> = error.cells().iter().map(ToString::to_string).collect();
        assert_eq!(marked.join(" "), cells, "{cause}");
    }
}

#[test]
fn rows_left_out_are_empty() {
    let board = game("", "R^ g + # .").board();
    assert_eq!(board.len(), 10);
    assert_eq!(board[0].join(" "), "r^ g + # .");
    assert_eq!(board[1].join(" "), ". . . .");
}

#[test]
fn the_light_brush_keeps_a_bubbles_color() {
    for (cell, brush, painted) in [
        ("r", "y^", "r^"),
        ("r^", "y^", "r^"),
        ("#", "y^", "y^"),
        ("r^", "g", "g"),
    ] {
        assert_eq!(paint(cell, brush), painted);
    }
}
