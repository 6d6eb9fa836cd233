//! Draws a picture with characters: on small scales, in ASCII and without color.

use super::picture::{
    Beam, Phase, Picture, Pop, floor_color, fuse_style, line, mold_color, stone_color,
};
use super::scale::Scale;
use crate::engine::Hue;
use crate::games::match3::rules::{Cell, Content, Power, Tile};
use crate::ui::{Area, Color, Screen, Style, Theme, fg};

/// The color of each column of a rainbow.
const RAINBOW: [Hue; 5] = [Hue::Red, Hue::Yellow, Hue::Green, Hue::Blue, Hue::Purple];

pub fn draw(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let theme = screen.theme;
    let cells = || {
        picture
            .cells
            .iter()
            .filter(|(_, cell)| cell.content != Content::Hole)
    };
    for (pos, _) in cells() {
        let cell = scale.cell(area, pos);
        let with_gaps = Area {
            width: cell.width + 1,
            height: cell.height + i32::from(cell.height > 2),
            ..cell
        };
        screen.fill(with_gaps.intersect(area), floor_color(theme, false));
    }
    for (pos, &cell) in cells() {
        draw_cell(screen, scale.cell(area, pos), cell);
    }
    if scale.pitch.height > 2 {
        for pos in picture.spawners.iter() {
            let cell = scale.cell(area, pos);
            let (x, _) = cell.middle();
            screen.put(x, cell.y, '▼', fg(theme.good));
        }
    }
    for flying in &picture.flying {
        let top = flying
            .entering
            .map_or(area.y, |pos| scale.cell(area, pos).y);
        let (_, visible) = area.split_top(top - area.y);
        let cell = scale.cell(area, flying.at);
        screen.clipped(visible, |screen| {
            draw_content(screen, cell, Content::Tile(flying.tile));
        });
    }
    for pop in &picture.pops {
        draw_pop(screen, body(scale.cell(area, pop.pos)), pop);
    }
    screen.clipped(area, |screen| {
        for beam in &picture.beams {
            draw_beam(screen, area, scale, beam);
        }
    });
    draw_marks(screen, area, scale, picture);
}

fn draw_beam(screen: &mut Screen, area: Area, scale: Scale, beam: &Beam) {
    let theme = screen.theme;
    let from = body(scale.cell(area, beam.from)).middle();
    let to = body(scale.cell(area, beam.to)).middle();
    let symbol = match beam.hue {
        Some(_) => '•',
        None if from.1 == to.1 => '━',
        None => '┃',
    };
    let color = beam.hue.map_or(theme.text, |hue| theme.hue(hue));
    let style = fg(color).bg(floor_color(theme, false)).bold();
    for (x, y) in line(from, to) {
        screen.put(x, y, symbol, style);
    }
}

fn draw_marks(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let theme = screen.theme;
    let has_gaps = scale.pitch.width > 3;
    for pos in picture.cited.iter() {
        let cell = scale.cell(area, pos);
        let style = fg(Theme::ink_on(theme.hint)).bg(theme.hint).bold();
        screen.put(cell.x, body(cell).y, '›', style);
    }
    if let Some(pos) = picture.cursor
        && has_gaps
    {
        enclose(screen, scale.cell(area, pos), ['[', ']'], theme.text);
    }
    for pos in picture.hint.iter().flat_map(|swap| [swap.to, swap.from]) {
        let color = if picture.cursor == Some(pos) {
            theme.text
        } else {
            theme.hint
        };
        enclose(screen, scale.cell(area, pos), ['{', '}'], color);
    }
    if let Some(pos) = picture.grabbed {
        enclose(screen, scale.cell(area, pos), ['>', '<'], theme.accent);
    }
    if let Some(pos) = picture.cursor
        && (!has_gaps || !screen.look.has_color())
    {
        screen.restyle(body(scale.cell(area, pos)), Style::new().reversed());
    }
}

/// A cell without the gaps on its left and above it, where it has room for those.
fn body(cell: Area) -> Area {
    let (_, beside_gap) = cell.split_left(i32::from(cell.width > 3));
    let (_, below_gap) = beside_gap.split_top(i32::from(cell.height > 1));
    below_gap
}

