//! A game as the registry holds it, with its types erased.

use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::Value;

use super::{Autoplay, BuiltIn, campaign};
use crate::engine::level::{Draft, Format, Importer, Level, LevelError, Loader};
use crate::engine::{
    Badge, Budget, Cancel, Coach, Feats, Generator, Mode, Request, Rules, Solver, Status, Tally,
    Verdict, counted,
};
use crate::play::{About, Chapter, Fields, Play, Terms, TypedPlay, View, parse_move};
use crate::ui::{Area, Screen};

/// Starts a level that has been loaded, as often as it is called.
pub type Starter = Arc<dyn Fn() -> Box<dyn Play> + Send + Sync>;

pub trait Game: Sync {
    fn about(&self) -> &'static About;
    fn modes(&self) -> &'static [Mode];
    fn format(&self) -> &'static Format;
    fn badges(&self) -> Vec<&'static Badge>;
    /// `None` for a game that has no duels.
    fn duel(&self) -> Option<&'static Terms>;
    fn importer(&self) -> Option<&'static Importer>;
    fn load(&self, level: &Level, seed: u32) -> Result<Starter, LevelError>;
    fn load_duel(&self, level: &Level, seed: u32) -> Result<Starter, LevelError>;
    /// The level's own solution, up to its winning move; or why that does not win.
    fn replay_solution(&self, level: &Level, seed: u32) -> Result<Vec<String>, LevelError>;
    /// Whether the level can be won: by its own solution, or else by a search.
    fn solve(&self, level: &Level, seed: u32, cancel: &Cancel) -> Result<Finding, LevelError>;
    fn generate(&self, request: &Request) -> Draft;
    fn autoplay(&self, level: &Level, seed: u32, autoplay: &Autoplay)
    -> Result<Played, LevelError>;
    fn draw_token(&self, screen: &mut Screen, area: Area, token: &str) -> bool;

    #[cfg(test)]
    fn check_hints(&self, level: &Level, seed: u32);

    fn levels(&self) -> Vec<BuiltIn> {
        campaign::levels(self.about().name)
    }

    /// The chapter of a level, and its number from 1.
    fn chapter_of(&self, level: usize) -> Option<(&'static Chapter, usize)> {
        self.about()
            .chapters
            .iter()
            .zip(1..)
            .find(|(chapter, _)| chapter.levels.contains(&level))
    }
}

impl PartialEq for dyn Game + '_ {
    fn eq(&self, other: &Self) -> bool {
        self.about().name == other.about().name
    }
}

/// A game that a computer player has played.
pub struct Played {
    pub tally: Tally,
    pub line: Vec<String>,
    /// See `Fields::highlights`.
    pub highlights: Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Winnable(Vec<String>),
    /// With the reason, as a clause.
    Impossible(String),
    Unknown,
    NoGoal,
}

impl Finding {
    pub fn line(&self) -> Option<&[String]> {
        match self {
            Self::Winnable(line) => Some(line),
            _ => None,
        }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Winnable(_) => "winnable",
            Self::Impossible(_) => "impossible",
            Self::Unknown => "unknown",
            Self::NoGoal => "no goal",
        }
    }
}

/// The one implementation of `Game`, for any game's view.
pub(super) struct TypedGame<V>(PhantomData<fn() -> V>);

impl<V> TypedGame<V> {
    pub const NEW: Self = Self(PhantomData);
}

