//! Where things were drawn, so that the mouse and scripts find them there.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::{Area, Key};
use crate::engine::Pos;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Pos),
    /// Something that a script can name: `tray:curve`.
    Control(Cow<'static, str>),
}

impl Target {
    pub fn control(name: impl Into<Cow<'static, str>>) -> Self {
        Self::Control(name.into())
    }
}

pub struct Region {
    pub area: Area,
    pub target: Target,
    /// The key that a click stands for, if this is a button.
    pub key: Option<Key>,
}

#[derive(Default)]
pub struct HitMap {
    pub(super) regions: Vec<Region>,
    /// How many of the first regions lie under a dialog.
    pub(super) covered: usize,
}

impl HitMap {
    /// The topmost region at a screen cell.
    pub fn at(&self, x: i32, y: i32) -> Option<&Region> {
        self.regions[self.covered..]
            .iter()
            .rev()
            .find(|region| region.area.contains(x, y))
    }

    /// The screen cell in the middle of a target. A board's cells are found under a dialog too,
    /// since the drag that ends a game is released there.
    pub fn locate(&self, target: &Target) -> Option<(i32, i32)> {
        let first = if matches!(target, Target::Cell(_)) {
            0
        } else {
            self.covered
        };
        self.regions[first..]
            .iter()
            .rev()
            .find(|region| region.target == *target)
            .map(|region| region.area.middle())
    }

    pub fn control_names(&self) -> BTreeSet<&str> {
        self.regions[self.covered..]
            .iter()
            .filter_map(|region| match &region.target {
                Target::Control(name) => Some(name.as_ref()),
                Target::Cell(_) => None,
            })
            .collect()
    }
}
