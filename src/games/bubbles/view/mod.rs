//! Bubbles' controls.

mod aim;
mod ball;
mod board;
mod boss;
mod chapters;
mod dots;
mod effects;
mod intent;
mod layout;
mod monster;
mod panel;
mod scene;
mod shooter;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use super::rules::{Angle, Bubbles, Events, Flight, Move, Piece, Shot, Special, Turn};
use crate::engine::Dir;
use crate::engine::level::Importer;
use crate::games::bubbles::import;
use crate::play::{self, About, DuelRules, Focus, Hint, Moment, Response, Timeline};
use crate::ui::{Area, Binding, Extent, Gesture, Key, Look, Panel, Pointer, Screen, fg};
use board::Board;
use layout::{LARGEST_SCALE, Layout};
use scene::Scene;

#[derive(Default)]
pub struct View {
    /// The aim, and the special shot that is armed.
    shot: Shot,
    hold: Option<Hold>,
    /// Where the pointer last set the aim.
    pointed: Option<(i32, i32)>,
    /// As last drawn, to tell what the pointer is on.
    layout: Option<Layout>,
}

/// The mouse button is down.
#[derive(Clone, Copy)]
struct Hold {
    /// Letting go here would not fire.
    is_too_low: bool,
}

#[derive(Clone, Copy)]
pub enum Command {
    Step,
    /// By this many half degrees.
    Turn(i16),
    Straight,
    Fire,
    Switch,
    Arm(Special),
}

const SIDEWAYS: &[Key] = &[Key::Arrow(Dir::Left), Key::Arrow(Dir::Right)];
const BINDINGS: &[Binding<Command>] = &[
    Binding::new(
        Command::Step,
        SIDEWAYS,
        "←→",
        "aim",
        "Move the ghost to the next cell",
    ),
    Binding::new(
        Command::Fire,
        &[Key::SPACE, Key::Enter],
        "Space",
        "fire",
        "Fire",
    ),
    Binding::new(
        Command::Switch,
        &[Key::Tab],
        "Tab",
        "switch",
        "Switch the two bubbles",
    ),
    Binding::new(
        Command::Arm(Special::Blast),
        &[Key::Char('b')],
        "b",
        "",
        "Arm the blast",
    ),
    Binding::new(
        Command::Arm(Special::Twin),
        &[Key::Char('t')],
        "t",
        "",
        "Arm the twin shot",
    ),
    Binding::new(
        Command::Straight,
        &[Key::Arrow(Dir::Up)],
        "↑",
        "",
        "Aim straight up",
    ),
    Binding::new(
        Command::Turn(1),
        &[Key::Char(','), Key::Char('.')],
        ", .",
        "",
        "Turn by half a degree",
    ),
    Binding::new(
        Command::Turn(10),
        &[Key::Char('<'), Key::Char('>')],
        "< >",
        "",
        "Turn by five degrees",
    ),
];

impl View {
    fn fire(&mut self, moment: Moment<Self>) -> Response<Self> {
        if let Some((scene, _)) = moment.scene
            && scene.backdrop.is_in_flight
        {
            return Response::Nothing;
        }
        let shot = self.shot;
        self.shot.special = None;
        Response::Play(Move::Fire(shot))
    }

    fn arm(&mut self, special: Special, state: &Bubbles) -> Response<Self> {
        if let Err(reason) = state.require_ready(special) {
            return Response::Say(reason.to_string());
        }
        let was_armed = self.shot.special == Some(special);
        self.shot.special = if was_armed { None } else { Some(special) };
        Response::Nothing
    }

    /// Aims at the pointer, unless it is too low. While it rests the aim is left alone, so the wheel
    /// can trim it.
    fn aim_at(&mut self, pointer: &Pointer, state: &Bubbles) -> Hold {
        let angle = self.layout.and_then(|layout| {
            aim::pointed(
                state,
                layout.pointed_at(pointer.x, pointer.y),
                pointer.cell(),
            )
        });
        let at = Some((pointer.x, pointer.y));
        if std::mem::replace(&mut self.pointed, at) != at {
            self.shot.angle = angle.unwrap_or(self.shot.angle);
        }
        Hold {
            is_too_low: angle.is_none(),
        }
    }

