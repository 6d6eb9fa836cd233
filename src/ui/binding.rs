//! Key bindings. Each is declared once, and feeds dispatch, the footer and the help screen.

use super::Key;

pub struct Binding<C> {
    pub command: C,
    pub legend: Legend,
}

/// A binding as the player is told of it.
#[derive(Clone, Copy)]
pub struct Legend {
    /// In their normalized form. A click on the legend presses the first.
    pub keys: &'static [Key],
    /// The keys as shown: `Space`.
    pub label: &'static str,
    /// A word for the footer; empty to stay out of it.
    pub action: &'static str,
    /// A short sentence for the help screen.
    pub help: &'static str,
}

impl<C: Copy> Binding<C> {
    pub const fn new(
        command: C,
        keys: &'static [Key],
        label: &'static str,
        action: &'static str,
        help: &'static str,
    ) -> Self {
        Self {
            command,
            legend: Legend {
                keys,
                label,
                action,
                help,
            },
        }
    }

    pub fn find(bindings: &[Self], key: Key) -> Option<C> {
        bindings
            .iter()
            .find(|binding| binding.legend.keys.contains(&key))
            .map(|binding| binding.command)
    }

    pub fn legends(bindings: &[Self]) -> Vec<Legend> {
        bindings.iter().map(|binding| binding.legend).collect()
    }
}

impl Legend {
    /// A legend for the footer alone.
    pub const fn footer(keys: &'static [Key], label: &'static str, action: &'static str) -> Self {
        Self {
            keys,
            label,
            action,
            help: "",
        }
    }

    /// A legend for a row of a dialog.
    pub const fn choice(keys: &'static [Key], label: &'static str, help: &'static str) -> Self {
        Self {
            keys,
            label,
            action: "",
            help,
        }
    }

    /// The key that a click stands for. A family of keys, such as the arrows, has none.
    pub fn clickable(&self) -> Option<Key> {
        match *self.keys {
            [key] | [key, _] if key.dir().is_none() => Some(key),
            _ => None,
        }
    }
}
