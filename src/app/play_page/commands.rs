//! The keys that are the same in every game.

use super::PlayPage;
use super::hints::Demo;
use crate::app::Context;
use crate::app::dialog::Dialog;
use crate::app::guard::Trigger;
use crate::app::help::Help;
use crate::app::menu::Menu;
use crate::app::online::{REACT, Reaction};
use crate::app::page::{Nav, Page, QUIT};
use crate::app::play_area::PlayArea;
use crate::app::review::{REVIEW, ReviewPage};
use crate::app::settings::SettingsPage;
use crate::app::today::Today;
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
    React,
    MainMenu,
    Editor,
    BackToReview,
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
    Binding {
        command: Command::React,
        legend: REACT,
    },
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
        Command::BackToReview,
        &[Key::Char('z')],
        "z",
        "review",
        "Back to the review",
    ),
    Binding::new(
        Command::Escape,
        &[Key::Esc],
        "Esc",
        "menu",
        "Deselect, or pause",
    ),
];

const RESUME: Legend = Legend::choice(&[Key::Esc], "Esc", "Resume");
const PEEK: Legend = Legend::footer(&[Key::Tab], "Tab", "");
const TAKE_OVER: Legend = Legend::footer(&[Key::Esc], "Any key", "takes over");

/// Where Enter leads once the game has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Onward {
    NextLevel,
    NewGame,
    TryAgain,
    Menu,
}

impl PlayPage {
    pub(super) fn dispatch(&mut self, key: Key, cx: &mut Context) {
        let command = Binding::find(BINDINGS, key);
        if command.is_some() {
            self.skip_finale();
        }
        match command {
            Some(command) if self.is_offered(command, cx) => self.run(command, cx),
            Some(Command::MainMenu | Command::Editor | Command::BackToReview | Command::React) => {}
            Some(_) if self.is_playing() => self.remark("Not against the clock."),
            Some(_) => {}
            None if self.is_playing() => self.key_in_play(key, cx),
            None => self.key_after_play(key, cx),
        }
    }

    fn key_in_play(&mut self, key: Key, cx: &Context) {
        if let Some(trigger) = Trigger::of(key)
            && !cx.scripted
        {
            self.guard.played_with(trigger);
        }
        self.area.play.key(key);
    }

    fn key_after_play(&mut self, key: Key, cx: &mut Context) {
        let blocked = Trigger::of(key).is_some_and(|trigger| self.guard.blocks(trigger));
        let play = &self.area.play;
        match key {
            // The result is seen before it can be left.
            Key::Enter if play.is_animating() => self.finish_animation(),
            _ if self.is_in_finale() => self.skip_finale(),
            _ if blocked => {}
            // Time runs out in mid-play, when Enter is still meant for the board.
            Key::Enter if play.time_left().is_some() && self.is_animating() => {}
            Key::Enter => self.go_on(cx),
            Key::Tab => self.peeking = !self.peeking,
            _ if REVIEW.keys == [key] && self.offers_review() => self.review(cx),
            Key::Char('b') if self.shows_result() && self.list_label().is_some() => {
                self.back_to_list(cx)
            }
            _ => {}
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context) {
        let play = &mut self.area.play;
        match command {
            Command::Undo => self.undo(cx),
            Command::Redo if play.can_redo() => play.redo(),
            Command::Redo => self.remark("Nothing to redo."),
            Command::Hint => self.ask_for_hint(cx),
            Command::Watch => {
                // What the player has scored so far is still their own.
                if play.can_undo()
                    && let Some(tracker) = &mut self.tracker
                {
                    tracker.report(&self.area, cx);
                }
                self.demo = Some(Demo::Thinking);
            }
            Command::Restart => self.restart(cx),
            Command::Settings => cx.push(SettingsPage::default()),
            Command::React => Reaction::offer(cx),
            Command::MainMenu => cx.go(Nav::MainMenu),
            Command::Editor | Command::BackToReview => cx.go(Nav::Back),
            Command::Help => {
                let about = self.area.setup.game.about();
                cx.push(Help::new(
                    about.title,
                    about.rules,
                    [self.legends(cx), vec![self.quit_legend()]].concat(),
                ));
            }
            Command::Escape if play.deselect() => {}
            Command::Escape => {
                self.peeking = true;
                let actions = self
                    .common_legends(cx)
                    .filter(|legend| legend.keys != [Key::Esc]);
                let quit = self.quit_legend();
                let choices = [RESUME].into_iter().chain(actions).chain([quit]).collect();
                cx.push(Dialog::new("pause", "Paused", choices));
            }
        }
    }

    fn quit_legend(&self) -> Legend {
        let help = if self.is_practice() {
            "Quit"
        } else {
            QUIT.help
        };
        Legend { help, ..QUIT }
    }

    pub(super) fn onward(&self) -> Onward {
        let area = &self.area;
        match (&area.setup.origin, area.play.tally().status) {
            (_, Status::Won) if self.is_practice() => Onward::Menu,
            _ if self.is_practice() => Onward::TryAgain,
            (Origin::Free { .. }, _) => Onward::NewGame,
            (_, Status::Won) if self.next_level().is_some() => Onward::NextLevel,
            (_, Status::Won) => Onward::Menu,
            _ => Onward::TryAgain,
        }
    }

    /// The button for the list that this play's level or puzzle is on, if it is on one.
    pub(super) fn list_label(&self) -> Option<&'static str> {
        match self.area.setup.origin {
            _ if self.is_practice() => None,
            Origin::BuiltIn { .. } => Some("b Levels"),
            Origin::File { .. } if !self.pack.is_empty() => Some("b Levels"),
            Origin::Daily { .. } => Some("b Results"),
            _ => None,
        }
    }

