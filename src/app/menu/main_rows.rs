//! The rows of the main menu.

use super::Kind;
use super::items::{Action, Item, Preview};
use crate::app::Context;
use crate::engine::thousands;
use crate::games::{self, Game};
use crate::store::HISTORY_CAP;

pub fn main_rows(cx: &Context) -> Vec<Item> {
    let game_item = |(index, &game): (usize, &&'static dyn Game)| {
        let about = game.about();
        let stars = cx.progress.total_stars(game);
        let mut item = Item::new(
            about.title,
            about.blurb,
            Preview::showcase(game),
            Action::Open(Kind::Modes(game)),
        );
        item.row.detail_color = Some(cx.look().theme.star);
        item.detail(if stars > 0 {
            format!("{stars} ★")
        } else {
            String::new()
        })
        .starts_group(index == 0)
    };
    let other =
        |label, word, caption: &str, action| Item::new(label, caption, Preview::Word(word), action);
    let mut items: Vec<Item> = games::ALL.iter().enumerate().map(game_item).collect();
    items.push(
        other(
            "Daily puzzles",
            "DAILY",
            "One a day in each game, the same for everyone.",
            Action::Today,
        )
        .detail(dailies_won(cx))
        .starts_group(true),
    );
    items.push(other(
        "Enter a code",
        "CODE",
        "Play the very game that a friend played.",
        Action::Code,
    ));
    if let Some(online) = &cx.online {
        if online.membership.has_packs {
            let caption = "Levels from your host, with standings.";
            items.push(other(
                "Level packs",
                "PACKS",
                caption,
                Action::Open(Kind::Packs),
            ));
        }
        let caption = "See who is here, and watch them play.";
        items.push(other("Lobby", "LOBBY", caption, Action::Lobby).detail(online.headcount()));
    }
    if !cx.kiosk {
        items.push(other(
            "My levels",
            "EDIT",
            "Make your own in the editor, and play them.",
            Action::Open(Kind::Own),
        ));
    }
    items.push(
        other(
            "Scores",
            "BEST",
            "Everyone's standings, and your statistics.",
            Action::Scores,
        )
        .starts_group(true),
    );
    let history = format!(
        "Watch or take up any of your last {} games.",
        thousands(HISTORY_CAP as u64)
    );
    items.push(other("History", "REPLAY", &history, Action::History));
    items.push(other(
        "Settings",
        "SETUP",
        "Theme, animation, mouse and marks.",
        Action::Settings,
    ));
    items.push(other(
        "Quit",
        "BYE",
        "Every move is saved as it is made.",
        Action::Quit,
    ));
    items
}

fn dailies_won(cx: &Context) -> String {
    let won = games::ALL
        .iter()
        .filter(|&&game| cx.progress.daily(game, cx.today).is_ranked);
    format!("{} of {}", won.count(), games::ALL.len())
}
