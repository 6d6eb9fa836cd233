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
        ending: "The castle has fallen, and its jewels are yours. Now try it against the clock.",
    },
];
