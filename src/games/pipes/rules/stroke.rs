//! Drawing: a run of cells becomes a run of joined pipes.

use std::cmp::Reverse;

use super::{Cell, Form, Hold, Openings, Pipes, none_left};
use crate::engine::{Dir, Illegal, Pos};

impl Pipes {
    /// This game with pipes laid and turned along `run`. Its counts stay as they are.
    pub fn drawn(&self, run: &[Pos]) -> Result<Pipes, Illegal> {
        let mut next = self.clone();
        let mut gaps = Vec::new();
        for (index, &pos) in run.iter().enumerate() {
            if run[..index].contains(&pos) {
                return Err(format!("a run cannot cross itself at {pos}").into());
            }
            let mut sides = sides_along(run, index)?;
            // A run that goes on from a laid pipe leaves that pipe its water.
            if index == 0
                && self.cell(pos)?.laid().is_some()
                && let Some(arrival) = self.water().arrivals[pos]
                && let Some(inlet) = arrival.side
            {
                sides |= Openings::of(inlet);
            }
            let is_tip = sides.count() == 1;
            match self.cell(pos)? {
                Cell::Empty => gaps.push((pos, sides)),
                Cell::Rock => return Err(format!("nothing goes on the rock at {pos}").into()),
                Cell::Start | Cell::End if is_tip => {}
                Cell::Start => return Err("a run cannot pass through the start".into()),
                Cell::End => return Err("water does not pass through an end".into()),
                Cell::Pipe(pipe, Hold::Bolted) if pipe.covers(sides) => {}
                Cell::Pipe(_, Hold::Bolted) => {
                    return Err(format!("the pipe at {pos} is bolted the other way").into());
                }
                Cell::Pipe(pipe, hold) => match self.best_fit(pipe.rotations(), pos, sides, run) {
                    Some(turned) => next.cells[pos] = Cell::Pipe(turned, hold),
                    None if hold == Hold::Laid => {
                        next.tray.put_back(pipe);
                        gaps.push((pos, sides));
                    }
                    None => {
                        let form = pipe.name();
                        return Err(format!("the {form} at {pos} cannot go that way").into());
                    }
                },
            }
        }
        // The tips come last, since either form will do for them.
        gaps.sort_by_key(|(_, sides)| Reverse(sides.count()));
        for (pos, sides) in gaps {
            let stocked = [Form::Straight, Form::Curve]
                .into_iter()
                .filter(|&form| next.tray[form] > 0);
            let choices = stocked.flat_map(|form| form.openings().rotations());
            let Some(pipe) = self.best_fit(choices, pos, sides, run) else {
                return Err(match sides.form() {
                    Some(form) => none_left(form),
                    None => "the tray has no straight or curve left".into(),
                });
            };
            next.lay_from_tray(pos, pipe)?;
        }
        Ok(next)
    }

    /// Of the `choices` that open on `sides`, the first that meets most of what lies beside the
    /// run.
    fn best_fit(
        &self,
        choices: impl Iterator<Item = Openings>,
        pos: Pos,
        sides: Openings,
        run: &[Pos],
    ) -> Option<Openings> {
        let meets = |&dir: &Dir| {
            let Some(next) = self.cells.size().step(pos, dir) else {
                return false;
            };
            !run.contains(&next) && self.cells[next].openings().has(dir.opposite())
        };
        choices
            .filter(|pipe| pipe.covers(sides))
            .min_by_key(|pipe| Reverse(pipe.dirs().filter(meets).count()))
    }
}

/// The sides of a cell of the run that face the cells before and after it.
fn sides_along(run: &[Pos], index: usize) -> Result<Openings, Illegal> {
    let pos = run[index];
    let before = run[..index].last();
    let after = run.get(index + 1);
    let mut sides = Openings::NONE;
    for &other in [before, after].into_iter().flatten() {
        let Some(dir) = pos.dir_to(other) else {
            return Err(format!("a run cannot jump to {other} from {pos}").into());
        };
        sides |= Openings::of(dir);
    }
    Ok(sides)
}
