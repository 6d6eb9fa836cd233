//! The boss at a moment of a scene: its mood, what it has marked, and what it throws.

use super::ball::{self, Fate};
use super::effects::{announce, between};
use super::layout::Layout;
use super::monster::{self, Figure, Mood};
use super::scene::Action;
use super::{View, intent};
use crate::engine::{Hue, Status};
use crate::games::bubbles::rules::{Act, Deed, Field, HEALING, Piece};
use crate::play::{Moment, ease_in, ease_out};
use crate::ui::Screen;

pub fn draw(screen: &mut Screen, layout: &Layout, moment: Moment<View>) {
    let state = moment.state;
    let (boss, fight, field) = match moment.scene {
        Some((scene, _)) => (
            scene.backdrop.boss,
            &scene.backdrop.fight,
            &scene.backdrop.field,
        ),
        None => (state.boss, &state.fight, &state.field),
    };
    let Some(boss) = boss else { return };
    let action = moment
        .scene
        .map(|(scene, progress)| (&scene.action, progress));
    let mood = match action {
        Some((Action::Hurt(_), progress)) => Mood::Hurt(progress),
        Some((Action::Sink, progress)) => Mood::Beaten(progress),
        _ if boss.health == 0 => Mood::Beaten(1.0),
        Some((Action::Gloat | Action::Act(_), progress)) => Mood::Gloating(progress),
        None if state.tally.status == Status::Lost => Mood::Gloating(0.0),
        _ => Mood::Calm,
    };
    let is_raising = matches!(action, Some((Action::Act(deed), _)) if deed.act == Act::Shield);
    let figure = Figure {
        boss,
        mood,
        is_angry: fight.as_ref().is_some_and(|it| it.is_angry),
        is_shielded: boss.health > 0
            && (is_raising || fight.as_ref().is_some_and(|it| it.is_shielded)),
    };
    monster::draw(screen, layout, figure);
    if let Some(fight) = fight
        && boss.health > 0
        && (moment.scene.is_some() || state.tally.is_playing())
    {
        intent::draw_marks(screen, layout, &fight.intent, field);
    }
    let Some((action, progress)) = action else {
        return;
    };
    let words = match action {
        Action::Hurt(damage) => format!("-{damage}"),
        Action::Gloat => "Ha!".into(),
        Action::Cry(words) => format!(" {words} "),
        Action::Act(deed) => {
            draw_deed(screen, layout, deed, [field, &state.field], progress);
            match deed.act {
                Act::Steal => format!("+{HEALING} ♥"),
                _ => return,
            }
        }
        _ => return,
    };
    let place = monster::place(layout);
    announce(screen, layout, (place.x - 3, place.y + 3), &words, progress);
}

/// A stolen light flies to the boss, and all else from it.
fn draw_deed(
    screen: &mut Screen,
    layout: &Layout,
    deed: &Deed,
    [before, after]: [&Field; 2],
    progress: f32,
) {
    for &pos in &deed.cells {
        let cell = layout.cell(pos);
        let mouth = monster::place(layout).centered(cell.extent());
        if deed.act == Act::Steal {
            ball::draw(screen, cell, after.get(pos), Fate::Stays);
            let light = Piece::Light(before.get(pos).hue().unwrap_or(Hue::Yellow));
            ball::draw(
                screen,
                between(cell, mouth, ease_in(progress)),
                light,
                Fate::Stays,
            );
        } else {
            let area = between(mouth, cell, ease_out(progress));
            ball::draw(screen, area, after.get(pos), Fate::Stays);
        }
    }
}
