//! The rows of one game's menus: its modes, its duels and its levels.

use super::items::{Action, Item, Preview, best_score};
use super::{Kind, Menu};
use crate::app::Context;
use crate::engine::level::Level;
use crate::engine::{Difficulty, Mode, capitalized, counted, stopwatch};
use crate::games::{self, Game, Origin, Rival};
use crate::play::Chapter;
use crate::store::BoardChoice;
use crate::store::results::Board;

/// Scripts find the Daily row by its place, so no more modes than these are ever listed above it.
const MODES_ABOVE_DAILY: usize = 3;

impl Menu {
    pub(super) fn modes(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
        let item = |mode: &'static Mode| {
            let label = capitalized(mode.name);
            if mode.deal.is_none() {
                let next = game
                    .levels()
                    .get(cx.progress.next_level(game) - 1)
                    .map_or("", |level| level.text());
                let action = Action::Open(Kind::Levels(game));
                return Item::new(
                    &label,
                    mode.blurb,
                    Preview::Level(game, next.into()),
                    action,
                )
                .detail(levels_won(game, cx));
            }
            let choice = self.boards.choice(game, mode);
            let BoardChoice { size, difficulty } = choice;
            // Changing the size or the difficulty asks for a new game.
            let is_unchanged = !self.boards.is_changed();
            let unfinished = self
                .unfinished
                .find(|setup| is_unchanged && setup.mode() == mode.name);
            let grade = if mode.graded { difficulty.name() } else { "" };
            Item::new(
                &label,
                mode_caption(game, mode, choice, cx),
                Preview::Deal(game, mode, size, difficulty),
                Action::Deal(game, mode),
            )
            .detail(format!("{grade} {}×{}", size.width, size.height))
            .offering(unfinished)
        };
        let mut items: Vec<Item> = game.modes().iter().map(item).collect();
        items[0].row.starts_group = true;
        let others = items.split_off(MODES_ABOVE_DAILY.min(items.len()));
        items.push(daily(game, cx).starts_group(true));
        if let Some(terms) = game.duel() {
            let action = Action::Open(Kind::Duels(game));
            items.push(Item::new("Duel", terms.blurb, Preview::Duel(game), action));
        }
        let first_other = items.len();
        items.extend(others);
        if let Some(item) = items.get_mut(first_other) {
            item.row.starts_group = true;
        }
        items
    }

    pub(super) fn duels(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
        let blurb = game.duel().map_or("", |terms| terms.blurb);
        let item = |strength: Difficulty| {
            let rival = Rival::Computer(strength);
            let score = cx.progress.duels(game, &rival.name());
            let detail = match score.total() {
                0 => "computer".into(),
                _ => format!("{} – {}", score.won, score.lost),
            };
            let action = Action::Duel(game, strength);
            Item::new(
                &capitalized(strength.name()),
                blurb,
                Preview::Duel(game),
                action,
            )
            .detail(detail)
            .offering(self.unfinished.find(|setup| setup.rival() == Some(&rival)))
        };
        let mut items = Vec::from(Difficulty::ALL.map(item));
        if cx.online.is_some() {
            let caption = "Wait for whoever comes. To challenge one player, go to the lobby.";
            let anyone = Item::new(
                "Anyone here",
                caption,
                Preview::Duel(game),
                Action::Seek(game),
            );
            items.push(anyone.starts_group(true));
        }
        items
    }

    pub(super) fn levels(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
        let bests = cx.progress.levels(game);
        let item = |(level, number): (games::BuiltIn, usize)| {
            let name = Level::parse(level.text())
                .ok()
                .and_then(|level| level.name)
                .unwrap_or_else(|| level.id.into());
            let best = bests[number - 1];
            let mut item = Item::new(
                &format!("{number:>2} {name}"),
                best_score(best.score),
                Preview::Level(game, level.text().into()),
                Action::Level(game, number),
            )
            .stars(best, cx)
            .offering(self.unfinished.find(|setup| setup.number() == Some(number)));
            if let Some((Chapter { levels, .. }, _)) = game.chapter_of(number) {
                item = item.bracketed(number - levels.start(), levels.clone().count());
            }
            if !cx.kiosk {
                item.edit = Some(Action::Copy(game, number));
            }
            item
        };
        game.levels().into_iter().zip(1..).map(item).collect()
    }
}

fn mode_caption(game: &dyn Game, mode: &Mode, choice: BoardChoice, cx: &Context) -> String {
    let origin = Origin::Free {
        mode: mode.name.into(),
        size: choice.size,
        difficulty: choice.difficulty,
    };
    let board = Board::named(game.about().name, mode.name, &origin.board_key());
    match cx.progress.best_on(&board).time {
        Some(time) if game.about().has_clock => {
            format!("{}. Best time {}", mode.blurb, stopwatch(time))
        }
        _ => mode.blurb.into(),
    }
}

fn levels_won(game: &dyn Game, cx: &Context) -> String {
    let bests = cx.progress.levels(game);
    format!(
        "{} of {}",
        bests.iter().filter(|best| best.stars > 0).count(),
        bests.len()
    )
}

fn daily(game: &'static dyn Game, cx: &Context) -> Item {
    let streak = counted(cx.progress.streak(game, cx.today), "day");
    let caption = format!("The puzzle of {} (UTC). Streak: {streak}.", cx.today);
    Item::new(
        "Daily",
        caption,
        Preview::Daily(game, cx.today),
        Action::Daily(game),
    )
    .stars(cx.progress.daily(game, cx.today), cx)
}
