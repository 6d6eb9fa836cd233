use proptest::prelude::*;

use super::*;
use crate::engine::level::Level;
use crate::engine::testing::{damaged, damages, seeded};
use crate::games::bubbles::rules::Bubbles;

/// A level whose first rows are these.
fn file(top: &[&str]) -> String {
    let empty = |row| vec!["-"; WRITTEN.row_width(row).into()].join("   ");
    let row = |row: u8| {
        top.get(usize::from(row))
            .map_or(empty(row), |&it| it.into())
            + "\n"
    };
    (0..WRITTEN.rows).map(row).collect()
}

#[test]
fn colors_and_places_come_over() {
    let first = file(&["0 1 2 3 4 5 6 7", "  - 2 - - - - 7"]);
    let second = file(&["6 - - - - - - -", "- - - - - - -", "- - 3 3 - - - -"]);
    let text = format!("\n{first} \n\n{second}");
    assert!(recognizes(&text));
    let levels = read(&text).unwrap();
    let rows =
        |index: usize| Vec::from_iter(levels[index].draft.rows().iter().map(|row| row.concat()));
    assert_eq!(rows(0), ["cwbgypro", ".b....o"]);
    assert_eq!(levels[0].warning, None);
    assert_eq!(rows(1), ["r......."]);
    assert!(levels[1].warning.as_ref().unwrap().contains("c3 and d3"));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let good = file(&["1 1 1 1 1 1 1 1"]);
    let table = [
        (file(&["1 1 1 1 1 1 1 8"]), "f:1:1: `8` in row 1 of level 1"),
        (
            file(&["1 1 1 1 1 1 1 1", " 1 1"]),
            "f:2:2: row 2 of level 1 has 2 cells",
        ),
        (good.repeat(2), "f:1:1: level 1 has 20 rows"),
        (
            format!("{good}\n{}", file(&[])),
            "f:12:1: level 2 has no bubble",
        ),
    ];
    for (text, expected) in table {
        assert!(recognizes(&text));
        let headline = read(&text).err().unwrap().headline("f", &text);
        assert!(headline.starts_with(expected), "{headline}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_file_is_valid_levels_or_an_error(damages in damages()) {
        let full: Vec<&str> = ["0 1 2 3 4 5 6 7", "1 1 - - 2 2 3"].repeat(5);
        let text = String::from_utf8_lossy(&damaged(&file(&full), &damages)).into_owned();
        for imported in read(&text).unwrap_or_default() {
            Level::parse(&imported.draft.to_string()).unwrap().start::<Bubbles>(0).unwrap();
        }
    }
}
