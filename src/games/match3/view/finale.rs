//! The scenes after a last move. They are pictures only: the state is final before they begin.

use super::scene::{Action, Burst, Scene};
use crate::engine::{Pos, counted, thousands};
use crate::games::match3::rules::{
    Blast, Cells, Position, Power, Reach, SPARE_MOVE_POINTS, Strike, Tile,
};
use crate::play::Timeline;

/// The spare moves are paid out in at most this many goes.
const PAYMENTS: u32 = 6;
// In milliseconds.
const PAYMENT: u32 = 130;
const LONGEST_BLAST: u32 = 600;
const RESTORING: u32 = 500;
const NEW_STAGE: u32 = 900;

/// Each spare move makes a stripe, and then all specials go off.
pub fn of_win(won: &Position) -> Timeline<Scene> {
    let mut timeline = Timeline::default();
    let mut shown = won.clone();
    let caption = bonus_caption(won);
    pay_out(&mut timeline, &mut shown, &caption);
    let strike = Strike::of_all_specials(&shown.board);
    if strike.hit.is_empty() {
        return timeline;
    }
    blow_up(&mut timeline, &mut shown, &strike, caption.clone());
    change(&mut timeline, RESTORING, &shown, won, caption);
    timeline
}

/// The board keeps its specials for the next stage.
pub fn of_stage(won: &Position, stage: u32, next: &Position) -> Timeline<Scene> {
    let mut timeline = Timeline::default();
    let burst = Burst::wave(won.board.occupied().iter(), won.board.cells());
    let scene = Scene {
        caption: bonus_caption(won),
        ..Scene::new(won, Action::Burst(burst))
    };
    timeline.push(NEW_STAGE, scene);
    change(
        &mut timeline,
        NEW_STAGE,
        won,
        next,
        Some(format!("Stage {stage}")),
    );
    timeline
}

pub fn of_fuse(lost: &Position, fuse: Pos) -> Timeline<Scene> {
    let mut timeline = Timeline::default();
    let area = Cells::block(fuse, 2, 2) & lost.board.occupied();
    let strike = Strike {
        hit: area,
        blasts: vec![Blast {
            origin: fuse,
            reach: Reach::Square(2),
            area,
        }],
        ..Strike::default()
    };
    let caption = Some("A fuse burned down".to_owned());
    let mut shown = lost.clone();
    blow_up(&mut timeline, &mut shown, &strike, caption.clone());
    change(&mut timeline, RESTORING, &shown, lost, caption);
    timeline
}

fn bonus_caption(won: &Position) -> Option<String> {
    let spare = won.tally.moves_left().filter(|&spare| spare > 0)?;
    let moves = counted(spare as usize, "move");
    Some(format!("{moves} to spare  +{}", thousands(won.bonus())))
}

fn pay_out(timeline: &mut Timeline<Scene>, shown: &mut Position, caption: &Option<String>) {
    let mut unpaid = shown.tally.moves_left().unwrap_or(0);
    let at_once = unpaid.div_ceil(PAYMENTS);
    let mut places: Vec<Pos> = shown.board.plain().iter().collect();
    shown.random.shuffle(&mut places);
    shown.tally.score -= shown.bonus();
    while unpaid > 0 {
        let paid = at_once.min(unpaid);
        unpaid -= paid;
        shown.tally.score += SPARE_MOVE_POINTS * u64::from(paid);
        let cells = shown.board.cells();
        let striped = places.split_off(places.len().saturating_sub(paid as usize));
        for &pos in &striped {
            let power = [Power::Row, Power::Column][usize::from(pos.col + pos.row) % 2];
            if let Some(hue) = shown.board.tile(pos).and_then(Tile::hue) {
                shown.board.replace(pos, Tile::Gem(hue, power));
            }
        }
        let burst = Burst::at_once(striped.into_iter().collect(), &shown.board);
        let scene = Scene {
            cells,
            caption: caption.clone(),
            ..Scene::new(shown, Action::Burst(burst))
        };
        timeline.push(PAYMENT, scene);
    }
}

fn blow_up(
    timeline: &mut Timeline<Scene>,
    shown: &mut Position,
    strike: &Strike,
    caption: Option<String>,
) {
    let mut after = shown.board.clone();
    after.clear(strike.hit - after.locks);
    let burst = Burst::of_strike(strike, &shown.board, after.cells());
    let length = (2.0 * burst.length()) as u32;
    let scene = Scene {
        caption,
        ..Scene::new(shown, Action::Burst(burst))
    };
    timeline.push(length.min(LONGEST_BLAST), scene);
    shown.board = after;
}

/// A wave turns one board into another.
fn change(
    timeline: &mut Timeline<Scene>,
    milliseconds: u32,
    from: &Position,
    to: &Position,
    caption: Option<String>,
) {
    let cells = from.board.cells();
    let after = to.board.cells();
    let changed = cells.size().cells().filter(|&pos| cells[pos] != after[pos]);
    let burst = Burst::wave(changed, after.clone());
    let scene = Scene {
        cells,
        caption,
        ..Scene::new(to, Action::Burst(burst))
    };
    timeline.push(milliseconds, scene);
}
