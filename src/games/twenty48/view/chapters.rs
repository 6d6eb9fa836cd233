//! The campaign's chapters.

use crate::play::Chapter;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "Small change",
        levels: 1..=5,
        ending: "Pairs, chains and corners: you have the moves. Now the boards get strange.",
    },
    Chapter {
        name: "Long division",
        levels: 6..=10,
        ending: "You have built a tile from nothing, and seen merges run in chains.",
    },
    Chapter {
        name: "High finance",
        levels: 11..=15,
        ending: "A million on the board, and it was only ever twos and fours.",
    },
    Chapter {
        name: "The reckoning",
        levels: 16..=20,
        ending: "Every tile is accounted for. Next, there are walls in the way.",
    },
    Chapter {
        name: "Bricks and mortar",
        levels: 21..=24,
        ending: "No wall has kept two tiles apart for long. Overhead, something cracks.",
    },
    Chapter {
        name: "Hard times",
        levels: 25..=28,
        ending: "The last stone has crumbled. From now on, one tile is not enough.",
    },
    Chapter {
        name: "The portfolio",
        levels: 29..=32,
        ending: "The treasury is full. The open board is waiting: how far past 2048 can you go?",
    },
];