impl<V: View> Game for TypedGame<V> {
    fn about(&self) -> &'static About {
        const { &V::ABOUT }
    }

    fn modes(&self) -> &'static [Mode] {
        V::Rules::MODES
    }

    fn format(&self) -> &'static Format {
        const { &V::Rules::FORMAT }
    }

    fn badges(&self) -> Vec<&'static Badge> {
        V::Rules::FEATS.iter().map(|(badge, _)| badge).collect()
    }

    fn duel(&self) -> Option<&'static Terms> {
        const { &V::DUEL }.as_ref().map(|duel| &duel.terms)
    }

    fn importer(&self) -> Option<&'static Importer> {
        const { &V::IMPORTER }.as_ref()
    }

    fn load(&self, level: &Level, seed: u32) -> Result<Starter, LevelError> {
        Ok(starter::<V>(level.start(seed)?))
    }

    fn load_duel(&self, level: &Level, seed: u32) -> Result<Starter, LevelError> {
        let duel = V::DUEL.ok_or_else(|| no_duels(self))?;
        let mut state = level.start(seed)?;
        (duel.prepare)(&mut state);
        Ok(starter::<V>(state))
    }

    fn replay_solution(&self, level: &Level, seed: u32) -> Result<Vec<String>, LevelError> {
        let mut state: V::Rules = level.start(seed)?;
        let mut line = Vec::new();
        for word in &level.solution {
            let fails = |cause: String| {
                word.error(format!("the solution fails at `{}`: {cause}", word.text))
            };
            let step =
                parse_move::<V::Rules>(&word.text).map_err(|error| fails(error.to_string()))?;
            state
                .apply(&step)
                .map_err(|reason| fails(reason.to_string()))?;
            line.push(step.to_string());
            if state.tally().status == Status::Won {
                return Ok(line);
            }
        }
        Err(level.keys().error("solution", "the solution does not win"))
    }

    fn solve(&self, level: &Level, seed: u32, cancel: &Cancel) -> Result<Finding, LevelError> {
        let state: V::Rules = level.start(seed)?;
        if !state.has_goal() {
            return Ok(Finding::NoGoal);
        }
        if let Ok(line) = self.replay_solution(level, seed) {
            return Ok(Finding::Winnable(line));
        }
        if !state.tally().is_playing() {
            return Ok(Finding::Impossible(
                "it is lost before the first move".into(),
            ));
        }
        let doom = state.doom(cancel);
        let verdict = match doom {
            Some(_) => Verdict::Impossible,
            None => state.solve(&mut Budget::cancellable(V::Rules::SOLVE_NODES, cancel)),
        };
        Ok(match verdict {
            Verdict::Winnable(line) => {
                Finding::Winnable(line.iter().map(ToString::to_string).collect())
            }
            Verdict::Impossible => {
                let reason = state.obstacle(cancel).or(doom);
                Finding::Impossible(reason.unwrap_or_else(|| no_line(level)))
            }
            Verdict::Unknown => Finding::Unknown,
        })
    }

    fn generate(&self, request: &Request) -> Draft {
        V::Rules::generate(request)
    }

    fn autoplay(
        &self,
        level: &Level,
        seed: u32,
        autoplay: &Autoplay,
    ) -> Result<Played, LevelError> {
        let mut line = Vec::new();
        let note = |step: <V::Rules as Rules>::Move| line.push(step.to_string());
        let end = autoplay.play::<V::Rules>(level.start(seed)?, seed, note);
        Ok(Played {
            tally: *end.tally(),
            line,
            highlights: end.highlights(),
        })
    }

    fn draw_token(&self, screen: &mut Screen, area: Area, token: &str) -> bool {
        V::draw_token(screen, area, token)
    }

    #[cfg(test)]
    fn check_hints(&self, level: &Level, seed: u32) {
        super::contract::check_hints::<V::Rules>(level.start(seed).unwrap());
    }
}

fn no_line(level: &Level) -> String {
    match level.move_limit {
        Some(limit) => format!(
            "no line of play wins in {}",
            counted(limit as usize, "move")
        ),
        None => "no line of play wins".into(),
    }
}

fn starter<V: View>(state: V::Rules) -> Starter {
    Arc::new(move || Box::new(TypedPlay::<V>::new(state.clone())))
}

pub(super) fn no_duels(game: &dyn Game) -> LevelError {
    LevelError::new(format!("{} has no duels", game.about().name))
}
