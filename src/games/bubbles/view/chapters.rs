//! The campaign's chapters.

use crate::play::Chapter;
use crate::ui::Scenery;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "The swamp",
        levels: 1..=8,
        ending: "The Slime sinks back into the mud. Something clatters on the beach.",
        scenery: Scenery::new(
            0x87af5f,
            "..o.........
             ..o....o....
             ..#....o....
             #.#.#..#....
             .###..##.ooo
             ..#....#....",
        ),
    },
    Chapter {
        name: "The shore",
        levels: 9..=13,
        ending: "The Crab lets go. A cold wind blows from the caves.",
        scenery: Scenery::new(
            0xd7af87,
            ".oo.oo........
             o.ooo.o.......
             ...#..........
             ...#..........
             ....#....o.o..
             ..#####..ooo..",
        ),
    },
    Chapter {
        name: "The caves",
        levels: 14..=18,
        ending: "The Bat flaps off into the dark, and the way leads down to the water.",
        scenery: Scenery::new(
            0x8787d7,
            "...o..........
             ...o......o...
             ..o#......o...
             ..o##..o.o#...
             .o###..#.o##..
             .o####.#o####.",
        ),
    },
    Chapter {
        name: "The deep",
        levels: 19..=23,
        ending: "The Squid is out of ink. On the seabed there is a door.",
        scenery: Scenery::new(
            0x00afaf,
            "..#.....o.....
             .#............
             ..#....o...o..
             ..#.#.....ooo.
             .#..#.#....o..
             ..#..#...#...#",
        ),
    },
    Chapter {
        name: "The crypt",
        levels: 24..=28,
        ending: "The Skull grins no more. Far above, something large wakes.",
        scenery: Scenery::new(
            0xbcbcbc,
            "...o..........
             .ooooo........
             ...o.....###..
             ...o....#o#o#.
             ...o....#####.
             ..###...#####.",
        ),
    },
    Chapter {
        name: "The mountain",
        levels: 29..=32,
        ending: "The Dragon is down. But all six are licking their wounds, and next time they will fight back.",
        scenery: Scenery::new(
            0xafd7ff,
            ".....o..........
             ....ooo.........
             ...o#o#o....o...
             ..#######..ooo..
             .#########o####.
             ################",
        ),
    },
    Chapter {
        name: "The grudge",
        levels: 33..=44,
        ending: "All six have had enough, and the sky is clear. In the endless game, the bubbles never stop.",
        scenery: Scenery::new(
            0xff5f5f,
            "..o.........
             ..oo.....o..
             .o#o....oo..
             .o##o..o#o.o
             o####o.o##oo
             ######o#####",
        ),
    },
];
