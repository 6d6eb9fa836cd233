//! The rows of each menu.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Kind, Menu};
use crate::app::Context;
use crate::app::list::Row;
use crate::engine::level::Level;
use crate::engine::{
    Day, Difficulty, Mode, Size, capitalized, counted, printable, stopwatch, thousands,
};
use crate::games::{self, Game, Origin, Rival, Setup};
use crate::play::Play;
use crate::store::levels::{LevelFileError, Pack};
use crate::store::results::{Best, Board};
use crate::store::{BoardChoice, HISTORY_CAP, Record};
use crate::ui::widgets;

/// Scripts find the Daily row by its place, so no more modes than these are ever listed above it.
const MODES_ABOVE_DAILY: usize = 3;

pub struct Item {
    pub row: Row,
    pub caption: String,
    pub preview: Preview,
    pub action: Action,
    /// The play that the row goes on with, in place of its action.
    pub unfinished: Option<Setup>,
}

#[derive(Clone)]
pub enum Action {
    Open(Kind),
    Resume(&'static dyn Game),
    Deal(&'static dyn Game, &'static Mode),
    Level(&'static dyn Game, usize),
    Daily(&'static dyn Game),
    Duel(&'static dyn Game, Difficulty),
    /// A duel with whoever comes.
    Seek(&'static dyn Game),
    Today,
    Play(Box<Setup>, Rc<[Setup]>),
    Edit(PathBuf, Option<&'static dyn Game>),
    Lobby,
    Code,
    Scores,
    History,
    Settings,
    Quit,
}

pub enum Preview {
    Word(&'static str),
    Level(&'static dyn Game, String),
    Deal(&'static dyn Game, &'static Mode, Size, Difficulty),
    Daily(&'static dyn Game, Day),
    Duel(&'static dyn Game),
    Saved(Box<Record>),
}

impl Preview {
    fn showcase(game: &'static dyn Game) -> Self {
        Self::Level(game, game.about().showcase.into())
    }

    pub fn start(&self) -> Option<Box<dyn Play>> {
        match self {
            Self::Word(_) => None,
            Self::Level(game, text) => Level::parse(text)
                .and_then(|level| game.load(&level, level.seed))
                .ok()
                .map(|start| start()),
            Self::Deal(game, mode, size, difficulty) => Some(
                Setup::deal(*game, mode, *size, *difficulty, 1)
                    .ok()?
                    .start(),
            ),
            Self::Daily(game, date) => Some(Setup::daily(*game, *date).ok()?.start()),
            Self::Duel(game) => Some(
                Setup::duel(*game, Rival::Computer(Difficulty::Easy), 1)
                    .ok()?
                    .start(),
            ),
            Self::Saved(record) => Some(record.restore().0),
        }
    }
}

impl Item {
    fn new(label: &str, caption: impl Into<String>, preview: Preview, action: Action) -> Self {
        Self {
            row: Row::new(label, ""),
            caption: caption.into(),
            preview,
            action,
            unfinished: None,
        }
    }

    fn detail(mut self, detail: String) -> Self {
        self.row.detail = detail;
        self
    }

    fn stars(mut self, best: Best, cx: &Context) -> Self {
        if best.stars > 0 {
            self.row.detail_color = Some(cx.look().theme.star);
        }
        self.detail(widgets::stars(best.stars, best.clean_stars))
    }

    fn bracketed(mut self, game: &dyn Game, level: usize) -> Self {
        self.row.bracket = game.chapter_of(level).map(|(chapter, _)| match level {
            _ if level == *chapter.levels.start() => '╭',
            _ if level == *chapter.levels.end() => '╰',
            _ => '│',
        });
        self
    }

    fn offering(self, unfinished: Option<&Record>) -> Self {
        let Some(record) = unfinished else {
            return self;
        };
        let moves = record.restore().0.tally().moves;
        Self {
            caption: format!(
                "Go on from move {}, or press n for a new game.",
                thousands(moves.into())
            ),
            preview: Preview::Saved(Box::new(record.clone())),
            unfinished: Some(record.setup.clone()),
            row: Row {
                detail: "▶ go on".into(),
                detail_color: None,
                ..self.row
            },
            ..self
        }
    }

    fn starts_group(mut self, starts_group: bool) -> Self {
        self.row.starts_group = starts_group;
        self
    }
}

impl Menu {
    pub(super) fn items(&self, cx: &Context) -> Vec<Item> {
        let mut items: Vec<Item> = self.unfinished.latest.iter().map(continue_item).collect();
        items.extend(match &self.kind {
            Kind::Main => main(cx),
            Kind::Modes(game) => self.modes(*game, cx),
            Kind::Levels(game) => self.levels(*game, cx),
            Kind::Pack(_, levels) => levels
                .iter()
                .map(|level| self.pack_level(level, levels, cx))
                .collect(),
            Kind::Duels(game) => self.duels(*game, cx),
            Kind::Own => self.own(cx),
            Kind::Packs => self.packs.iter().map(|pack| pack_item(pack, cx)).collect(),
        });
        items
    }

    fn modes(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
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
        items.extend(others);
        items
    }

    fn duels(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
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

    fn levels(&self, game: &'static dyn Game, cx: &Context) -> Vec<Item> {
        let bests = cx.progress.levels(game);
        let item = |(level, number): (games::BuiltIn, usize)| {
            let name = Level::parse(level.text())
                .ok()
                .and_then(|level| level.name)
                .unwrap_or_else(|| level.id.into());
            let best = bests[number - 1];
            Item::new(
                &format!("{number:>2} {name}"),
                best_score(best.score),
                Preview::Level(game, level.text().into()),
                Action::Level(game, number),
            )
            .stars(best, cx)
            .bracketed(game, number)
            .offering(self.unfinished.find(|setup| setup.number() == Some(number)))
        };
        game.levels().into_iter().zip(1..).map(item).collect()
    }

    fn pack_level(&self, level: &Setup, pack: &Rc<[Setup]>, cx: &Context) -> Item {
        let best = cx.progress.best(level);
        let caption = format!("{} · {}", level.game.about().title, best_score(best.score));
        let action = Action::Play(Box::new(level.clone()), pack.clone());
        Item::new(
            &level.subtitle(),
            caption,
            Preview::Level(level.game, level.text.clone()),
            action,
        )
        .stars(best, cx)
        .offering(
            self.unfinished
                .find(|setup| setup.origin == level.origin && setup.text == level.text),
        )
    }

    fn own(&self, cx: &Context) -> Vec<Item> {
        if self.own.folder.as_os_str().is_empty() {
            return Vec::new();
        }
        let pack: Rc<[Setup]> = self
            .own
            .files
            .iter()
            .filter_map(|(_, level)| level.as_ref().ok())
            .cloned()
            .collect();
        let existing = |(path, level): &(PathBuf, Result<Setup, LevelFileError>)| match level {
            Ok(level) => self.pack_level(level, &pack, cx),
            Err(error) => {
                let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
                let caption = format!("Not playable yet. {}", error.headline_for(&name));
                Item::new(
                    &name,
                    caption,
                    Preview::Word("DRAFT"),
                    Action::Edit(path.clone(), None),
                )
                .detail("draft".into())
            }
        };
        let mut items: Vec<Item> = self.own.files.iter().map(existing).collect();
        for (index, &game) in games::ALL.iter().enumerate() {
            let about = game.about();
            let mut paths = (1..).map(|number| {
                self.own
                    .folder
                    .join(format!("{}-{number}.toml", about.name))
            });
            let path = paths
                .find(|path| self.own.files.iter().all(|(taken, _)| taken != path))
                .unwrap_or_default();
            let caption = format!(
                "Opens the editor on {}",
                printable(&path.file_name().unwrap_or_default().to_string_lossy())
            );
            let item = Item::new(
                &format!("New {} level", about.title),
                caption,
                Preview::showcase(game),
                Action::Edit(path, Some(game)),
            );
            items.push(item.starts_group(index == 0));
        }
        items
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

fn continue_item(record: &Record) -> Item {
    let setup = &record.setup;
    let caption = format!("{}: {}", setup.game.about().title, setup.subtitle());
    Item::new(
        "Continue",
        caption,
        Preview::Saved(Box::new(record.clone())),
        Action::Resume(setup.game),
    )
}

fn pack_item(pack: &Pack, cx: &Context) -> Item {
    let levels = &pack.levels;
    let is_won = |level: &&Setup| cx.progress.best(level).stars > 0;
    let next = levels
        .iter()
        .find(|level| !is_won(level))
        .unwrap_or(&levels[0]);
    let won = levels.iter().filter(is_won).count();
    Item::new(
        &pack.name,
        counted(levels.len(), "level"),
        Preview::Level(next.game, next.text.clone()),
        Action::Open(Kind::Pack(pack.name.clone(), levels.as_slice().into())),
    )
    .detail(format!("{won} of {}", levels.len()))
}

fn main(cx: &Context) -> Vec<Item> {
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

fn levels_won(game: &dyn Game, cx: &Context) -> String {
    let bests = cx.progress.levels(game);
    format!(
        "{} of {}",
        bests.iter().filter(|best| best.stars > 0).count(),
        bests.len()
    )
}

fn best_score(score: u64) -> String {
    if score > 0 {
        format!("Best score {}", thousands(score))
    } else {
        "Not won yet".into()
    }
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

fn dailies_won(cx: &Context) -> String {
    let won = games::ALL
        .iter()
        .filter(|&&game| cx.progress.daily(game, cx.today).is_ranked);
    format!("{} of {}", won.count(), games::ALL.len())
}
