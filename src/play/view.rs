//! What a game provides beyond its rules: controls, animation and drawing.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::{DuelRules, Fields, Hint, Timeline};
use crate::engine::level::{Importer, Loader};
use crate::engine::{Coach, Feats, Generator, Pos, Rules};
use crate::ui::{Area, Binding, Extent, Key, Look, Panel, Pointer, Scenery, Screen};

pub type Move<V> = <<V as View>::Rules as Rules>::Move;

pub struct About {
    /// For flags, level files and folders. Stored in saves, so it never changes.
    pub name: &'static str,
    pub title: &'static str,
    /// One line for the menu.
    pub blurb: &'static str,
    /// The rules in a few short paragraphs, for the help screen.
    pub rules: &'static [&'static str],
    /// A small level that the menu draws, in about 44×14 cells, to show what the game is.
    pub showcase: &'static str,
    /// Whether the time taken is shown, with the best time on the same board.
    pub has_clock: bool,
    /// The most rows that a cell is given in the editor, with twice as many columns.
    pub token_rows: i32,
    /// The campaign, in order.
    pub chapters: &'static [Chapter],
}

/// A run of levels. Its words fit a card of 37 columns.
pub struct Chapter {
    pub name: &'static str,
    /// The numbers of its levels.
    pub levels: RangeInclusive<usize>,
    /// What the player is told at its end. The last one's ends the campaign.
    pub ending: &'static str,
    pub scenery: Scenery,
}

/// A view holds only what the player is in the middle of: a cursor, a drag, an aim.
/// Its default is that of a board nobody has touched, which is also how previews are drawn.
pub trait View: Default + Send + Sized + 'static {
    type Rules: Coach + Loader + Generator + Feats + Fields;
    type Command: Copy + 'static;
    /// One stretch of an animation. It carries all that is needed to draw it.
    type Scene: Send;

    const ABOUT: About;
    const DUEL: Option<DuelRules<Self::Rules>> = None;
    const IMPORTER: Option<Importer> = None;

    fn bindings(state: &Self::Rules) -> &'static [Binding<Self::Command>];

    /// A bound key was pressed while the game is in play.
    fn key(&mut self, command: Self::Command, key: Key, moment: Moment<Self>) -> Response<Self>;

    /// The mouse did something, anywhere but on a button, while the game is in play.
    fn pointer(&mut self, pointer: &Pointer, moment: Moment<Self>) -> Response<Self>;

    /// Esc was pressed. False if there was nothing to let go of.
    fn deselect(&mut self) -> bool {
        false
    }

    /// The game began, or its state changed by any means: a move, an undo, a script.
    fn settle(&mut self, _state: &Self::Rules) {}

    /// A move is to be shown, as a hint or in a review. Returns it as a short sentence.
    fn suggest(&mut self, state: &Self::Rules, hint: &Hint<Move<Self>>) -> String;

    fn animate(
        before: &Self::Rules,
        events: <Self::Rules as Rules>::Events,
        after: &Self::Rules,
    ) -> Timeline<Self::Scene>;

    /// The board's extent at the largest scale that fits `room`, or at the smallest if none does.
    fn extent(state: &Self::Rules, room: Extent, look: &Look) -> Extent;

    /// Draws the board in `area`, whose extent came from `extent`, and registers its cells.
    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>);

    /// Draws the other side's board of a duel in the middle of `room`. Once it `is_revealed`, it
    /// has no secrets.
    fn draw_rival(screen: &mut Screen, room: Area, moment: Moment<Self>, _is_revealed: bool) {
        let extent = Self::extent(moment.state, room.extent(), &screen.look);
        Self::default().draw(screen, room.centered(extent), moment);
    }

    /// Adds goals and the like under the score and the move count.
    fn panel(&self, panel: &mut Panel, moment: Moment<Self>);

    /// Draws one level token for the editor, filling an area of 4×1 cells, or from 4×2 to 12×6. In every
    /// look, no two tokens may be drawn alike. Returns false for a token that it does not know.
    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool;

    /// The score to show, which may trail the state's while a move is played back.
    fn shown_score(moment: Moment<Self>) -> u64 {
        moment.state.tally().score
    }

    /// For a game that scores only when it is won: the most stars still within reach, given the
    /// scores for two and for three, and what they take.
    fn way_to_star(_state: &Self::Rules, _scores: [u64; 2]) -> Option<(u8, String)> {
        None
    }

    fn cursor(&self) -> Option<Pos> {
        None
    }

    fn focus(&self) -> Option<Focus> {
        self.cursor().map(Focus::Cell)
    }

    /// Takes the focus of the player who is being watched.
    fn follow(&mut self, _focus: Focus, _state: &Self::Rules) {}

    /// The view's own fields of a script's `state`, as a JSON object.
    fn details(&self, _state: &Self::Rules) -> Value {
        json!({})
    }
}

/// Where a player is about to move, as their watchers see it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Cell(Pos),
    /// In half degrees.
    Aim(i16),
}

/// What is on screen now.
pub struct Moment<'a, V: View> {
    /// The state after the last move, even while that move is still being shown.
    pub state: &'a V::Rules,
    /// The running scene and its progress from 0 to 1; `None` when all is still.
    pub scene: Option<(&'a V::Scene, f32)>,
    pub hint: Option<&'a Hint<Move<V>>>,
}

impl<'a, V: View> Moment<'a, V> {
    pub fn hinted_move(self) -> Option<&'a Move<V>> {
        self.hint.map(|hint| &hint.choice.step)
    }

    /// The cells that the hint's reason speaks of.
    pub fn cited(self) -> &'a [Pos] {
        self.hint.map_or(&[], |hint| &hint.cells)
    }
}

impl<V: View> Clone for Moment<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: View> Copy for Moment<'_, V> {}

/// What an input comes to. A move that is made cuts any running animation short.
pub enum Response<V: View> {
    Nothing,
    /// Makes a move. If it is illegal, the player is told why.
    Play(Move<V>),
    /// Replaces the last move, as a stroke that grows under the pointer does.
    Amend(Move<V>),
    /// Takes the last move back without its counting as an undo.
    Retract,
    /// Plays an animation that changes nothing.
    Show(Timeline<V::Scene>),
    /// Tells the player something.
    Say(String),
}
