//! One tile: its color, its shape, and its number as large as fits.

use crate::games::twenty48::rules::{Rank, WALL, stone_life, value};
use crate::ui::{
    Area, BLACK, Color, Depth, Extent, Look, Screen, Style, Theme, WHITE, fg, hex, mix, widgets,
};

/// By rank from 2 up: once around the color wheel, so that neighbors differ, to a golden 2048.
const COLORS: [u32; 20] = [
    0xeeeeee, 0xffd7af, 0xffaf5f, 0xff875f, 0xff5f5f, 0xd7005f, 0xaf00d7, 0x5f5fff, 0x00afff,
    0x00d7af, 0xffd700, 0x87d700, 0x008700, 0x005faf, 0x5f00af, 0xff87d7, 0xaf0000, 0xafffff,
    0xd7afff, 0xd7ffaf,
];
/// For terminals of 16 colors, on which several of those would look the same.
const BASIC_COLORS: [u32; 13] = [
    0xffffff, 0xafaf00, 0xff0000, 0xaf0000, 0xaf00af, 0xff00ff, 0x0000af, 0x5f5fff, 0x00afaf,
    0x00ffff, 0xffff00, 0x00ff00, 0x00af00,
];
const STONE_COLOR: Color = hex(0x808080);
const WALL_COLOR: Color = hex(0x875f5f);
/// The rows from which a tile has round corners and a shaded edge.
const SCULPTED: i32 = 7;
/// The smallest tile in which 2048 can be written large.
const BIG_DIGITS: Extent = Extent::new(9, 4);
/// The smallest tile in which 2048 fits inside a line.
const OUTLINED: Extent = Extent::new(6, 3);

pub fn color(rank: Rank, look: &Look) -> Color {
    if rank == WALL {
        return WALL_COLOR;
    }
    if stone_life(rank).is_some() {
        return STONE_COLOR;
    }
    let index = usize::from(rank - 1);
    if look.depth == Depth::Basic {
        return hex(BASIC_COLORS[index % BASIC_COLORS.len()]);
    }
    if let Some(&rgb) = COLORS.get(index) {
        return hex(rgb);
    }
    // Muted corners of the 256-color cube, which the table leaves free.
    let level = |step: usize| [0x5f, 0x87, 0xaf][step % 3];
    Color::Rgb(level(index), level(index / 3), level(index / 9))
}

#[derive(Clone, Copy)]
pub struct Tile {
    pub area: Area,
    /// Whether the lower half of the last row is left to the board.
    pub tight: bool,
}

impl Tile {
    pub fn draw_empty(self, screen: &mut Screen) {
        let theme = screen.theme;
        self.fill(screen, mix(theme.well, theme.frame, 0.4), false);
        if screen.look.wants_marks() {
            screen.centered(self.area, "·", fg(theme.muted));
        }
    }

    pub fn draw(self, screen: &mut Screen, rank: Rank) {
        self.draw_in(screen, rank, color(rank, &screen.look));
    }

    /// A tile that has just merged: wider, or lit up where there is no room for that.
    pub fn draw_swollen(self, screen: &mut Screen, rank: Rank) {
        let wider = Tile {
            area: self.area.inset(-1, 0),
            ..self
        };
        let paper = color(rank, &screen.look);
        if self.tight {
            self.draw_in(screen, rank, mix(paper, WHITE, 0.5));
        } else if screen.look.has_color() {
            wider.fill(screen, paper, true);
            self.write(screen, rank, paper);
        } else {
            wider.draw(screen, rank);
        }
    }

    /// A new tile, not yet at its full size.
    pub fn draw_growing(self, screen: &mut Screen, rank: Rank) {
        let face = self.face();
        let small = face.inset((face.width + 1) / 4, (face.height + 1) / 4);
        screen.fill(small, color(rank, &screen.look));
    }

    pub fn draw_in(self, screen: &mut Screen, rank: Rank, paper: Color) {
        if rank == WALL {
            return self.draw_wall(screen);
        }
        self.fill(screen, paper, true);
        self.write(screen, rank, paper);
        if self.is_outlined(screen) {
            widgets::outline(screen, self.area, Style::new());
        } else if !screen.look.has_color() {
            screen.restyle(self.face(), Style::new().reversed());
        }
    }

    /// Singles it out for a hint's reason.
    pub fn mark(self, screen: &mut Screen) {
        let hint = screen.theme.hint;
        if self.tight {
            let style = fg(Theme::ink_on(hint)).bg(hint).bold();
            screen.put(self.area.x - 1, self.face().middle().1, '›', style);
        } else {
            widgets::outline(screen, self.area.inset(-1, -1), fg(hint).bold());
        }
    }

