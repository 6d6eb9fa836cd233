//! 2048's controls and animation.

mod layout;
#[cfg(test)]
mod tests;
mod tile;

use super::level;
use super::rules::{Events, Rank, Twenty48, Variant};
use crate::engine::{Dir, Grid, Pos, Status, thousands};
use crate::play::{self, About, Moment, Reaction, Timeline, ease_out, lerp};
use crate::ui::{
    Area, Binding, Color, Extent, Gesture, Key, Look, Panel, Pointer, Screen, Style, Target, Theme,
    drag_direction, fg, hex, widgets,
};
use layout::Scale;
use tile::Tile;

/// The tile that free play celebrates.
const FAMOUS: Rank = 11;
/// Merges from this tile up are rare enough for their points to float off the board.
const NOTABLE: Rank = 7;
const SHORTEST_DRAG: i32 = 2;
/// Together, with a frame to spare, these leave the screen still within 0.3 s of a key.
const SLIDE_MS: u32 = 60;
const LAND_MS: u32 = 60;
const RISE_MS: u32 = 150;

#[derive(Default)]
pub struct View {
    drag_start: Option<(i32, i32)>,
    /// The way that letting go of the button now would slide.
    drag_aim: Option<Dir>,
}

pub enum Scene {
    /// The tiles as they were, each on its way.
    Slide {
        tiles: Grid<Rank>,
        slides: Vec<(Pos, Pos)>,
    },
    /// Merged tiles swell, and new ones grow.
    Land {
        merged: Vec<Pos>,
        spawned: Vec<Pos>,
        gain: Option<Gain>,
    },
    /// The points go on rising over the settled board.
    Rise(Gain),
    /// The goal, or the first 2048, shines.
    Triumph(Pos),
    /// The last board stays in sight for a moment before the result covers it.
    Linger,
}

/// A move's points, which rise from its largest merge.
#[derive(Clone, Copy)]
pub struct Gain {
    from: Pos,
    points: u64,
}

impl play::View for View {
    type Rules = Twenty48;
    type Command = ();
    type Scene = Scene;

    const ABOUT: About = About {
        name: "2048",
        title: "2048",
        blurb: "Slide the tiles. Equal ones merge.",
        rules: &[
            "A move slides every tile one way. Two equal tiles that meet become their sum, and a new tile appears. The game ends when nothing can slide.",
            "In numbersum, a tile made in a move can merge again in that move, and two tiles appear.",
            "With the mouse, drag anywhere and let go. Keeping your largest tile in a corner helps.",
        ],
        showcase: "game = '2048'\nboard = '''\n. 2 . 4\n64 32 16 8\n128 256 512 2048\n'''",
    };

    fn bindings(_: &Twenty48) -> &'static [Binding<()>] {
        const {
            &[Binding::new(
                (),
                Key::ARROWS,
                "←↑↓→",
                "slide",
                "Slide the tiles",
            )]
        }
    }

    fn key(&mut self, (): (), key: Key, _: Moment<Self>) -> Reaction<Self> {
        key.dir().map_or(Reaction::Nothing, Reaction::Play)
    }

    fn pointer(&mut self, pointer: &Pointer, _: Moment<Self>) -> Reaction<Self> {
        let aim = self.drag_start.and_then(|(x, y)| {
            let (columns, rows) = (pointer.x - x, pointer.y - y);
            (columns.abs().max(2 * rows.abs()) >= SHORTEST_DRAG)
                .then(|| drag_direction(columns, rows))
        });
        match pointer.gesture {
            Gesture::Press => {
                *self = Self {
                    drag_start: Some((pointer.x, pointer.y)),
                    drag_aim: None,
                }
            }
            Gesture::Drag => self.drag_aim = aim,
            Gesture::Release | Gesture::Cancel => *self = Self::default(),
            Gesture::RightClick | Gesture::WheelUp | Gesture::WheelDown => {}
        }
        aim.filter(|_| pointer.gesture == Gesture::Release)
            .map_or(Reaction::Nothing, Reaction::Play)
    }

    fn suggest(&mut self, _: &Twenty48, dir: &Dir) -> String {
        format!("Slide {dir}.")
    }

    fn animate(before: &Twenty48, events: Events, after: &Twenty48) -> Timeline<Scene> {
        let largest = events
            .merged
            .iter()
            .copied()
            .max_by_key(|&pos| after.tiles[pos]);
        let aim = after.goal.unwrap_or(FAMOUS);
        let points = after.tally.score - before.tally.score;
        let last = match largest {
            Some(pos) if before.top_rank() < aim && after.tiles[pos] >= aim => Some((
                if after.goal.is_some() { 600 } else { 2000 },
                Scene::Triumph(pos),
            )),
            _ if after.tally.status == Status::Lost => Some((700, Scene::Linger)),
            Some(from) if after.tiles[from] >= NOTABLE => {
                Some((RISE_MS, Scene::Rise(Gain { from, points })))
            }
            _ => None,
        };
        let gain = if let Some((_, Scene::Rise(gain))) = last {
            Some(gain)
        } else {
            None
        };
        let mut timeline = Timeline::default();
        timeline.push(
            SLIDE_MS,
            Scene::Slide {
                tiles: before.tiles.clone(),
                slides: events.slides,
            },
        );
        timeline.push(
            LAND_MS,
            Scene::Land {
                merged: events.merged,
                spawned: events.spawned,
                gain,
            },
        );
        if let Some((milliseconds, scene)) = last {
            timeline.push(milliseconds, scene);
        }
        timeline
    }

    fn extent(state: &Twenty48, room: Extent, _: &Look) -> Extent {
        Scale::largest(state.tiles.size(), room).extent(state.tiles.size())
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        let (state, theme) = (moment.state, screen.theme);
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
        let mut float = |Gain { from, points }, progress| {
            let Area { x, y, width, .. } = place(from).area;
            let start = (x + width / 2, y.max(area.y + 1));
            widgets::floating(
                screen,
                start,
                &format!(" +{} ", thousands(points)),
                progress,
            );
        };
        match moment.scene {
            Some((
                &Scene::Land {
                    gain: Some(gain), ..
                },
                _,
            )) => float(gain, 0.0),
            // So short a time leaves room for one row, and none for fading.
            Some((&Scene::Rise(gain), progress)) => float(gain, 0.2 + 0.5 * progress),
            Some((&Scene::Triumph(pos), progress)) if state.goal.is_none() => {
                celebrate(screen, area, place(pos).area, progress);
            }
            _ => {}
        }
        if let Some((dir, color)) = self
            .drag_aim
            .zip(Some(theme.accent))
            .or(moment.hint.map(|&dir| (dir, theme.hint)))
        {
            draw_arrows(screen, area, dir, color);
        }
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let (state, top) = (moment.state, moment.state.top_rank());
        if let Some(goal) = state.goal {
            tile_stat(panel, "Goal", goal);
        }
        tile_stat(
            panel,
            if state.goal.is_none() && top >= FAMOUS {
                "Top tile ★"
            } else {
                "Top tile"
            },
            top,
        );
        if state.goal.is_some() && state.variant == Variant::NumberSum {
            panel.stat("Rules", "numbersum");
        }
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        let tile = Tile { area, tight: false };
        match level::parse_token(token) {
            Ok(0) => screen.centered(area, "·", fg(screen.theme.muted)),
            Ok(rank) => tile.draw(screen, rank),
            Err(_) => return false,
        }
        true
    }
}

