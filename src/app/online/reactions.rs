//! The few things that players can say to each other.

use super::HubRequest;
use crate::app::dialog::Dialog;
use crate::app::{Context, Effect};
use crate::ui::{Key, Legend};

pub const REACT: Legend = Legend {
    keys: &[Key::Char('c')],
    label: "c",
    action: "react",
    help: "React",
};

pub(super) const CHOICES: [Legend; 6] = [
    choice(&[Key::Char('1')], "1", "Hello!"),
    choice(&[Key::Char('2')], "2", "Nice!"),
    choice(&[Key::Char('3')], "3", "Ouch!"),
    choice(&[Key::Char('4')], "4", "Good luck!"),
    choice(&[Key::Char('5')], "5", "Good game!"),
    choice(&[Key::Char('6')], "6", "Thanks!"),
];
const CANCEL: Legend = choice(&[Key::Esc], "Esc", "Nothing");

/// It shows in the footer as well as in a dialog.
const fn choice(keys: &'static [Key], label: &'static str, words: &'static str) -> Legend {
    Legend {
        action: words,
        ..Legend::choice(keys, label, words)
    }
}

#[derive(Clone, Copy)]
pub struct Reaction(usize);

impl Reaction {
    pub fn words(self) -> &'static str {
        CHOICES[self.0].help
    }

    /// Opens the list, which answers with the key of the one chosen.
    pub(in crate::app) fn offer(cx: &mut Context) {
        let choices = CHOICES.into_iter().chain([CANCEL]).collect();
        cx.push(Dialog::new("react", "Say", choices));
    }

    /// Sends the reaction that has this key. False if none has.
    pub(in crate::app) fn send(key: Key, to: &str, cx: &mut Context) -> bool {
        let Some(index) = CHOICES.iter().position(|choice| choice.keys == [key]) else {
            return false;
        };
        cx.tell_host(Effect::Hub(HubRequest::React {
            to: to.into(),
            reaction: Self(index),
        }));
        true
    }
}
