//! The mouse: clicks select or rotate, and drags carry pipes or draw them.

use super::View;
use super::board::SCROLL_CONTROLS;
use super::controls::{Hand, Load, refusal};
use super::panel::TRAY_CONTROLS;
use crate::engine::{Dir, Pos};
use crate::games::pipes::rules::{Form, Move, Pipes, Turn, Variant};
use crate::play::Reaction;
use crate::ui::{Gesture, Pointer};

/// The cells that a click on a scroll bar brings into view.
const CELLS_A_CLICK: i32 = 4;

impl View {
    pub(super) fn follow_pointer(&mut self, pointer: &Pointer, state: &Pipes) -> Reaction<Self> {
        match pointer.gesture {
            Gesture::Press => self.press(pointer, state),
            Gesture::Drag => self.drag(pointer, state),
            Gesture::Release => {
                let last_stretch = self.drag(pointer, state);
                self.release(pointer, state).unwrap_or(last_stretch)
            }
            Gesture::Cancel => {
                self.hand = Hand::Free;
                Reaction::Nothing
            }
            Gesture::RightClick | Gesture::WheelUp => {
                self.rotate_at(pointer, Turn::Clockwise, state)
            }
            Gesture::WheelDown => self.rotate_at(pointer, Turn::Back, state),
        }
    }

    fn press(&mut self, pointer: &Pointer, state: &Pipes) -> Reaction<Self> {
        if let Some(dir) = named(pointer, SCROLL_CONTROLS, Dir::ALL) {
            self.scroll(dir, CELLS_A_CLICK);
        } else if let Some(form) = named(pointer, TRAY_CONTROLS, Form::ALL) {
            if let Err(reason) = state.require_stock(form) {
                return refusal(reason);
            }
            let load = Load::Tray(form.openings());
            (self.hand, self.selected) = (
                Hand::Carrying {
                    load,
                    adrift: Some((pointer.x, pointer.y)),
                },
                None,
            );
        } else if let Some(pos) = pointer.cell() {
            self.cursor = pos;
            if !matches!(self.hand, Hand::Carrying { .. }) {
                self.hand = Hand::Pressing(pos);
            }
        } else {
            self.hand = Hand::Free;
        }
        Reaction::Nothing
    }

    fn drag(&mut self, pointer: &Pointer, state: &Pipes) -> Reaction<Self> {
        let mut reaction = Reaction::Nothing;
        if let Hand::Pressing(pos) = self.hand
            && pointer.cell() != Some(pos)
        {
            self.hand = Hand::Free;
            reaction = match state.cells[pos].pipe() {
                Some(_) if state.variant == Variant::Route => self.pick_up(pos, state),
                _ => self.start_drawing(state),
            };
        }
        let scrolls = named(pointer, SCROLL_CONTROLS, Dir::ALL);
        match &mut self.hand {
            Hand::Carrying { adrift, .. } => {
                *adrift = pointer.cell().is_none().then_some((pointer.x, pointer.y))
            }
            Hand::Drawing(_) => {}
            // In a network, a drag is how the mouse takes the cursor to a pipe without turning it.
            Hand::Free if state.variant == Variant::Network && scrolls.is_none() => {}
            Hand::Free | Hand::Pressing(_) => return reaction,
        }
        if let Some(dir) = scrolls.filter(|_| pointer.gesture == Gesture::Drag) {
            self.scroll(dir, 1);
        }
        pointer.cell().map_or(reaction, |pos| self.move_to(pos))
    }

    /// `None` where letting go adds nothing to the drag.
    fn release(&mut self, pointer: &Pointer, state: &Pipes) -> Option<Reaction<Self>> {
        let form = named(pointer, TRAY_CONTROLS, Form::ALL);
        match std::mem::take(&mut self.hand) {
            Hand::Free => None,
            Hand::Drawing(pen) => pen.lift().map(Reaction::Play),
            Hand::Pressing(pos) if state.variant == Variant::Network => state.cells[pos]
                .pipe()
                .map(|_| Reaction::Play(Move::Rotate(pos, Turn::Clockwise))),
            Hand::Pressing(pos) => {
                self.selected = state.cells[pos]
                    .pipe()
                    .and(Some(pos))
                    .filter(|_| self.selected != Some(pos));
                None
            }
            Hand::Carrying { load, adrift: None } => Some(self.put_down(load)),
            Hand::Carrying {
                load: Load::Board(from),
                ..
            } => {
                let on_tray =
                    form.is_some() || matches!(pointer.control(), Some("tray" | "remove"));
                on_tray.then_some(Reaction::Play(Move::Remove(from)))
            }
            // A click on the tray, or on a scroll bar after that, keeps the pipe for a click on the board.
            Hand::Carrying { load, .. } => {
                if form == load.pipe(state).form()
                    || named(pointer, SCROLL_CONTROLS, Dir::ALL).is_some()
                {
                    self.hand = Hand::Carrying { load, adrift: None };
                }
                None
            }
        }
    }

    fn rotate_at(&mut self, pointer: &Pointer, turn: Turn, state: &Pipes) -> Reaction<Self> {
        match (
            &self.hand,
            pointer
                .cell()
                .filter(|&pos| state.cells[pos].pipe().is_some()),
        ) {
            (&Hand::Carrying { load, adrift }, _) => self.rotate_load(load, adrift, turn),
            (Hand::Free, Some(pos)) => {
                (self.cursor, self.selected) =
                    (pos, self.selected.filter(|&selected| selected == pos));
                Reaction::Play(Move::Rotate(pos, turn))
            }
            _ => Reaction::Nothing,
        }
    }

    /// The next frame keeps the result within the board.
    fn scroll(&mut self, dir: Dir, cells: i32) {
        let by = |first: u8, offset: i32| first.saturating_add_signed((offset * cells) as i8);
        self.corner = Pos::new(
            by(self.corner.col, dir.offset().0),
            by(self.corner.row, dir.offset().1),
        );
    }
}

/// The value that goes with the control under the pointer.
fn named<T>(pointer: &Pointer, names: [&str; 4], values: [T; 4]) -> Option<T> {
    names
        .into_iter()
        .zip(values)
        .find(|(name, _)| pointer.control() == Some(name))
        .map(|(_, value)| value)
}
