//! The two bubbles that wait to be fired, and where their colors come from.

use serde::{Deserialize, Serialize};

use crate::engine::{Hue, Random};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shooter {
    pub current: Waiting,
    pub next: Waiting,
    /// What is left of the level's `queue`.
    pub queue: Vec<Hue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiting {
    pub hue: Hue,
    /// Named by the level's `queue`, and so kept even when its color has left the field.
    pub named: bool,
}

impl Shooter {
    pub fn new(queue: Vec<Hue>, colors: &[Hue], random: &mut Random) -> Self {
        let spent = Waiting {
            hue: Hue::Red,
            named: false,
        };
        let mut shooter = Self {
            current: spent,
            next: spent,
            queue,
        };
        shooter.reload(2, colors, random);
        shooter
    }

    pub fn switch(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
    }

    /// Replaces the bubbles that were fired, and one whose color is no longer among `colors`.
    pub fn reload(&mut self, fired: usize, colors: &[Hue], random: &mut Random) {
        if fired == 1 && !self.next.named && !colors.contains(&self.next.hue) {
            self.next = self.drawn(colors, random);
        }
        for _ in 0..fired {
            self.current = self.next;
            self.next = if self.queue.is_empty() {
                self.drawn(colors, random)
            } else {
                Waiting {
                    hue: self.queue.remove(0),
                    named: true,
                }
            };
        }
    }

    fn drawn(&self, colors: &[Hue], random: &mut Random) -> Waiting {
        Waiting {
            hue: random.pick(colors).unwrap_or(self.next.hue),
            named: false,
        }
    }
}
