//! What one round hits and makes, with one small board for each rule.

use super::play;
use crate::engine::Grid;
use crate::games::match3::rules::{Board, Cell, Content, Strike};

/// The first round's hits, a row to a word.
fn hits(board: &str, cells: &str) -> String {
    let round = &play(board, cells).rounds[0];
    let marks = Grid::from_fn(round.before.board.size, |pos| {
        round.strike.hit.contains(pos)
    });
    let rows = marks.tokens(|&hit| if hit { "X" } else { "." }.into());
    rows.iter()
        .map(|row| row.concat())
        .collect::<Vec<_>>()
        .join(" ")
}

/// What the first round leaves in some cells, before anything falls.
fn left_in(board: &str, cells: &str, wanted: &str) -> String {
    let mut round = play(board, cells).rounds.remove(0);
    round.before.apply_strike(&round.strike, 1);
    let token = |name: &str| round.before.board.cell(name.parse().unwrap()).to_string();
    wanted.split(' ').map(token).collect::<Vec<_>>().join(" ")
}

#[test]
fn runs_make_the_first_special_that_fits_in_the_first_free_place() {
    let table = [
        ("three", "r r . / . . r / . . .", "c2 c1", ""),
        (
            "four in a row",
            "r r . r / . . r . / . . . .",
            "c2 c1",
            "r- c1",
        ),
        (
            "four in a column",
            "r . . / . r . / r . . / r . .",
            "b2 a2",
            "r| a2",
        ),
        ("five", "r r . r r / . . r . . / . . . . .", "c2 c1", "* c1"),
        ("an L", "r . . / r . . / . r r / r . .", "a4 a3", "r+ a3"),
        ("a T", ". r . / r . r / . r . / . r .", "b1 b2", "r+ b2"),
        (
            "four with a T",
            ". r . . / r . r r / . r . . / . r . .",
            "b1 b2",
            "r+ b2",
        ),
        (
            "five with a T",
            ". . r . . / r r . r r / . . r . . / . . r . .",
            "c1 c2",
            "* c2",
        ),
        (
            "one for each color",
            "r r b r / b b r b / . . . .",
            "c1 c2",
            "r- c1, b- c2",
        ),
    ];
    for (name, board, cells, expected) in table {
        let describe = |&(pos, tile)| {
            let cell = Cell {
                content: Content::Tile(tile),
                ..Cell::default()
            };
            format!("{cell} {pos}")
        };
        let round = &play(board, cells).rounds[0];
        let made: Vec<String> = round.strike.made.iter().map(describe).collect();
        assert_eq!(made.join(", "), expected, "{name}");
    }
}

#[test]
fn a_cascade_puts_its_special_on_the_crossing_or_the_middle_unless_that_is_locked() {
    let table = [
        ("r r r r r / . . . . . / . . . . .", vec!["c1"]),
        ("r r r! r r / . . . . . / . . . . .", vec!["a1"]),
        (". r . / r r r / . r .", vec!["b2"]),
        ("r r r / r! . . / r . .", vec!["a1"]),
        ("r! r r / r . . / r . .", vec!["b1"]),
        // Runs that only touch share no cell.
        ("r r r / r r r / . . .", vec![]),
        ("r r r r / r r r r / . . . .", vec!["b1", "b2"]),
    ];
    for (rows, expected) in table {
        let rows: Vec<String> = rows.split('/').map(str::to_owned).collect();
        let board = Board::try_from(rows.clone()).unwrap();
        let made = Strike::find(&board, None).unwrap().made;
        let places: Vec<String> = made.iter().map(|(pos, _)| pos.to_string()).collect();
        assert_eq!(places, expected, "{rows:?}");
    }
}

