//! `test`: runs scripts side by side, and reports on all of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::parallel::Pool;
use super::{Exit, complain, file_error};
use crate::app::Opening;
use crate::engine::printable;
use crate::host::Options;
use crate::host::script::{Files, Runner, Stop, Stopped, Updates, screen_text, svg};
use crate::store::files::{cause, replace};
use crate::store::folders::{files_under, has_ending};

#[derive(Args)]
pub struct Arguments {
    /// Script files, and folders to search for files that end in .script
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Rewrite the files of `snapshot` commands that differ or are missing
    #[arg(long)]
    update: bool,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Save a picture of each failure
    #[arg(long, value_name = "FOLDER")]
    artifacts: Option<PathBuf>,
    /// Print a line of JSON for each script
    #[arg(long)]
    json: bool,
}

/// One script that has been run.
struct Tested {
    name: String,
    time: Duration,
    output: String,
    updated: Vec<PathBuf>,
    failure: Option<Stopped>,
    picture: Option<PathBuf>,
}

pub fn run(options: &Options, arguments: &Arguments, out: &mut impl Write) -> Result<Exit> {
    ensure!(
        options.record.is_none(),
        "--record takes one game, so it goes with --script and not with test"
    );
    let scripts = scripts(&arguments.paths)?;
    if let Some(report) = &arguments.junit {
        check_report(report)?;
    }
    let mut pool = Pool::new(scripts.iter().map(|path| path.display().to_string()));
    if options.data_dir.is_some() {
        // They share that folder, so each must find what the last one left.
        pool.threads = 1;
    }
    let mut all: Vec<Tested> = Vec::new();
    let mut exit = Exit::Done;
    let report = |mut tested: Tested| {
        if let Some(folder) = &arguments.artifacts
            && let Err(error) = tested.save_picture(folder, &all)
        {
            complain(&error.to_string());
            exit = Exit::BadInput;
        }
        let text = match arguments.json {
            true => format!("{}\n", tested.json()),
            false => tested.text(),
        };
        all.push(tested);
        // With nobody reading, the exit status must still tell of a failure.
        let _ = out.write_all(text.as_bytes());
        Ok(())
    };
    let options = options.clone();
    let updates = if arguments.update {
        Some(Updates::default())
    } else {
        None
    };
    pool.run(
        move |index| test(&scripts[index], &options, updates.clone()),
        report,
    )?;

    let failed = all.iter().filter(|it| it.failure.is_some()).count();
    if !arguments.json {
        let _ = writeln!(out, "{} passed, {failed} failed", all.len() - failed);
    }
    if let Some(path) = &arguments.junit {
        write_report(path, &junit(&all).to_string()?).map_err(|error| file_error(path, &error))?;
    }
    if failed > 0 {
        exit = exit.max(Exit::CheckFailed);
    }
    Ok(exit)
}

/// `--junit *.script` must not cost a script, nor a slip of Tab a level.
fn check_report(path: &Path) -> Result<()> {
    ensure!(path != Path::new("-"), "--junit takes a file's name");
    let is_other_file =
        path.is_file() && fs::read(path).is_ok_and(|old| !old.is_empty() && !old.starts_with(b"<"));
    ensure!(
        !is_other_file && !has_ending(path, ".script"),
        "--junit would write over {}, which is no report; give it the report's name first",
        path.display()
    );
    Ok(())
}

/// In place, since it may be a pipe or a device.
fn write_report(path: &Path, xml: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, xml)
}

/// Each once, however often it is named.
fn scripts(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    for path in paths {
        let unreadable = |error| file_error(path, &error);
        if !fs::metadata(path).map_err(unreadable)?.is_dir() {
            scripts.push(path.clone());
            continue;
        }
        for file in files_under(path).map_err(unreadable)? {
            if has_ending(&file, ".script") {
                scripts.push(file);
            } else if has_ending(&file, ".script.txt") {
                complain(&format!("{}: left out for its ending", file.display()));
            }
        }
    }
    let mut seen = BTreeSet::new();
    scripts.retain(|script| seen.insert(fs::canonicalize(script).unwrap_or(script.clone())));
    ensure!(
        !scripts.is_empty(),
        "there is no script to run: in a folder, their names end in .script"
    );
    Ok(scripts)
}

