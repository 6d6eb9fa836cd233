//! 2048's controls, animation and layout.

mod tile;

use super::level;
use super::rules::{Events, Rank, Twenty48, value};
use crate::engine::{Dir, Grid, Pos, Size, thousands};
use crate::play::{self, About, Moment, Reaction, Timeline, ease_out, lerp};
use crate::ui::{
    Area, Binding, Extent, Gesture, Key, Look, Panel, Pointer, Screen, Target, Theme, drag_direction, fg,
    widgets,
};

/// The tile that free play celebrates.
const FAMOUS: Rank = 11;
const SHORTEST_DRAG: i32 = 2;

#[derive(Default)]
pub struct View {
    drag_start: Option<(i32, i32)>,
}

pub enum Scene {
    /// The tiles as they were, each on its way.
    Slide {
        tiles: Grid<Rank>,
        slides: Vec<(Pos, Pos)>,
    },
    /// Merged tiles flash, and new ones grow.
    Land {
        merged: Vec<Pos>,
        spawned: Vec<Pos>,
        gain: u64,
    },
    Celebrate,
}

/// The cells from one tile to the next, and the gap that is part of them.
#[derive(Clone, Copy)]
struct Scale {
    step: Extent,
    gap: Extent,
}

const fn scale(width: i32, height: i32, gap_width: i32, gap_height: i32) -> Scale {
    Scale {
        step: Extent::new(width + gap_width, height + gap_height),
        gap: Extent::new(gap_width, gap_height),
    }
}

const SCALES: [Scale; 10] = [
    scale(24, 11, 2, 1),
    scale(20, 9, 2, 1),
    scale(16, 7, 2, 1),
    scale(12, 5, 2, 1),
    scale(10, 4, 2, 1),
    scale(8, 3, 2, 1),
    scale(7, 3, 1, 1),
    scale(6, 2, 1, 0),
    scale(5, 1, 1, 1),
    scale(4, 1, 0, 1),
];

impl Scale {
    fn largest(size: Size, room: Extent) -> Scale {
        SCALES.into_iter().find(|scale| scale.extent(size).fits_in(room)).unwrap_or(SCALES[SCALES.len() - 1])
    }

    fn extent(self, size: Size) -> Extent {
        Extent::new(
            i32::from(size.width) * self.step.width + self.gap.width,
            i32::from(size.height) * self.step.height + self.gap.height,
        )
    }

