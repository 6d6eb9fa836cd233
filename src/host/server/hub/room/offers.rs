//! Challenges. Each person has at most one, and two that meet start a duel.

use super::Room;
use crate::app::{HubMessage, Offer, Refused};
use crate::games::Game;
use crate::host::clock::Time;

impl Room {
    /// To one person, or to whoever comes. It accepts a like offer that is waiting.
    pub fn challenge(
        &mut self,
        from: &str,
        to: Option<String>,
        game: &'static dyn Game,
        now: Time,
    ) {
        if to.as_deref() == Some(from) || self.table_of(from).is_some() {
            return;
        }
        let meets = |offer: &&Offer| {
            offer.game == game
                && offer.from != from
                && to.as_ref().is_none_or(|to| *to == offer.from)
                && offer.to.as_ref().is_none_or(|to| to == from)
        };
        let met = self
            .offers
            .iter()
            .find(meets)
            .map(|offer| offer.from.clone());
        let is_reply = met.is_some();
        let to = met.or(to);
        if let Some(to) = &to {
            let Some(rival) = self.people.get(to) else {
                return self.tell(from, HubMessage::Refused(to.clone(), Refused::Gone));
            };
            let is_free = !rival.presence.has_game_in_hand;
            if self.table_of(to).is_some() {
                return self.tell(from, HubMessage::Refused(to.clone(), Refused::Dueling));
            }
            if is_reply {
                self.drop_offers(|offer| offer.from == *to);
            }
            // One who is in the middle of a game is asked again, and never pulled out of it.
            if is_reply && is_free {
                self.clear_offers_of(from, Refused::Dueling);
                self.clear_offers_of(to, Refused::Dueling);
                return self.start_duel([to, from], game, now);
            }
        }
        let offer = Offer {
            from: from.into(),
            to,
            game,
            is_reply,
        };
        if !self.offers.contains(&offer) {
            self.make_offer(offer, now);
        }
    }

    pub fn decline(&mut self, name: &str, from: &str) {
        let is_it = |offer: &Offer| offer.from == from && offer.to.as_deref() == Some(name);
        if self.offers.iter().any(is_it) {
            self.tell(from, HubMessage::Refused(name.into(), Refused::Declined));
            self.drop_offers(is_it);
        }
    }

    pub fn withdraw(&mut self, name: &str) {
        self.drop_offers(|offer| offer.from == name);
    }

    /// Drops this person's offer, and those made to them.
    pub(super) fn clear_offers_of(&mut self, name: &str, reason: Refused) {
        let is_to_them = |offer: &Offer| offer.to.as_deref() == Some(name);
        for offer in self.offers.iter().filter(|offer| is_to_them(offer)) {
            self.tell(&offer.from, HubMessage::Refused(name.into(), reason));
        }
        self.drop_offers(|offer| offer.from == name || is_to_them(offer));
    }

    fn make_offer(&mut self, offer: Offer, now: Time) {
        self.withdraw(&offer.from);
        self.offers.push(offer.clone());
        self.send_offers(&offer);
        if offer.to.is_none() && self.announcements.take(1.0, now.instant) {
            for name in self.people.keys().filter(|name| **name != offer.from) {
                self.tell(name, HubMessage::Seeking(offer.clone()));
            }
        }
    }

    fn drop_offers(&mut self, is_dropped: impl Fn(&Offer) -> bool) {
        let dropped: Vec<Offer> = self.offers.extract_if(.., |it| is_dropped(it)).collect();
        for offer in dropped {
            self.send_offers(&offer);
        }
    }

    /// To both whom an offer that has come or gone concerns.
    fn send_offers(&self, changed: &Offer) {
        for name in [&changed.from].into_iter().chain(&changed.to) {
            let concerns = |offer: &&Offer| offer.from == *name || offer.to.as_ref() == Some(name);
            let offers = self.offers.iter().filter(concerns).cloned();
            self.tell(name, HubMessage::Offers(offers.collect()));
        }
        self.send_people();
    }
}
