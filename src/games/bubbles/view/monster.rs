//! The boss: its sprite, its health bar, and its moods.

use super::layout::Layout;
use crate::engine::Hue;
use crate::games::bubbles::rules::{Boss, Monster};
use crate::ui::{Area, Canvas, Extent, Screen, WHITE, fg, hex, mix, text_width, widgets};

/// At the smallest zoom.
pub const EXTENT: Extent = Extent::new(10, 4);

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Calm,
    /// With the progress of its flinch.
    Hurt(f32),
    /// With how far it has sunk, from 0 to 1.
    Beaten(f32),
    /// With the progress of its bounce.
    Gloating(f32),
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub boss: Boss,
    pub mood: Mood,
    pub is_angry: bool,
    pub is_shielded: bool,
}

/// In the order of [`Monster`]. `#` is its body, `+` a darker part, `o` an eye, `x` a pupil or a
/// mouth, and `=` a tooth or a horn.
#[rustfmt::skip]
const SPRITES: [(Hue, [&str; 8]); Monster::ALL.len()] = [
    (Hue::Green, [
        "    ##    ",
        "  ######  ",
        " ######## ",
        " #oo##oo# ",
        "##ox##xo##",
        "##########",
        "###xxxx###",
        " ++++++++ ",
    ]),
    (Hue::Red, [
        "# #    # #",
        "###    ###",
        " + o  o + ",
        " + x##x + ",
        " ######## ",
        "+###xx###+",
        " +######+ ",
        "+ +    + +",
    ]),
    (Hue::Purple, [
        "+  #  #  +",
        "++ #### ++",
        "++######++",
        "++oo##oo++",
        "++ox##xo++",
        "+ ###### +",
        "+  =xx=  +",
        "   =  =   ",
    ]),
    (Hue::Cyan, [
        "   ####   ",
        "  ######  ",
        " ######## ",
        " #oo##oo# ",
        " #xo##xo# ",
        "  ######  ",
        " + +  + + ",
        "+  +  +  +",
    ]),
    (Hue::White, [
        "  ######  ",
        " ######## ",
        " #xx##xx# ",
        " #xx##xx# ",
        " ######## ",
        "  +#xx#+  ",
        "  ######  ",
        "  #+##+#  ",
    ]),
    (Hue::Orange, [
        "   = =   +",
        " #####  ++",
        "##xo## +++",
        "######++++",
        "= =###+++ ",
        " ## ####  ",
        "   ###### ",
        "   #  # ##",
    ]),
];

