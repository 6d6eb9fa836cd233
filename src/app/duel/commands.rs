//! A duel's keys beyond the game's own.

use super::{DuelPage, Opponent};
use crate::app::dialog::Dialog;
use crate::app::guard::Trigger;
use crate::app::help::Help;
use crate::app::online::{HubRequest, REACT, Reaction};
use crate::app::page::{Answer, Nav, Page, QUIT};
use crate::app::review::{REVIEW, ReviewPage};
use crate::app::settings::SettingsPage;
use crate::app::{Context, Effect};
use crate::play::Who;
use crate::ui::{Binding, Key, Legend};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Settings,
    React,
    Help,
    MainMenu,
    Escape,
}

const BINDINGS: &[Binding<Command>] = &[
    Binding::new(Command::Settings, &[Key::Char('o')], "o", "", "Settings"),
    Binding {
        command: Command::React,
        legend: REACT,
    },
    Binding::new(Command::Help, &[Key::Char('?')], "?", "help", "Help"),
    Binding::new(Command::MainMenu, &[Key::Char('m')], "m", "", "Main menu"),
    Binding::new(
        Command::Escape,
        &[Key::Esc],
        "Esc",
        "menu",
        "Deselect, or pause",
    ),
];
/// Undo, redo, the hint, "watch it play" and a new game.
const NOT_IN_A_DUEL: [char; 5] = ['u', 'y', 'i', 'v', 'n'];

const RESUME: Legend = Legend::choice(&[Key::Esc], "Esc", "Play on");
/// Only in a dialog, so that no slip of a finger loses a duel.
const GIVE_UP: Legend = Legend::choice(&[Key::Char('f')], "f", "Give up");

impl DuelPage {
    pub(super) fn dispatch(&mut self, key: Key, cx: &mut Context) {
        match Binding::find(BINDINGS, key) {
            Some(command) if self.is_offered(command) => self.run(command, cx),
            Some(_) => {}
            None if self.is_over => self.key_after_duel(key, cx),
            None if !self.takes_moves() => {}
            None if NOT_IN_A_DUEL.map(Key::Char).contains(&key) => {
                self.remark = Some("Not in a duel.".into());
            }
            None => {
                if let Some(trigger) = Trigger::of(key)
                    && !cx.scripted
                {
                    self.guard.played_with(trigger);
                }
                self.play().key(key);
            }
        }
    }

    pub(super) fn take_answer(&mut self, answer: Answer, cx: &mut Context) {
        match answer {
            Answer::QuitWanted => {
                let dialog = Dialog::new("confirm", "The duel goes on", vec![RESUME, GIVE_UP]);
                cx.push(dialog.asking("To quit, give up first."));
            }
            Answer::Chosen(Key::Esc) => {}
            Answer::Chosen(key) if GIVE_UP.keys == [key] => self.area.duel.forfeit(Who::Own),
            Answer::Chosen(key) if Reaction::send(key, &self.area.rival_name(), cx) => {}
            Answer::Chosen(key) => cx.go(Nav::Press(key)),
            Answer::Typed(_) | Answer::Won(_) => {}
        }
    }

    pub(super) fn footer(&self, cx: &Context) -> Vec<Legend> {
        if !self.is_over {
            return self.legends();
        }
        let peek = if self.peeking { "result" } else { "see boards" };
        let mut legends = vec![Legend::footer(&[Key::Tab], "Tab", peek)];
        if self.offers_review() {
            legends.push(REVIEW);
        }
        if self.is_offered(Command::React) && cx.online.is_some() {
            legends.push(REACT);
        }
        legends.push(Legend::footer(&[Key::Esc], "Esc", "back"));
        legends
    }

    fn key_after_duel(&mut self, key: Key, cx: &mut Context) {
        let blocked = Trigger::of(key).is_some_and(|trigger| self.guard.blocks(trigger));
        match key {
            // The result is seen before it can be left.
            Key::Enter if !self.shows_result() => self.finish_animation(),
            _ if blocked => {}
            Key::Enter => self.rematch(cx),
            Key::Tab => self.peeking = !self.peeking,
            _ if REVIEW.keys == [key] && self.offers_review() => self.review(cx),
            _ => {}
        }
    }

    pub(super) fn offers_review(&self) -> bool {
        self.shows_result() && self.area.duel.side(Who::Own).play.can_undo()
    }

    fn review(&self, cx: &mut Context) {
        let own = &self.area.duel.side(Who::Own).play;
        ReviewPage::open(&self.area.setup, &**own, &self.id, cx.today, cx);
    }

    fn rematch(&mut self, cx: &mut Context) {
        let setup = &self.area.setup;
        match self.opponent {
            Opponent::Computer(_) => {
                let seed = cx.seeds.secret(Some(setup.seed));
                cx.go(Nav::Back);
                Self::open_reseeded(setup, seed, cx);
            }
            Opponent::Friend(_) => cx.tell_host(Effect::Hub(HubRequest::Challenge {
                to: Some(self.area.rival_name()),
                game: setup.game,
            })),
        }
    }

    fn run(&mut self, command: Command, cx: &mut Context) {
        match command {
            Command::Settings => cx.push(SettingsPage::default()),
            Command::React => Reaction::offer(cx),
            Command::Help => {
                let title = format!("{} duel", self.area.setup.game.about().title);
                cx.push(Help::new(
                    &title,
                    self.area.duel.terms.rules,
                    self.legends(),
                ));
            }
            Command::MainMenu => cx.go(Nav::MainMenu),
            Command::Escape if self.is_over => cx.go(Nav::Back),
            Command::Escape if self.play().deselect() => {}
            Command::Escape => {
                let mut choices = vec![RESUME];
                choices.extend(self.common_legends().filter(|it| it.keys != [Key::Esc]));
                choices.push(GIVE_UP);
                if self.is_live_with_friend() {
                    cx.push(Dialog::new("pause", "The duel goes on", choices));
                } else {
                    choices.push(QUIT);
                    cx.push(Dialog::new("pause", "Paused", choices));
                }
            }
        }
    }

    fn is_offered(&self, command: Command) -> bool {
        match command {
            Command::React => matches!(self.opponent, Opponent::Friend(_)),
            Command::MainMenu => !self.is_live_with_friend(),
            _ => true,
        }
    }

    fn common_legends(&self) -> impl Iterator<Item = Legend> {
        let offered = BINDINGS.iter().filter(|it| self.is_offered(it.command));
        offered.map(|binding| binding.legend)
    }

    fn legends(&self) -> Vec<Legend> {
        let mut legends = self.area.duel.side(Who::Own).play.legends();
        legends.extend(self.common_legends());
        legends
    }
}