fn draw_frame(screen: &mut Screen, board: Area, scale: Scale) {
    let theme = screen.theme;
    screen.fill(board, theme.frame);
    if !screen.look.has_color() && !scale.tight {
        widgets::outline(screen, board, Style::new());
    } else if screen.look.has_pixels() && scale.tight {
        (board.x..board.right())
            .for_each(|x| screen.put(x, board.y, '▄', fg(theme.frame).bg(theme.background)));
    }
}

fn draw_tiles(screen: &mut Screen, moment: Moment<View>, place: impl Fn(Pos) -> Tile) {
    if let Some((Scene::Slide { tiles, slides }, progress)) = moment.scene {
        // The first frame already moves, so that a key is seen to work at once.
        let progress = ease_out(0.2 + 0.8 * progress);
        for &(from, to) in slides.iter().rev() {
            let (mut tile, end) = (place(from), place(to).area);
            (tile.area.x, tile.area.y) = (
                lerp(tile.area.x, end.x, progress),
                lerp(tile.area.y, end.y, progress),
            );
            tile.draw(screen, tiles[from]);
        }
        return;
    }
    for (pos, &rank) in moment.state.tiles.iter().filter(|(_, rank)| **rank != 0) {
        let tile = place(pos);
        match moment.scene {
            Some((Scene::Land { spawned, .. }, _)) if spawned.contains(&pos) => {
                tile.draw_budding(screen, rank)
            }
            Some((Scene::Land { merged, .. }, _)) if merged.contains(&pos) => {
                tile.draw_swollen(screen, rank)
            }
            // Two blinks, slow enough not to flicker.
            Some((&Scene::Triumph(made), progress))
                if made == pos && (progress * 2.0).fract() < 0.4 =>
            {
                tile.draw_in(screen, rank, hex(0xffffff));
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
fn draw_arrows(screen: &mut Screen, board: Area, dir: Dir, color: Color) {
    let sides = board.inset(0, 1);
    let (edge, line, arrow) = match dir {
        Dir::Up => (board.row(0), '━', '▲'),
        Dir::Down => (board.row(board.height - 1), '━', '▼'),
        Dir::Left => (sides.split_left(1).0, '┃', '◀'),
        Dir::Right => (sides.split_left(board.width - 1).1, '┃', '▶'),
    };
    let (middle_x, middle_y) = edge.middle();
    for (x, y) in (edge.y..edge.bottom()).flat_map(|y| (edge.x..edge.right()).map(move |x| (x, y)))
    {
        let symbol = match (x - middle_x).abs() + 2 * (y - middle_y).abs() {
            0 | 2 | 4 | 6 => arrow,
            1 | 3 | 5 | 7 => ' ',
            _ => line,
        };
        screen.put(x, y, symbol, fg(color).bg(screen.theme.frame).bold());
    }
}

/// A label on the left, and a tile's number in its own color on the right.
fn tile_stat(panel: &mut Panel, label: &str, rank: Rank) {
    if let Some(row) = panel.take(1) {
        let (number, paper) = (tile::label(rank, 9), tile::color(rank, &panel.screen.look));
        panel.screen.label(row, label, fg(panel.screen.theme.muted));
        panel.screen.right_aligned(
            row,
            &format!(" {number:^4} "),
            fg(Theme::ink_on(paper)).bg(paper).bold(),
        );
    }
}