    /// A press on the side panel or far from the board does not begin a shot.
    fn is_on_board(&self, pointer: &Pointer) -> bool {
        self.layout
            .is_some_and(|layout| layout.whole.inset(-1, -1).contains(pointer.x, pointer.y))
    }
}

impl play::View for View {
    type Rules = Bubbles;
    type Command = Command;
    type Scene = Scene;

    const ABOUT: About = About {
        name: "bubbles",
        title: "Bubbles",
        blurb: "Aim, bank off the walls, pop three.",
        rules: &[
            "Three or more of a color pop, and what hung from them drops. Clear the field, or pop glowing lights to beat a boss. Never leave a bubble below the line.",
            "Hold the mouse button to aim and let go to fire. Bombs go off when a shot lands beside them; stones only drop.",
            "Some bosses announce an act, and mark where. Pop or drop the bubble with the ! in time, and it backfires. One hard hit stops it too.",
            "Twenty pops charge a blast, which clears all around it. Three hits in a row earn a twin, which fires both bubbles.",
        ],
        has_clock: false,
        token_rows: LARGEST_SCALE,
        chapters: chapters::CHAPTERS,
        showcase: "game = 'bubbles'\nrows = 6\nqueue = 'y b'\nboard = '''\n\
                   r r p p b y y g g o o\nr p + b y y g g o o\nr g g . . . . # b b p\n\
                   g . . . . . . r b p\n. . . . . . . . r r .\n'''",
    };

    const DUEL: Option<DuelRules<Bubbles>> = Some(super::duel::DUEL);
    const IMPORTER: Option<Importer> = Some(import::IMPORTER);

