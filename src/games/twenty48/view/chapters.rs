//! The campaign's chapters.

use crate::play::Chapter;
use crate::ui::Scenery;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "Small change",
        levels: 1..=5,
        ending: "Pairs, chains and corners: you have the moves. Now the boards get strange.",
        scenery: Scenery::new(
            0xd7af5f,
            "...........
             ...oo......
             ..o##o.....
             ..o##o..oo.
             ...oo...##.
             ..####..##.",
        ),
    },
    Chapter {
        name: "Long division",
        levels: 6..=10,
        ending: "You have built a tile from nothing, and seen merges run in chains.",
        scenery: Scenery::new(
            0x5fafd7,
            "...oo.......
             ............
             .oooooo..#.#
             ..........#.
             ...oo....#.#
             ............",
        ),
    },
    Chapter {
        name: "High finance",
        levels: 11..=15,
        ending: "A million on the board, and it was only ever twos and fours.",
        scenery: Scenery::new(
            0x5fd787,
            "..........o.
             .......o..#.
             .......#..#.
             ....o..#..#.
             .o..#..#..#.
             .#..#..#..#.",
        ),
    },
    Chapter {
        name: "The reckoning",
        levels: 16..=20,
        ending: "Every tile is accounted for. Next, there are walls in the way.",
        scenery: Scenery::new(
            0xaf87d7,
            ".#.#.#.#....
             .#.#.#.#oo..
             .#.#oooo....
             .oooo#.#....
             oo.#.#.#....
             .#.#.#.#....",
        ),
    },
    Chapter {
        name: "Bricks and mortar",
        levels: 21..=24,
        ending: "No wall has kept two tiles apart for long. Overhead, something cracks.",
        scenery: Scenery::new(
            0xd7875f,
            "ooooo.......
             #####.......
             ............
             ##.#####.ooo
             ............
             #####.#####.",
        ),
    },
    Chapter {
        name: "Hard times",
        levels: 25..=28,
        ending: "The last stone has crumbled. From now on, one tile is not enough.",
        scenery: Scenery::new(
            0x9e9e9e,
            "........o...
             ..o.........
             ............
             .....oo.....
             .o..####..o.
             ###.#####.##",
        ),
    },
    Chapter {
        name: "The portfolio",
        levels: 29..=32,
        ending: "The treasury is full. The open board is waiting: how far past 2048 can you go?",
        scenery: Scenery::new(
            0xffd75f,
            ".....oo.....
             ...oo##oo...
             .oooooooooo.
             ..#..##..#..
             ..#..##..#..
             .##########.",
        ),
    },
];