    pub(super) fn offers_review(&self) -> bool {
        self.shows_result() && self.is_kept() && self.area.play.can_undo()
    }

    fn review(&self, cx: &mut Context) {
        let Some(tracker) = &self.tracker else { return };
        let PlayArea { setup, play, .. } = &self.area;
        ReviewPage::open(setup, &**play, &tracker.id, cx.today, cx);
    }

    fn back_to_list(&self, cx: &mut Context) {
        let setup = &self.area.setup;
        if let Some(date) = setup.daily_date() {
            cx.go(Nav::MainMenu);
            cx.push(Today::with_results(date.min(cx.today), setup.game));
        } else if let Some(number) = setup.number() {
            Menu::open_levels(setup.game, number, cx);
        } else {
            cx.go(Nav::Back);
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
    fn is_offered(&self, command: Command, cx: &Context) -> bool {
        let play = &self.area.play;
        match command {
            Command::MainMenu => !self.is_test(),
            Command::Editor => self.is_test(),
            Command::BackToReview => self.is_practice(),
            Command::React => !cx.watchers().is_empty(),
            Command::Hint | Command::Watch if !play.tally().is_playing() => false,
            _ if play.time_left().is_none() => true,
            Command::Undo => !play.can_undo() && !self.replaced.is_empty(),
            Command::Redo | Command::Hint | Command::Watch => false,
            _ => true,
        }
    }

    pub(super) fn offers_undo(&self, cx: &Context) -> bool {
        self.is_offered(Command::Undo, cx)
    }

    fn common_legends(&self, cx: &Context) -> impl Iterator<Item = Legend> {
        let is_free = self.area.setup.is_free() && !self.is_practice();
        BINDINGS
            .iter()
            .filter(|binding| self.is_offered(binding.command, cx))
            .map(move |binding| match binding.command {
                Command::Restart if !is_free => Legend {
                    help: "Restart",
                    ..binding.legend
                },
                _ => binding.legend,
            })
    }

    fn legends(&self, cx: &Context) -> Vec<Legend> {
        self.area
            .play
            .legends()
            .into_iter()
            .chain(self.common_legends(cx))
            .collect()
    }

    pub(super) fn footer(&self, cx: &Context) -> Vec<Legend> {
        if self.demo.is_some() {
            vec![TAKE_OVER]
        } else if !self.area.play.tally().is_playing() {
            let peek = Legend {
                action: if self.peeking { "result" } else { "see board" },
                ..PEEK
            };
            let mut legends = vec![peek];
            if self.offers_review() {
                legends.push(REVIEW);
            }
            legends.extend(self.common_legends(cx));
            legends
        } else {
            self.legends(cx)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::online::ANSWER;
    use crate::games::{ALL, Setup};

    #[test]
    fn no_game_has_a_key_that_the_page_takes_first() {
        for &game in ALL {
            for number in 1..=game.levels().len() {
                let setup = Setup::built_in(game, number, None).unwrap();
                let legends = setup.start().legends();
                for &key in legends.iter().flat_map(|legend| legend.keys) {
                    let taken = Binding::find(BINDINGS, key);
                    let is_the_apps = key == ANSWER || QUIT.keys.contains(&key);
                    assert!(
                        taken.is_none() && !is_the_apps,
                        "{}: {key:?}",
                        game.about().title
                    );
                }
            }
        }
    }
}
