//! The script language, and the scripts in `tests/scripts`.

use crate::support::{arcade, feed, files_in};

#[test]
fn every_example_script_passes() {
    for path in files_in("tests/scripts", "script") {
        feed(arcade("--script").arg(path), "").passed();
    }
}
