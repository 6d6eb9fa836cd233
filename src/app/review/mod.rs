//! The review of a game: an overview, and any one move beside the best.

mod chart;
mod help;
mod overview;
mod reviewed_move;

use serde_json::{Value, json};

use super::effect::Pending;
use super::list::List;
use super::page::{Nav, Page};
use super::play_page::PlayPage;
use super::{Context, Effect, Reply};
use crate::engine::{Day, Dir, Grade, Status, Tally};
use crate::games::{Origin, Setup};
use crate::play::{Note, Play, Review, Reviewer};
use crate::store::results::Accuracy;
use crate::ui::widgets::{Button, ButtonState};
use crate::ui::{Area, Color, Extent, Gesture, Key, Legend, Look, Pointer, Screen, Theme, fg};
use reviewed_move::ReviewedMove;

pub const REVIEW: Legend = Legend::footer(&[Key::Char('r')], "r", "review");
/// What the button adds to a result card.
pub const REVIEW_ROWS: i32 = 2;
/// Others' hints wait for one batch at most.
const MOVES_A_BATCH: usize = 6;

pub struct ReviewPage {
    setup: Setup,
    moves: Vec<String>,
    end: Tally,
    review: Review,
    /// Until the page is shown. After that it goes to and fro with the search.
    reviewer: Option<Box<dyn Reviewer>>,
    search: Option<Pending>,
    /// What is stored once the review is complete, less the figure itself.
    to_store: Option<Accuracy>,
    /// Of the key moments.
    list: List,
    /// The move that is looked at, in place of the overview.
    open: Option<ReviewedMove>,
    /// The chosen key moment, for the overview.
    preview: Option<ReviewedMove>,
}

impl ReviewPage {
    /// `id` and `day` are those of the play.
    pub fn open(setup: &Setup, play: &dyn Play, id: &str, day: Day, cx: &mut Context) {
        cx.tell_host(Effect::Review(Box::new(setup.clone()), id.into(), cx.today));
        let (review, reviewer) = play.review();
        let accuracy = Accuracy {
            game: setup.game.about().name.into(),
            play: id.into(),
            day,
            percent: 0,
            assisted: play.is_assisted(),
        };
        let to_store = if play.is_watched() {
            None
        } else {
            Some(accuracy)
        };
        cx.push(Self {
            setup: setup.clone(),
            moves: play.line(),
            end: play.tally(),
            review,
            reviewer: Some(reviewer),
            search: None,
            to_store,
            list: List::default(),
            open: None,
            preview: None,
        });
    }

    fn work_on(&mut self, mut reviewer: Box<dyn Reviewer>, cx: &mut Context) {
        if !self.review.is_complete() {
            self.search = Some(cx.search(move |cancel| {
                let notes = (0..MOVES_A_BATCH).map_while(|_| reviewer.next_note(cancel));
                Reply::Reviewed(notes.collect(), reviewer)
            }));
            return;
        }
        self.search = None;
        if let (Some(accuracy), Some(percent)) = (self.to_store.take(), self.review.accuracy()) {
            cx.tell_host(Effect::Rate(Accuracy {
                percent,
                ..accuracy
            }));
        }
    }

    fn reviewed(&self, index: usize) -> Option<ReviewedMove> {
        let note = self.review.notes.get(index)?;
        Some(ReviewedMove::new(&self.setup, &self.moves[..index], note))
    }

    /// Stays where it is if there is no such move, or none yet.
    fn look_at(&mut self, index: Option<usize>) {
        if let Some(mut reviewed) = index.and_then(|index| self.reviewed(index)) {
            reviewed.zoomed = self.open.as_ref().and_then(|it| it.zoomed);
            self.open = Some(reviewed);
        }
    }

    fn chosen_moment(&self) -> Option<usize> {
        self.review.key_moments().get(self.list.cursor).copied()
    }

    fn key_in_overview(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::Esc => cx.go(Nav::Back),
            Key::Arrow(Dir::Right) | Key::Char('.') => self.look_at(Some(0)),
            Key::Arrow(Dir::Left) => self.look_at(self.review.notes.len().checked_sub(1)),
            _ => {
                if self.list.key(key, self.review.key_moments().len()) {
                    self.look_at(self.chosen_moment());
                }
            }
        }
    }

    fn key_at_move(&mut self, index: usize, key: Key, cx: &mut Context) {
        let slips = || self.review.slips();
        let wanted = match key {
            Key::Arrow(Dir::Left) | Key::Char(',') => index.checked_sub(1),
            Key::Arrow(Dir::Right) | Key::Char('.') => Some(index + 1),
            Key::Arrow(Dir::Up) | Key::PageUp => {
                slips().rfind(|&slip| slip < index).or(slips().next_back())
            }
            Key::Arrow(Dir::Down) | Key::PageDown => {
                slips().find(|&slip| slip > index).or(slips().next())
            }
            Key::Home => Some(0),
            Key::End => self.review.notes.len().checked_sub(1),
            _ => None,
        };
        self.look_at(wanted);
        match (key, &mut self.open) {
            (Key::Esc, _) => self.open = None,
            (Key::Tab, Some(reviewed)) => reviewed.zoom(),
            (Key::Enter, _) => {
                PlayPage::open_practice(self.setup.clone(), &self.moves[..index], cx)
            }
            _ => {}
        }
    }

    /// How the game stood before each move so far, and at last how it ended.
    fn outlooks(&self) -> Vec<f32> {
        let mut outlooks: Vec<f32> = self.review.notes.iter().map(|note| note.outlook).collect();
        if self.review.is_complete() {
            outlooks.extend(match self.end.status {
                Status::Won => Some(1.0),
                Status::Lost => Some(0.0),
                Status::Playing => outlooks.last().copied(),
            });
        }
        outlooks
    }
}