fn test(path: &Path, options: &Options, updates: Option<Updates>) -> Tested {
    let start = Instant::now();
    let mut output = Vec::new();
    let mut updated = Vec::new();
    let run = || {
        let script = File::open(path).map_err(|error| Stopped::at_start(cause(&error)))?;
        let mut runner = Runner::new(options, None, Files::beside(path, updates))
            .map_err(|error| Stopped::at_start(error.to_string()))?;
        let outcome = runner.run(Opening::Menu, script, &mut output);
        updated = runner.files.updated;
        outcome
    };
    let failure = run().err();
    Tested {
        name: path.display().to_string(),
        time: start.elapsed(),
        output: String::from_utf8_lossy(&output).into(),
        updated,
        failure,
        picture: None,
    }
}

impl Tested {
    /// Named after its script, and numbered if an `earlier` one has taken that name.
    fn save_picture(&mut self, folder: &Path, earlier: &[Tested]) -> Result<()> {
        let Some(Stopped { screen, line, .. }) = &self.failure else {
            return Ok(());
        };
        if line.is_none() {
            return Ok(());
        }
        let stem = Path::new(&self.name).file_stem().unwrap_or_default();
        let mut path = folder.join(format!("{}.svg", stem.display()));
        let mut number = 1;
        while earlier.iter().any(|it| it.picture.as_ref() == Some(&path)) {
            number += 1;
            path = folder.join(format!("{}-{number}.svg", stem.display()));
        }
        replace(&path, &svg(screen)).map_err(|error| file_error(&path, &error))?;
        self.picture = Some(path);
        Ok(())
    }

    fn text(&self) -> String {
        let named =
            |what, path: &PathBuf| format!("{what} {}\n", printable(&path.to_string_lossy()));
        let mut text: String = self.updated.iter().map(|it| named("updated", it)).collect();
        if let Some(failure) = &self.failure {
            text += &format!("FAILED {}\n", failure.report(&self.name));
            text.extend(self.picture.iter().map(|it| named("picture:", it)));
            text.push('\n');
        }
        text
    }

    fn json(&self) -> Value {
        let failure = self.failure.as_ref();
        let name = |path: &PathBuf| path.display().to_string();
        json!({
            "script": self.name,
            "result": if failure.is_some() { "failed" } else { "passed" },
            "seconds": self.time.as_millis() as f64 / 1000.0,
            "line": failure.and_then(|it| it.line),
            "error": failure.map(Stopped::cause),
            "screen": failure.map(|it| screen_text(&it.screen)),
            "picture": self.picture.as_ref().map(name),
            "updated": self.updated.iter().map(name).collect::<Value>(),
        })
    }

    fn case(&self) -> TestCase {
        let mut status = TestCaseStatus::success();
        if let Some(failure) = &self.failure {
            status = TestCaseStatus::non_success(match failure.stop {
                Stop::Failed(_) => NonSuccessKind::Failure,
                Stop::Malformed(_) | Stop::Output(_) => NonSuccessKind::Error,
            });
            let report = failure.report(&self.name);
            status.set_message(report.lines().next().unwrap_or_default());
            status.set_description(report);
        }
        let mut case = TestCase::new(printable(&self.name), status);
        case.set_classname("scripts").set_time(self.time);
        if !self.output.is_empty() {
            case.set_system_out(&self.output);
        }
        case
    }
}

fn junit(all: &[Tested]) -> Report {
    let mut suite = TestSuite::new("scripts");
    suite.add_test_cases(all.iter().map(Tested::case));
    suite.set_time(all.iter().map(|tested| tested.time).sum());
    let mut report = Report::new(env!("CARGO_PKG_NAME"));
    report.add_test_suite(suite);
    report
}
