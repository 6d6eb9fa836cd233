//! The card that a duel ends with.

use super::{DuelArea, DuelPage, Opponent};
use crate::app::Context;
use crate::app::card::{Card, OTHER_ROWS, PICTURE_ROWS};
use crate::app::page::body;
use crate::app::review::{REVIEW_ROWS, draw_review_button};
use crate::engine::{capitalized, stopwatch, thousands};
use crate::games::Rival;
use crate::play::{Ending, Outcome, Who};
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Extent, Key, Panel, Screen, Style, Theme, fg};

const WIDTH: i32 = 40;

/// How a duel ended, as a sentence. `None` while it goes on.
pub fn verdict(area: &DuelArea, own_name: &str) -> Option<String> {
    let terms = area.duel.terms;
    let name = |who| match who {
        Who::Own => own_name.to_owned(),
        Who::Rival if matches!(area.setup.rival(), Some(Rival::Computer(_))) => {
            "the computer".into()
        }
        Who::Rival => area.rival_name(),
    };
    let (who, deed) = match area.duel.ending()? {
        Ending::Won(who) => (who, terms.won),
        Ending::Lost(who) => (who, terms.lost),
        Ending::Forfeit(who) => (who, "forfeited"),
        Ending::TimeUp(Some(who)) => (who, "led when time was up"),
        Ending::TimeUp(None) => return Some("Time is up, and nobody leads.".into()),
    };
    let words = format!("{} {deed}.", name(who));
    // A player's name keeps its case.
    Some(if words.starts_with("the computer") {
        capitalized(&words)
    } else {
        words
    })
}

impl DuelPage {
    pub(super) fn draw_card(&self, screen: &mut Screen, cx: &Context) {
        let theme = screen.theme;
        let body = body(screen);
        let (title, banner, color) = match self.area.duel.outcome() {
            Some(Outcome::Won) => ("You win!", "VICTORY", theme.star),
            Some(Outcome::Lost) => ("You lose", "DEFEAT", theme.bad),
            _ => ("A draw", "DRAW", theme.text),
        };
        let width = WIDTH.min(body.width - 4);
        let mut lines = Vec::new();
        for (text, style) in self.paragraphs(theme, cx) {
            lines.extend(
                widgets::wrap(&text, width)
                    .into_iter()
                    .map(|line| (line, style)),
            );
        }
        let review_rows = if self.offers_review() { REVIEW_ROWS } else { 0 };
        let rows = lines.len() as i32 + review_rows;
        let has_banner =
            screen.look.has_pixels() && rows + OTHER_ROWS + PICTURE_ROWS <= body.height;

        screen.dim();
        if let Some((_, progress)) = self.celebration.now() {
            widgets::confetti(screen, body, progress);
        }
        let Card {
            picture,
            words,
            buttons,
        } = Card::open(screen, body, title, Extent::new(width, rows), has_banner);
        if has_banner {
            widgets::big_text(screen, picture, banner, fg(color));
        }
        for (row, (line, style)) in (0..).zip(lines) {
            screen.centered(words.row(row), &line, style);
        }
        if self.offers_review() {
            draw_review_button(screen, words.split_bottom(REVIEW_ROWS).1, "");
        }
        let button = |name, label, key, state| Button {
            name,
            label,
            key,
            state,
        };
        Panel::new(screen, buttons).fitted_buttons(&[
            button("next", "Enter Rematch", Key::Enter, ButtonState::Lit),
            button(
                "main-menu",
                "m Main menu",
                Key::Char('m'),
                ButtonState::Ready,
            ),
        ]);
    }

    fn paragraphs(&self, theme: &Theme, cx: &Context) -> Vec<(String, Style)> {
        let DuelArea { setup, duel } = &self.area;
        let rival = self.area.rival_name();
        let muted = fg(theme.muted);
        let verdict = verdict(&self.area, "You").unwrap_or_default();
        let [own, other] = Who::BOTH.map(|who| thousands(duel.side(who).play.lead()));
        let unit = duel.terms.lead;
        let time = stopwatch(duel.time());
        let mut paragraphs = vec![
            (verdict, fg(theme.text)),
            (
                format!("{own} to {other} {unit}, in {time}"),
                fg(theme.text),
            ),
            (String::new(), muted),
        ];
        let series = cx.series.as_ref().map(|it| it.score).unwrap_or_default();
        paragraphs.push((
            format!("Series with {rival}: {series}"),
            fg(theme.text).bold(),
        ));
        let all = cx.progress.duels(setup.game, &rival);
        if all.total() > series.total() {
            paragraphs.push((format!("All your duels: {all}"), muted));
        }
        if setup.is_chosen {
            paragraphs.push(("Not counted: the seed was chosen.".into(), muted));
        }
        paragraphs.extend(setup.code().map(|code| (format!("Code {code}"), muted)));
        if let (Opponent::Friend(_), Some(online)) = (&self.opponent, &cx.online) {
            if online.offers.iter().any(|offer| offer.from == rival) {
                paragraphs.push((format!("{rival} wants a rematch!"), fg(theme.hint).bold()));
            } else if online
                .offers
                .iter()
                .any(|offer| offer.to.as_ref() == Some(&rival))
            {
                paragraphs.push((format!("Waiting for {rival}…"), fg(theme.hint)));
            }
        }
        paragraphs
    }
}