pub fn draw_cell(screen: &mut Screen, area: Area, cell: Cell) {
    let theme = screen.theme;
    let body = body(area);
    if cell.ice {
        screen.fill(area, theme.ice);
    }
    draw_content(screen, area, cell.content);
    if cell.exit {
        // A fuse's count has the right side.
        let is_fuse = matches!(
            cell.content,
            Content::Tile(Tile::Fuse(..)) | Content::RandomFuse(_)
        );
        let x = body.right() - 1 - i32::from(is_fuse);
        let style = fg(Theme::ink_on(theme.star)).bg(theme.star).bold();
        screen.put(x, body.bottom() - 1, 'v', style);
    }
    let (symbol, paper) = match (cell.locked, cell.ice) {
        (true, true) => ('%', theme.metal),
        (true, false) => ('!', theme.metal),
        (false, true) => ('~', theme.ice),
        (false, false) => return,
    };
    for y in body.y..body.bottom() {
        screen.put(body.x, y, symbol, fg(Theme::ink_on(paper)).bg(paper).bold());
    }
}

/// What is drawn at the left, in the middle and at the right, and on what color.
fn face(screen: &Screen, content: Content) -> ([char; 3], Option<Color>) {
    let theme = screen.theme;
    let digit = |count: u8| char::from(b'0' + count);
    match content {
        Content::Tile(Tile::Gem(hue, power)) => {
            let side = match power {
                Power::Plain => ' ',
                Power::Row => '━',
                Power::Column => '┃',
                Power::Bomb => '+',
            };
            ([side, screen.look.mark(hue), side], Some(theme.hue(hue)))
        }
        Content::Tile(Tile::Rainbow) => (['*'; 3], Some(theme.text)),
        Content::Tile(Tile::Fuse(hue, count)) => (
            ['@', screen.look.mark(hue), digit(count)],
            Some(theme.hue(hue)),
        ),
        Content::Tile(Tile::Cargo) => (['[', 'C', ']'], Some(theme.text)),
        Content::Random => ([' ', '?', ' '], Some(theme.frame)),
        Content::RandomFuse(count) => (['@', '?', digit(count)], Some(theme.frame)),
        Content::Mold => (['m'; 3], Some(mold_color(theme))),
        Content::Crate => (['(', 'x', ')'], Some(theme.wood)),
        Content::DoubleCrate => (['(', '2', ')'], Some(theme.wood)),
        Content::Stone => (['#'; 3], Some(stone_color(theme))),
        Content::Empty if screen.look.has_color() => ([' '; 3], None),
        Content::Empty => ([' ', '·', ' '], None),
        Content::Hole => ([' ', '_', ' '], None),
    }
}

fn draw_content(screen: &mut Screen, area: Area, content: Content) {
    let ([left, middle, right], paper) = face(screen, content);
    let body = body(area);
    let mut style = match paper {
        Some(paper) => fg(Theme::ink_on(paper)).bg(paper),
        None => fg(screen.theme.muted),
    };
    if matches!(content, Content::Tile(tile) if tile.is_special() || screen.look.has_color()) {
        style = style.bold();
    }
    for (index, x) in (body.x..body.right()).enumerate() {
        let symbol = match x {
            _ if x == body.x => left,
            _ if x == body.right() - 1 => right,
            _ => middle,
        };
        let paper = match content {
            Content::Tile(Tile::Rainbow) => Some(screen.theme.hue(RAINBOW[index % RAINBOW.len()])),
            _ => paper,
        };
        let style = match content {
            Content::Tile(Tile::Fuse(_, count)) if x == body.right() - 1 => {
                fuse_style(screen.theme, count)
            }
            _ => paper.map_or(style, |paper| style.bg(paper)),
        };
        for y in body.y..body.bottom() {
            screen.put(x, y, symbol, style);
        }
        // Half a row on top makes a tile of one row square.
        if let Some(paper) = paper
            && area.height == 2
            && screen.look.has_pixels()
        {
            screen.put(x, area.y, '▄', fg(paper));
        }
    }
}

fn draw_pop(screen: &mut Screen, body: Area, pop: &Pop) {
    let style = fg(pop.color(screen.theme)).bold();
    match pop.phase {
        Phase::Flash if screen.look.has_color() => screen.fill(body, screen.theme.text),
        Phase::Flash => screen.restyle(body, Style::new().reversed()),
        Phase::Burst => screen.centered(body, "-*-", style),
        Phase::Sparks => screen.centered(body, "· ·", style),
    }
}

/// Puts brackets in the gaps beside a tile, or on its sides where there are no gaps.
fn enclose(screen: &mut Screen, cell: Area, [left, right]: [char; 2], color: Color) {
    let body = body(cell);
    let style = fg(Theme::ink_on(color)).bg(color).bold();
    let gap = cell.width - body.width;
    for y in body.y..body.bottom() {
        screen.put(body.x - gap, y, left, style);
        screen.put(body.right() - 1 + gap, y, right, style);
    }
}
