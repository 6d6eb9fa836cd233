//! The board: what each cell shows now, and where the mouse finds it.

use super::hand::{Carried, Hand};
use super::layout::Layout;
use super::scene::{self, Scene};
use super::tile::{Emphasis, Tile};
use super::tints::tints;
use super::{View, pixels, text};
use crate::engine::{Dir, Pos};
use crate::games::pipes::rules::{Cell, Hold, Move, Openings, Pipes, Variant, Water};
use crate::play::{Hint, Moment};
use crate::ui::{Area, Screen, Target, fg, widgets};

/// The controls that scroll, by `Dir`.
pub const SCROLL_CONTROLS: [&str; 4] = ["scroll:up", "scroll:down", "scroll:left", "scroll:right"];

impl View {
    pub(super) fn draw_board(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        let mut layout = Layout::new(moment.state, area.extent(), &screen.look);
        layout.shift = self.shift;
        if std::mem::take(&mut self.follow) {
            self.corner = layout.corner_following(self.corner, self.cursor);
        }
        layout.scroll_to(self.corner);
        self.corner = layout.corner;
        let state = self.shown(moment.state);
        let water = state.water();
        // A network's rocks are cells that are left out, so that the board takes their shape.
        let is_drawn = |&pos: &Pos| {
            state.variant == Variant::Route
                || state.cells[pos] != Cell::Rock
                || (self.has_begun && pos == self.cursor)
        };
        let mut tiles: Vec<(Pos, Tile)> = layout
            .cells()
            .filter(is_drawn)
            .map(|pos| (pos, self.tile(state, &water, pos, moment)))
            .collect();
        if state.variant == Variant::Network {
            let groups = state.groups();
            let tints = tints(state, &groups, &screen.look);
            for (pos, tile) in &mut tiles {
                tile.tint = tints[*pos];
                tile.fault = groups.faults[*pos];
            }
        }
        if screen.look.has_pixels() {
            let placed = |&(pos, tile): &(Pos, Tile)| (layout.square(pos), tile);
            let tiles: Vec<(Area, Tile)> = tiles.iter().map(placed).collect();
            pixels::draw(screen, layout.inside(area), &tiles);
        } else {
            draw_text(screen, area, &layout, &tiles);
        }
        for pos in layout.cells() {
            screen.region(layout.place(area, pos), Target::Cell(pos));
        }
        for dir in Dir::ALL.into_iter().filter(|&dir| layout.hidden(dir) > 0) {
            draw_scroll_bar(screen, layout.bar(area, dir), dir, layout.hidden(dir));
        }
        self.draw_carried(screen, state);
    }

    /// Draws the pipe in the player's hand, while the pointer has it off the board.
    pub(super) fn draw_carried(&self, screen: &mut Screen, state: &Pipes) {
        let Hand::Carrying {
            carried,
            off_board: Some((x, y)),
        } = self.hand
        else {
            return;
        };
        let area = if screen.look.has_pixels() {
            Area::new(x - 2, y - 1, 4, 2)
        } else {
            Area::new(x - 1, y, 3, 1)
        };
        Tile::of_pipe(carried.pipe(state), Some(Emphasis::Selected)).draw_alone(screen, area);
    }

    fn tile(&self, state: &Pipes, water: &Water, pos: Pos, moment: Moment<Self>) -> Tile {
        let playing = self.has_begun && state.tally.is_playing();
        let mut tile = Tile {
            has_cursor: playing && pos == self.cursor,
            ..at_rest(state, water, pos, moment.scene)
        };
        tile.is_cited = moment.cited().contains(&pos);
        match moment.hinted_move() {
            Some(&Move::Lay(at, pipe)) if at == pos => {
                tile = Tile {
                    has_cursor: tile.has_cursor,
                    ..Tile::of_pipe(pipe, Some(Emphasis::Hinted))
                };
            }
            Some(Move::Flow) if pos == state.source => tile.emphasis = Some(Emphasis::Hinted),
            Some(step) if step.cells().contains(&pos) => {
                tile.emphasis = Some(Emphasis::Hinted);
                tile.facing = moment.hint.and_then(|hint| facing(state, pos, hint));
            }
            _ => {}
        }
        match self.hand {
            Hand::Carrying {
                carried,
                off_board: None,
            } if tile.has_cursor => {
                let fits = state.cells[pos] == Cell::Empty || carried == Carried::FromBoard(pos);
                let emphasis = if fits {
                    Emphasis::Selected
                } else {
                    Emphasis::Refused
                };
                tile = Tile {
                    has_cursor: true,
                    ..Tile::of_pipe(carried.pipe(state), Some(emphasis))
                };
            }
            Hand::Carrying {
                carried: Carried::FromBoard(from),
                ..
            } if from == pos => tile.emphasis = Some(Emphasis::Faded),
            Hand::Drawing(_) if tile.has_cursor => tile.emphasis = Some(Emphasis::Selected),
            _ if playing && self.selected == Some(pos) => tile.emphasis = Some(Emphasis::Selected),
            _ => {}
        }
        tile
    }
}

