//! The campaign's chapters.

use crate::play::Chapter;
use crate::ui::Scenery;

pub const CHAPTERS: &[Chapter] = &[
    Chapter {
        name: "Apprentice",
        levels: 1..=8,
        ending: "The water runs. You can lay a route and turn a network.",
        scenery: Scenery::new(
            0x87afd7,
            "..o.o.........
             ..ooo.........
             ...#.....oooo.
             ...#.....oooo.
             ...#......##..
             ...#......##..",
        ),
    },
    Chapter {
        name: "Journeyman",
        levels: 9..=16,
        ending: "Bolts, pins and edges that wrap no longer slow you down.",
        scenery: Scenery::new(
            0xd7af5f,
            "...ooooo....
             .....#......
             ....###.....
             o#######o###
             o#######o###
             ............",
        ),
    },
    Chapter {
        name: "Plumber",
        levels: 17..=25,
        ending: "Mazes and scrap heaps, and not a drop spilled. Next, the water divides.",
        scenery: Scenery::new(
            0x5fd7d7,
            ".ooo........
             ..#.........
             ######......
             ....##......
             ........o...
             ....oo..oo..",
        ),
    },
    Chapter {
        name: "Engineer",
        levels: 26..=33,
        ending: "One source can feed many ends. The city has work for you.",
        scenery: Scenery::new(
            0xd7875f,
            "..o.o.........
             .ooooo........
             oo...oo..#.#..
             .o...o..#####.
             oo...oo.##.##.
             .ooooo..#####.",
        ),
    },
    Chapter {
        name: "Master of the water",
        levels: 34..=41,
        ending: "Every tap in the city runs. Beyond the walls lies land that the sea wants back.",
        scenery: Scenery::new(
            0x5f87ff,
            "oooooooooooo
             ############
             ####....####
             ###......###
             ##........##
             ##........##",
        ),
    },
    Chapter {
        name: "Dike builder",
        levels: 42..=49,
        ending: "The polder is dry. There are networks of 26 by 26 for those who want more.",
        scenery: Scenery::new(
            0x5faf87,
            ".o...o........
             ..o.o.........
             ...o..........
             ..o#o.........
             .o###o...o...o
             .#####..###.##",
        ),
    },
];
