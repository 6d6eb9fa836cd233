//! The pictures of tiles and blockers, each 5, 7, 9 or 11 pixels square.

use super::picture::mold_color;
use crate::engine::Hue;
use crate::games::match3::rules::{HUES, Power, Tile};
use crate::ui::{Color, Depth, Look, Theme, hex, mix};

/// A shape for each hue, like its mark in text: heart, ball, diamond, star, triangle and square.
/// Last comes the bomb. `o` is a glint, `x` a shadow, `-` a fuse and `*` a spark.
const SHEETS: [&[&str]; 4] = [
    &[
        "o#.## .o##. ..o.. ..o.. ..o.. o#### ..--*",
        "##### o#### .o##. ##### .o##. ##### .o##.",
        "##### ##### ##### .###. .###. ##.## #####",
        ".###. ##### .###. .#.#. ##### ##### #####",
        "..#.. .###. ..#.. #...# ##### ##### .###.",
    ],
    &[
        ".##.##. ..###.. ...o... ...o... ...o... o#####x ....-*.",
        "#o##### .#o###. ..o##.. ..o##.. ...#... #o####x ...-...",
        "####### #o##### .o####. ####### ..o##.. ##...#x .o####.",
        "######x ######x ######x .#####. ..###.. ##...#x o######",
        ".####x. ######x .####x. ..###.. .o####. ##...#x ######x",
        "..##x.. .####x. ..##x.. .##x##. .#####. ######x ######x",
        "...x... ..xxx.. ...x... .#x.x#. xxxxxxx xxxxxxx .####x.",
    ],
    &[
        ".##...##. ..#####.. ....o.... ....o.... ....o.... oooooooo# .....--*.",
        "#oo#.#### .#oo####. ...oo#... ....#.... ....#.... o#######x ....-....",
        "#o####### #oo###### ..ooo##.. ...o##... ...o##... o#######x ..#####..",
        "######### #o####### .oooo###. ooo###### ...o##... o##...##x .oo#####.",
        "########x ########x ######### .######x. ..o####.. o##...##x #o#######",
        ".######x. ########x .####xxx. ..####x.. ..o####.. o##...##x ########x",
        "..####x.. #######xx ..###xx.. ..#####.. .o######. o#######x ########x",
        "...##x... .#####xx. ...##x... .##x.x##. .#######. o#######x .######x.",
        "....x.... ..xxxxx.. ....#.... .#x...x#. xxxxxxxxx #xxxxxxxx ..###xx..",
    ],
    &[
        "........... ...#####... .....o..... .....o..... .....o..... ........... ......--.*.",
        ".###...###. ..#######.. ....oo#.... .....#..... .....o..... .oooooooo#. .....-..*.*",
        "#oo##.##### .#ooo#####. ...ooo##... ....o##.... ....o##.... .o#######x. ...#####.*.",
        "#o######### ##oo####### ..oooo###.. ....o##.... ....o##.... .o#######x. ..oo#####..",
        "########### ##o######## .ooooo####. oooo####### ...o####... .o##...##x. .oo#######.",
        "##########x ##########x ########### .########x. ...o####... .o##...##x. .o########.",
        ".########x. ##########x .#####xxxx. ..######x.. ..o######.. .o##...##x. .#########.",
        "..######x.. #########xx ..####xxx.. ..#######.. ..o######.. .o#######x. .########x.",
        "...####x... .#######xx. ...###xx... ..###x###.. .o########. .o#######x. .########x.",
        "....##x.... ..x###xxx.. ....##x.... .##xx.xx##. .#########. .#xxxxxxxx. ..######x..",
        ".....x..... ...xxxxx... .....#..... .#x.....x#. xxxxxxxxxxx ........... ...##xxx...",
    ],
];

const BALL: usize = Hue::Green as usize;
const BOMB: usize = HUES.len();

const WHITE: Color = hex(0xffffff);
pub const BLACK: Color = hex(0x000000);

/// A color with its glint and its shadow.
#[derive(Clone, Copy)]
pub struct Shades {
    pub base: Color,
    pub light: Color,
    pub dark: Color,
}

impl Shades {
    pub fn of(base: Color) -> Self {
        Self {
            base,
            light: mix(base, WHITE, 0.5),
            dark: mix(base, BLACK, 0.16),
        }
    }
}

/// Gives the color of each pixel of a sprite, counted from its top left; `None` lets the floor show.
pub struct Sprites {
    pub side: i32,
    theme: &'static Theme,
    hues: [Shades; HUES.len()],
    /// Between a crate's planks.
    gaps: Color,
    bars: Color,
}

impl Sprites {
    pub fn new(side: i32, look: &Look) -> Self {
        let theme = look.theme;
        // Sixteen colors have one brown, which is also their orange.
        let gaps = if look.depth == Depth::Basic {
            BLACK
        } else {
            mix(theme.wood, hex(0x5f3f00), 0.7)
        };
        let bars = mix(theme.metal, theme.background, 0.25);
        Self {
            side,
            theme,
            hues: HUES.map(|hue| Shades::of(theme.hue(hue))),
            gaps,
            bars,
        }
    }

