//! One piece, at any scale and in any look. Its area is twice as wide as high.

use crate::engine::Hue;
use crate::games::bubbles::rules::{Ammo, Piece};
use crate::ui::{Area, BLACK, Color, Screen, Style, Theme, WHITE, fg, hex, mix};

/// A picture for each height from two rows up.
type Sprites = [&'static [&'static str]; 3];

/// Unicode has eighth blocks only from below and from the left, so those in the lower and the
/// left half are drawn in reverse.
const BALLS: Sprites = [
    &["▗▆▆▖", "▝▂▂▘"],
    &["▗▅▇▇▅▖", "▎████▊", "▝▃▁▁▃▘"],
    &[" ▃▆▇▇▆▃ ", "▐██████▌", "▐██████▌", " ▅▂▁▁▂▅ "],
];
/// For looks without pixels. Each `o` is replaced by one of the piece's signs.
const OUTLINES: Sprites = [
    &["╭oo╮", "╰──╯"],
    &["╭────╮", "│ oo │", "╰────╯"],
    &["╭──────╮", "│ oooo │", "│ oooo │", "╰──────╯"],
];
const ASCII_OUTLINES: Sprites = [
    &["/oo\\", "\\__/"],
    &[" .--. ", "( oo )", " '--' "],
    &["  .--.  ", "/ oooo \\", "\\ oooo /", "  '--'  "],
];
const GHOSTS: Sprites = [
    &["⣰⠞⠳⣆", "⠹⢦⡴⠏"],
    &["⢠⡶⠛⠛⢶⡄", "⣿    ⣿", "⠘⠷⣤⣤⠾⠃"],
    &["⢀⣴⠞⠛⠛⠳⣦⡀", "⣾⠁    ⠈⣷", "⢿⡀    ⢀⡿", "⠈⠻⢦⣤⣤⡴⠟⠁"],
];
const ASCII_GHOSTS: Sprites = [
    &[".--.", "'--'"],
    &[" .--. ", ":    :", " '--' "],
    &["  .--.  ", ":      :", ":      :", "  '--'  "],
];

/// The bright middle of a light.
const CORES: Sprites = [&[" ▗▖", " ▝▘"], &["", "  ██"], &["", "  ▗██▖", "  ▝██▘"]];

const IRON: Color = hex(0x585858);
const FLAME: Color = hex(0xffaf00);
const INK: Color = hex(0x00005f);
const PORTAL: Color = hex(0x5f00af);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ball {
    Piece(Piece),
    Blast,
}

/// What the aimed shot would do to a piece, or what is happening to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Stays,
    Pops,
    Drops,
    Bursting,
}

impl From<Piece> for Ball {
    fn from(piece: Piece) -> Self {
        Self::Piece(piece)
    }
}

impl From<Hue> for Ball {
    fn from(hue: Hue) -> Self {
        Self::Piece(Piece::Bubble(hue))
    }
}

impl From<Ammo> for Ball {
    fn from(ammo: Ammo) -> Self {
        match ammo {
            Ammo::Bubble(hue) => hue.into(),
            Ammo::Blast => Self::Blast,
        }
    }
}

impl Ball {
    /// Of its trail and its sparks, and of its text where there are no pixels.
    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Self::Piece(Piece::Bubble(hue) | Piece::Light(hue)) => theme.hue(hue),
            Self::Piece(Piece::Bomb) | Self::Blast => theme.accent,
            Self::Piece(Piece::Spawner) => theme.text,
            Self::Piece(Piece::Stone | Piece::Inked(_) | Piece::Empty) => theme.muted,
        }
    }

    /// Two characters that tell it from every other, without color.
    fn signs(self, screen: &Screen) -> [char; 2] {
        let either = |fancy, plain| if screen.look.ascii { plain } else { fancy };
        match self {
            Self::Piece(Piece::Empty) => [' ', ' '],
            Self::Piece(Piece::Bubble(hue)) => [screen.look.mark(hue), ' '],
            Self::Piece(Piece::Light(hue)) => [screen.look.mark(hue), either('☼', '^')],
            Self::Piece(Piece::Bomb) => [either('✱', '+'), ' '],
            Self::Piece(Piece::Stone) => [either('▒', '#'), ' '],
            Self::Piece(Piece::Inked(_)) => ['?', ' '],
            Self::Piece(Piece::Spawner) => ['@', ' '],
            Self::Blast => ['!', '!'],
        }
    }

    fn is_light(self) -> bool {
        matches!(self, Self::Piece(Piece::Light(_)))
    }

    fn has_hue(self) -> bool {
        matches!(self, Self::Piece(piece) if piece.hue().is_some())
    }
}

