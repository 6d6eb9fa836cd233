//! Draws a picture with characters: on small scales, in ASCII and without color.

use super::picture::{Phase, Picture, Pop, floor_color, line, stone_color};
use super::scale::Scale;
use crate::games::match3::rules::{Cell, Content, HUES, Power, Tile};
use crate::ui::{Area, Color, Screen, Style, Theme, fg};

pub fn draw(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let theme = screen.theme;
    for (pos, _) in picture
        .cells
        .iter()
        .filter(|(_, cell)| cell.content != Content::Hole)
    {
        let cell = scale.cell(area, pos);
        let with_gaps = Area {
            width: cell.width + 1,
            height: cell.height + i32::from(cell.height > 2),
            ..cell
        };
        screen.fill(with_gaps.intersect(area), floor_color(theme, false));
    }
    for (pos, &cell) in picture
        .cells
        .iter()
        .filter(|(_, cell)| cell.content != Content::Hole)
    {
        draw_cell(screen, scale.cell(area, pos), cell);
    }
    for pos in picture.inlets.iter().filter(|_| scale.step.height > 1) {
        let cell = scale.cell(area, pos);
        screen.put(cell.middle().0, cell.y, '▼', fg(theme.good));
    }
    for flying in &picture.flying {
        let top = flying
            .entering
            .map_or(area.y, |pos| scale.cell(area, pos).y);
        screen.clipped(area.split_top(top - area.y).1, |screen| {
            draw_content(
                screen,
                scale.cell(area, flying.at),
                Content::Tile(flying.tile),
            );
        });
    }
    for pop in &picture.pops {
        draw_pop(screen, body(scale.cell(area, pop.pos)), pop);
    }
    screen.clipped(area, |screen| {
        for beam in &picture.beams {
            let [from, to] = [beam.from, beam.to].map(|end| body(scale.cell(area, end)).middle());
            let symbol = match beam.hue {
                Some(_) => '•',
                None if from.1 == to.1 => '━',
                None => '┃',
            };
            let style =
                fg(beam.hue.map_or(theme.text, |hue| theme.hue(hue))).bg(floor_color(theme, false));
            line(from, to).for_each(|(x, y)| screen.put(x, y, symbol, style.bold()));
        }
    });
    draw_marks(screen, area, scale, picture);
}

fn draw_marks(screen: &mut Screen, area: Area, scale: Scale, picture: &Picture) {
    let (theme, has_gaps) = (screen.theme, scale.step.width > 3);
    if let Some(pos) = picture.cursor.filter(|_| has_gaps) {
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
    if let Some(pos) = picture.held {
        enclose(screen, scale.cell(area, pos), ['>', '<'], theme.accent);
    }
    if let Some(pos) = picture
        .cursor
        .filter(|_| !has_gaps || !screen.look.has_color())
    {
        screen.restyle(body(scale.cell(area, pos)), Style::new().reversed());
    }
}

/// A cell without the gaps on its left and above it, where it has room for those.
fn body(cell: Area) -> Area {
    cell.split_left(i32::from(cell.width > 3))
        .1
        .split_top(i32::from(cell.height > 1))
        .1
}

pub fn draw_cell(screen: &mut Screen, area: Area, cell: Cell) {
    let (theme, body) = (screen.theme, body(area));
    if cell.ice {
        screen.fill(area, theme.ice);
    }
    draw_content(screen, area, cell.content);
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
        Content::Random => ([' ', '?', ' '], Some(theme.frame)),
        Content::Crate => (['(', 'x', ')'], Some(theme.wood)),
        Content::DoubleCrate => (['(', '2', ')'], Some(theme.wood)),
        Content::Stone => (['#'; 3], Some(stone_color(theme))),
        Content::Empty => (
            [' ', if screen.look.has_color() { ' ' } else { '·' }, ' '],
            None,
        ),
        Content::Hole => ([' ', '_', ' '], None),
    }
}

fn draw_content(screen: &mut Screen, area: Area, content: Content) {
    let (([left, middle, right], paper), body) = (face(screen, content), body(area));
    let mut style = paper.map_or(fg(screen.theme.muted), |paper| {
        fg(Theme::ink_on(paper)).bg(paper)
    });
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
            Content::Tile(Tile::Rainbow) => {
                Some(screen.theme.hue(HUES[[0, 3, 1, 2, 4][index % 5]]))
            }
            _ => paper,
        };
        let style = paper.map_or(style, |paper| style.bg(paper));
        (body.y..body.bottom()).for_each(|y| screen.put(x, y, symbol, style));
        // Half a row on top makes a tile of one row square.
        if let Some(paper) = paper.filter(|_| area.height == 2 && screen.look.has_pixels()) {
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
    let (body, style) = (body(cell), fg(Theme::ink_on(color)).bg(color).bold());
    let gap = cell.width - body.width;
    for y in body.y..body.bottom() {
        screen.put(body.x - gap, y, left, style);
        screen.put(body.right() - 1 + gap, y, right, style);
    }
}