    fn shape(&self, shape: usize, hue: Hue, x: i32, y: i32) -> Option<Color> {
        let shades = self.hues[hue as usize];
        match pixel(self.side, shape, x, y) {
            b'#' => Some(shades.base),
            b'o' => Some(shades.light),
            b'x' => Some(shades.dark),
            b'-' => Some(self.theme.text),
            b'*' => Some(self.theme.star),
            _ => None,
        }
    }

    /// Whether a bomb is large enough to carry its hue's shape. If not, it gets the hue's mark.
    pub fn has_emblems(&self) -> bool {
        self.side >= 11
    }

    pub fn tile(&self, tile: Tile, x: i32, y: i32) -> Option<Color> {
        let middle = self.side / 2;
        let dx = (x - middle).abs();
        let dy = (y - middle).abs();
        // A stripe is a double-headed arrow along the line that it clears.
        let arrow = |along, across| {
            across == 0 || along >= middle - middle * 2 / 5 && along + across <= middle
        };
        let emblem = |hue| {
            let x = x - middle + 2;
            let y = y - middle + 1;
            (0..5).contains(&x) && (0..5).contains(&y) && pixel(5, hue as usize, x, y) != b'.'
        };
        match tile {
            Tile::Gem(_, Power::Row) if arrow(dx, dy) => Some(self.theme.text),
            Tile::Gem(_, Power::Column) if arrow(dy, dx) => Some(self.theme.text),
            Tile::Gem(hue, Power::Bomb) if self.has_emblems() && emblem(hue) => {
                Some(self.theme.background)
            }
            Tile::Gem(hue, Power::Bomb) => self.shape(BOMB, hue, x, y),
            Tile::Gem(hue, _) => self.shape(hue as usize, hue, x, y),
            Tile::Fuse(..) if y == 0 && x == self.side - 1 => Some(self.theme.star),
            Tile::Fuse(..) if x + y == self.side - 1 && y < middle => Some(self.theme.text),
            Tile::Fuse(hue, _) => self.shape(hue as usize, hue, x, y),
            Tile::Cargo => self.parcel(x, y),
            Tile::Rainbow if pixel(self.side, BALL, x, y) == b'.' => None,
            Tile::Rainbow => {
                use Hue::{Blue, Green, Orange, Purple, Red, Yellow};
                let bands = [Red, Red, Orange, Yellow, Green, Blue, Purple, Purple];
                let band = bands[((x + y) * bands.len() as i32 / (2 * self.side - 1)) as usize];
                Some(self.theme.hue(band))
            }
        }
    }

    /// Cargo is an arrow that points down. It is white, which no other tile is.
    fn parcel(&self, x: i32, y: i32) -> Option<Color> {
        let middle = self.side / 2;
        let half_width = if y < middle {
            self.side / 4
        } else {
            self.side - 1 - y
        };
        match (x - middle).abs() {
            aside if aside > half_width => None,
            _ if x == middle + half_width && y < middle => Some(self.theme.metal),
            _ => Some(self.theme.text),
        }
    }

    /// Blotches that run on from one cell into the next. Its pixels are counted from the board's.
    pub fn mold(&self, x: i32, y: i32) -> Color {
        let shades = Shades::of(mold_color(self.theme));
        // No two spots touch, or they would read as letters.
        match (x + 3 * y) % 10 {
            0 => shades.light,
            5 => mix(shades.base, BLACK, 0.4),
            _ => shades.base,
        }
    }

    /// A double crate is bound in metal.
    pub fn wooden_crate(&self, double: bool, x: i32, y: i32) -> Color {
        let last = self.side - 1;
        let on_edge = x == 0 || x == last || y == 0 || y == last;
        let plank = (x - y).abs().min((x + y - last).abs()) <= self.side / 11;
        match (on_edge, double) {
            (true, true) => self.theme.metal,
            (true, false) => self.theme.wood,
            _ if plank => self.theme.wood,
            _ => self.gaps,
        }
    }

    /// The cage around a locked tile. Its rails lie in the gaps, at `y` of -1 and `side`.
    pub fn cage(&self, x: i32, y: i32) -> Option<Color> {
        let middle = self.side / 2;
        let dx = (x - middle).abs();
        let is_bar = dx == (middle + 1) / 2 || middle > 3 && dx == middle;
        let is_rail = y < 0 || y == self.side;
        if is_bar || is_rail {
            Some(self.bars)
        } else {
            None
        }
    }
}

fn pixel(side: i32, shape: usize, x: i32, y: i32) -> u8 {
    let side = side as usize;
    SHEETS[(side - 5) / 2][y as usize].as_bytes()[shape * (side + 1) + x as usize]
}