/// The caveat goes under the button, if there is a row for it.
pub fn draw_review_button(screen: &mut Screen, rows: Area, caveat: &str) {
    let button = Button {
        name: REVIEW.action,
        label: "r Review this game",
        key: REVIEW.keys[0],
        state: ButtonState::Ready,
    };
    let (row, below) = rows.split_top(1);
    button.draw(screen, row.centered(Extent::new(22, 1)));
    if below.height > 0 {
        screen.centered(below, caveat, fg(screen.theme.muted));
    }
}

/// What a review costs: the player then knows moves, which counts against a later result.
pub fn review_caveat(setup: &Setup, end: Tally) -> &'static str {
    match setup.origin {
        Origin::Duel { .. } => "",
        _ if end.is_playing() => "A review counts as help if this game goes on.",
        Origin::Free { .. } => "",
        Origin::Daily { .. } if end.status == Status::Won => "",
        Origin::Daily { .. } => "A review counts as help on any retry.",
        _ => "A review counts as help on a retry today.",
    }
}

fn grade_color(grade: Option<Grade>, theme: &Theme) -> Color {
    match grade {
        None => theme.muted,
        Some(Grade::Best) => theme.good,
        Some(Grade::Good) => theme.text,
        Some(Grade::Inaccuracy) => theme.star,
        Some(Grade::Mistake) => theme.accent,
        Some(Grade::Blunder) => theme.bad,
    }
}

impl Page for ReviewPage {
    fn name(&self) -> &'static str {
        "review"
    }

    fn shown(&mut self, cx: &mut Context) {
        if let Some(reviewer) = self.reviewer.take() {
            self.work_on(reviewer, cx);
        }
    }

    fn reply(&mut self, reply: Reply, cx: &mut Context) {
        if let Reply::Reviewed(notes, reviewer) = reply {
            self.review.notes.extend(notes);
            self.work_on(reviewer, cx);
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if let Key::Char(digit @ '1'..='9') = key {
            let place = digit as usize - '1' as usize;
            return self.look_at(self.review.key_moments().get(place).copied());
        }
        match &self.open {
            _ if help::HELP.keys == [key] => help::open(cx),
            Some(reviewed) => self.key_at_move(reviewed.index, key, cx),
            None => self.key_in_overview(key, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        match (
            pointer.gesture,
            chart::move_at(pointer),
            self.open.is_some(),
        ) {
            (Gesture::Press | Gesture::Drag, index @ Some(_), _) => self.look_at(index),
            (Gesture::WheelUp, _, true) => self.key(Key::Arrow(Dir::Left), cx),
            (Gesture::WheelDown, _, true) => self.key(Key::Arrow(Dir::Right), cx),
            (_, _, true) => {}
            (_, _, false) => {
                if self.list.pointer(pointer, self.review.key_moments().len()) {
                    self.look_at(self.chosen_moment());
                }
            }
        }
    }

    fn smallest(&self, look: &Look) -> Extent {
        let least = Extent::new(60, 20);
        let Some(reviewed) = &self.open else {
            return least;
        };
        let needed = reviewed.smallest(look);
        Extent::new(
            needed.width.max(least.width),
            needed.height.max(least.height),
        )
    }

    fn state(&self) -> Option<Value> {
        let review = &self.review;
        let number = |index: usize| index + 1;
        let open = self.open.as_ref().map(|reviewed| reviewed.index);
        let grade = open.and_then(|index| Note::grade(&review.notes[index]));
        Some(json!({ "review": {
            "accuracy": review.accuracy(),
            "done": review.notes.len(),
            "moves": review.moves,
            "moments": Vec::from_iter(review.key_moments().into_iter().map(number)),
            "move": open.map(number),
            "grade": grade.map(Grade::name),
        }}))
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        match self.open.take() {
            Some(mut reviewed) => {
                self.draw_move(screen, &mut reviewed);
                self.open = Some(reviewed);
            }
            None => self.draw_overview(screen),
        }
    }
}
