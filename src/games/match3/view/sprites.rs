//! The pictures of tiles and blockers, each 5×4 pixels, or 5, 7, 9 or 11 square.

use super::picture::mold_color;
use crate::engine::Hue;
use crate::games::match3::rules::{HUES, Power, Tile};
use crate::ui::{Area, BLACK, Color, Depth, Extent, Look, Theme, WHITE, hex, mix};

/// A shape for each hue: heart, ball, diamond, star, triangle and ring. None is square, as blockers are.
/// Last comes the bomb. `o` is a glint, `x` a shadow, `-` a fuse and `*` a spark.
const SHEETS: [&[&str]; 5] = [
    &[
        "o#.## .o##. ..o.. ..o.. ..o.. .o##. ....*",
        "##### o#### .o##. ##### .o##. o...# .##-.",
        ".###. ##### .###. .###. .###. #...# ####.",
        "..#.. .###. ..#.. .#.#. ##### .###. .##..",
    ],
    &[
        "o#.## .o##. ..o.. ..o.. ..o.. .o##. ....*",
        "##### o#### .o##. ##### .o##. o#.## .##-.",
        "##### ##### ##### .###. .###. #...# ####.",
        ".###. ##### .###. .#.#. ##### ##.## ####.",
        "..#.. .###. ..#.. #...# ##### .###. .##..",
    ],
    &[
        ".##.##. ..###.. ...o... ...o... ...o... ..o##.. ....-*.",
        "#o##### .#o###. ..o##.. ..o##.. ...#... .o####. ...-...",
        "####### #o##### .o####. ####### ..o##.. o#x..## .o####.",
        "######x ######x ######x .#####. ..###.. ##...#x o######",
        ".####x. ######x .####x. ..###.. .o####. ##...#x ######x",
        "..##x.. .####x. ..##x.. .##x##. .#####. .####x. ######x",
        "...x... ..xxx.. ...x... .#x.x#. xxxxxxx ..xxx.. .####x.",
    ],
    &[
        ".##...##. ..#####.. ....o.... ....o.... ....o.... ..oo###.. .....--*.",
        "#oo#.#### .#oo####. ...oo#... ....#.... ....#.... .oo#####. ....-....",
        "#o####### #oo###### ..ooo##.. ...o##... ...o##... oo#xxx### ..#####..",
        "######### #o####### .oooo###. ooo###### ...o##... o#x...### .oo#####.",
        "########x ########x ######### .######x. ..o####.. ##x...##x #o#######",
        ".######x. ########x .####xxx. ..####x.. ..o####.. ##x...##x ########x",
        "..####x.. #######xx ..###xx.. ..#####.. .o######. #######xx ########x",
        "...##x... .#####xx. ...##x... .##x.x##. .#######. .#####xx. .######x.",
        "....x.... ..xxxxx.. ....#.... .#x...x#. xxxxxxxxx ..xxxxx.. ..###xx..",
    ],
    &[
        "........... ...#####... .....o..... .....o..... .....o..... ...ooo##... ......--.*.",
        ".###...###. ..#######.. ....oo#.... .....#..... .....o..... ..oo#####.. .....-..*.*",
        "#oo##.##### .#ooo#####. ...ooo##... ....o##.... ....o##.... .oo#######. ...#####.*.",
        "#o######### ##oo####### ..oooo###.. ....o##.... ....o##.... oo##xxx#### ..oo#####..",
        "########### ##o######## .ooooo####. oooo####### ...o####... o##x...#### .oo#######.",
        "##########x ##########x ########### .########x. ...o####... ###x...###x .o########.",
        ".########x. ##########x .#####xxxx. ..######x.. ..o######.. ###x...###x .#########.",
        "..######x.. #########xx ..####xxx.. ..#######.. ..o######.. #########xx .########x.",
        "...####x... .#######xx. ...###xx... ..###x###.. .o########. .#######xx. .########x.",
        "....##x.... ..x###xxx.. ....##x.... .##xx.xx##. .#########. ..x###xxx.. ..######x..",
        ".....x..... ...xxxxx... .....#..... .#x.....x#. xxxxxxxxxxx ...xxxxx... ...##xxx...",
    ],
];

const BALL: usize = Hue::Green as usize;
const BOMB: usize = HUES.len();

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
    pub size: Extent,
    theme: &'static Theme,
    hues: [Shades; HUES.len()],
    /// Between a crate's planks.
    gaps: Color,
    /// Around a cage.
    rails: Color,
}

impl Sprites {
    pub fn new(size: Extent, look: &Look) -> Self {
        let theme = look.theme;
        // Sixteen colors have one brown, which is also their orange.
        let gaps = if look.depth == Depth::Basic {
            BLACK
        } else {
            mix(theme.wood, hex(0x5f3f00), 0.7)
        };
        let rails = mix(theme.metal, theme.background, 0.5);
        Self {
            size,
            theme,
            hues: HUES.map(|hue| Shades::of(theme.hue(hue))),
            gaps,
            rails,
        }
    }

