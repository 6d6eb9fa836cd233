//! The other players of a server. They are one more source of messages, which come from its hub.

mod invitation;
mod lobby;
mod messages;
mod news;
mod reactions;
mod watch;
mod welcome;

use std::time::Duration;

pub use invitation::{ANSWER, Invitation};
pub use lobby::Lobby;
pub use messages::{
    CROWD, DuelClock, DuelMessage, Feed, HubMessage, HubRequest, Interest, Membership, NewBest,
    Offer, Person, Presence, Refused,
};
pub use reactions::{REACT, Reaction};
pub use welcome::Welcome;

use crate::engine::listed;
use crate::ui::Screen;
use news::News;

/// Results that come in a burst are loaded once.
const RESULTS_DELAY: Duration = Duration::from_millis(250);

/// What all pages know of the server.
pub struct Online {
    pub membership: Membership,
    /// How many others are here, up to `CROWD`.
    pub others: usize,
    pub watchers: Vec<String>,
    pub news: News,
    /// The challenges from and to this player.
    pub offers: Vec<Offer>,
    own_name: String,
    results_due_in: Option<Duration>,
}

impl Online {
    pub fn new(membership: Membership, own_name: Option<String>) -> Self {
        Self {
            membership,
            others: 0,
            watchers: Vec::new(),
            news: News::default(),
            offers: Vec::new(),
            own_name: own_name.unwrap_or_default(),
            results_due_in: None,
        }
    }

    pub fn hear(&mut self, message: &HubMessage) {
        match message {
            HubMessage::Headcount(others) => self.others = *others,
            HubMessage::Watchers(names) => self.take_watchers(names),
            HubMessage::ResultsChanged => drop(self.results_due_in.get_or_insert(RESULTS_DELAY)),
            HubMessage::NewBest(best) => self.news.add(best.to_string()),
            HubMessage::Reaction { from, reaction } => {
                self.news.add(format!("{from}: {}", reaction.words()));
            }
            HubMessage::Offers(offers) => self.take_offers(offers),
            HubMessage::Seeking(offer) => self.news.add(invitation::announcement(offer)),
            HubMessage::Refused(name, reason) => self.news.add(match reason {
                Refused::Declined => format!("{name} does not want a duel now."),
                Refused::Gone => format!("{name} has left."),
                Refused::Dueling => format!("{name} is in another duel."),
            }),
            HubMessage::People(_)
            | HubMessage::Feed(..)
            | HubMessage::NameRefused(_)
            | HubMessage::Duel(_) => {}
        }
    }

    pub fn is_new_challenge(&self, message: &HubMessage) -> bool {
        let is_new = |offer: &Offer| offer.from != self.own_name && !self.offers.contains(offer);
        matches!(message, HubMessage::Offers(offers) if offers.iter().any(is_new))
    }

    /// True if it is time to load the results that are on screen again.
    pub fn advance(&mut self, time: Duration) -> bool {
        self.news.advance(time);
        if let Some(left) = &mut self.results_due_in {
            *left = left.saturating_sub(time);
        }
        self.results_due_in.take_if(|left| left.is_zero()).is_some()
    }

    pub fn wake_in(&self) -> Option<Duration> {
        let waits = [self.news.wake_in(), self.results_due_in];
        waits.into_iter().flatten().min()
    }

    pub fn draw(&self, screen: &mut Screen) {
        self.news.draw(screen);
        invitation::draw_mark(screen, &self.offers, &self.own_name);
    }

    /// `None` if no challenge waits.
    pub fn invitation(&self) -> Option<Invitation> {
        if self.offers.is_empty() {
            return None;
        }
        Some(Invitation::new(&self.offers, &self.own_name))
    }

    /// `3 here`, the player included.
    pub fn headcount(&self) -> String {
        match self.others {
            0 => "only you".into(),
            CROWD.. => format!("over {CROWD} here"),
            others => format!("{} here", others + 1),
        }
    }

    fn take_offers(&mut self, offers: &[Offer]) {
        for offer in offers.iter().filter(|offer| !self.offers.contains(offer)) {
            if offer.from != self.own_name {
                self.news.add(invitation::announcement(offer));
                continue;
            }
            let whom = offer.to.as_deref().unwrap_or("whoever comes");
            self.news.add(format!(
                "Waiting for {whom}. You can play something else meanwhile."
            ));
        }
        self.offers = offers.to_vec();
    }

    fn take_watchers(&mut self, names: &[String]) {
        let newcomers: Vec<&String> = names
            .iter()
            .filter(|name| !self.watchers.contains(name))
            .collect();
        if !newcomers.is_empty() {
            let verb = if newcomers.len() == 1 { "is" } else { "are" };
            self.news.add(format!(
                "{} {verb} watching. Settings (o) can turn that off.",
                listed(newcomers, "and")
            ));
        }
        self.watchers = names.to_vec();
    }
}
