//! The flags that choose a game, on the command line and in a script's `open`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::{ArgGroup, Args, ValueHint};

use super::names::{game_name, mode_name};
use super::script::quoted;
use super::{one_of, today};
use crate::app::Opening;
use crate::engine::{Day, Difficulty, Mode, Request, Size};
use crate::games::{self, Game, Origin, Rival, Setup};
use crate::store::levels::{self, LevelFileError, Pack};

const NO_DUEL: &str = "a duel needs a player; to play one with no terminal, use --script";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Choosing a game")]
#[command(group = ArgGroup::new("named").multiple(true))]
pub struct Choice {
    /// Short for --game, --level or --code
    #[arg(value_name = "GAME|FILE|CODE", group = "named", value_hint = ValueHint::AnyPath)]
    word: Option<PathBuf>,
    /// The game to play. Alone, it resumes unfinished play
    #[arg(short, long, group = "named", value_parser = game_name())]
    pub game: Option<&'static dyn Game>,
    /// One of the game's modes
    #[arg(long, requires = "named", value_parser = mode_name())]
    mode: Option<String>,
    /// A built-in level's number, a level file, or a folder of them
    #[arg(long, value_name = "NUMBER|FILE|FOLDER", conflicts_with_all = ["size", "difficulty"])]
    level: Option<PathBuf>,
    /// The board's columns and rows, such as 5x5
    #[arg(long, requires = "named")]
    size: Option<Size>,
    /// For generated boards
    #[arg(long, requires = "named", ignore_case = true, value_parser = one_of::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// 0 to 4294967295; the same seed gives the same game
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u32>,
    /// The puzzle of the day (UTC), or of a date such as 2026-12-25
    #[arg(long, value_name = "DATE", requires = "named", conflicts_with_all = ["mode", "level", "size", "difficulty", "seed"])]
    daily: Option<Option<Day>>,
    /// A duel against the computer, at this strength
    #[arg(long, value_name = "STRENGTH", requires = "named", ignore_case = true, value_parser = one_of::<Difficulty>())]
    #[arg(conflicts_with_all = ["mode", "level", "size", "difficulty", "daily", "code"])]
    duel: Option<Difficulty>,
    /// The code that a game shows beside its board, or a game id of Net
    #[arg(long, conflicts_with_all = ["mode", "level", "size", "difficulty", "seed", "daily"])]
    code: Option<String>,
}

fn parse_seed(text: &str) -> Result<u32, String> {
    text.parse()
        .map_err(|_| format!("a seed is a whole number from 0 to {}", u32::MAX))
}

impl Choice {
    /// With a bare word taken as the flag that it stands for. A file that the working folder lacks
    /// may be in the folder `beside`.
    pub fn resolved(mut self, beside: &Path) -> Result<Self> {
        if let Some(word) = self.word.take() {
            self.take_word(word, beside)?;
        }
        if self.level_number().is_none()
            && let Some(path) = &mut self.level
            && !path.exists()
            && beside.join(&path).exists()
        {
            *path = beside.join(&path);
        }
        Ok(self)
    }

    /// Whether a bare word is a game, a code, or anything like a file.
    pub fn takes(path: &Path, beside: &Path) -> bool {
        let word = path.to_string_lossy();
        is_like_a_file(path, beside) || games::find(&word).is_ok() || is_code(&word)
    }

    fn take_word(&mut self, path: PathBuf, beside: &Path) -> Result<()> {
        let word = path.to_string_lossy().into_owned();
        let no_such_game = match games::find(&word) {
            Ok(game) => {
                ensure!(self.game.is_none_or(|it| it == game), "name one game only");
                self.game = Some(game);
                return Ok(());
            }
            Err(cause) => cause,
        };
        let is_code = is_code(&word);
        ensure!(is_code || is_like_a_file(&path, beside), no_such_game);
        let is_shaped = self.shapes_the_board() || self.mode.is_some() || self.duel.is_some();
        ensure!(
            !is_shaped && !self.is_one_board(),
            "{word} is a board of its own, so no flag can choose another"
        );
        if is_code && !path.exists() {
            ensure!(self.seed.is_none(), "a code has its own seed");
            self.code = Some(word);
        } else {
            self.level = Some(Self::level_path(&path));
        }
        Ok(())
    }

