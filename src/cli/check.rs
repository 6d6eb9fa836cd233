//! `check`: validates levels, and finds out whether each can be won.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{Exit, complain, parallel};
use crate::engine::{Cancel, counted, printable};
use crate::games::{self, Finding, Game, Setup};
use crate::store::levels;

enum Source {
    BuiltIn(&'static dyn Game, usize),
    File(PathBuf),
}

struct Checked {
    name: String,
    game: Option<&'static str>,
    /// The error is a whole report.
    finding: Result<Finding, String>,
    /// Why the level's own solution does not win, if it has one.
    stale_solution: Option<String>,
}

pub fn run(paths: &[PathBuf], json: bool, out: &mut impl Write) -> Result<Exit> {
    let sources = sources(paths)?;
    let mut exit = Exit::Done;
    let report = |Checked {
                      name,
                      game,
                      finding,
                      stale_solution,
                  }| {
        for report in stale_solution.iter().chain(finding.as_ref().err()) {
            complain(report);
        }
        let (moves, outcome) = match &finding {
            Ok(Finding::Winnable(line)) => (Some(line.len()), Exit::Done),
            Ok(Finding::NoGoal) => (None, Exit::Done),
            Ok(Finding::Impossible | Finding::Unknown) => (None, Exit::CheckFailed),
            Err(_) => (None, Exit::BadInput),
        };
        exit = exit.max(outcome);
        let result = finding.as_ref().map_or("invalid", Finding::name);
        if json {
            writeln!(
                out,
                "{}",
                json!({ "level": name, "game": game, "result": result, "moves": moves, "error": finding.err() })
            )?;
        } else {
            let length = moves.map_or(String::new(), |moves| {
                format!(" in {}", counted(moves, "move"))
            });
            writeln!(out, "{}: {result}{length}", printable(&name))?;
        }
        Ok(())
    };
    parallel::in_order(sources.len(), move |index| check(&sources[index]), report)?;
    Ok(exit)
}

fn sources(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    if paths.is_empty() {
        for &game in games::ALL {
            sources.extend((1..=game.levels().len()).map(|number| Source::BuiltIn(game, number)));
        }
    }
    for path in paths {
        let files = if path.is_dir() {
            levels::in_pack(path)?
        } else {
            vec![path.clone()]
        };
        sources.extend(files.into_iter().map(Source::File));
    }
    Ok(sources)
}

fn check(source: &Source) -> Checked {
    let (name, setup) = match *source {
        Source::File(ref path) => (
            path.display().to_string(),
            levels::load(path, None, None).map_err(|error| error.to_string()),
        ),
        Source::BuiltIn(game, number) => {
            let level = game.levels()[number - 1];
            let name = format!("{}/{number:02}-{}", game.about().name, level.id);
            let setup = Setup::built_in(game, number, None)
                .map_err(|error| error.report(&name, level.text()));
            (name, setup)
        }
    };
    let stale_solution = setup.as_ref().ok().and_then(|setup| {
        let level = setup.level();
        if level.solution.is_empty() {
            return None;
        }
        Some(
            setup
                .game
                .replay_solution(level, setup.seed)
                .err()?
                .report(&name, &setup.text),
        )
    });
    let game = setup.as_ref().ok().map(|setup| setup.game.about().name);
    Checked {
        name,
        game,
        finding: setup.map(|setup| setup.solve(&Cancel::default())),
        stale_solution,
    }
}