    fn shape(&self, shape: usize, hue: Hue, x: i32, y: i32) -> Option<Color> {
        let shades = self.hues[hue as usize];
        match pixel(self.size, shape, x, y) {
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
        self.size.width >= 11
    }

    pub fn tile(&self, tile: Tile, x: i32, y: i32) -> Option<Color> {
        let Extent { width, height } = self.size;
        let middle = width / 2;
        let dx = (x - middle).abs();
        let dy = (y - (height - 1) / 2).abs();
        // A stripe is a double-headed arrow along the line that it clears.
        let arrow = |along, across| {
            let has_heads = height > 4 && along >= middle - middle * 2 / 5;
            across == 0 || has_heads && along + across <= middle
        };
        let emblem = |hue| {
            let x = x - middle + 2;
            let y = y - middle + 1;
            let is_inside = (0..5).contains(&x) && (0..5).contains(&y);
            is_inside && pixel(Extent::new(5, 5), hue as usize, x, y) != b'.'
        };
        match tile {
            Tile::Gem(_, Power::Row) if arrow(dx, dy) => Some(self.theme.text),
            Tile::Gem(_, Power::Column) if arrow(dy, dx) => Some(self.theme.text),
            Tile::Gem(hue, Power::Bomb) if self.has_emblems() && emblem(hue) => {
                Some(self.theme.background)
            }
            Tile::Gem(hue, Power::Bomb) => self.shape(BOMB, hue, x, y),
            Tile::Gem(hue, _) => self.shape(hue as usize, hue, x, y),
            Tile::Fuse(..) if y == 0 && x == width - 1 => Some(self.theme.star),
            Tile::Fuse(..) if x + y == width - 1 && y < middle => Some(self.theme.text),
            Tile::Fuse(hue, _) => self.shape(hue as usize, hue, x, y),
            Tile::Cargo => self.parcel(x, y),
            Tile::Rainbow if pixel(self.size, BALL, x, y) == b'.' => None,
            Tile::Rainbow => {
                use Hue::{Blue, Green, Orange, Purple, Red, Yellow};
                let bands = [Red, Red, Orange, Yellow, Green, Blue, Purple, Purple];
                let band = bands[((x + y) * bands.len() as i32 / (width + height - 1)) as usize];
                Some(self.theme.hue(band))
            }
        }
    }

    /// Cargo is an arrow that points down. It is white, which no other tile is.
    fn parcel(&self, x: i32, y: i32) -> Option<Color> {
        let Extent { width, height } = self.size;
        let middle = width / 2;
        let is_shaft = y < height - 1 - middle;
        let half_width = if is_shaft { width / 4 } else { height - 1 - y };
        match (x - middle).abs() {
            aside if aside > half_width => None,
            _ if x == middle + half_width && is_shaft => Some(self.theme.metal),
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
        let right = self.size.width - 1;
        let bottom = self.size.height - 1;
        let on_edge = x == 0 || x == right || y == 0 || y == bottom;
        let off_diagonal = |x: i32| (x * bottom - y * right).abs();
        let thickness = right / 2 + right * (self.size.width / 11);
        let plank = off_diagonal(x).min(off_diagonal(right - x)) < thickness;
        match (on_edge, double) {
            (true, true) => self.theme.metal,
            (true, false) => self.theme.wood,
            _ if plank => self.theme.wood,
            _ => self.gaps,
        }
    }

    /// What stands for any tile in the editor.
    pub fn blank(&self, x: i32, y: i32) -> Option<Color> {
        self.shape(BALL, Hue::Green, x, y)?;
        Some(self.theme.frame)
    }

    /// Whether a cage has room for bars and a padlock. A small one is a frame with a tag.
    pub fn has_bars(&self) -> bool {
        self.size.width >= 7
    }

    /// The cage behind a locked tile, which leaves all of that in view. Its pixels include the gaps.
    /// It is dim inside, or a bomb's fuse would be lost among the bars.
    pub fn cage(&self, on_ice: bool, x: i32, y: i32) -> Option<Color> {
        if !Area::new(1, 1, self.size.width, self.size.height).contains(x, y) {
            Some(self.rails)
        } else if self.has_bars() && x % 2 == 0 {
            Some(self.theme.frame)
        } else if on_ice {
            None
        } else {
            Some(self.theme.background)
        }
    }

    /// It hangs on the cage's lower rail, at the right.
    pub fn padlock(&self) -> &'static [&'static str] {
        match self.size.width {
            ..11 => &[".o.", "###", "#x#"],
            _ => &[".ooo.", ".o.o.", "#####", "##x##", "#####"],
        }
    }
}

fn pixel(size: Extent, shape: usize, x: i32, y: i32) -> u8 {
    let sheet = SHEETS[(size.height as usize - 3) / 2];
    sheet[y as usize].as_bytes()[shape * (size.width as usize + 1) + x as usize]
}
