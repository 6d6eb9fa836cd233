//! A screen of the app. Pages are stacked, and only the top one gets input and time.

use std::time::Duration;

use serde_json::Value;

use super::{Context, HubMessage, Interest, Reply};
use crate::games::Setup;
use crate::play::{Focus, MoveError};
use crate::ui::{Area, Extent, Key, Legend, Look, Pointer, Screen, fg, widgets};

/// What menus and dialogs need.
pub const SMALLEST: Extent = Extent::new(42, 15);

pub const CHOOSE: Legend = Legend {
    keys: Key::ARROWS,
    label: "↑↓",
    action: "choose",
    help: "Choose",
};
pub const BACK: Legend = Legend {
    keys: &[Key::Esc],
    label: "Esc",
    action: "back",
    help: "Go back",
};
pub const QUIT: Legend = Legend {
    keys: &[Key::Char('q')],
    label: "q",
    action: "quit",
    help: "Save and quit",
};

pub const fn enter(action: &'static str) -> Legend {
    Legend::footer(&[Key::Enter], "Enter", action)
}

/// Names an open page, so that a reply finds the one that asked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PageId(pub(super) u64);

pub(super) trait Page {
    /// What scripts see as `screen`.
    fn name(&self) -> &'static str;
    fn key(&mut self, key: Key, cx: &mut Context);
    fn draw(&mut self, screen: &mut Screen, cx: &Context);

    fn pointer(&mut self, _pointer: &Pointer, _cx: &mut Context) {}
    fn paste(&mut self, _text: &str, _cx: &mut Context) {}
    /// The host has replied to its query or search. It need not be on top.
    fn reply(&mut self, _reply: Reply, _cx: &mut Context) {}
    /// The page above it has closed, and left it this.
    fn answer(&mut self, _answer: Answer, _cx: &mut Context) {}
    fn progress_changed(&mut self, _cx: &mut Context) {}
    /// It has come to the top.
    fn shown(&mut self, _cx: &mut Context) {}
    /// What it shows of a server's other players; `None` leaves that to a page in view below.
    fn interest(&self) -> Option<Interest> {
        None
    }
    fn focus(&self) -> Option<Focus> {
        None
    }
    /// It need not be on top.
    fn hear(&mut self, _message: &HubMessage, _cx: &mut Context) {}
    /// Another player has a new result.
    fn results_changed(&mut self, _cx: &mut Context) {}
    /// It is about to be closed.
    fn leave(&mut self, _cx: &mut Context) {}

    fn advance(&mut self, _time: Duration, _cx: &mut Context) {}
    fn finish_animation(&mut self) {}
    fn is_animating(&self) -> bool {
        false
    }
    /// On the clock of the game that it plays.
    fn time_left(&self) -> Option<Duration> {
        None
    }
    /// When it next needs time to pass, animation aside.
    fn wake_in(&self) -> Option<Duration> {
        None
    }

    fn smallest(&self, _look: &Look) -> Extent {
        SMALLEST
    }
    /// Whether it is drawn over the page below.
    fn is_overlay(&self) -> bool {
        false
    }
    /// Whether an overlay leaves none of it in view.
    fn hides_when_covered(&self) -> bool {
        false
    }
    /// Whether keys reach it as typed, with no letter standing for an arrow or for quitting.
    fn takes_text(&self) -> bool {
        false
    }
    fn has_unsaved_work(&self) -> bool {
        false
    }
    /// Whether the player is in the middle of a game, which no duel may break into.
    fn has_game_in_hand(&self) -> bool {
        false
    }

    /// Its fields of a script's `state`; `None` leaves them to the page below.
    fn state(&self) -> Option<Value> {
        None
    }
    /// The game that it plays.
    fn setup(&self) -> Option<&Setup> {
        None
    }
    fn legal_moves(&self) -> Option<Vec<String>> {
        None
    }
    fn make_move(&mut self, _text: &str, _cx: &mut Context) -> Option<Result<(), MoveError>> {
        None
    }
}

pub(super) enum Nav {
    Push(Box<dyn Page>),
    Back,
    MainMenu,
    BackToUnsavedWork,
    /// A key for whichever page is on top by then.
    Press(Key),
    /// An answer for whichever page is on top by then.
    Answer(Answer),
}

/// What one page tells another.
pub enum Answer {
    /// The key of what was picked in a dialog.
    Chosen(Key),
    Typed(String),
    /// The moves that won a test of a level.
    Won(Vec<String>),
    QuitWanted,
}

/// The screen above the footer.
pub fn body(screen: &Screen) -> Area {
    screen.area().split_bottom(1).0
}

/// Draws a page's heading and footer, and returns the room between them, at most `largest`.
pub fn frame(screen: &mut Screen, heading: &str, legends: &[Legend], largest: Extent) -> Area {
    let body = body(screen).inset(1, 0);
    let margin = i32::from(body.height > 20);
    let area = body.centered(Extent::new(
        body.width.min(largest.width),
        (body.height - margin).min(largest.height),
    ));
    let area = Area {
        y: area.y.max(margin),
        ..area
    };
    screen.label(
        area.row(0).inset(2, 0),
        heading,
        fg(screen.theme.accent).bold(),
    );
    widgets::footer(screen, legends);
    area.split_top(2).1
}
