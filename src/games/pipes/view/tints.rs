//! A tint for each group of joined pipes, so that the eye can follow it.

use crate::engine::{Dir, Grid, Hue};
use crate::games::pipes::rules::{Groups, Pipes};
use crate::ui::{Color, Depth, Look, mix};

/// None of them passes for water or for a fault. In 16 colors the last would.
const HUES: [Hue; 4] = [Hue::Green, Hue::Purple, Hue::Yellow, Hue::Orange];
const BASIC_HUES: usize = 3;

/// A lone pipe has none. Groups that touch differ, as far as the tints last.
pub fn tints(state: &Pipes, groups: &Groups, look: &Look) -> Grid<Option<Color>> {
    let count = if look.depth == Depth::Basic {
        BASIC_HUES
    } else {
        HUES.len()
    };
    let size = state.cells.size();
    let mut chosen: Grid<Option<usize>> = Grid::filled(size, None);
    let is_tinted = |group: &&Vec<_>| group.len() > 1 && !group.contains(&state.source);
    for group in groups.members.iter().filter(is_tinted) {
        let beside = |&pos| Dir::ALL.map(|dir| state.neighbor(pos, dir));
        let around = group.iter().flat_map(beside).flatten();
        let taken: Vec<usize> = around.filter_map(|pos| chosen[pos]).collect();
        // By its place, so that a group keeps its tint while others come and go.
        let liked = usize::from(group[0].col) + 2 * usize::from(group[0].row);
        let mut choices = (liked..liked + count).map(|choice| choice % count);
        let tint = choices
            .find(|tint| !taken.contains(tint))
            .unwrap_or(liked % count);
        for &pos in group {
            chosen[pos] = Some(tint);
        }
    }
    let color = |tint: usize| {
        let hue = look.theme.hue(HUES[tint]);
        match look.depth {
            Depth::Basic => hue,
            _ => mix(hue, look.theme.metal, 0.35),
        }
    };
    Grid::from_fn(size, |pos| chosen[pos].map(color))
}
