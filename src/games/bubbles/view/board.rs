//! Draws the board: walls, pieces, the guide with its ghosts, the shooter and the boss.

use super::ball::{self, Ball, Fate};
use super::dots::Dots;
use super::layout::Layout;
use super::monster::{self, Mood};
use super::scene::{Action, Set};
use super::{View, aim, effects};
use crate::engine::{Hue, Status, counted, thousands};
use crate::games::bubbles::rules::{
    Bubbles, Cells, Field, Flight, Move, Piece, Shot, Special, Strike,
};
use crate::play::{Moment, ease_out, lerp};
use crate::ui::{Area, Key, Screen, Target, fg, text_width};

/// How much of the guide shows while a shot is in flight, in bubble diameters.
const STUB: f64 = 1.6;

pub struct Board<'a> {
    layout: Layout,
    state: &'a Bubbles,
    set: Option<&'a Set>,
    action: Option<(&'a Action, f32)>,
    hint: Option<Move>,
    /// The shot that would be fired now, unless there is none to show.
    aimed: Option<Shot>,
}

impl<'a> Board<'a> {
    pub fn new(layout: Layout, aimed: Option<Shot>, moment: Moment<'a, View>) -> Self {
        let set = moment.scene.map(|(scene, _)| &scene.set);
        Self {
            // Until a new row pushes in, long and short rows are as they were before the move.
            layout: Layout {
                shape: set.map_or(layout.shape, |set| set.field.shape()),
                ..layout
            },
            state: moment.state,
            set,
            action: moment
                .scene
                .map(|(scene, progress)| (&scene.action, progress)),
            hint: moment.hint.copied(),
            aimed,
        }
    }

    fn field(&self) -> &Field {
        self.set.map_or(&self.state.field, |set| &set.field)
    }

    pub fn draw(&self, screen: &mut Screen) {
        let layout = &self.layout;
        self.draw_frame(screen);
        for pos in layout.shape.cells() {
            screen.region(layout.cell(pos), Target::Cell(pos));
        }
        let mut dots = Dots::new(layout);
        let foreseen = self.plot_guide(&mut dots, screen);
        match self.action {
            Some((Action::Fly(ball, flight), at)) => {
                effects::trail(&mut dots, screen, layout, *ball, flight, at)
            }
            Some((Action::Burst(burst), at)) => {
                effects::sparks(&mut dots, screen, layout, burst, at)
            }
            _ => {}
        }
        dots.show(screen);
        self.draw_shooter(screen);
        self.draw_ghosts(screen, &foreseen);
        if let Some((Action::Crawl(movers), at)) = self.action {
            effects::crawl(screen, layout, movers, at);
        }
        // While chains and rows are on the move, the pieces are not yet where the shot would meet them.
        self.draw_pieces(
            screen,
            if *self.field() == self.state.field {
                &foreseen
            } else {
                &[]
            },
        );
        self.draw_boss(screen);
        match self.action {
            Some((Action::Fly(ball, flight), at)) => {
                effects::fly(screen, layout, *ball, flight, at)
            }
            Some((Action::Burst(burst), at)) => {
                effects::burst(screen, layout, burst, self.state.boss.is_some(), at)
            }
            Some((&Action::Bonus(points), at)) => {
                let reason = match self
                    .state
                    .tally
                    .moves_left()
                    .filter(|_| self.state.endless.is_none())
                {
                    Some(shots) => counted(shots as usize, "spare shot"),
                    None => "Cleared!".to_owned(),
                };
                let text = format!(" {reason} +{} ", thousands(points));
                effects::announce(screen, layout, layout.field.middle(), &text, at);
            }
            _ => {}
        }
    }

