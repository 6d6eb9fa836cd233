//! `check`: validates levels, finds out whether each can be won, and measures them.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::parallel::Pool;
use super::{Exit, complain};
use crate::engine::{Cancel, counted, printable};
use crate::games::{self, Finding, Game, Measurement, Setup};
use crate::store::levels::{self, STDIN};

#[derive(Args)]
pub struct Arguments {
    /// Level files or folders, - for standard input, or a game for its built-in levels [default:
    /// all built-in levels]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Give the win rates of three computer players, and suggest a limit and stars
    #[arg(long)]
    measure: bool,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

enum Source {
    BuiltIn(&'static dyn Game, usize),
    File(PathBuf),
}

struct Checked {
    name: String,
    game: Option<&'static str>,
    /// The error is a whole report, as is each warning.
    finding: Result<Finding, String>,
    warnings: Vec<String>,
    measurement: Option<Measurement>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Exit> {
    let mut exit = Exit::Done;
    let mut has_warned = false;
    let mut sources = Vec::new();
    if arguments.paths.is_empty() {
        sources.extend(games::ALL.iter().flat_map(|&game| built_in(game)));
    }
    let has_others = !arguments.paths.iter().all(|path| levels::is_manifest(path));
    for path in &arguments.paths {
        // A shell's `*.toml` takes in a pack's manifest with its levels.
        let strays = if has_others && levels::is_manifest(path) {
            Vec::from_iter(levels::manifest(path).err())
        } else {
            match sources_in(path) {
                Ok(found) => sources.extend(found),
                Err(error) => {
                    complain(&error.to_string());
                    exit = Exit::BadInput;
                    continue;
                }
            }
            levels::strays(path)
        };
        for stray in strays {
            complain(&stray.to_string());
            has_warned = true;
        }
    }
    let pool = Pool::new(sources.iter().map(Source::name));
    let report = |checked: Checked| {
        for report in checked
            .warnings
            .iter()
            .chain(checked.finding.as_ref().err())
        {
            complain(report);
        }
        has_warned |= !checked.warnings.is_empty();
        exit = exit.max(checked.exit());
        match arguments.json {
            true => writeln!(out, "{}", checked.json())?,
            false => writeln!(out, "{}", checked.text())?,
        }
        // Beside the other reports, so that standard output keeps one line for each level.
        if let Ok(Finding::Impossible(reason)) = &checked.finding {
            complain(&format!("{}: {reason}", checked.name));
        }
        Ok(())
    };
    let measures = arguments.measure;
    pool.run(move |index| check(&sources[index], measures), report)?;
    if arguments.strict && has_warned {
        exit = exit.max(Exit::CheckFailed);
    }
    Ok(exit)
}

fn built_in(game: &'static dyn Game) -> Vec<Source> {
    let numbers = 1..=game.levels().len();
    numbers
        .map(|number| Source::BuiltIn(game, number))
        .collect()
}

fn sources_in(path: &Path) -> Result<Vec<Source>> {
    if path.is_dir() {
        return Ok(levels::in_pack(path)?
            .into_iter()
            .map(Source::File)
            .collect());
    }
    Ok(match games::find(&path.to_string_lossy()) {
        Ok(game) if !path.exists() => built_in(game),
        _ => vec![Source::File(path.into())],
    })
}

impl Source {
    fn name(&self) -> String {
        match *self {
            Self::File(ref path) if path == Path::new("-") => STDIN.into(),
            Self::File(ref path) => path.display().to_string(),
            Self::BuiltIn(game, number) => {
                let id = game.levels()[number - 1].id;
                format!("{}/{number:02}-{id}", game.about().name)
            }
        }
    }

    fn load(&self) -> Result<Setup, String> {
        match *self {
            Self::File(ref path) => levels::load(path, None, None).map_err(|it| it.to_string()),
            Self::BuiltIn(game, number) => Setup::built_in(game, number, None)
                .map_err(|error| error.report(&self.name(), game.levels()[number - 1].text())),
        }
    }
}

fn check(source: &Source, measures: bool) -> Checked {
    let name = source.name();
    let setup = match source.load() {
        Ok(setup) => setup,
        Err(report) => {
            return Checked {
                name,
                game: None,
                finding: Err(report),
                warnings: Vec::new(),
                measurement: None,
            };
        }
    };
    let cancel = &Cancel::default();
    let finding = setup.solve(cancel);
    Checked {
        game: Some(setup.game.about().name),
        warnings: warnings(&setup, &finding, &name),
        measurement: if measures {
            setup.measure(cancel)
        } else {
            None
        },
        finding: Ok(finding),
        name,
    }
}

fn warnings(setup: &Setup, finding: &Finding, name: &str) -> Vec<String> {
    let level = setup.level();
    let mut faults = Vec::new();
    if !level.solution.is_empty() {
        faults.extend(setup.game.replay_solution(level, setup.seed).err());
    }
    if let (Some([two, three]), Some(line)) = (level.stars, finding.line()) {
        let best = setup.best_score(line, three);
        if best < three {
            let (stars, needed) = if best < two {
                ("two", two)
            } else {
                ("three", three)
            };
            let cause =
                format!("{stars} stars take {needed}, but the best line found scores {best}");
            let error = level.keys().error("stars", cause);
            faults.push(error.fix("lower `stars`, or store a `solution` that reaches them"));
        }
    }
    faults
        .iter()
        .map(|it| it.report(name, &setup.text))
        .collect()
}

impl Checked {
    fn exit(&self) -> Exit {
        match self.finding {
            Ok(Finding::Winnable(_) | Finding::NoGoal) => Exit::Done,
            Ok(Finding::Impossible(_) | Finding::Unknown) => Exit::CheckFailed,
            Err(_) => Exit::BadInput,
        }
    }

    fn result(&self) -> &'static str {
        self.finding.as_ref().map_or("invalid", Finding::name)
    }

    fn text(&self) -> String {
        let mut text = format!("{}: {}", printable(&self.name), self.result());
        if let Ok(Finding::Winnable(line)) = &self.finding {
            text += &format!(" in {}", counted(line.len(), "move"));
        }
        if let Some(measurement) = &self.measurement {
            text += &format!("\n  wins: {}", measurement.rates());
            text += &match &measurement.tuning {
                Some(it) => format!(
                    "\n  suggested: move_limit = {}, stars = {:?}",
                    it.move_limit, it.stars
                ),
                None => "\n  no suggestion: the hint loses most games even with no limit".into(),
            };
        }
        text
    }

    fn json(&self) -> Value {
        let finding = self.finding.as_ref().ok();
        let reason = match finding {
            Some(Finding::Impossible(reason)) => Some(reason),
            _ => None,
        };
        let headlines = self.warnings.iter().map(|report| report.lines().next());
        let mut line = json!({
            "level": self.name,
            "game": self.game,
            "result": self.result(),
            "moves": finding.and_then(Finding::line).map(<[String]>::len),
            "error": self.finding.as_ref().err(),
            "reason": reason,
            "warnings": headlines.collect::<Value>(),
        });
        if let Some(Measurement { win_rates, tuning }) = &self.measurement {
            for &(player, percent) in win_rates {
                line["win_rates"][<&str>::from(player)] = json!(f64::from(percent) / 100.0);
            }
            let keys = tuning
                .as_ref()
                .map(|it| json!({ "move_limit": it.move_limit, "stars": it.stars }));
            line["suggested"] = json!(keys);
        }
        line
    }
}