/// The way that a hint has a pipe face, if it turns that one.
fn facing(state: &Pipes, pos: Pos, hint: &Hint<Move>) -> Option<Openings> {
    let lying = state.cells[pos].pipe()?;
    let mut pipe = lying;
    for step in hint.choice.line().take_while(|step| step.cells() == [pos]) {
        if let Move::Rotate(_, turn) = *step {
            pipe = pipe.turned(turn);
        }
    }
    if pipe == lying { None } else { Some(pipe) }
}

/// A cell as it shows with no cursor, hint or hand on it.
fn at_rest(state: &Pipes, water: &Water, pos: Pos, scene: Option<(&Scene, f32)>) -> Tile {
    let cell = state.cells[pos];
    let network = state.variant == Variant::Network;
    let mut tile = Tile {
        cell: match cell {
            // In a network all pipes are fixed, so that needs no saying.
            Cell::Pipe(pipe, Hold::Fixed) if network => Cell::Pipe(pipe, Hold::Laid),
            Cell::Rock if network => Cell::Empty,
            _ => cell,
        },
        fill: scene::fill(scene, water, pos),
        barriers: state.barred(pos),
        is_source: network && pos == state.source,
        turn_remaining: scene::turn_remaining(scene, pos),
        ..Tile::default()
    };
    if state.flowed && water.reaches(pos) {
        tile.poured = scene::poured(scene);
    }
    if cell == Cell::Rock {
        let is_rock = |&dir: &Dir| {
            let next = state.cells.size().step(pos, dir);
            next.is_some_and(|next| state.cells[next] == Cell::Rock)
        };
        tile.joints = Dir::ALL.into_iter().filter(is_rock).collect();
    } else if tile.turn_remaining == 0.0 {
        tile.joints = state.joints(pos);
    }
    if state.flowed && state.tally.is_playing() && scene.is_none() {
        tile.spills = match (cell, water.reaches(pos)) {
            (Cell::End, false) => Openings::ALL,
            (_, true) => state.loose(pos),
            _ => Openings::NONE,
        };
    }
    tile
}

fn draw_text(screen: &mut Screen, area: Area, layout: &Layout, tiles: &[(Pos, Tile)]) {
    let theme = screen.theme;
    widgets::outline(screen, layout.inside(area).inset(-1, -1), fg(theme.cursor));
    for (pos, tile) in tiles {
        let is_even = (pos.col + pos.row).is_multiple_of(2);
        let well = if is_even {
            theme.well
        } else {
            theme.well_alternate
        };
        let place = layout.place(area, *pos);
        text::draw(screen, place, tile, well);
        let (x, y) = layout.origin(*pos);
        for (dir, is_at_edge) in [(Dir::Left, x == 0), (Dir::Up, y == 0)] {
            if is_at_edge && tile.barriers.has(dir) {
                text::barrier(screen, place, dir, tile);
            }
        }
    }
}

/// An arrow toward the cells that are out of view, with their number.
fn draw_scroll_bar(screen: &mut Screen, bar: Area, dir: Dir, hidden: u8) {
    let arrow = ["▲", "▼", "◀", "▶"][dir as usize];
    let style = fg(screen.theme.accent).bold();
    screen.fill(bar, screen.theme.surface);
    if bar.height == 1 {
        screen.centered(bar, &format!("{arrow} {hidden}"), style);
    } else {
        screen.centered(bar.row(bar.height / 2 - 1), arrow, style);
        screen.centered(bar.row(bar.height / 2), &hidden.to_string(), style);
    }
    screen.region(bar, Target::control(SCROLL_CONTROLS[dir as usize]));
}
