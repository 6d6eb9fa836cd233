//! The campaign's chapters.

use crate::play::Chapter;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "The candy shop",
        levels: 1..=7,
        ending: "Stripes, bombs and rainbows: the whole shelf is yours.",
    },
    Chapter {
        name: "Under lock and key",
        levels: 8..=14,
        ending: "No lock or crate has held. Beyond the cellar, the road goes on.",
    },
    Chapter {
        name: "The open road",
        levels: 15..=21,
        ending: "Groves, lakes and snow are behind you. Ahead, a castle.",
    },
    Chapter {
        name: "The outer walls",
        levels: 22..=28,
        ending: "The gate is down and the moat is dry. Only the towers are left.",
    },
    Chapter {
        name: "The siege",
        levels: 29..=34,
        ending: "The castle has fallen, and its jewels are yours. Something is growing in its cellars.",
    },
    Chapter {
        name: "The damp cellar",
        levels: 35..=40,
        ending: "The walls are dry again. Behind the last door, something hisses.",
    },
    Chapter {
        name: "The powder room",
        levels: 41..=46,
        ending: "Every fuse is out. The jewels are packed, and a ship is waiting.",
    },
    Chapter {
        name: "The harbor",
        levels: 47..=52,
        ending: "All is aboard. Now see how many stages you can last.",
    },
];
