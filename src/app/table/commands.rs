//! The keys that are the same in every game.

use super::{Note, Table, Watch};
use crate::app::Context;
use crate::app::dialog::Dialog;
use crate::app::help::Help;
use crate::app::page::{Nav, Page, QUIT};
use crate::app::settings::SettingsPage;
use crate::engine::Status;
use crate::games::Origin;
use crate::ui::{Binding, Key, Legend};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Undo,
    Redo,
    Hint,
    Watch,
    Restart,
    Settings,
    MainMenu,
    Editor,
    Help,
    Escape,
}

const BINDINGS: &[Binding<Command>] = &[
    Binding::new(Command::Undo, &[Key::Char('u')], "u", "undo", "Undo"),
    Binding::new(Command::Redo, &[Key::Char('y')], "y", "", "Redo"),
    Binding::new(Command::Hint, &[Key::Char('i')], "i", "hint", "Hint"),
    Binding::new(Command::Watch, &[Key::Char('v')], "v", "", "Watch it play"),
    Binding::new(Command::Restart, &[Key::Char('n')], "n", "", "New game"),
    Binding::new(Command::Settings, &[Key::Char('o')], "o", "", "Settings"),
    Binding::new(Command::Help, &[Key::Char('?')], "?", "help", "Help"),
    Binding::new(Command::MainMenu, &[Key::Char('m')], "m", "", "Main menu"),
    Binding::new(
        Command::Editor,
        &[Key::Char('p')],
        "p",
        "editor",
        "Back to the editor",
    ),
    Binding::new(
        Command::Escape,
        &[Key::Esc],
        "Esc",
        "menu",
        "Deselect, or pause",
    ),
];

const RESUME: Legend = Legend {
    keys: &[Key::Esc],
    label: "Esc",
    action: "",
    help: "Resume",
};
const PEEK: Legend = Legend {
    keys: &[Key::Tab],
    label: "Tab",
    action: "",
    help: "",
};
const TAKE_OVER: Legend = Legend {
    keys: &[Key::Esc],
    label: "Any key",
    action: "takes over",
    help: "",
};

/// Where Enter leads once the game has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Onward {
    NextLevel,
    NewGame,
    TryAgain,
    Menu,
}

impl Table {
    pub(super) fn dispatch(&mut self, key: Key, cx: &mut Context) {
        let play = &self.sitting.stage.play;
        match Binding::find(BINDINGS, key) {
            Some(command) if self.is_offered(command) => self.run(command, cx),
            Some(Command::MainMenu | Command::Editor) => {}
            Some(_) if !play.tally().is_playing() => {}
            Some(_) => self.note = Some(Note::Remark("Not against the clock.".into())),
            None if play.tally().is_playing() => self.sitting.stage.play.key(key),
            // The result is seen before it can be left.
            None if key == Key::Enter && play.is_animating() => self.finish_animation(),
            // Time runs out in mid-play, when Enter is still meant for the board.
            None if key == Key::Enter && play.time_left().is_some() && self.is_animating() => {}
            None if key == Key::Enter => self.go_on(cx),
            None if key == Key::Tab => self.peeking = !self.peeking,
            None => {}
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context) {
        let play = &mut self.sitting.stage.play;
        match command {
            Command::Undo => self.undo(cx),
            Command::Redo if play.can_redo() => play.redo(),
            Command::Redo => self.note = Some(Note::Remark("Nothing to redo.".into())),
            Command::Hint => self.ask_for_hint(cx),
            Command::Watch => self.watch = Some(Watch::Thinking),
            Command::Restart => self.restart(cx),
            Command::Settings => cx.push(SettingsPage::default()),
            Command::MainMenu => cx.go(Nav::MainMenu),
            Command::Editor => cx.go(Nav::Back),
            Command::Help => {
                let about = self.sitting.stage.setup.game.about();
                cx.push(Help::new(
                    about.title,
                    about.rules,
                    [self.legends(), vec![QUIT]].concat(),
                ));
            }
            Command::Escape if play.deselect() => {}
            Command::Escape => {
                // A pause must not give time to think against the clock.
                let hides_board = play.time_left().is_some();
                self.peeking = true;
                let actions = self
                    .common_legends()
                    .filter(|legend| legend.keys != [Key::Esc]);
                cx.push(Dialog::new(
                    "pause",
                    "Paused",
                    [RESUME].into_iter().chain(actions).chain([QUIT]).collect(),
                    hides_board,
                ));
            }
        }
    }

    pub(super) fn onward(&self) -> Onward {
        let stage = &self.sitting.stage;
        match (&stage.setup.origin, stage.play.tally().status) {
            (Origin::Free { .. }, _) => Onward::NewGame,
            (_, Status::Won) if self.next_level().is_some() => Onward::NextLevel,
            (_, Status::Won) => Onward::Menu,
            _ => Onward::TryAgain,
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        match (self.onward(), self.next_level()) {
            (Onward::NextLevel, Some(next)) => {
                self.replaced.clear();
                self.start(next, cx);
            }
            (Onward::NewGame | Onward::TryAgain, _) => self.restart(cx),
            _ => cx.go(Nav::Back),
        }
    }

    /// Against the clock there is no help, though a restart can still be taken back.
    fn is_offered(&self, command: Command) -> bool {
        let play = &self.sitting.stage.play;
        match command {
            Command::MainMenu => !self.is_trial(),
            Command::Editor => self.is_trial(),
            Command::Hint | Command::Watch if !play.tally().is_playing() => false,
            _ if play.time_left().is_none() => true,
            Command::Undo => !play.can_undo() && !self.replaced.is_empty(),
            Command::Redo | Command::Hint | Command::Watch => false,
            _ => true,
        }
    }

    pub(super) fn offers_undo(&self) -> bool {
        self.is_offered(Command::Undo)
    }

    fn common_legends(&self) -> impl Iterator<Item = Legend> {
        let is_free = matches!(self.sitting.stage.setup.origin, Origin::Free { .. });
        BINDINGS
            .iter()
            .filter(|binding| self.is_offered(binding.command))
            .map(move |binding| match binding.command {
                Command::Restart if !is_free => Legend {
                    help: "Restart",
                    ..binding.legend
                },
                _ => binding.legend,
            })
    }

    fn legends(&self) -> Vec<Legend> {
        self.sitting
            .stage
            .play
            .legends()
            .into_iter()
            .chain(self.common_legends())
            .collect()
    }

    pub(super) fn footer(&self) -> Vec<Legend> {
        if self.watch.is_some() {
            vec![TAKE_OVER]
        } else if !self.sitting.stage.play.tally().is_playing() {
            let peek = Legend {
                action: if self.peeking { "result" } else { "see board" },
                ..PEEK
            };
            std::iter::once(peek).chain(self.common_legends()).collect()
        } else {
            self.legends()
        }
    }
}
