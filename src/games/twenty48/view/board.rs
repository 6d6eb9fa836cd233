//! The board: its frame, its tiles at a moment of a scene, and what floats over them.

use super::View;
use super::layout::Scale;
use super::scene::{FAMOUS, Gain, Scene};
use super::tile::{self, Tile};
use crate::engine::{Dir, Pos, thousands};
use crate::games::twenty48::rules::{Move, STONE};
use crate::play::{Moment, ease_out, lerp};
use crate::ui::{Area, Color, Extent, Screen, Style, Target, Theme, WHITE, fg, widgets};

pub fn draw(screen: &mut Screen, area: Area, moment: Moment<View>) {
    let state = moment.state;
    let scale = Scale::largest(state.tiles.size(), area.extent());
    let place = |pos| Tile {
        area: scale.tile(area, pos),
        tight: scale.tight,
    };
    draw_frame(screen, area, scale);
    for pos in state.tiles.size().cells() {
        place(pos).draw_empty(screen);
        screen.region(place(pos).area, Target::Cell(pos));
    }
    draw_tiles(screen, moment, place);
    let Some((scene, progress)) = moment.scene else {
        if let Some(&Move::Slide(dir)) = moment.hinted_move() {
            draw_arrows(screen, area, dir, screen.theme.hint);
        }
        for &pos in moment.cited() {
            place(pos).mark(screen);
        }
        return;
    };
    let mut float = |Gain { from, points }, progress| {
        let Area { x, y, width, .. } = place(from).area;
        let start = (x + width / 2, y.max(area.y + 1));
        let text = format!(" +{} ", thousands(points));
        widgets::floating(screen, start, &text, progress);
    };
    match *scene {
        Scene::Land {
            gain: Some(gain), ..
        } => float(gain, 0.0),
        // So short a time leaves room for one row, and none for fading.
        Scene::Rise(gain) => float(gain, 0.2 + 0.5 * progress),
        Scene::Triumph(pos) if state.goal.is_none() => {
            celebrate(screen, area, place(pos).area, progress);
        }
        _ => {}
    }
}

fn draw_frame(screen: &mut Screen, board: Area, scale: Scale) {
    let theme = screen.theme;
    screen.fill(board, theme.frame);
    if !screen.look.has_color() && !scale.tight {
        widgets::outline(screen, board, Style::new());
    } else if screen.look.has_pixels() && scale.tight {
        for x in board.x..board.right() {
            screen.put(x, board.y, '▄', fg(theme.frame).bg(theme.background));
        }
    }
}

fn draw_tiles(screen: &mut Screen, moment: Moment<View>, place: impl Fn(Pos) -> Tile) {
    if let Some((Scene::Slide { tiles, slides }, progress)) = moment.scene {
        // The first frame already moves, so that a key is seen to work at once.
        let progress = ease_out(0.2 + 0.8 * progress);
        for &(from, to) in slides.iter().rev() {
            let mut tile = place(from);
            let end = place(to).area;
            tile.area.x = lerp(tile.area.x, end.x, progress);
            tile.area.y = lerp(tile.area.y, end.y, progress);
            tile.draw(screen, tiles[from]);
        }
        return;
    }
    if let Some((Scene::Land { crumbled, .. }, _)) = moment.scene {
        for &pos in crumbled {
            place(pos).draw_growing(screen, STONE);
        }
    }
    for (pos, &rank) in moment.state.tiles.iter().filter(|(_, rank)| **rank != 0) {
        let tile = place(pos);
        match moment.scene {
            Some((Scene::Land { spawned, .. }, _)) if spawned.contains(&pos) => {
                tile.draw_growing(screen, rank)
            }
            Some((Scene::Land { merged, .. }, _)) if merged.contains(&pos) => {
                tile.draw_swollen(screen, rank)
            }
            Some((Scene::Impact(stones), _)) if stones.contains(&pos) => {
                tile.draw_in(screen, rank, screen.theme.bad);
            }
            // Two blinks, slow enough not to flicker.
            Some((&Scene::Triumph(made), progress))
                if made == pos && (progress * 2.0).fract() < 0.4 =>
            {
                tile.draw_in(screen, rank, WHITE);
            }
            _ => tile.draw(screen, rank),
        }
    }
}

/// A banner across the half of the board that the new tile is not in.
fn celebrate(screen: &mut Screen, board: Area, made: Area, progress: f32) {
    let gold = tile::color(FAMOUS, &screen.look);
    let quarters = if made.middle().1 < board.middle().1 {
        3
    } else {
        1
    };
    let line = board.row(board.height * quarters / 4);
    let banner = line.centered(Extent::new(board.width.max(24), 3));
    widgets::confetti(screen, board, progress);
    screen.fill(banner, gold);
    screen.centered(
        banner,
        "★ 2048! Keep going ★",
        fg(Theme::ink_on(gold)).bold(),
    );
}

/// Marks the edge that a slide goes toward.
pub fn draw_arrows(screen: &mut Screen, board: Area, dir: Dir, color: Color) {
    let sides = board.inset(0, 1);
    let (edge, line, arrow) = match dir {
        Dir::Up => (board.row(0), '━', '▲'),
        Dir::Down => (board.row(board.height - 1), '━', '▼'),
        Dir::Left => (sides.split_left(1).0, '┃', '◀'),
        Dir::Right => (sides.split_left(board.width - 1).1, '┃', '▶'),
    };
    let (middle_x, middle_y) = edge.middle();
    for y in edge.y..edge.bottom() {
        for x in edge.x..edge.right() {
            let symbol = match (x - middle_x).abs() + 2 * (y - middle_y).abs() {
                0 | 2 | 4 | 6 => arrow,
                1 | 3 | 5 | 7 => ' ',
                _ => line,
            };
            screen.put(x, y, symbol, fg(color).bg(screen.theme.frame).bold());
        }
    }
}
