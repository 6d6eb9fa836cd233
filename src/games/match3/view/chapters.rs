//! The campaign's chapters.

use crate::play::Chapter;
use crate::ui::Scenery;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "The candy shop",
        levels: 1..=7,
        ending: "Stripes, bombs and rainbows: the whole shelf is yours.",
        scenery: Scenery::new(
            0xff87af,
            ".ooo..........
             oo#oo.........
             .ooo..........
             ..#...#.ooo.#.
             ..#...##ooo##.
             ..#...#.ooo.#.",
        ),
    },
    Chapter {
        name: "Under lock and key",
        levels: 8..=14,
        ending: "No lock or crate has held. Beyond the cellar, the road goes on.",
        scenery: Scenery::new(
            0xd7af5f,
            "..###...........
             .#...#..........
             .#...#..oo......
             ooooooo.o.ooooo.
             ooo.ooo.oo..o.o.
             ooooooo.........",
        ),
    },
    Chapter {
        name: "The open road",
        levels: 15..=21,
        ending: "Groves, lakes and snow are behind you. Ahead, a castle.",
        scenery: Scenery::new(
            0x5faf5f,
            "...o..........
             ..oo#.........
             .oo###....oo..
             ..o##....o###.
             .oo###...####.
             ...#.......#..",
        ),
    },
    Chapter {
        name: "The outer walls",
        levels: 22..=28,
        ending: "The gate is down and the moat is dry. Only the towers are left.",
        scenery: Scenery::new(
            0xa8a8a8,
            "oo..oo..oo..
             ##..##..##..
             ############
             ####.#######
             ####.#######
             ############",
        ),
    },
    Chapter {
        name: "The siege",
        levels: 29..=34,
        ending: "The castle has fallen, and its jewels are yours. Something is growing in its cellars.",
        scenery: Scenery::new(
            0xd75f5f,
            "..#oo.........
             ..#o..........
             .#.#.#........
             .#####........
             .##o##.#.#.#.#
             .#####.#######",
        ),
    },
    Chapter {
        name: "The damp cellar",
        levels: 35..=40,
        ending: "The walls are dry again. Behind the last door, something hisses.",
        scenery: Scenery::new(
            0x87af5f,
            "..oooo........
             .oo#ooo.......
             oooooo#o......
             ...##.....ooo.
             ...##....ooooo
             ...##......#..",
        ),
    },
    Chapter {
        name: "The powder room",
        levels: 41..=46,
        ending: "Every fuse is out. The jewels are packed, and a ship is waiting.",
        scenery: Scenery::new(
            0xff875f,
            "...........o..
             ..........#...
             .####....#....
             oooooo..###...
             ######.#####..
             .oooo...###...",
        ),
    },
    Chapter {
        name: "The harbor",
        levels: 47..=52,
        ending: "All is aboard. Now see how many stages you can last.",
        scenery: Scenery::new(
            0x5fafd7,
            ".....o........
             ....oo#.......
             ...ooo##......
             ..########....
             o..######..o..
             #o#..##..#o#o#",
        ),
    },
];
