//! How to read a review.

use crate::app::Context;
use crate::app::help::Help;
use crate::ui::{Key, Legend};

pub const HELP: Legend = Legend::footer(&[Key::Char('?')], "?", "help");

const PARAGRAPHS: &[&str] = &[
    "A grade is for the choice, not for the luck that followed. A risk that paid off can be a \
     blunder, and a forced move has no grade. Accuracy is the share of what you could have given \
     away that you did not.",
    "The chart estimates how the game stood before each move: the higher the better, and red \
     below even. In pipes it shows how much was built. Slips are marked under it, and the three \
     that gave most away are numbered.",
];
const KEYS: [(&str, &str); 5] = [
    ("1 2 3", "A key moment; or click the chart for any move"),
    ("← →", "The move before, the next move"),
    ("↑ ↓", "The slip before, the next slip"),
    ("Tab", "One board, larger"),
    ("Enter", "Try it from here, as practice"),
];

pub fn open(cx: &mut Context) {
    let legend = |(label, help)| Legend::choice(&[], label, help);
    cx.push(Help::new("Review", PARAGRAPHS, KEYS.map(legend).into()));
}
