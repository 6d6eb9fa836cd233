//! The campaign's chapters.

use crate::play::Chapter;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "The swamp",
        levels: 1..=8,
        ending: "The Slime sinks back into the mud. Something clatters on the beach.",
    },
    Chapter {
        name: "The shore",
        levels: 9..=13,
        ending: "The Crab lets go. A cold wind blows from the caves.",
    },
    Chapter {
        name: "The caves",
        levels: 14..=18,
        ending: "The Bat flaps off into the dark, and the way leads down to the water.",
    },
    Chapter {
        name: "The deep",
        levels: 19..=23,
        ending: "The Squid is out of ink. On the seabed there is a door.",
    },
    Chapter {
        name: "The crypt",
        levels: 24..=28,
        ending: "The Skull grins no more. Far above, something large wakes.",
    },
    Chapter {
        name: "The mountain",
        levels: 29..=32,
        ending: "The Dragon is down. But all six are licking their wounds, and next time they will fight back.",
    },
    Chapter {
        name: "The grudge",
        levels: 33..=44,
        ending: "All six have had enough, and the sky is clear. In the endless game, the bubbles never stop.",
    },
];