    /// Written so that `--level` takes it for no number and no flag.
    pub fn level_path(path: &Path) -> PathBuf {
        let word = path.to_string_lossy();
        if word.parse::<usize>().is_ok() || word.starts_with('-') && word != "-" {
            Path::new(".").join(path)
        } else {
            path.into()
        }
    }

    /// The line of a script that opens `setup`, which came of this choice, on any day.
    pub fn open_line(&self, setup: &Setup) -> Result<String> {
        let game = format!("--game {}", setup.game.about().name);
        let mut flags = match (&self.code, &self.level, &setup.origin) {
            (Some(code), ..) => {
                let code: String = code.split_whitespace().collect();
                return Ok(format!("open --code {}", quoted(&code)));
            }
            (_, Some(path), Origin::File { .. }) => match Self::level_path(path).to_str() {
                Some(path) if path != "-" && !path.contains(char::is_control) => {
                    format!("--level {}", quoted(path))
                }
                _ => bail!("a script cannot name this level; save it under a plain name"),
            },
            (.., Origin::Daily { date }) => format!("{game} --daily {date}"),
            (.., Origin::Free { mode, size, .. }) => format!("{game} --mode {mode} --size {size}"),
            _ => format!("{game} --level {}", setup.number().unwrap_or(1)),
        };
        if let Some(difficulty) = self.difficulty {
            flags += &format!(" --difficulty {}", difficulty.name());
        }
        if self.seed.is_some() || setup.is_free() {
            flags += &format!(" --seed {}", setup.seed);
        }
        Ok(format!("open {flags}"))
    }

    /// What the app should open. A free mode without `--seed` takes `fresh_seed`.
    fn opening(&self, fresh_seed: u32, kiosk: bool) -> Result<Opening> {
        if let Some(code) = &self.code {
            return Ok(Opening::Game(self.of_this_game(Setup::from_code(code)?)?));
        }
        if let Some(path) = &self.level
            && self.level_number().is_none()
        {
            ensure!(!kiosk, "--kiosk plays only the built-in levels");
            return self.open_path(path);
        }
        let Some(game) = self.game else {
            ensure!(self.level.is_none(), "--level with a number needs --game");
            return Ok(Opening::Menu);
        };
        if let Some(strength) = self.duel {
            let setup = Setup::duel(
                game,
                Rival::Computer(strength),
                self.seed.unwrap_or(fresh_seed),
            )?;
            return Ok(Opening::Game(setup.chosen(self.seed.is_some())));
        }
        if let Some(date) = self.daily {
            return Ok(Opening::Game(Setup::daily(
                game,
                date.unwrap_or_else(today),
            )?));
        }
        if let Some(number) = self.level_number() {
            self.refuse_free_mode(game)?;
            return Ok(Opening::Game(Setup::built_in(game, number, self.seed)?));
        }
        let mode = self.mode_of(game)?;
        if mode.deal.is_none() {
            ensure!(
                !self.shapes_the_board(),
                "the levels have their own boards, so --size and --difficulty need another --mode"
            );
            return Ok(Opening::Campaign(game, self.seed));
        }
        let Request {
            size, difficulty, ..
        } = self.request(game)?;
        ensure!(
            mode.graded || self.difficulty.is_none(),
            "the {} mode has no --difficulty",
            mode.name
        );
        Ok(Opening::Game(
            Setup::deal(
                game,
                mode,
                size,
                difficulty,
                self.seed.unwrap_or(fresh_seed),
            )?
            .chosen(self.seed.is_some()),
        ))
    }

