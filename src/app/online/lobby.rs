//! Who is here, and what they play.

use std::sync::Arc;

use serde_json::{Value, json};

use super::messages::title_of;
use super::watch::{Watch, is_puzzle, spoils};
use super::{HubMessage, HubRequest, Interest, Person, REACT, Reaction};
use crate::app::dialog::Dialog;
use crate::app::list::{List, Row};
use crate::app::menu::title;
use crate::app::page::{self, Answer, BACK, CHOOSE, Nav, Page, enter};
use crate::app::preview::draw_preview;
use crate::app::{Context, Effect};
use crate::games::{self, Game, Setup};
use crate::play::Play;
use crate::store::Setting;
use crate::ui::{Area, Extent, Key, Legend, Pointer, Screen, fg, widgets};

const LIST_WIDTH: i32 = 27;
const LARGEST: Extent = Extent::new(124, 40);
const NARROWEST_PREVIEW: i32 = 24;
const CAPTION_ROWS: i32 = 5;

const DUEL: Key = Key::Char('v');
static DIGITS: [(Key, &str); 6] = [
    (Key::Char('1'), "1"),
    (Key::Char('2'), "2"),
    (Key::Char('3'), "3"),
    (Key::Char('4'), "4"),
    (Key::Char('5'), "5"),
    (Key::Char('6'), "6"),
];

#[derive(Default)]
pub struct Lobby {
    people: Arc<[Person]>,
    /// The places in `people` of the rows: those who play first, and oneself last.
    order: Vec<usize>,
    list: List,
    /// What the dialog above was opened for, since the rows may change under it.
    asking: Option<Asking>,
    preview: Option<(Arc<Setup>, Box<dyn Play>)>,
}

enum Asking {
    Reaction(String),
    /// The game for a challenge to this player, or to whoever comes.
    Game(Option<String>),
}

/// The game at which this person would duel the player at once.
fn sought(person: &Person, cx: &Context) -> Option<&'static dyn Game> {
    let offer = person.offer.as_ref()?;
    let is_for_player = offer.to.is_none() || offer.to == cx.player;
    (is_for_player && !is_own(person, cx)).then_some(offer.game)
}

fn duel_games() -> impl Iterator<Item = (&'static dyn Game, &'static (Key, &'static str))> {
    games::with_duels().zip(&DIGITS)
}

fn is_own(person: &Person, cx: &Context) -> bool {
    cx.player.as_ref() == Some(&person.name)
}

/// Why this person cannot be watched, if that is so.
fn obstacle(person: &Person, cx: &Context) -> Option<&'static str> {
    if is_own(person, cx) {
        Some("That is you.")
    } else if !person.allows_watchers {
        Some("They have turned watchers off.")
    } else if person.playing.as_ref().is_some_and(|it| spoils(it, cx)) {
        Some("Win this daily yourself before you watch it.")
    } else {
        None
    }
}

fn row(person: &Person, cx: &Context) -> Row {
    if is_own(person, cx) {
        return Row::new(format!("{} (you)", person.name), "");
    }
    if sought(person, cx).is_some() {
        return Row {
            detail_color: Some(cx.look().theme.hint),
            ..Row::new(&person.name, "duel?")
        };
    }
    match (&person.playing, &person.watching) {
        (Some(setup), _) => Row {
            detail_color: Some(cx.look().theme.accent),
            ..Row::new(&person.name, setup.game.about().title)
        },
        (None, Some(_)) => Row::new(&person.name, "watching"),
        (None, None) => Row::new(&person.name, "menus"),
    }
}

impl Lobby {
    fn chosen(&self) -> Option<&Person> {
        Some(&self.people[*self.order.get(self.list.cursor)?])
    }

    fn take_people(&mut self, people: Arc<[Person]>, cx: &Context) {
        let mut order: Vec<usize> = (0..people.len()).collect();
        order.sort_by_key(|&index| (is_own(&people[index], cx), people[index].playing.is_none()));
        // The cursor stays on its person, as others come and go.
        if let Some(chosen) = self.chosen()
            && !is_own(chosen, cx)
            && let Some(row) = order.iter().position(|&i| people[i].name == chosen.name)
        {
            self.list.cursor = row;
        }
        self.list.cursor = self.list.cursor.min(order.len().saturating_sub(1));
        self.people = people;
        self.order = order;
    }

    fn watch(&self, cx: &mut Context) {
        if let Some(person) = self.chosen()
            && obstacle(person, cx).is_none()
        {
            let is_warned = person.playing.as_deref().is_some_and(is_puzzle);
            cx.push(Watch::new(person.name.clone(), is_warned));
        }
    }