    fn is_outlined(self, screen: &Screen) -> bool {
        !screen.look.has_color() && OUTLINED.fits_in(self.area.extent())
    }

    /// The rows that the tile covers wholly.
    fn face(self) -> Area {
        Area {
            height: self.area.height - i32::from(self.tight),
            ..self.area
        }
    }

    fn fill(self, screen: &mut Screen, paper: Color, raised: bool) {
        let Area { x, y, height, .. } = self.area;
        let right = self.area.right() - 1;
        let bottom = self.area.bottom() - 1;
        let board = screen.theme.frame;
        screen.fill(self.face(), paper);
        if !screen.look.has_pixels() {
            return;
        }
        let shade = if raised && screen.look.depth != Depth::Basic {
            mix(paper, BLACK, 0.22)
        } else {
            paper
        };
        if self.tight {
            // Under a face of one row, a shaded edge leaves the number in the middle.
            let edge = if height == 2 { shade } else { paper };
            for x in x..=right {
                screen.put(x, bottom, '▄', fg(board).bg(edge));
            }
        } else if height >= SCULPTED {
            if raised {
                for x in x..=right {
                    screen.put(x, bottom, '▄', fg(shade));
                }
            }
            for x in [x, right] {
                screen.put(x, y, '▄', fg(paper).bg(board));
                screen.put(x, bottom, '▄', fg(board).bg(shade));
            }
        }
    }

    /// Bricks, each row set half a brick aside.
    fn draw_wall(self, screen: &mut Screen) {
        self.fill(screen, WALL_COLOR, false);
        let face = self.face();
        let (joint, course) = if screen.look.ascii {
            ('|', '_')
        } else {
            ('┴', '─')
        };
        let mortar = fg(hex(0x303030)).bg(WALL_COLOR);
        for y in face.y..face.bottom() {
            for x in face.x..face.right() {
                let is_joint = (x - face.x + 2 * (y - face.y)) % 4 == 1;
                screen.put(x, y, if is_joint { joint } else { course }, mortar);
            }
        }
    }

    /// Rough all over, so that its count of moves is not taken for a tile's number.
    fn write_stone(self, screen: &mut Screen, life: u8, ink: Color) {
        let face = self.face();
        let grain = if screen.look.ascii { '#' } else { '▒' };
        for y in face.y..face.bottom() {
            for x in face.x..face.right() {
                screen.put(x, y, grain, fg(hex(0x4e4e4e)));
            }
        }
        if screen.look.has_pixels() && face.height >= SCULPTED {
            let plate = face.centered(Extent::new(13, 3)).intersect(face);
            screen.fill(plate, STONE_COLOR);
            if widgets::big_text(screen, plate, &format!("X{life}"), fg(ink)) {
                return;
            }
        }
        let count = if face.width < 6 {
            format!("×{life}")
        } else {
            format!(" ×{life} ")
        };
        screen.centered(face, &count, fg(ink).bold());
    }

    fn write(self, screen: &mut Screen, rank: Rank, paper: Color) {
        let Area { width, height, .. } = self.area;
        let ink = Theme::ink_on(paper);
        if let Some(life) = stone_life(rank) {
            return self.write_stone(screen, life, ink);
        }
        if screen.look.has_pixels() && BIG_DIGITS.fits_in(self.area.extent()) {
            let room = self.area.inset(width / 14, i32::from(height > SCULPTED));
            // Strokes this thick are harsh in pure black.
            let soft = if ink == WHITE { ink } else { hex(0x303030) };
            for text in spellings(rank) {
                let fitted = widgets::big_text(screen, room, &text, fg(soft));
                if fitted {
                    return;
                }
            }
        }
        let room = width - 2 * i32::from(self.is_outlined(screen));
        screen.centered(self.area, &label(rank, room), fg(ink).bold());
    }
}

/// The number in full, and in units of 1,024: `64K`, `512M`.
fn spellings(rank: Rank) -> [String; 2] {
    let unit = ["", "K", "M", "G", "T", "P", "E"][usize::from(rank / 10)];
    [
        value(rank).to_string(),
        format!("{}{unit}", value(rank % 10)),
    ]
}

/// The fullest spelling that fits, or else the power of two: `^39`.
pub fn label(rank: Rank, width: i32) -> String {
    spellings(rank)
        .into_iter()
        .find(|text| text.len() as i32 <= width)
        .unwrap_or_else(|| format!("^{rank}"))
}
