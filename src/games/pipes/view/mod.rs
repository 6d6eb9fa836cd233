//! Pipes' controls, animation and drawing.

mod basin;
mod board;
mod chapters;
mod hand;
mod keys;
mod layout;
mod mouse;
mod panel;
mod pen;
mod pipe;
mod pixels;
mod scene;
mod shape;
mod tank;
#[cfg(test)]
mod tests;
mod text;
mod tile;
mod tints;
mod tray;

use serde_json::{Value, json};

use super::level::{BOLT, Token, barrier_of};
use super::rules::{Cell, Event, Hold, Move, Openings, Pipes, Variant};
use crate::engine::Pos;
use crate::engine::level::Importer;
use crate::games::pipes::import;
use crate::play::{self, About, DuelRules, Focus, Hint, Moment, Response, Timeline};
use crate::ui::{Area, Binding, Extent, Key, Look, Panel, Pointer, Screen, fg};
use hand::{Carried, Hand};
use keys::Command;
use layout::Layout;
use mouse::Click;
use scene::Scene;
use tile::Tile;

#[derive(Default)]
pub struct View {
    cursor: Pos,
    selected: Option<Pos>,
    hand: Hand,
    /// The first cell in view.
    corner: Pos,
    /// How far the view of a board that wraps is shifted.
    shift: Pos,
    /// What a click does in a network.
    click: Click,
    /// Whether the next frame scrolls to the cursor. It does not after a click, so that a second
    /// click finds the same cell.
    follow: bool,
    /// False in a preview, which has no cursor.
    has_begun: bool,
}

impl View {
    /// The game as it is shown, which a stroke may be ahead of.
    fn shown<'a>(&'a self, state: &'a Pipes) -> &'a Pipes {
        match &self.hand {
            Hand::Drawing(pen) => pen.picture(),
            _ => state,
        }
    }
}

impl play::View for View {
    type Rules = Pipes;
    type Command = Command;
    type Scene = Scene;

    const ABOUT: About = About {
        name: "pipes",
        title: "Pipes",
        blurb: "Lay a way for the water.",
        rules: &[
            "Route: join S to every E with the pipes in the tray, then let it flow. Spare pipes score. Drag from S to draw; drag a pipe to move it. A pipe on a gray plate only rotates; one on brass is bolted.",
            "Network: click the pipes to turn them until all are joined and no opening is loose. A pipe with one opening is a tap, and each joined group has its own color. No pipe crosses a barrier. Red pipes are closed off, or make a loop. A middle click pins.",
        ],
        has_clock: true,
        token_rows: shape::LARGEST_SIDE / 2,
        chapters: chapters::CHAPTERS,
        showcase: "game = 'pipes'\nboard = '''\n\
                   s  lr dl #  .  dr lr e\n\
                   #  #  ud #  dr ul #  .\n\
                   .  .  ur dlr ulr! lr dl #\n\
                   e  lr lr ul #  #  ud .\n\
                   '''",
    };

    const DUEL: Option<DuelRules<Pipes>> = Some(super::duel::DUEL);
    const IMPORTER: Option<Importer> = Some(import::IMPORTER);