    fn tile(self, board: Area, pos: Pos) -> Area {
        Area::new(
            board.x + self.gap.width + i32::from(pos.col) * self.step.width,
            board.y + self.gap.height + i32::from(pos.row) * self.step.height,
            self.step.width - self.gap.width,
            self.step.height - self.gap.height,
        )
    }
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
            "With the mouse, drag anywhere and let go. Keeping your largest tile in a corner helps.",
        ],
        showcase: "game = '2048'\nboard = '''\n2 . 4 .\n8 16 32 2\n2048 256 64 4\n'''",
    };

    fn bindings(_: &Twenty48) -> &'static [Binding<()>] {
        const { &[Binding::new((), Key::ARROWS, "←↑↓→", "slide", "Slide the tiles")] }
    }

    fn key(&mut self, (): (), key: Key, _: Moment<Self>) -> Reaction<Self> {
        key.dir().map_or(Reaction::Nothing, Reaction::Play)
    }

    fn pointer(&mut self, pointer: &Pointer, _: Moment<Self>) -> Reaction<Self> {
        match (pointer.gesture, self.drag_start) {
            (Gesture::Press, _) => self.drag_start = Some((pointer.x, pointer.y)),
            (Gesture::Release, Some((x, y))) => {
                let (columns, rows) = (pointer.x - x, pointer.y - y);
                if columns.abs().max(2 * rows.abs()) >= SHORTEST_DRAG {
                    return Reaction::Play(drag_direction(columns, rows));
                }
            }
            _ => {}
        }
        Reaction::Nothing
    }

    fn suggest(&mut self, _: &Twenty48, dir: &Dir) -> String {
        format!("Slide {dir}.")
    }

    fn animate(before: &Twenty48, events: Events, after: &Twenty48) -> Timeline<Scene> {
        let mut timeline = Timeline::default();
        let gain = after.tally.score - before.tally.score;
        timeline.push(64, Scene::Slide { tiles: before.tiles.clone(), slides: events.slides });
        timeline.push(64, Scene::Land { merged: events.merged, spawned: events.spawned, gain });
        if after.goal.is_none() && before.top_rank() < FAMOUS && after.top_rank() >= FAMOUS {
            timeline.push(1800, Scene::Celebrate);
        }
        timeline
    }

    fn extent(state: &Twenty48, room: Extent, _: &Look) -> Extent {
        Scale::largest(state.tiles.size(), room).extent(state.tiles.size())
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        let tiles = &moment.state.tiles;
        let scale = Scale::largest(tiles.size(), area.extent());
        let place = |pos| scale.tile(area, pos);
        screen.fill(area, screen.theme.frame);
        for pos in tiles.size().cells() {
            tile::draw(screen, place(pos), 0);
            screen.region(place(pos), Target::Cell(pos));
        }
        if let Some((Scene::Slide { tiles, slides }, progress)) = moment.scene {
            // The first frame already moves, so that a key is seen to work at once.
            let progress = ease_out(0.25 + 0.75 * progress);
            for &(from, to) in slides.iter().rev() {
                let (start, end) = (place(from), place(to));
                let at =
                    Area { x: lerp(start.x, end.x, progress), y: lerp(start.y, end.y, progress), ..start };
                tile::draw(screen, at, tiles[from]);
            }
            return;
        }
        for (pos, &rank) in tiles.iter().filter(|(_, rank)| **rank != 0) {
            match moment.scene {
                Some((Scene::Land { spawned, .. }, _)) if spawned.contains(&pos) => {
                    tile::draw_budding(screen, place(pos), rank)
                }
                Some((Scene::Land { merged, .. }, _)) if merged.contains(&pos) => {
                    tile::draw_swollen(screen, place(pos), scale.gap.width.min(1), rank);
                }
                _ => tile::draw(screen, place(pos), rank),
            }
        }
        if let Some((Scene::Celebrate, progress)) = moment.scene {
            celebrate(screen, area, progress);
        }
        if let Some(&dir) = moment.hint {
            draw_arrows(screen, area, dir);
        }
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let (state, theme) = (moment.state, panel.screen.theme);
        match state.goal {
            Some(goal) => {
                panel.colored_stat("Goal", &format!("make {}", value(goal)), theme.accent);
                panel.meter("", f32::from(state.top_rank()) / f32::from(goal), theme.accent);
            }
            None if state.top_rank() >= FAMOUS => {
                panel.colored_stat("Top tile", &format!("★ {}", value(state.top_rank())), theme.star)
            }
            None => panel.stat("Top tile", &value(state.top_rank()).to_string()),
        }
        if let Some((&Scene::Land { gain: gain @ 1.., .. }, _)) = moment.scene {
            panel.colored_stat("", &format!("+{}", thousands(gain)), theme.star);
        }
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        level::parse_token(token).map(|rank| tile::draw(screen, area, rank)).is_ok()
    }
}

fn celebrate(screen: &mut Screen, board: Area, progress: f32) {
    let gold = screen.theme.star;
    let banner = board.centered(Extent::new(board.width.max(22), 3));
    screen.fill(banner, gold);
    screen.centered(banner, "★ 2048! Keep going ★", fg(Theme::ink_on(gold)).bold());
    widgets::confetti(screen, board, progress);
}

/// Arrows along the edge that the hint points to.
fn draw_arrows(screen: &mut Screen, board: Area, dir: Dir) {
    let (x, y) = board.middle();
    let (edge, arrow) = match dir {
        Dir::Up => (Area::new(x - 5, board.y, 10, 1), '▲'),
        Dir::Down => (Area::new(x - 5, board.bottom() - 1, 10, 1), '▼'),
        Dir::Left => (Area::new(board.x, y - 2, 1, 5), '◀'),
        Dir::Right => (Area::new(board.right() - 1, y - 2, 1, 5), '▶'),
    };
    let style = fg(Theme::ink_on(screen.theme.hint)).bg(screen.theme.hint).bold();
    for y in edge.y..edge.bottom() {
        (edge.x..edge.right()).for_each(|x| screen.put(x, y, arrow, style));
    }
}