pub fn draw(screen: &mut Screen, area: Area, ball: impl Into<Ball>, fate: Fate) {
    match ball.into() {
        Ball::Piece(Piece::Empty) => {}
        ball if area.height < 2 => draw_small(screen, area, ball, fate),
        // Round bubbles need blocks that the console lacks.
        ball if screen.look.has_pixels() && !screen.look.console_font => {
            draw_round(screen, area, ball, fate)
        }
        ball => draw_outlined(screen, area, ball, fate),
    }
}

/// Where a shot would land.
pub fn draw_ghost(screen: &mut Screen, area: Area, color: Color) {
    let style = fg(color).bg(screen.theme.well).bold();
    if area.height < 2 {
        screen.text(area.x, area.y, "()", style);
    } else {
        let ghosts = if screen.look.ascii {
            &ASCII_GHOSTS
        } else {
            &GHOSTS
        };
        each_symbol(ghosts, area, |x, y, symbol| screen.put(x, y, symbol, style));
    }
}

fn each_symbol(sprites: &Sprites, area: Area, mut visit: impl FnMut(i32, i32, char)) {
    let sprite = sprites[area.height.clamp(2, 4) as usize - 2];
    for (y, row) in (area.y..).zip(sprite) {
        for (x, symbol) in (area.x..).zip(row.chars()) {
            visit(x, y, symbol);
        }
    }
}

/// What shows around a ball: the launcher's metal where it lies on that, and else the field.
fn ground(screen: &Screen, area: Area) -> Color {
    let theme = screen.theme;
    match screen.background_at(area.x, area.bottom() - 1) {
        metal if metal == theme.cursor || metal == theme.frame => metal,
        _ => theme.well,
    }
}

fn draw_small(screen: &mut Screen, area: Area, ball: Ball, fate: Fate) {
    let mut signs = ball.signs(screen);
    let color = ball.color(screen.theme);
    let mut style = fg(color).bg(screen.theme.well).bold();
    if ball.has_hue() && screen.look.has_pixels() && !screen.look.wants_marks() {
        signs = match fate {
            _ if ball.is_light() => ['★'; 2],
            Fate::Pops => ['>', '<'],
            _ => ['(', ')'],
        };
        style = fg(Theme::ink_on(color)).bg(color).bold();
    }
    match fate {
        Fate::Stays => {}
        Fate::Pops | Fate::Bursting => style = style.reversed(),
        Fate::Drops => signs[1] = '↓',
    }
    for (x, sign) in (area.x..).zip(signs) {
        screen.put(x, area.y, sign, style);
    }
}

fn draw_outlined(screen: &mut Screen, area: Area, ball: Ball, fate: Fate) {
    let [sign, second] = ball.signs(screen);
    let style = fg(ball.color(screen.theme)).bg(screen.theme.well);
    let filling = match fate {
        Fate::Pops | Fate::Bursting => style.reversed().bold(),
        Fate::Stays | Fate::Drops => style.bold(),
    };
    let (middle, _) = area.middle();
    let outlines = if screen.look.ascii {
        &ASCII_OUTLINES
    } else {
        &OUTLINES
    };
    each_symbol(outlines, area, |x, y, symbol| match symbol {
        'o' if second != ' ' && x >= middle => screen.put(x, y, second, filling),
        'o' => screen.put(x, y, sign, filling),
        _ => screen.put(x, y, symbol, style),
    });
    if fate == Fate::Drops {
        screen.text(middle - 1, area.bottom() - 1, "↓↓", filling);
    }
}

