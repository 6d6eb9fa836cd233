//! From a move's events to the scenes that show it.

use super::finale;
use super::scale::Point;
use crate::engine::{Grid, Pos, Size, Status, thousands};
use crate::games::match3::rules::{
    Blast, Board, Cell, Cells, Events, Match3, Position, Reach, Rearranged, Rearrangement, Round,
    Step, Strike, Swap,
};
use crate::play::Timeline;

// In milliseconds.
const SWAP: u32 = 110;
const SWING: u32 = 280;
const SHUFFLE: u32 = 750;
const LOCKING: u32 = 200;
/// A fall of one cell. One of four cells takes twice as long, as under gravity.
const FALL: f32 = 130.0;
pub const POP: f32 = 170.0;
/// A blast's way from one cell to the next.
pub const BLAST_STEP: f32 = 28.0;
/// A rainbow's rays, on their way to its color.
pub const RAYS: f32 = 220.0;
const THREAT: u32 = 260;
const LONGEST_MOVE: u32 = 2000;
/// Against a clock, a move is shown in this share of its time, and in no more than so long.
const HURRIED_SHARE: f32 = 0.28;
const LONGEST_HURRIED_MOVE: u32 = 500;

pub struct Scene {
    /// The score and the goals to show meanwhile.
    pub position: Position,
    /// The board as the scene begins.
    pub cells: Grid<Cell>,
    pub action: Action,
    pub caption: Option<String>,
    pub gain: Option<Gain>,
}

pub enum Action {
    Swap(Swap),
    /// A swap that makes no run goes out and back.
    Swing(Swap),
    Burst(Burst),
    Fall(Vec<Step>),
    Shuffle(Vec<(Pos, Pos)>),
}

/// Cells pop, each at its own time in milliseconds, and are then as in `after`.
pub struct Burst {
    pub pops: Vec<(Pos, f32)>,
    pub blasts: Vec<(Blast, f32)>,
    pub after: Grid<Cell>,
}

/// Points that float up. Their flight from 0 to 1 spans two scenes.
#[derive(Clone)]
pub struct Gain {
    pub at: Point,
    pub text: String,
    pub flight: (f32, f32),
}

impl Scene {
    pub fn new(position: &Position, action: Action) -> Self {
        Self {
            position: position.clone(),
            cells: position.board.cells(),
            action,
            caption: None,
            gain: None,
        }
    }
}

impl Burst {
    pub fn length(&self) -> f32 {
        self.pops.iter().map(|&(_, time)| time).fold(0.0, f32::max) + POP
    }

    pub fn at_once(cells: Cells, after: &Board) -> Self {
        Self {
            pops: cells.iter().map(|pos| (pos, 0.0)).collect(),
            blasts: Vec::new(),
            after: after.cells(),
        }
    }

    /// A wave from the top left corner over `cells`.
    pub fn wave(cells: impl Iterator<Item = Pos>, after: Grid<Cell>) -> Self {
        let Size { width, height } = after.size();
        let time = |pos: Pos| 550.0 * f32::from(pos.col + pos.row) / f32::from(width + height);
        Self {
            pops: cells.map(|pos| (pos, time(pos))).collect(),
            blasts: Vec::new(),
            after,
        }
    }

    /// Runs pop at once. A blast starts when its special is hit, and travels.
    pub fn of_strike(strike: &Strike, before: &Board, after: Grid<Cell>) -> Self {
        let runs = strike.runs;
        let hit_at_once = runs | runs.neighbors() & before.breakable();
        let mut times: Grid<Option<f32>> = Grid::filled(after.size(), None);
        for pos in hit_at_once.iter() {
            times[pos] = Some(0.0);
        }
        let mut blasts = Vec::new();
        for &blast in &strike.blasts {
            let start = *times[blast.origin].get_or_insert(0.0);
            for pos in blast.area.iter() {
                let time = start + travel_time(blast, pos);
                times[pos] = Some(times[pos].map_or(time, |earlier| earlier.min(time)));
            }
            blasts.push((blast, start));
        }
        let hit = strike.hit.iter();
        let pops = hit.map(|pos| (pos, times[pos].unwrap_or(0.0))).collect();
        Self {
            pops,
            blasts,
            after,
        }
    }
}

/// How long a blast takes to reach `pos`.
fn travel_time(blast: Blast, pos: Pos) -> f32 {
    let columns = pos.col.abs_diff(blast.origin.col);
    let rows = pos.row.abs_diff(blast.origin.row);
    match blast.reach {
        Reach::Rows(_) => BLAST_STEP * f32::from(columns),
        Reach::Columns(_) => BLAST_STEP * f32::from(rows),
        Reach::Square(_) => 2.0 * BLAST_STEP * f32::from(columns.max(rows)),
        Reach::Color(_) => RAYS,
    }
}

