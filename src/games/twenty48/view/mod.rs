//! 2048's controls, animation and drawing.

mod board;
mod chapters;
mod layout;
mod scene;
#[cfg(test)]
mod tests;
mod tile;

use super::level;
use super::rules::{Events, Move, Rank, Twenty48, Variant, count_held};
use crate::engine::Dir;
use crate::play::{self, About, DuelRules, Hint, Moment, Response, Timeline};
use crate::ui::{
    Area, Binding, Extent, Gesture, Key, Look, Panel, Pointer, Screen, Theme, drag_direction, fg,
};
use layout::Scale;
use scene::{FAMOUS, Scene};
use tile::Tile;

const SHORTEST_DRAG: i32 = 2;

#[derive(Default)]
pub struct View {
    drag_start: Option<(i32, i32)>,
    /// The way that letting go of the button now would slide.
    drag_aim: Option<Dir>,
}

impl View {
    /// The way that the drag has gone, if it has gone far enough.
    fn aim(&self, pointer: &Pointer) -> Option<Dir> {
        let (x, y) = self.drag_start?;
        let columns = pointer.x - x;
        let rows = pointer.y - y;
        if columns.abs().max(2 * rows.abs()) < SHORTEST_DRAG {
            return None;
        }
        Some(drag_direction(columns, rows))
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
            "In numbersum, a tile made in a move can merge again in that move, and two tiles appear.",
            "In levels, walls never move. Stones slide, never merge, and crumble when their count runs out. A goal of several tiles needs them all on the board at once.",
            "With the mouse, drag anywhere and let go. Keeping your largest tile in a corner helps.",
        ],
        has_clock: false,
        token_rows: 10,
        chapters: chapters::CHAPTERS,
        showcase: "game = '2048'\nboard = '''\n. 2 . 4\n64 32 16 8\n128 256 512 2048\n'''",
    };

    const DUEL: Option<DuelRules<Twenty48>> = Some(super::duel::DUEL);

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

    fn key(&mut self, (): (), key: Key, _: Moment<Self>) -> Response<Self> {
        key.dir()
            .map(Move::Slide)
            .map_or(Response::Nothing, Response::Play)
    }

    fn pointer(&mut self, pointer: &Pointer, _: Moment<Self>) -> Response<Self> {
        let aim = self.aim(pointer);
        match pointer.gesture {
            Gesture::Press => {
                self.drag_start = Some((pointer.x, pointer.y));
                self.drag_aim = None;
            }
            Gesture::Drag => self.drag_aim = aim,
            Gesture::Release | Gesture::Cancel => *self = Self::default(),
            _ => {}
        }
        match (pointer.gesture, aim) {
            (Gesture::Release, Some(dir)) => Response::Play(Move::Slide(dir)),
            _ => Response::Nothing,
        }
    }

    fn suggest(&mut self, _: &Twenty48, hint: &Hint<Move>) -> String {
        match hint.choice.step {
            Move::Slide(dir) => format!("Slide {dir}."),
            Move::Stones(_) => "Stones land.".into(),
        }
    }

    fn animate(before: &Twenty48, events: Events, after: &Twenty48) -> Timeline<Scene> {
        scene::timeline(before, events, after)
    }

    fn extent(state: &Twenty48, room: Extent, _: &Look) -> Extent {
        Scale::largest(state.tiles.size(), room).extent(state.tiles.size())
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        board::draw(screen, area, moment);
        if let Some(dir) = self.drag_aim {
            board::draw_arrows(screen, area, dir, screen.theme.accent);
        }
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        let state = moment.state;
        for same in state.wanted.chunk_by(|a, b| a == b) {
            let held = count_held(same, state.tiles.values());
            let mark = if held == same.len() { " ✓" } else { "" };
            tile_stat(
                panel,
                &format!("Hold {held} of {}{mark}", same.len()),
                same[0],
            );
        }
        if let Some(goal) = state.goal
            && state.wanted.is_empty()
        {
            tile_stat(panel, "Goal", goal);
        }
        let top = state.top_rank();
        let is_celebrated = state.goal.is_none() && top >= FAMOUS;
        let label = if is_celebrated {
            "Top tile ★"
        } else {
            "Top tile"
        };
        if state.wanted.is_empty() {
            tile_stat(panel, label, top);
        }
        match state.moves_to_stone() {
            Some(1) => panel.colored_stat("Stone", "next move!", panel.screen.theme.bad),
            Some(moves) => panel.stat("Stone", &format!("in {moves} moves")),
            None => {}
        }
        if state.goal.is_some() && state.variant == Variant::NumberSum {
            panel.stat("Rules", "numbersum");
        }
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        let has_gaps = area.height > 2;
        let tile = Tile {
            area: area.split_left(area.width - i32::from(has_gaps)).0,
            tight: has_gaps,
        };
        if has_gaps {
            screen.fill(area, screen.theme.frame);
        }
        match level::parse_token(token) {
            Ok(0) if has_gaps => tile.draw_empty(screen),
            Ok(0) => screen.centered(area, "·", fg(screen.theme.muted)),
            Ok(rank) => tile.draw(screen, rank),
            Err(_) => return false,
        }
        true
    }
}

const GRAND_TILE: Extent = Extent::new(10, 4);

/// A label on the left, and a tile's number in its own color on the right.
fn tile_stat(panel: &mut Panel, label: &str, rank: Rank) {
    if panel.is_grand
        && let Some(rows) = panel.take(GRAND_TILE.height + 1)
    {
        let (words, area) = rows
            .split_bottom(1)
            .0
            .split_left(rows.width - GRAND_TILE.width);
        let muted = fg(panel.screen.theme.muted);
        panel.screen.label(words.row(1), label, muted);
        return Tile { area, tight: false }.draw(panel.screen, rank);
    }
    let Some(row) = panel.take(1) else { return };
    let number = tile::label(rank, 9);
    let paper = tile::color(rank, &panel.screen.look);
    let style = fg(Theme::ink_on(paper)).bg(paper).bold();
    panel.screen.label(row, label, fg(panel.screen.theme.muted));
    panel
        .screen
        .right_aligned(row, &format!(" {number:^4} "), style);
}