    fn draw_frame(&self, screen: &mut Screen) {
        let (
            theme,
            Layout {
                whole,
                field,
                stage,
                ..
            },
        ) = (screen.theme, self.layout);
        screen.fill(whole, theme.frame);
        screen.fill(field, theme.well);
        if self.state.boss.is_some() {
            screen.fill(stage, theme.well_alternate);
        }
        for (index, y) in (field.y..field.bottom()).enumerate() {
            for x in [field.x - 1, field.right()] {
                if self.is_row_due() && index < 3 {
                    screen.put(x, y, '▼', fg(theme.accent).bold());
                } else if !screen.look.has_color() {
                    screen.put(x, y, '│', fg(theme.text));
                }
            }
        }
        if !screen.look.has_color() && field.y > whole.y {
            (field.x..field.right()).for_each(|x| screen.put(x, field.y - 1, '_', fg(theme.text)));
        }
        self.draw_danger_line(screen);
    }

    /// Whether the next miss pushes a row in.
    fn is_row_due(&self) -> bool {
        self.state.tally.is_playing()
            && self
                .state
                .endless
                .as_ref()
                .is_some_and(|pace| pace.misses_left == 1)
    }

    /// It turns red once a bubble is in the last row.
    fn draw_danger_line(&self, screen: &mut Screen) {
        let (theme, deck) = (screen.theme, self.layout.deck());
        let is_near = self.field().occupied().depth() >= self.layout.shape.rows;
        let symbol = match (screen.look.has_pixels(), is_near) {
            (true, _) => '▔',
            (false, true) => '=',
            (false, false) => '-',
        };
        if matches!(self.action, Some((Action::Alarm, progress)) if (progress * 2.0).fract() < 0.5)
        {
            screen.fill(deck, theme.bad);
        }
        let style = fg(if is_near { theme.bad } else { theme.cursor });
        (deck.x..deck.right()).for_each(|x| screen.put(x, deck.y, symbol, style));
    }

    /// Returns the strikes whose ends the guide shows.
    fn plot_guide(&self, dots: &mut Dots, screen: &Screen) -> Vec<Strike> {
        let (state, shape) = (self.state, self.layout.shape);
        let Some(shot) = self.aimed else {
            return Vec::new();
        };
        let is_hinted = self.hint == Some(Move::Fire(shot));
        let is_in_flight = self.set.is_some_and(|set| set.is_in_flight);
        let spacing = dots.spacing(shot.angle);
        let mut strikes = state.volley(shot).strikes;
        for Strike { flight, ammo, .. } in strikes.iter().rev() {
            let length = match state.guide {
                _ if is_in_flight => STUB,
                Some(most) if !is_hinted => flight.length_within(shape, most),
                _ => flight.length,
            };
            let color = if is_hinted {
                screen.theme.hint
            } else {
                Ball::from(*ammo).color(screen.theme)
            };
            for distance in (0..)
                .map(|index| (f64::from(index) + 0.5) * spacing)
                .take_while(|&at| at <= length)
            {
                dots.plot(flight.point(shape, distance), color);
            }
        }
        strikes
            .retain(|strike| !is_in_flight && (is_hinted || aim::is_guided(state, &strike.flight)));
        strikes
    }

    /// The hint's ghost stays when the aim moves on, so that the mouse can be brought to it.
    fn draw_ghosts(&self, screen: &mut Screen, foreseen: &[Strike]) {
        let (theme, layout) = (
            screen.theme,
            Layout {
                shape: self.state.field.shape(),
                ..self.layout
            },
        );
        for strike in foreseen {
            ball::draw_ghost(
                screen,
                layout.cell(strike.flight.lands),
                Ball::from(strike.ammo).color(theme),
            );
        }
        if let Some(Move::Fire(shot)) = self.hint {
            let cell = layout.cell(Flight::trace(&self.state.field, shot.angle).lands);
            ball::draw_ghost(screen, cell, theme.hint);
            if screen.look.wants_marks() || cell.height < 2 {
                screen.restyle(cell, fg(theme.hint).reversed());
            }
        }
    }

