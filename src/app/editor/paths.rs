//! Paths drawn on the board: one repeated table for each anchor token.

use super::open_level::OpenLevel;
use crate::engine::level::{Draft, FieldKind, Paths};
use crate::engine::{Pos, spaced};

fn key(paths: &Paths, index: usize) -> String {
    format!("{}.{index}.path", paths.table)
}

/// Every path of a draft, in the order of its tables.
pub fn all(draft: &Draft, paths: &Paths) -> Vec<Vec<Pos>> {
    let cells = |index| {
        let names = draft
            .get(&key(paths, index))
            .and_then(|item| item.as_str())
            .unwrap_or("");
        names
            .split_whitespace()
            .map_while(|name| name.parse().ok())
            .collect()
    };
    (0..draft.count(paths.table)).map(cells).collect()
}

pub fn with_path(draft: Draft, paths: &Paths, index: usize, cells: &[Pos]) -> Draft {
    draft.with(&key(paths, index), spaced(cells))
}

/// Sets the board, with a table for each anchor on it and none for an anchor that has gone.
pub fn with_board(level: &OpenLevel, rows: &[Vec<String>]) -> Draft {
    let mut draft = level.draft.clone().with_board(rows);
    let Some(paths) = &level.format().paths else {
        return draft;
    };
    let cells = (0..).zip(rows).flat_map(|(row, tokens)| {
        (0..)
            .zip(tokens)
            .map(move |(col, token)| (Pos::new(col, row), token))
    });
    let anchors: Vec<Pos> = cells
        .filter(|(_, token)| *token == paths.anchor)
        .map(|(pos, _)| pos)
        .collect();
    let starts: Vec<Option<Pos>> = all(&draft, paths)
        .iter()
        .map(|path| path.first().copied())
        .collect();
    for (index, start) in starts.iter().enumerate().rev() {
        if start.is_some_and(|start| {
            level.token(start) == Some(paths.anchor) && !anchors.contains(&start)
        }) {
            draft = draft.without(&format!("{}.{index}", paths.table));
        }
    }
    for anchor in anchors
        .into_iter()
        .filter(|&anchor| !starts.contains(&Some(anchor)))
    {
        let index = draft.count(paths.table);
        draft = with_path(draft.with_another(paths.table), paths, index, &[anchor]);
        // The examples make a new table valid as soon as its path is drawn.
        for field in paths
            .fields
            .iter()
            .filter(|field| !field.key.ends_with(".path") && field.kind != FieldKind::Flag)
        {
            if let Ok(Some(value)) = field.parse(field.example) {
                draft = draft.with(&field.key.replacen('.', &format!(".{index}."), 1), value);
            }
        }
    }
    draft
}

/// The path after the pen reaches `cell`: one longer, or cut back if it was already there.
pub fn extended(path: &[Pos], cell: Pos, staggered: bool) -> Option<Vec<Pos>> {
    if let Some(index) = path.iter().position(|&known| known == cell) {
        return Some(path[..=index].to_vec());
    }
    if !touches(*path.last()?, cell, staggered) {
        return None;
    }
    Some([path, &[cell]].concat())
}

fn touches(a: Pos, b: Pos, staggered: bool) -> bool {
    // In half cells, where every second row of a staggered board is one to the right.
    let x = |pos: Pos| 2 * i32::from(pos.col) + i32::from(staggered && pos.row % 2 == 1);
    matches!(
        (a.row.abs_diff(b.row), (x(a) - x(b)).abs()),
        (0, 2) | (1, 0 | 1)
    )
}
