//! The mouse: clicks select or rotate, and drags carry pipes or draw them.

use super::View;
use super::board::SCROLL_CONTROLS;
use super::hand::{Carried, Hand};
use super::tray::TRAY_CONTROLS;
use crate::engine::{Dir, Pos};
use crate::games::pipes::rules::{Form, Move, Pipes, Turn, Variant};
use crate::play::Response;
use crate::ui::{Gesture, Pointer};

/// The cells that a click on a scroll bar brings into view.
const CELLS_A_CLICK: i32 = 4;

/// What a click does in a network, for a mouse that lacks a middle button or a wheel. A right
/// click turns in any case.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Click {
    #[default]
    Turns,
    Pins,
    TurnsBack,
}

impl Click {
    pub fn next(self) -> Self {
        match self {
            Self::Turns => Self::Pins,
            Self::Pins => Self::TurnsBack,
            Self::TurnsBack => Self::Turns,
        }
    }

    fn step(self, pos: Pos) -> Move {
        match self {
            Self::Turns => Move::Rotate(pos, Turn::Clockwise),
            Self::Pins => Move::Pin(pos),
            Self::TurnsBack => Move::Rotate(pos, Turn::Back),
        }
    }
}

impl View {
    pub(super) fn follow_pointer(&mut self, pointer: &Pointer, state: &Pipes) -> Response<Self> {
        match pointer.gesture {
            Gesture::Press => self.press(pointer, state),
            Gesture::Drag => self.drag(pointer, state),
            Gesture::Release => {
                let last_stretch = self.drag(pointer, state);
                self.release(pointer, state).unwrap_or(last_stretch)
            }
            Gesture::Cancel => {
                self.hand = Hand::Free;
                Response::Nothing
            }
            Gesture::RightClick | Gesture::WheelUp => {
                self.rotate_at(pointer, Turn::Clockwise, state)
            }
            Gesture::WheelDown => self.rotate_at(pointer, Turn::Back, state),
            Gesture::MiddleClick => match pointer.cell() {
                Some(pos) if state.variant == Variant::Network => {
                    self.cursor = pos;
                    Response::Play(Move::Pin(pos))
                }
                _ => self.rotate_at(pointer, Turn::Back, state),
            },
            Gesture::Hover => Response::Nothing,
        }
    }

    fn press(&mut self, pointer: &Pointer, state: &Pipes) -> Response<Self> {
        if let Some(dir) = scroll_bar_under(pointer) {
            self.scroll(dir, CELLS_A_CLICK);
        } else if let Some(form) = tray_form_under(pointer) {
            if let Err(reason) = state.require_stock(form) {
                return Response::Say(reason.to_string());
            }
            self.hand = Hand::Carrying {
                carried: Carried::FromTray(form.openings()),
                off_board: Some((pointer.x, pointer.y)),
            };
            self.selected = None;
        } else if let Some(pos) = pointer.cell() {
            self.cursor = pos;
            if !matches!(self.hand, Hand::Carrying { .. }) {
                self.hand = Hand::Pressing(pos);
            }
        } else {
            self.hand = Hand::Free;
        }
        Response::Nothing
    }

    fn drag(&mut self, pointer: &Pointer, state: &Pipes) -> Response<Self> {
        let mut reaction = Response::Nothing;
        if let Hand::Pressing(pos) = self.hand
            && pointer.cell() != Some(pos)
        {
            self.hand = Hand::Free;
            reaction = match state.cells[pos].pipe() {
                Some(_) if state.variant == Variant::Route => self.pick_up(pos, state),
                _ => self.start_drawing(state),
            };
        }
        let scroll_bar = scroll_bar_under(pointer);
        match &mut self.hand {
            Hand::Carrying { off_board, .. } => {
                *off_board = match pointer.cell() {
                    Some(_) => None,
                    None => Some((pointer.x, pointer.y)),
                };
            }
            Hand::Drawing(_) => {}
            // In a network, a drag is how the mouse takes the cursor to a pipe without turning it.
            Hand::Free if state.variant == Variant::Network && scroll_bar.is_none() => {}
            Hand::Free | Hand::Pressing(_) => return reaction,
        }
        if pointer.gesture == Gesture::Drag
            && let Some(dir) = scroll_bar
        {
            self.scroll(dir, 1);
        }
        match pointer.cell() {
            Some(pos) => self.move_to(pos),
            None => reaction,
        }
    }

    /// `None` where letting go adds nothing to the drag.
    fn release(&mut self, pointer: &Pointer, state: &Pipes) -> Option<Response<Self>> {
        let form = tray_form_under(pointer);
        match std::mem::take(&mut self.hand) {
            Hand::Free => None,
            Hand::Drawing(pen) => pen.lift().map(Response::Play),
            Hand::Pressing(pos) if state.cells[pos].pipe().is_none() => {
                self.selected = None;
                None
            }
            Hand::Pressing(pos) if state.variant == Variant::Network => {
                Some(Response::Play(self.click.step(pos)))
            }
            Hand::Pressing(pos) => {
                let was_selected = self.selected == Some(pos);
                self.selected = if was_selected { None } else { Some(pos) };
                None
            }
            Hand::Carrying {
                carried,
                off_board: None,
            } => Some(self.put_down(carried)),
            Hand::Carrying {
                carried: Carried::FromBoard(from),
                ..
            } => {
                let on_tray =
                    form.is_some() || matches!(pointer.control(), Some("tray" | "remove"));
                if on_tray {
                    Some(Response::Play(Move::Remove(from)))
                } else {
                    None
                }
            }
            // A click on the tray, or on a scroll bar after that, keeps the pipe for a click on the
            // board.
            Hand::Carrying { carried, .. } => {
                if form == carried.pipe(state).form() || scroll_bar_under(pointer).is_some() {
                    self.hand = Hand::Carrying {
                        carried,
                        off_board: None,
                    };
                }
                None
            }
        }
    }

    fn rotate_at(&mut self, pointer: &Pointer, turn: Turn, state: &Pipes) -> Response<Self> {
        match (&self.hand, pointer.cell()) {
            (Hand::Carrying { .. }, _) => self.rotate_carried(turn),
            (Hand::Free, Some(pos)) if state.cells[pos].pipe().is_some() => {
                self.cursor = pos;
                if self.selected != Some(pos) {
                    self.selected = None;
                }
                Response::Play(Move::Rotate(pos, turn))
            }
            _ => Response::Nothing,
        }
    }

    /// The next frame keeps the result within the board.
    fn scroll(&mut self, dir: Dir, cells: i32) {
        let by = |first: u8, offset: i32| first.saturating_add_signed((offset * cells) as i8);
        let (dx, dy) = dir.offset();
        self.corner = Pos::new(by(self.corner.col, dx), by(self.corner.row, dy));
    }
}

fn scroll_bar_under(pointer: &Pointer) -> Option<Dir> {
    let name = pointer.control()?;
    Dir::ALL
        .into_iter()
        .find(|&dir| SCROLL_CONTROLS[dir as usize] == name)
}

fn tray_form_under(pointer: &Pointer) -> Option<Form> {
    let name = pointer.control()?;
    Form::ALL
        .into_iter()
        .find(|&form| TRAY_CONTROLS[form as usize] == name)
}