    fn draw_pieces(&self, screen: &mut Screen, foreseen: &[Strike]) {
        let (field, layout) = (self.field(), &self.layout);
        let all = |part: fn(&Strike) -> Cells| {
            foreseen
                .iter()
                .map(part)
                .fold(Cells::default(), |a, b| a | b)
        };
        let (popped, dropped) = (all(|strike| strike.popped), all(|strike| strike.dropped));
        let lift = match self.action {
            Some((&Action::Push(rows), at)) => {
                lerp(layout.scale * i32::from(rows), 0, ease_out(at))
            }
            _ => 0,
        };
        screen.clipped(layout.field, |screen| {
            for pos in field.occupied().iter() {
                let fate = match (popped.contains(pos), dropped.contains(pos)) {
                    (true, _) => Fate::Pops,
                    (_, true) => Fate::Drops,
                    _ => Fate::Stays,
                };
                let cell = layout.cell(pos);
                ball::draw(
                    screen,
                    Area {
                        y: cell.y - lift,
                        ..cell
                    },
                    field.get(pos),
                    fate,
                );
            }
        });
    }

    fn draw_shooter(&self, screen: &mut Screen) {
        let (theme, shooter, deck) = (screen.theme, &self.state.shooter, self.layout.deck());
        let special = self.aimed.and_then(|shot| shot.special);
        let bubble = |hue: Option<Hue>| hue.map_or(Ball::Piece(Piece::Empty), Ball::from);
        let (loaded, next) = match self.set {
            Some(set) if set.is_in_flight => (bubble(None), bubble(set.next)),
            _ if self.state.tally.status == Status::Won => return,
            _ if special == Some(Special::Blast) => (Ball::Blast, shooter.next.hue.into()),
            _ => (shooter.current.hue.into(), shooter.next.hue.into()),
        };
        let muzzle = self.layout.around(self.layout.shape.muzzle());
        let gap = if special == Some(Special::Twin) {
            0
        } else {
            muzzle.width
        };
        let rack = Area {
            x: muzzle.right() + gap,
            ..muzzle
        };
        let shift = match self.action {
            Some((Action::Switch, at)) => lerp(rack.x - muzzle.x, 0, ease_out(0.25 + 0.75 * at)),
            _ => 0,
        };
        let text_row = deck.y + deck.height / 2;
        let (arrow, style) = match self.hint {
            Some(Move::Switch) => ("<>", fg(theme.hint).bold().reversed()),
            _ => ("‹‹", fg(theme.muted)),
        };
        screen.centered(Area::new(muzzle.right(), text_row, gap, 1), arrow, style);
        ball::draw(
            screen,
            Area {
                x: rack.x - shift,
                ..rack
            },
            next,
            Fate::Stays,
        );
        ball::draw(
            screen,
            Area {
                x: muzzle.x + shift,
                ..muzzle
            },
            loaded,
            Fate::Stays,
        );
        screen.clickable(rack, "next", Key::Tab);
        let room = Area::new(deck.x, text_row, muzzle.x - deck.x - 1, 1);
        if let Some((caption, is_urgent)) = self
            .caption()
            .filter(|(text, _)| text_width(text) <= room.width)
        {
            screen.right_aligned(
                room,
                caption,
                if is_urgent {
                    fg(theme.accent).bold()
                } else {
                    fg(theme.muted)
                },
            );
        }
    }

    /// Said beside the shooter, where the player is looking, and whether it bears on the next shot.
    fn caption(&self) -> Option<(&'static str, bool)> {
        match self.aimed?.special {
            Some(special) => Some((special.name(), true)),
            None if self.is_row_due() => Some(("a miss adds a row", true)),
            None if self.state.is_ready(Special::Blast) => Some(("blast ready", false)),
            None => self
                .state
                .is_ready(Special::Twin)
                .then_some(("twin ready", false)),
        }
    }

    fn draw_boss(&self, screen: &mut Screen) {
        let Some(boss) = self.set.map_or(self.state.boss, |set| set.boss) else {
            return;
        };
        let mood = match self.action {
            Some((Action::Hurt(_), at)) => Mood::Hurt(at),
            Some((Action::Sink, at)) => Mood::Beaten(at),
            _ if boss.health == 0 => Mood::Beaten(1.0),
            _ => Mood::Calm,
        };
        monster::draw(screen, &self.layout, boss, mood);
        if let Some((Action::Hurt(damage), at)) = self.action {
            let place = monster::place(&self.layout);
            effects::announce(
                screen,
                &self.layout,
                (place.x - 3, place.y + 3),
                &format!("-{damage}"),
                at,
            );
        }
    }
}