    /// As `opening`, but a game with nothing else chosen resumes its unfinished play.
    pub fn opening_or_resume(&self, fresh_seed: u32, kiosk: bool) -> Result<Opening> {
        match self.game {
            Some(game)
                if (Self {
                    game: None,
                    ..self.clone()
                })
                .is_empty() =>
            {
                Ok(Opening::Resume(game))
            }
            _ => self.opening(fresh_seed, kiosk),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.game.is_none()
            && self.word.is_none()
            && self.mode.is_none()
            && self.seed.is_none()
            && self.duel.is_none()
            && !self.shapes_the_board()
            && !self.is_one_board()
    }

    /// The one game that a headless command works on.
    pub fn setup(&self) -> Result<Setup> {
        match self.opening(0, false)? {
            Opening::Game(setup) if setup.rival().is_some() => bail!(NO_DUEL),
            Opening::Game(setup) => Ok(setup),
            Opening::Campaign(game, seed) => Ok(Setup::built_in(game, 1, seed)?),
            Opening::Pack(..) => bail!("this command takes one level, not a folder"),
            _ => bail!("choose a game with --game, --level FILE or --code"),
        }
    }

    /// Whether this names a board that exists, not a kind of board.
    pub fn is_one_board(&self) -> bool {
        self.level.is_some() || self.daily.is_some() || self.code.is_some()
    }

    pub fn request(&self, game: &dyn Game) -> Result<Request> {
        ensure!(self.duel.is_none(), NO_DUEL);
        let mode = self.mode_of(game)?;
        let size = self.size.unwrap_or(mode.size);
        game.format()
            .check_size(size)
            .map_err(|cause| anyhow!("--size: {cause}"))?;
        Ok(Request {
            mode: mode.name,
            size,
            difficulty: self.difficulty.unwrap_or_default(),
            seed: self.seed.unwrap_or(0),
        })
    }

    fn level_number(&self) -> Option<usize> {
        self.level.as_ref()?.to_str()?.parse().ok()
    }

    fn shapes_the_board(&self) -> bool {
        self.size.is_some() || self.difficulty.is_some()
    }

    /// Without `--mode`, a size or a difficulty means the first mode that has one.
    fn mode_of(&self, game: &dyn Game) -> Result<&'static Mode> {
        let fitting = |mode: &&Mode| !self.shapes_the_board() || mode.deal.is_some();
        match &self.mode {
            Some(name) => games::find_mode(game, name).map_err(|cause| anyhow!(cause)),
            None => Ok(game
                .modes()
                .iter()
                .find(fitting)
                .unwrap_or(&game.modes()[0])),
        }
    }

    fn refuse_free_mode(&self, game: &dyn Game) -> Result<()> {
        let mode = self.mode_of(game)?;
        ensure!(
            self.mode.is_none() || mode.deal.is_none(),
            "--level does not go with --mode {}",
            mode.name
        );
        Ok(())
    }

    fn of_this_game(&self, setup: Setup) -> Result<Setup> {
        if let Some(game) = self.game {
            let found = setup.game.about().name;
            let wanted = game.about().name;
            ensure!(
                setup.game == game,
                "that is a game of {found}, but --game says {wanted}"
            );
            self.refuse_free_mode(game)?;
        }
        Ok(setup)
    }

    fn open_path(&self, path: &Path) -> Result<Opening> {
        let of_this_game = |file: &Path, setup| {
            self.of_this_game(setup)
                .with_context(|| file.display().to_string())
        };
        if !path.is_dir() {
            let setup = levels::load(path, None, self.seed)?;
            return Ok(Opening::Game(of_this_game(path, setup)?));
        }
        let mut pack = Pack::of(Some(path));
        let mut faults = Vec::new();
        for file in levels::in_pack(path)? {
            match levels::load(&file, Some(path), self.seed) {
                Ok(setup) => {
                    let setup = of_this_game(&file, setup)?;
                    pack.add(file, Ok(setup));
                }
                Err(fault) => faults.push(fault),
            }
        }
        if pack.files.is_empty() {
            return Err(faults.swap_remove(0).into());
        }
        let left_out = |fault: &LevelFileError| format!("Left out {}", fault.short_headline());
        let mut notices: Vec<String> = faults.iter().map(left_out).collect();
        notices.extend(
            levels::strays(path)
                .iter()
                .map(LevelFileError::short_headline),
        );
        Ok(Opening::Pack(pack, notices))
    }
}

fn is_like_a_file(path: &Path, beside: &Path) -> bool {
    let word = path.to_string_lossy();
    word.contains(['.', '/']) || word == "-" || beside.join(path).exists()
}

fn is_code(word: &str) -> bool {
    games::importer_of(word).is_some() || Setup::from_code(word).is_ok()
}