/// The same in text: the row above the eyes, and the two below them.
#[rustfmt::skip]
const DRAWINGS: [[&str; 3]; Monster::ALL.len()] = [
    [r"  .-''-.  ", r"(  \__/  )", r" '~~~~~~' "],
    [r"(\/)  (\/)", r" \_ == _/ ", r" // || \\ "],
    [r"/\/\__/\/\", r"\/\ VV /\/", r"   '--'   "],
    [r"  _/''\_  ", r" \__()__/ ", r" ( )( )( )"],
    [r" .------. ", r" \  /\  / ", r"  |HHHH|  "],
    [r" /\_^^_/\ ", r" \ VvvV / ", r"  '----'  "],
];

/// Where the sprite stands, which is where lights fly to.
pub fn place(layout: &Layout) -> Area {
    let boss_area = layout.boss_area;
    let is_roomy = boss_area.height >= 2 * EXTENT.height && boss_area.width >= 2 * EXTENT.width;
    let zoom = if is_roomy { 2 } else { 1 };
    let place = boss_area.centered(Extent::new(zoom * EXTENT.width, zoom * EXTENT.height));
    Area {
        y: place.y.min(boss_area.y + 1),
        ..place
    }
}

pub fn draw(screen: &mut Screen, layout: &Layout, figure: Figure) {
    let mut place = place(layout);
    draw_health(screen, layout.boss_area, place, figure.boss);
    if figure.is_shielded {
        draw_shield(screen, layout.boss_area, place);
    }
    let visible = Area {
        y: place.y,
        height: place.height,
        ..layout.boss_area
    };
    match figure.mood {
        Mood::Calm => {}
        Mood::Gloating(progress) => place.y += [0, 1, 0, 1, 0][(progress * 4.0) as usize],
        Mood::Hurt(progress) => place.x += [1, -1, 1, -1, 0][(progress * 4.0) as usize],
        Mood::Beaten(progress) => place.y += (progress * progress * place.height as f32) as i32,
    }
    screen.clipped(visible, |screen| {
        if screen.look.has_pixels() {
            draw_pixels(screen, place, figure);
        } else {
            draw_text(screen, place, figure);
        }
    });
}

/// On both sides of the sprite, or under it where there is no room there.
fn draw_shield(screen: &mut Screen, boss_area: Area, sprite: Area) {
    let style = fg(screen.theme.hint).bold();
    if boss_area.width < sprite.width + 2 {
        let below = Area {
            y: sprite.bottom(),
            height: 1,
            ..sprite
        };
        return screen.label(below, &"═".repeat(sprite.width as usize), style);
    }
    let (left, right) = if screen.look.has_pixels() {
        ('▐', '▌')
    } else {
        ('[', ']')
    };
    for y in sprite.y..sprite.bottom() {
        screen.put(sprite.x - 1, y, left, style);
        screen.put(sprite.right(), y, right, style);
    }
}

fn draw_pixels(screen: &mut Screen, place: Area, figure: Figure) {
    let Figure {
        boss,
        mood,
        is_angry,
        ..
    } = figure;
    let (hue, rows) = SPRITES[boss.monster as usize];
    let fire = hex(if hue == Hue::Red || hue == Hue::Orange {
        0xffff00
    } else {
        0xff0000
    });
    let black = hex(0x080808);
    let body = match mood {
        Mood::Hurt(progress) if progress < 0.5 => hex(0xffff87),
        _ => screen.theme.hue(hue),
    };
    let paint = |symbol| match symbol {
        '#' => Some(body),
        '+' => Some(mix(body, black, 0.25)),
        'o' if matches!(mood, Mood::Gloating(_)) => Some(body),
        'o' if mood != Mood::Calm => Some(black),
        'x' if is_angry && mood == Mood::Calm => Some(fire),
        'o' | '=' => Some(WHITE),
        'x' => Some(black),
        _ => None,
    };
    let mut canvas = Canvas::new(place);
    canvas.sprite(0, 0, &rows, place.width / EXTENT.width, paint);
    canvas.show(screen);
}

fn draw_text(screen: &mut Screen, place: Area, figure: Figure) {
    let eyes = match figure.mood {
        Mood::Calm if figure.is_angry => "( \\o  o/ )",
        Mood::Gloating(_) => "( ^    ^ )",
        Mood::Calm => "( O    O )",
        Mood::Hurt(_) => "( >    < )",
        Mood::Beaten(_) => "( X    X )",
    };
    let (hue, _) = SPRITES[figure.boss.monster as usize];
    let style = fg(screen.theme.hue(hue)).bold();
    let area = place.centered(EXTENT);
    let [top, jaw, feet] = DRAWINGS[figure.boss.monster as usize];
    for (y, row) in (area.y..).zip([top, eyes, jaw, feet]) {
        screen.text(area.x, y, row, style);
    }
}

/// Beside the sprite, or under it where room is short. The side panel has it too, for when there is
/// no room at all.
fn draw_health(screen: &mut Screen, boss_area: Area, sprite: Area, boss: Boss) {
    let theme = screen.theme;
    let beside = (boss_area.right() - sprite.right() - 3).min(24);
    let title = boss.monster.name().to_uppercase();
    let (name, bar) = if beside >= 4 {
        let y = sprite.middle().1 - 1;
        let width = text_width(&title).min(beside);
        let name = Area::new(sprite.x - 2 - width, y, width, 1);
        let bar = Area::new(sprite.right() + 2, y, beside, 2);
        (name, bar)
    } else {
        let below = Area::new(boss_area.x + 1, sprite.bottom() + 1, boss_area.width - 2, 3);
        below.intersect(boss_area).split_top(1)
    };
    if bar.height < 2 {
        return;
    }
    if name.width >= text_width(&title) {
        screen.label(name, &title, fg(theme.text).bold());
    }
    widgets::meter(screen, bar.row(0), health_left(boss, bar.width), theme.bad);
    let health = format!("♥ {}", boss.health);
    screen.label(bar.row(1), &health, fg(theme.bad).bold());
}

/// How full a bar of this width is. A boss that lives never shows an empty one.
pub fn health_left(boss: Boss, width: i32) -> f32 {
    if boss.health == 0 {
        return 0.0;
    }
    let least = 1.01 / width as f32;
    (boss.health as f32 / boss.full_health as f32).max(least)
}
