//! The tray that a route's pipes come from.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Form, Openings};

/// How many pipes of each form are left to lay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tray(pub [u16; 4]);

impl Tray {
    pub fn total(self) -> u16 {
        self.0.iter().sum()
    }

    /// The forms of which it holds at least one.
    pub fn forms(self) -> impl Iterator<Item = Form> {
        Form::ALL.into_iter().filter(move |&form| self[form] > 0)
    }

    /// False if there is none to take.
    pub fn take(&mut self, form: Form) -> bool {
        if self[form] == 0 {
            return false;
        }
        self[form] -= 1;
        true
    }

    pub fn put_back(&mut self, pipe: Openings) {
        if let Some(form) = pipe.form() {
            self[form] += 1;
        }
    }
}

impl Index<Form> for Tray {
    type Output = u16;

    fn index(&self, form: Form) -> &u16 {
        &self.0[form as usize]
    }
}

impl IndexMut<Form> for Tray {
    fn index_mut(&mut self, form: Form) -> &mut u16 {
        &mut self.0[form as usize]
    }
}
