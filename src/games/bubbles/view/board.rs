//! Draws the board: walls, pieces, and the guide with its ghosts.

use std::borrow::Cow;

use super::ball::{self, Ball, Fate};
use super::dots::Dots;
use super::layout::Layout;
use super::scene::{Action, Backdrop, shown_field};
use super::{View, aim, boss, effects};
use crate::engine::{counted, thousands};
use crate::games::bubbles::rules::{Act, Bubbles, Cells, Field, Flight, Shot, Strike, Turn};
use crate::play::{Moment, ease_out, lerp};
use crate::ui::{Screen, Target, fg};

/// How much of the guide shows while a shot is in flight, in bubble diameters.
const STUB: f64 = 2.2;

pub struct Board<'a> {
    pub(super) layout: Layout,
    pub(super) moment: Moment<'a, View>,
    pub(super) field: Cow<'a, Field>,
    pub(super) state: &'a Bubbles,
    pub(super) backdrop: Option<&'a Backdrop>,
    pub(super) action: Option<(&'a Action, f32)>,
    hint: Option<Turn>,
    /// The shot that would be fired now, unless there is none to show.
    pub(super) aimed: Option<Shot>,
}

impl<'a> Board<'a> {
    pub fn new(layout: Layout, aimed: Option<Shot>, moment: Moment<'a, View>) -> Self {
        let backdrop = moment.scene.map(|(scene, _)| &scene.backdrop);
        Self {
            // Until a new row pushes in, long and short rows are as they were before the move.
            layout: Layout {
                shape: backdrop.map_or(layout.shape, |backdrop| backdrop.field.shape()),
                ..layout
            },
            moment,
            field: backdrop
                .map_or_else(|| shown_field(moment.state), |it| Cow::Borrowed(&it.field)),
            state: moment.state,
            backdrop,
            action: moment
                .scene
                .map(|(scene, progress)| (&scene.action, progress)),
            hint: moment.hint.and_then(|hint| Turn::of(hint.choice.line())),
            aimed,
        }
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
            Some((Action::Fly(ball, flight), progress)) => {
                effects::trail(&mut dots, screen, layout, *ball, flight, progress)
            }
            Some((Action::Burst(burst), progress)) => {
                effects::sparks(&mut dots, screen, layout, burst, progress)
            }
            _ => {}
        }
        dots.show(screen);
        self.draw_shooter(screen);
        self.draw_ghosts(screen, &foreseen);
        if let Some((Action::Crawl(movers), progress)) = self.action {
            effects::crawl(screen, layout, movers, progress);
        }
        // While chains and rows are on the move, the pieces are not yet where the shot would meet them.
        let is_settled = *self.field == self.state.field;
        self.draw_pieces(screen, if is_settled { &foreseen } else { &[] });
        boss::draw(screen, layout, self.moment);
        match self.action {
            Some((Action::Fly(ball, flight), progress)) => {
                effects::fly(screen, layout, *ball, flight, progress)
            }
            Some((Action::Burst(burst), progress)) => {
                effects::burst(screen, layout, burst, self.state.boss.is_some(), progress)
            }
            Some((Action::Collapse(pieces), progress)) => {
                effects::fall(screen, layout, pieces, progress)
            }
            Some((&Action::Bonus(points), progress)) => {
                self.announce_bonus(screen, points, progress)
            }
            _ => {}
        }
    }

    fn announce_bonus(&self, screen: &mut Screen, points: u64, progress: f32) {
        let reason = match self.state.tally.moves_left() {
            Some(shots) if self.state.endless.is_none() => counted(shots as usize, "spare shot"),
            _ => "Cleared!".to_owned(),
        };
        let text = format!(" {reason} +{} ", thousands(points));
        let middle = self.layout.field.middle();
        effects::announce(screen, &self.layout, middle, &text, progress);
    }

    fn draw_frame(&self, screen: &mut Screen) {
        let theme = screen.theme;
        let whole = self.layout.whole;
        let field = self.layout.field;
        screen.fill(whole, theme.frame);
        screen.fill(field, theme.well);
        screen.fill(self.layout.danger_zone(), theme.well_alternate);
        if self.state.boss.is_some() {
            screen.fill(self.layout.boss_area, theme.well_alternate);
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
            for x in field.x..field.right() {
                screen.put(x, field.y - 1, '_', fg(theme.text));
            }
        }
        self.draw_danger_line(screen);
    }

    /// Whether the next miss pushes a row in, or in a duel or a fight the next shot.
    pub(super) fn is_row_due(&self) -> bool {
        let left = match (&self.state.endless, &self.state.siege) {
            (Some(endless), _) => endless.misses_left,
            (_, Some(siege)) => siege.shots_left,
            _ => match self.state.intent() {
                Some(intent) if intent.act == Act::Push => intent.shots_left,
                _ => return false,
            },
        };
        self.state.tally.is_playing() && left == 1
    }

    /// It turns red once a bubble is in the last row.
    fn draw_danger_line(&self, screen: &mut Screen) {
        let theme = screen.theme;
        let danger_zone = self.layout.danger_zone();
        let is_near = self.field.occupied().depth() >= self.layout.shape.rows;
        let symbol = match (screen.look.has_pixels(), is_near) {
            (true, _) => '▔',
            (false, true) => '=',
            (false, false) => '-',
        };
        let is_alarmed = match self.action {
            Some((Action::Alarm, progress)) => (progress * 2.0).fract() < 0.5,
            Some(_) => false,
            None => self.field.is_overrun(),
        };
        if is_alarmed {
            screen.fill(danger_zone, theme.bad);
        }
        let style = fg(if is_near { theme.bad } else { theme.cursor });
        for x in danger_zone.x..danger_zone.right() {
            screen.put(x, danger_zone.y, symbol, style);
        }
    }

    /// Returns the strikes whose ends the guide shows.
    fn plot_guide(&self, dots: &mut Dots, screen: &Screen) -> Vec<Strike> {
        let state = self.state;
        let shape = self.layout.shape;
        let Some(shot) = self.aimed else {
            return Vec::new();
        };
        let hinted = self.hint.filter(|turn| turn.shot == shot);
        let is_hinted = hinted.is_some();
        let is_in_flight = self.backdrop.is_some_and(|backdrop| backdrop.is_in_flight);
        let spacing = dots.spacing(shot.angle);
        let mut strikes = match hinted {
            Some(turn) => state.loaded_for(turn).forecast(shot).strikes,
            None => state.forecast(shot).strikes,
        };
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
            let distances = (0..).map(|index| (f64::from(index) + 0.5) * spacing);
            for distance in distances.take_while(|&distance| distance <= length) {
                dots.plot(flight.point(shape, distance), color);
            }
        }
        if is_in_flight {
            return Vec::new();
        }
        strikes.retain(|strike| is_hinted || aim::is_guided(state, &strike.flight));
        strikes
    }

    /// The hint's ghost stays when the aim moves on, so that the mouse can be brought to it.
    fn draw_ghosts(&self, screen: &mut Screen, foreseen: &[Strike]) {
        let theme = screen.theme;
        let layout = Layout {
            shape: self.state.field.shape(),
            ..self.layout
        };
        for strike in foreseen {
            let color = Ball::from(strike.ammo).color(theme);
            ball::draw_ghost(screen, layout.cell(strike.flight.lands), color);
        }
        if let Some(Turn { shot, .. }) = self.hint {
            let cell = layout.cell(Flight::trace(&self.state.field, shot.angle).lands);
            ball::draw_ghost(screen, cell, theme.hint);
            if screen.look.wants_marks() || cell.height < 2 {
                screen.restyle(cell, fg(theme.hint).reversed());
            }
        }
    }

    fn draw_pieces(&self, screen: &mut Screen, foreseen: &[Strike]) {
        let field = &self.field;
        let layout = &self.layout;
        let mut popped = Cells::default();
        let mut dropped = Cells::default();
        for strike in foreseen {
            popped = popped | strike.popped;
            dropped = dropped | strike.dropped;
        }
        let lift = match self.action {
            Some((&Action::Push(rows), progress)) => {
                lerp(layout.scale * i32::from(rows), 0, ease_out(progress))
            }
            _ => 0,
        };
        screen.clipped(layout.field, |screen| {
            for pos in field.occupied().iter() {
                let fate = if popped.contains(pos) {
                    Fate::Pops
                } else if dropped.contains(pos) {
                    Fate::Drops
                } else {
                    Fate::Stays
                };
                let mut cell = layout.cell(pos);
                cell.y -= lift;
                ball::draw(screen, cell, field.get(pos), fate);
            }
        });
    }
}