    fn bindings(_: &Bubbles) -> &'static [Binding<Command>] {
        BINDINGS
    }

    fn key(&mut self, command: Command, key: Key, moment: Moment<Self>) -> Response<Self> {
        self.pointed = None;
        let rightward = matches!(key, Key::Arrow(Dir::Right) | Key::Char('.' | '>'));
        let angle = self.shot.angle;
        self.shot.angle = match command {
            Command::Step => aim::stepped(moment.state, angle, rightward),
            Command::Turn(steps) => angle.turned(if rightward { steps } else { -steps }),
            Command::Straight => Angle::default(),
            Command::Fire => return self.fire(moment),
            Command::Switch => return Response::Play(Move::Switch),
            Command::Arm(special) => return self.arm(special, moment.state),
        };
        Response::Nothing
    }

    fn pointer(&mut self, pointer: &Pointer, moment: Moment<Self>) -> Response<Self> {
        match pointer.gesture {
            Gesture::Hover if self.is_on_board(pointer) => {
                self.aim_at(pointer, moment.state);
            }
            Gesture::Press if self.is_on_board(pointer) => {
                self.hold = Some(self.aim_at(pointer, moment.state))
            }
            Gesture::Drag if self.hold.is_some() => {
                self.hold = Some(self.aim_at(pointer, moment.state))
            }
            Gesture::Release if self.hold.take().is_some() => {
                let hold = self.aim_at(pointer, moment.state);
                self.pointed = None;
                if !hold.is_too_low {
                    return self.fire(moment);
                }
            }
            Gesture::Cancel => {
                self.hold = None;
                self.pointed = None;
            }
            Gesture::RightClick => return Response::Play(Move::Switch),
            Gesture::WheelUp => self.shot.angle = self.shot.angle.turned(-1),
            Gesture::WheelDown => self.shot.angle = self.shot.angle.turned(1),
            _ => {}
        }
        Response::Nothing
    }

    fn deselect(&mut self) -> bool {
        self.shot.special.take().is_some()
    }

    fn settle(&mut self, state: &Bubbles) {
        if let Some(special) = self.shot.special
            && !state.is_ready(special)
        {
            self.shot.special = None;
        }
    }

    /// The aim goes to the hinted shot, also where a switch comes before it.
    fn suggest(&mut self, state: &Bubbles, hint: &Hint<Move>) -> String {
        if let Some(turn) = Turn::of(hint.choice.line()) {
            self.shot = turn.shot;
            self.pointed = None;
        }
        match hint.choice.step {
            Move::Switch => {
                let color = state.shooter.next.hue.name();
                format!("Switch to the {color} bubble first.")
            }
            Move::Rise(_) => "Bubbles rise.".into(),
            Move::Fire(shot) => advice(state, shot),
        }
    }

    fn animate(before: &Bubbles, events: Events, after: &Bubbles) -> Timeline<Scene> {
        scene::timeline(before, events, after)
    }

    fn extent(state: &Bubbles, room: Extent, _: &Look) -> Extent {
        Layout::extent(state, room)
    }

    fn draw(&mut self, screen: &mut Screen, area: Area, moment: Moment<Self>) {
        let layout = Layout::new(moment.state, area);
        self.layout = Some(layout);
        let is_called_off = self.hold.is_some_and(|hold| hold.is_too_low);
        let is_aiming = moment.state.tally.is_playing() && !is_called_off;
        let aimed = if is_aiming { Some(self.shot) } else { None };
        Board::new(layout, aimed, moment).draw(screen);
    }

    fn draw_rival(screen: &mut Screen, room: Area, moment: Moment<Self>, _: bool) {
        Board::new(Layout::new(moment.state, room), None, moment).draw(screen);
    }

    fn panel(&self, panel: &mut Panel, moment: Moment<Self>) {
        panel::draw(panel, self.shot.special, moment);
    }

    fn draw_token(screen: &mut Screen, area: Area, token: &str) -> bool {
        let Ok(piece) = token.parse::<Piece>() else {
            return false;
        };
        screen.fill(area, screen.theme.well);
        let rows = area.height.min(LARGEST_SCALE);
        let cell = area.centered(Extent::new(2 * rows, rows));
        if piece == Piece::Empty {
            screen.centered(cell, "·", fg(screen.theme.muted));
        }
        ball::draw(screen, cell, piece, ball::Fate::Stays);
        // An author may see under ink.
        if let Piece::Inked(hue) = piece {
            let style = fg(screen.theme.hue(hue)).bold();
            screen.put(cell.x, cell.y, hue.letter(), style);
        }
        true
    }

    fn shown_score(moment: Moment<Self>) -> u64 {
        moment
            .scene
            .map_or(moment.state.tally.score, |(scene, _)| scene.backdrop.score)
    }

    fn focus(&self) -> Option<Focus> {
        Some(Focus::Aim(self.shot.angle.half_degrees()))
    }

    fn follow(&mut self, focus: Focus, _: &Bubbles) {
        if let Focus::Aim(half_degrees) = focus {
            self.shot.angle = Angle::default().turned(half_degrees);
        }
    }

    fn details(&self, state: &Bubbles) -> Value {
        let strikes = state.forecast(self.shot).strikes;
        let ghost = |index: usize| {
            let flight = &strikes.get(index)?.flight;
            if !state.tally.is_playing() || !aim::is_guided(state, flight) {
                return None;
            }
            Some(flight.lands.to_string())
        };
        json!({
            "aim": { "angle": self.shot.angle.degrees(), "lands": ghost(0), "twin_lands": ghost(1) },
            "armed": self.shot.special.map(Special::name),
        })
    }
}

/// A hinted shot in words.
fn advice(state: &Bubbles, shot: Shot) -> String {
    let is_reflected = Flight::trace(&state.field, shot.angle).reflections > 0;
    let way = if is_reflected { "off the wall" } else { "here" };
    match shot.special {
        Some(special) => format!("Fire the {} {way}.", special.name()),
        None => format!("Fire {way}."),
    }
}