pub fn swing(position: &Position, swap: Swap) -> Timeline<Scene> {
    let mut timeline = Timeline::default();
    timeline.push(SWING, Scene::new(position, Action::Swing(swap)));
    timeline
}

pub fn timeline(before: &Position, events: Events, game: &Match3) -> Timeline<Scene> {
    let after = &game.position;
    let mut timeline = Timeline::default();
    if let Some(swap) = events.swap {
        timeline.push(SWAP, Scene::new(before, Action::Swap(swap)));
    }
    if !events.locked.is_empty() {
        push_locking(&mut timeline, before, events.locked);
    }
    for (number, round) in (1..).zip(events.rounds) {
        push_round(&mut timeline, round, number);
    }
    if let Some((cells, board)) = events.threats {
        let at_rest = events
            .rearranged
            .first()
            .map_or(&after.board, |change| &change.before);
        let scene = Scene {
            cells: board.cells(),
            ..Scene::new(after, Action::Burst(Burst::at_once(cells, at_rest)))
        };
        timeline.push(THREAT, scene);
    }
    for change in events.rearranged {
        push_rearranged(&mut timeline, change, after);
    }
    timeline.limit_to(LONGEST_MOVE);
    if game.is_hurried() {
        let share = timeline.length().mul_f32(HURRIED_SHARE).as_millis() as u32;
        timeline.limit_to(share.min(LONGEST_HURRIED_MOVE));
    }
    if let Some((won, stage)) = events.won_stage.zip(game.stage) {
        timeline.append(finale::of_stage(&won, stage, after));
    } else if after.tally.status == Status::Won {
        timeline.append(finale::of_win(after));
    } else if let Some(fuse) = after.burnt_out() {
        timeline.append(finale::of_fuse(after, fuse));
    }
    timeline
}

fn push_locking(timeline: &mut Timeline<Scene>, before: &Position, locked: Cells) {
    let mut after = before.clone();
    after.board.locks |= locked;
    let burst = Burst::at_once(locked, &after.board);
    timeline.push(LOCKING, Scene::new(&after, Action::Burst(burst)));
}

fn push_round(timeline: &mut Timeline<Scene>, round: Round, number: u32) {
    let mut struck = round.before.clone();
    struck.apply_strike(&round.strike, number);
    let pace = 0.88_f32.powi(number as i32 - 1).max(0.45);
    let caption = if number > 1 {
        Some(format!("Cascade ×{number}"))
    } else {
        None
    };
    let points = struck.tally.score - round.before.tally.score;
    let gain = |flight| {
        if points == 0 {
            return None;
        }
        Some(Gain {
            at: center(round.strike.hit),
            text: format!("+{}", thousands(points)),
            flight,
        })
    };

    let burst = Burst::of_strike(&round.strike, &round.before.board, struck.board.cells());
    let length = (burst.length() * pace) as u32;
    let scene = Scene {
        cells: round.before.board.cells(),
        caption: caption.clone(),
        gain: gain((0.0, 0.4)),
        ..Scene::new(&struck, Action::Burst(burst))
    };
    timeline.push(length, scene);

    if let Some(last) = round.steps.last() {
        let length = (FALL * f32::from(last.tick + 1).sqrt() * pace) as u32;
        let scene = Scene {
            caption,
            gain: gain((0.4, 0.75)),
            ..Scene::new(&struck, Action::Fall(round.steps))
        };
        timeline.push(length, scene);
    }
}

fn push_rearranged(timeline: &mut Timeline<Scene>, change: Rearranged, position: &Position) {
    let before = change.before.cells();
    let after = change.after.cells();
    let changed = before
        .size()
        .cells()
        .filter(|&pos| before[pos] != after[pos]);
    let recolor = || Action::Burst(Burst::wave(changed, after.clone()));
    let (caption, action) = match change.how {
        Rearrangement::Shuffle(moves) => ("No swap left: shuffle", Action::Shuffle(moves)),
        Rearrangement::Recolor => ("No swap left: new colors", recolor()),
        Rearrangement::EndCascade => ("What a cascade! New colors", recolor()),
    };
    let scene = Scene {
        cells: before,
        caption: Some(caption.into()),
        ..Scene::new(position, action)
    };
    timeline.push(SHUFFLE, scene);
}

fn center(cells: Cells) -> Point {
    let mean = |of: fn(Pos) -> u8| {
        cells.iter().map(|pos| f32::from(of(pos))).sum::<f32>() / cells.len() as f32
    };
    Point {
        col: mean(|pos| pos.col),
        row: mean(|pos| pos.row),
    }
}