    fn bindings(state: &Pipes) -> &'static [Binding<Command>] {
        match state.variant {
            Variant::Route => keys::ROUTE_BINDINGS,
            Variant::Network if state.wrap => keys::NETWORK_BINDINGS,
            Variant::Network => keys::FLAT_NETWORK_BINDINGS,
        }
    }

    fn key(&mut self, command: Command, key: Key, moment: Moment<Self>) -> Response<Self> {
        self.run_command(command, key, moment.state)
    }

    fn pointer(&mut self, pointer: &Pointer, moment: Moment<Self>) -> Response<Self> {
        self.follow_pointer(pointer, moment.state)
    }

    fn deselect(&mut self) -> bool {
        let held = !matches!(std::mem::take(&mut self.hand), Hand::Free);
        self.selected.take().is_some() || held
    }

    fn settle(&mut self, state: &Pipes) {
        if !self.has_begun {
            self.has_begun = true;
            self.cursor = state.source;
            self.follow = true;
        }
        if let Some(pos) = self.selected
            && state.cells[pos].pipe().is_none()
        {
            self.selected = None;
        }
        let still_holds = match &self.hand {
            Hand::Free | Hand::Pressing(_) => true,
            Hand::Carrying {
                carried: Carried::FromBoard(pos),
                ..
            } => state.movable(*pos).is_ok(),
            Hand::Carrying {
                carried: Carried::FromTray(pipe),
                ..
            } => pipe.form().is_some_and(|form| state.tray[form] > 0),
            Hand::Drawing(pen) => pen.is_current(state),
        };
        if !still_holds {
            self.hand = Hand::Free;
        }
    }

    /// The cursor goes to the hinted cell, so that it is in view and one key away.
    fn suggest(&mut self, state: &Pipes, hint: &Hint<Move>) -> String {
        let step = &hint.choice.step;
        self.deselect();
        if let Some(&pos) = step.cells().first() {
            self.cursor = pos;
        }
        self.follow = true;
        let cell = state.cells[self.cursor];
        let pipe = cell.openings().name();
        match *step {
            Move::Lay(_, pipe) => format!("Lay this {}.", pipe.name()),
            Move::Rotate(..) => format!("Rotate this {pipe}."),
            Move::Remove(_) => format!("Remove this {pipe}."),
            Move::Shift(..) => format!("Move this {pipe}."),
            Move::Pin(_) if matches!(cell, Cell::Pipe(_, Hold::Pinned)) => {
                format!("Unpin this {pipe}.")
            }
            Move::Pin(_) => format!("Pin this {pipe}."),
            Move::Draw(_) => "Draw this run.".into(),
            Move::Flow => "Let it flow.".into(),
        }
    }

    fn animate(before: &Pipes, event: Event, after: &Pipes) -> Timeline<Scene> {
        scene::timeline(before, event, after)
    }

    fn extent(state: &Pipes, room: Extent, look: &Look) -> Extent {
        Layout::new(state, room, look).extent()
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        self.draw_board(screen, area, moment);
    }

    fn draw_rival(screen: &mut Screen, room: Area, moment: Moment<Self>, is_revealed: bool) {
        let extent = Self::extent(moment.state, room.extent(), &screen.look);
        let area = room.centered_at_most(extent);
        if is_revealed && extent.fits_in(room.extent()) {
            Self::default().draw_board(screen, area, moment);
        } else {
            tank::draw(screen, area, moment.state);
        }
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        self.fill_panel(panel, moment);
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        let bare_barrier = barrier_of(token).map(|barriers| Token {
            cell: Cell::Pipe(Openings::NONE, Hold::Fixed),
            barriers,
        });
        let Some(Token { cell, barriers }) = bare_barrier.or(token.parse().ok()) else {
            if token == BOLT {
                screen.centered(area, BOLT, fg(screen.theme.accent).bold());
            }
            return token == BOLT;
        };
        let tile = match cell {
            // All of a level's pipes are fixed, so only bolts are worth marking.
            Cell::Pipe(pipe, Hold::Fixed) => Tile::of_pipe(pipe, None),
            _ => Tile::of(cell),
        };
        Tile { barriers, ..tile }.draw_alone(screen, area);
        if cell == Cell::Empty && screen.look.has_pixels() && area.height > 1 {
            screen.centered(area, "·", fg(screen.theme.muted));
        }
        true
    }

    /// The score comes with the win, once the water has shown it.
    fn shown_score(moment: Moment<Self>) -> u64 {
        if matches!(moment.scene, None | Some((Scene::Gleam, _))) {
            moment.state.tally.score
        } else {
            0
        }
    }

    fn way_to_star(state: &Pipes, scores: [u64; 2]) -> Option<(u8, String)> {
        Some(panel::way_to_star(state, scores))
    }

    fn cursor(&self) -> Option<Pos> {
        Some(self.cursor)
    }

    fn follow(&mut self, focus: Focus, state: &Pipes) {
        if let Focus::Cell(pos) = focus
            && state.cells.size().contains(pos)
        {
            self.cursor = pos;
            self.follow = true;
        }
    }

    fn details(&self, _: &Pipes) -> Value {
        json!({ "selected": self.selection().map(|pos| pos.to_string()) })
    }
}