fn draw_round(screen: &mut Screen, area: Area, ball: Ball, fate: Fate) {
    let theme = screen.theme;
    let is_marked = screen.look.wants_marks();
    let body = match ball {
        _ if fate == Fate::Bursting => theme.text,
        Ball::Piece(Piece::Bomb) => IRON,
        Ball::Piece(Piece::Stone) => theme.rock,
        Ball::Piece(Piece::Spawner) => PORTAL,
        Ball::Piece(Piece::Inked(_)) => INK,
        Ball::Blast => theme.text,
        _ => ball.color(theme),
    };
    let ground = ground(screen, area);
    let behind = match ball.is_light() {
        true if is_marked => theme.text,
        // The smallest core needs a halo to stand out.
        true if area.height == 2 => mix(body, ground, 0.42),
        _ => ground,
    };
    draw_body(screen, area, body, behind);
    let ink = fg(Theme::ink_on(body)).bg(body).bold();
    let (middle, _) = area.middle();
    let left = middle - 1;
    let face = area.y + (area.height - 1) / 2;
    let write = |screen: &mut Screen, row, signs: [char; 2]| {
        for (x, sign) in (left..).zip(signs) {
            screen.put(x, row, sign, ink);
        }
    };
    match ball {
        _ if fate == Fate::Bursting => {}
        Ball::Piece(Piece::Stone) => draw_grain(screen, area, fg(mix(body, BLACK, 0.6)).bg(body)),
        Ball::Piece(Piece::Bomb) => {
            let style = fg(FLAME).bg(body).bold();
            screen.put(left + 1, area.y, '✱', style);
            if area.height > 2 {
                screen.text(left - 1, face, "BOOM", style);
            }
        }
        Ball::Piece(Piece::Spawner) => write(screen, face, ['@', '@']),
        Ball::Piece(Piece::Inked(_)) => write(screen, face, ['?', '?']),
        _ if is_marked || ball == Ball::Blast => write(screen, face, ball.signs(screen)),
        _ if ball.is_light() => draw_core(screen, area, body),
        _ if fate == Fate::Pops => {}
        _ => draw_shine(screen, area, body),
    }
    match fate {
        Fate::Pops if is_marked || !ball.has_hue() => write(screen, face + 1, ['>', '<']),
        Fate::Pops => write(screen, face, ['>', '<']),
        Fate::Drops => write(screen, face + 1, ['↓', '↓']),
        Fate::Stays | Fate::Bursting => {}
    }
}

fn draw_body(screen: &mut Screen, area: Area, body: Color, behind: Color) {
    let style = fg(body).bg(behind);
    let (middle, lower) = area.middle();
    each_symbol(&BALLS, area, |x, y, symbol| match symbol {
        ' ' => {}
        '█' => screen.put(x, y, ' ', style.bg(body)),
        '▁'..='▇' if y >= lower => screen.put(x, y, symbol, style.reversed()),
        '▉'..='▏' if x < middle => screen.put(x, y, symbol, style.reversed()),
        _ => screen.put(x, y, symbol, style),
    });
}

fn draw_core(screen: &mut Screen, area: Area, body: Color) {
    let is_white = body == screen.theme.hue(Hue::White);
    let style = fg(if is_white { FLAME } else { WHITE }).bg(body);
    each_symbol(&CORES, area, |x, y, symbol| {
        if symbol != ' ' {
            screen.put(x, y, symbol, style);
        }
    });
}

fn draw_shine(screen: &mut Screen, area: Area, body: Color) {
    if area.height > 2 {
        let symbol = if area.height == 3 { '▝' } else { '▀' };
        let style = fg(mix(body, WHITE, 0.7)).bg(body);
        screen.put(area.x + area.height - 2, area.y + 1, symbol, style);
    }
}

fn draw_grain(screen: &mut Screen, area: Area, style: Style) {
    let inside = area.inset(1, i32::from(area.height > 2));
    for y in inside.y..inside.bottom() {
        for x in inside.x..inside.right() {
            screen.put(x, y, '▒', style);
        }
    }
}