#[test]
fn each_special_clears_its_area() {
    let table = [
        (
            "row",
            ". . . . . / r- r . # . / . . r . .",
            "c3 c2",
            "..... XXX.X .....",
        ),
        (
            "column",
            ". . . . . / r r| . . . / . . r . .",
            "c3 c2",
            ".X... XXX.. .X...",
        ),
        (
            "bomb",
            ". . . . . / r r . . . / . . r+ . .",
            "c3 c2",
            ".XXX. XXXX. .XXX.",
        ),
        (
            "bomb in a corner",
            "r+ r . . / . . r . / . . . .",
            "c2 c1",
            "XXX. XX.. ....",
        ),
        (
            "swapped rainbow",
            "* r . . r / . . b . . / r . . r .",
            "a1 b1",
            "XX..X ..... X..X.",
        ),
        (
            "hit rainbow",
            "r- r . . * / b b r b b / b . b . b",
            "c2 c1",
            "XXXXX XX.XX X.X.X",
        ),
        (
            "chain",
            "r- r . . b| / . . r . . / . . . . b+",
            "c2 c1",
            "XXXXX ...XX ...XX",
        ),
        (
            "rainbow on a bomb's color",
            "* r . . . / . . . . . / . . . . r+",
            "b1 a1",
            "XX... ...XX ...XX",
        ),
        (
            "locked special",
            "r r|! . / . . r / . . .",
            "c2 c1",
            "XXX ... ...",
        ),
    ];
    for (name, board, cells, expected) in table {
        assert_eq!(hits(board, cells), expected, "{name}");
    }
}

#[test]
fn each_pair_goes_off_around_the_second_cell() {
    let table = [
        (
            "r- b-",
            "c3 d3",
            "...X... ...X... XXXXXXX ...X... ...X... ...X...",
        ),
        (
            "r| b-",
            "d3 c3",
            "..X.... ..X.... XXXXXXX ..X.... ..X.... ..X....",
        ),
        (
            "r| b+",
            "c3 d3",
            "..XXX.. XXXXXXX XXXXXXX XXXXXXX ..XXX.. ..XXX..",
        ),
        (
            "r+ b-",
            "d3 c3",
            ".XXX... XXXXXXX XXXXXXX XXXXXXX .XXX... .XXX...",
        ),
        (
            "r+ b+",
            "c3 d3",
            ".XXXXX. .XXXXX. .XXXXX. .XXXXX. .XXXXX. .......",
        ),
        (
            "* r-",
            "c3 d3",
            "....... ....... XXXXXXX ....... ....... XXXXXXX",
        ),
        (
            "r| *",
            "c3 d3",
            "...X..X ...X..X ..XX..X ...X..X ...X..X ...X..X",
        ),
        (
            "* r+",
            "c3 d3",
            "....... .XXX... .XXX... .XXX... .....XX .....XX",
        ),
        (
            "* *",
            "c3 d3",
            "XXXXXXX XXXXXXX XXXXXXX XXXXXXX XXXXXXX XXXXXXX",
        ),
    ];
    for (pair, cells, expected) in table {
        let filler = ". . . . . . . / ".repeat(2);
        let board = format!("{filler} . . {pair} . . . / {filler} . . . . . . r");
        assert_eq!(hits(&board, cells), expected, "{pair}");
    }
}

#[test]
fn blockers_take_one_hit_a_round() {
    let table = [
        (
            "crates beside a run",
            ". . r . / r r . x / x2 x2 . x",
            "c1 c2",
            "d2 a3 b3 d3",
            ". x x x",
        ),
        (
            "a run and a blast",
            ". . r . . / r- r . x2 x2 / . . . . .",
            "c1 c2",
            "d2 e2",
            "x x",
        ),
        (
            "no crate beside a blast",
            ". . r . . / r- r . . . / . . . . x",
            "c1 c2",
            "e3",
            "x",
        ),
        (
            "a lock in a run",
            ". . r / r! r . / . . .",
            "c1 c2",
            "a2 b2",
            "r .",
        ),
        (
            "a lock in a blast",
            ". . r . / r- r . b+! / . . . .",
            "c1 c2",
            "d2",
            "b+",
        ),
        (
            "ice under a cleared tile",
            ". . r~ / r~ r b~ / . . .",
            "c1 c2",
            "a2 c2 c1",
            ". . b~",
        ),
        (
            "ice under a lock",
            ". . r / r!~ r . / . . .",
            "c1 c2",
            "a2",
            "r~",
        ),
        (
            "ice under a new special",
            ". . r . / r r b~ r / . . . .",
            "c1 c2",
            "c2",
            "r-",
        ),
    ];
    for (name, board, cells, wanted, expected) in table {
        assert_eq!(left_in(board, cells, wanted), expected, "{name}");
    }
}
