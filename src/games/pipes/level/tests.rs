use crate::engine::level::Loader;
use crate::games::pipes::Pipes;
use crate::games::pipes::testing::{NETWORK, load};

#[test]
fn bad_levels_are_refused_with_their_cause() {
    let table = [
        ("", ". . / . e", "has no start"),
        ("", "dr dl / u r", "rules = \"network\""),
        ("", "s s / . e", "more than one start: a1 and b1"),
        ("", "s . / . .", "has no end"),
        ("", "s e e / . e e", "more than 3 ends"),
        ("", "s uu / . e", "`uu` at b1"),
        ("", "s ud+ / . e", "`ud+` at b1"),
        ("", "s .| / . e", "this route has one at b1"),
        (NETWORK, "dr|! dl / u r", "`dr|!` at a1"),
        (NETWORK, "| dl / u r", "`|` at a1"),
        ("wrap = true", "s . / . e", "`wrap` is for networks"),
        (
            "tray.curve = -1",
            "s . / . e",
            "`curve` must be a whole number",
        ),
        ("tray.curves = 1", "s . / . e", "did you mean `curve`?"),
        (NETWORK, "dr . / u s", "needs a pipe at b1 and b2"),
        (NETWORK, "# # / # #", "has no pipe"),
        (NETWORK, "dr dl / u u", "starts won"),
        (
            "rules = 'network'\nwrap = true",
            "dr dl / u r",
            "too small to wrap",
        ),
        (
            "rules = 'network'\nsource = 'c1'",
            "dr dl / u r",
            "c1 is not a pipe",
        ),
        (
            "rules = 'network'\ntray.tee = 1",
            "dr dl / u r",
            "has no tray",
        ),
    ];
    for (keys, board, cause) in table {
        let error = load(keys, board).unwrap_err().to_string();
        assert!(error.contains(cause), "{board}: {error}");
    }
}

#[test]
fn brushes_add_barriers_and_pipes_keep_them() {
    for (cell, brush, painted) in [
        ("ud", "|", "ud|"),
        ("ud_", "|", "ud|_"),
        ("ud|", "!", "ud!|"),
        ("ud|_", "dr", "dr|_"),
        ("ud|_", ".", "."),
        (".", "!", "."),
    ] {
        assert_eq!((Pipes::FORMAT.paint)(cell, brush), painted);
    }
}
