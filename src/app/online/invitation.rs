//! Challenges that wait. One shows as a mark in the corner, and takes no key until its own is pressed.

use super::{HubRequest, Offer};
use crate::app::list::{List, Row};
use crate::app::page::{BACK, CHOOSE, Nav, Page, body, enter};
use crate::app::{Context, Effect};
use crate::ui::{Area, Extent, Key, Pointer, Screen, Theme, fg, text_width, widgets};

/// No game or screen uses it.
pub const ANSWER: Key = Key::Char('g');
const WIDTH: i32 = 38;

/// The offers as they were when it was opened, so that no row changes under the player's finger.
pub struct Invitation {
    choices: Vec<(String, Option<HubRequest>)>,
    list: List,
}

/// What is said of an offer when it comes.
pub fn announcement(offer: &Offer) -> String {
    let Offer { from, game, .. } = offer;
    let title = game.about().title;
    match offer.to {
        None => format!("{from} waits in the lobby for a duel of {title}."),
        Some(_) if offer.is_reply => format!("{from} is ready for your duel of {title}. Press g."),
        Some(_) => format!("{from} challenges you to a duel of {title}. Press g to answer."),
    }
}

pub fn draw_mark(screen: &mut Screen, offers: &[Offer], own_name: &str) {
    let theme = screen.theme;
    let (words, paper) = match offers {
        [] => return,
        [only] if only.from == own_name => (" g Waiting ", theme.frame),
        _ => (" g Duel? ", theme.hint),
    };
    let width = text_width(words);
    let mark = Area::new(screen.area().right() - width, 0, width, 1);
    screen.label(mark, words, fg(Theme::ink_on(paper)).bg(paper).bold());
    screen.clickable(mark, "challenges", ANSWER);
}

impl Invitation {
    pub const NAME: &str = "challenges";

    pub fn new(offers: &[Offer], own_name: &str) -> Self {
        let mut choices = Vec::new();
        let (own, others): (Vec<&Offer>, _) = offers.iter().partition(|it| it.from == own_name);
        for &Offer { ref from, game, .. } in others {
            let to = Some(from.clone());
            let accept = format!("Duel {from} at {}", game.about().title);
            choices.push((accept, Some(HubRequest::Challenge { to, game })));
            choices.push((
                format!("Say no to {from}"),
                Some(HubRequest::Decline(from.clone())),
            ));
        }
        for offer in own {
            let whom = offer.to.as_deref().unwrap_or("anyone");
            choices.push((
                format!("Stop waiting for {whom}"),
                Some(HubRequest::Withdraw),
            ));
        }
        choices.push(("Not now".into(), None));
        Self {
            choices,
            list: List::default(),
        }
    }

    fn pick(&mut self, cx: &mut Context) {
        if let Some(request) = self.choices[self.list.cursor].1.take() {
            cx.tell_host(Effect::Hub(request));
        }
        cx.go(Nav::Back);
    }
}

impl Page for Invitation {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn key(&mut self, key: Key, cx: &mut Context) {
        if key == Key::Esc {
            cx.go(Nav::Back);
        } else if self.list.key(key, self.choices.len()) {
            self.pick(cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Context) {
        if self.list.pointer(pointer, self.choices.len()) {
            self.pick(cx);
        }
    }

    fn draw(&mut self, screen: &mut Screen, _: &Context) {
        let rows: Vec<Row> = self
            .choices
            .iter()
            .map(|(words, _)| Row::new(words, ""))
            .collect();
        let height = (rows.len() as i32 + 2).min(body(screen).height - 2);
        let inside = widgets::dialog(screen, body(screen), "Duels", Extent::new(WIDTH, height));
        self.list.draw(screen, inside.inset(0, 1), &rows);
        widgets::footer(screen, &[CHOOSE, enter("select"), BACK]);
    }
}