    /// Accepts the chosen person's challenge, or makes one. On the player's own row, it is to all.
    fn duel(&mut self, cx: &mut Context) {
        let Some(person) = self.chosen() else { return };
        let to = (!is_own(person, cx)).then(|| person.name.clone());
        if let Some(game) = sought(person, cx) {
            return cx.tell_host(Effect::Hub(HubRequest::Challenge { to, game }));
        }
        let choice = |(game, (key, label)): (&dyn Game, &'static (Key, &'static str))| Legend {
            keys: std::slice::from_ref(key),
            label,
            action: "",
            help: game.about().title,
        };
        let choices = duel_games().map(choice).chain([BACK]).collect();
        let title = if to.is_some() {
            "Challenge to"
        } else {
            "Wait for anyone at"
        };
        cx.push(Dialog::new("challenge", title, choices));
        self.asking = Some(Asking::Game(to));
    }

    /// Who would hear a reaction.
    fn listener(&self, cx: &Context) -> Option<&str> {
        let person = self.chosen()?;
        if is_own(person, cx) || !person.allows_watchers {
            return None;
        }
        Some(&person.name)
    }

    fn caption(&self, person: &Person, cx: &Context) -> String {
        if self.people.len() == 1 {
            return "Nobody else is here now. They will show up in this list as they come.".into();
        }
        if let Some(game) = sought(person, cx) {
            return format!(
                "Wants a duel of {}.\n{}",
                game.about().title,
                game.duel().map_or("", |terms| terms.blurb)
            );
        }
        let doing = match (&person.playing, &person.watching) {
            (Some(setup), _) => title_of(setup),
            (None, Some(other)) => format!("Watching {other}."),
            (None, None) if is_own(person, cx) => "In the lobby.".into(),
            (None, None) => "In the menus.".into(),
        };
        let costs = person.playing.as_deref().is_some_and(is_puzzle);
        match obstacle(person, cx) {
            Some(obstacle) => format!("{doing}\n{obstacle}"),
            None if costs => format!("{doing}\nWatching a level counts as help with it today."),
            None => doing,
        }
    }

    fn draw_picture(&mut self, screen: &mut Screen, area: Area) {
        match self.chosen().and_then(|person| person.playing.clone()) {
            Some(setup) if setup.rival().is_some() => title::draw_word(screen, area, "DUEL"),
            // As it starts: the moves are for those who are seen to watch.
            Some(setup) => {
                self.preview.take_if(|(of, _)| !Arc::ptr_eq(of, &setup));
                let start = || (setup.clone(), setup.start());
                draw_preview(screen, area, &*self.preview.get_or_insert_with(start).1);
            }
            None => title::draw_word(screen, area, "LOBBY"),
        }
    }

    fn legends(&self, cx: &Context) -> Vec<Legend> {
        let mut legends = vec![CHOOSE];
        if self.chosen().is_some_and(|it| obstacle(it, cx).is_none()) {
            legends.push(enter("watch"));
        }
        let duel = match self.chosen() {
            Some(person) if is_own(person, cx) => "duel anyone",
            Some(person) if sought(person, cx).is_some() => "accept",
            _ => "duel",
        };
        legends.push(Legend::footer(&[DUEL], "v", duel));
        if self.listener(cx).is_some() {
            legends.push(REACT);
        }
        let switch = if cx.settings.watchers {
            "watchers: on"
        } else {
            "watchers: off"
        };
        legends.push(Legend::footer(&[Key::Tab], "Tab", switch));
        legends.push(BACK);
        legends
    }
}

impl Page for Lobby {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn interest(&self) -> Option<Interest> {
        Some(Interest::People)
    }

    fn hear(&mut self, message: &HubMessage, cx: &mut Context) {
        if let HubMessage::People(people) = message {
            self.take_people(people.clone(), cx);
        }
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        match (key, self.listener(cx)) {
            (Key::Esc | Key::Backspace, _) => cx.go(Nav::Back),
            (Key::Tab, _) => cx.change(Setting::Watchers(!cx.settings.watchers)),
            (DUEL, _) => self.duel(cx),
            (_, Some(name)) if REACT.keys == [key] => {
                self.asking = Some(Asking::Reaction(name.into()));
                Reaction::offer(cx);
            }
            (_, Some(name)) if Reaction::send(key, name, cx) => {}
            _ => {
                if self.list.key(key, self.order.len()) {
                    self.watch(cx);
                }
            }
        }
    }

    fn answer(&mut self, answer: Answer, cx: &mut Context) {
        let Answer::Chosen(key) = answer else { return };
        match self.asking.take() {
            Some(Asking::Reaction(name)) => drop(Reaction::send(key, &name, cx)),
            Some(Asking::Game(to)) => {
                if let Some((game, _)) = duel_games().find(|(_, (digit, _))| *digit == key) {
                    cx.tell_host(Effect::Hub(HubRequest::Challenge { to, game }));
                }
            }
            None => {}
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.order.len()) {
            self.watch(cx);
        }
    }

    fn state(&self) -> Option<Value> {
        Some(json!({ "chosen": self.chosen().map(|person| &person.name) }))
    }

    fn draw(&mut self, screen: &mut Screen, cx: &Context) {
        let theme = screen.theme;
        let area = page::body(screen).inset(1, 0).centered_at_most(LARGEST);
        let has_picture = area.width >= LIST_WIDTH + NARROWEST_PREVIEW;
        let (left, picture) = area.split_left(if has_picture { LIST_WIDTH } else { area.width });
        if has_picture {
            self.draw_picture(screen, picture.split_left(1).1);
        }
        let (heading, rest) = left.split_top(3);
        let heading = heading.row(1).split_left(2).1.split_left(left.width - 3).0;
        screen.label(heading, "LOBBY", fg(theme.accent).bold());
        let count = format!("{} here", self.people.len());
        screen.right_aligned(heading, &count, fg(theme.muted));
        let (list, below) = rest.split_bottom(CAPTION_ROWS + 1);
        if let Some(person) = self.chosen() {
            let words = below.split_top(1).1.split_left(2).1;
            widgets::paragraph(screen, words, &self.caption(person, cx), fg(theme.muted));
        }
        let row_of = |&index: &usize| row(&self.people[index], cx);
        let rows: Vec<Row> = self.order.iter().map(row_of).collect();
        self.list.draw(screen, list, &rows);
        widgets::footer(screen, &self.legends(cx));
    }
}
