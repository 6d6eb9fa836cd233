use proptest::prelude::*;

use super::*;
use crate::engine::level::Level;
use crate::engine::testing::{damaged, damages, seeded};
use crate::engine::{Difficulty, Generator, Request};

fn start(text: &str) -> Pipes {
    Level::parse(text).unwrap().start(0).unwrap()
}

fn read(text: &str) -> Result<Vec<Imported>, String> {
    assert!((IMPORTER.recognizes)(text), "{text}");
    (IMPORTER.read)(text).map_err(|error| error.to_string())
}

fn board(id: &str) -> String {
    let rows = read(id).unwrap()[0].draft.rows();
    let rows: Vec<String> = rows.iter().map(|row| row.join(" ")).collect();
    rows.join("/")
}

fn id_of(state: &Pipes) -> String {
    let wrap = if state.wrap { "w" } else { "" };
    let mut id = format!("{}{wrap}:", state.cells.size());
    for (pos, cell) in state.cells.iter() {
        let weights = [
            (Dir::Right, 1),
            (Dir::Up, 2),
            (Dir::Left, 4),
            (Dir::Down, 8),
        ];
        let open = weights.iter().filter(|(dir, _)| cell.openings().has(*dir));
        id += &format!("{:x}", open.map(|(_, weight)| weight).sum::<u8>());
        for (dir, mark) in [(Dir::Down, 'h'), (Dir::Right, 'v')] {
            if state.barriers.held_by(pos).has(dir) {
                id.push(mark);
            }
        }
    }
    id
}

#[test]
fn an_id_is_read_however_it_is_written() {
    let table = [
        ("2x2:1248", "r u/l d"),
        ("2:CA96", "dl ud/dr ul"),
        ("3x2:1v2h4vh8hv0a", "r| u_ l|_/d|_ # ud"),
        ("2X2:12 48", "r u/l d"),
        ("# Mine\n2x2b0.5a:12\n48\n", "r u/l d"),
        ("https://example.org/js/net.html#2x2%3A1248", "r u/l d"),
    ];
    for (id, expected) in table {
        assert_eq!(board(id), expected, "{id}");
    }
    assert_eq!(read("2:1248\n\n2:8421").unwrap().len(), 2);
}

#[test]
fn a_bad_id_is_refused_with_its_cause() {
    let table = [
        ("5x5#123", "random seed"),
        ("5x5w#123", "has a colon"),
        ("2x2:124", "has 3 digits, but 2x2 takes 4"),
        ("2x2:12g8", "`g` cannot be digit 3"),
        ("2x2:v1248", "`v` cannot be digit 1"),
        ("1x4:1248", "must be from 2x2"),
        ("300:1", "the board is 300x300"),
        ("2:0000", "no pipe"),
        ("2w:1248", "wraps"),
        ("2:9C36", "solved already"),
    ];
    for (id, cause) in table {
        let error = read(id).err().unwrap();
        assert!(error.contains(cause), "{id}: {error}");
    }
    let unsolvable = &read("2:ffff").unwrap()[0];
    assert!(unsolvable.warning.as_ref().unwrap().contains("no solution"));
}

#[test]
fn a_generated_network_comes_back_from_its_id_with_its_par() {
    for (seed, difficulty) in (0..12).zip(Difficulty::ALL.into_iter().cycle()) {
        let request = Request {
            mode: "barriers",
            size: Size::new(7, 5),
            difficulty,
            seed,
        };
        let state = start(&Pipes::generate(&request).to_string());
        let imported = read(&id_of(&state).to_uppercase()).unwrap().remove(0);
        assert_eq!(start(&imported.draft.to_string()), state);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_id_is_a_valid_level_or_an_error(damages in damages()) {
        let text = String::from_utf8_lossy(&damaged("3x3w:1v2h4 8c9 6a7\n2:1248", &damages)).into_owned();
        for imported in (IMPORTER.read)(&text).unwrap_or_default() {
            start(&imported.draft.to_string());
        }
    }
}
