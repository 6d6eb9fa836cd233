//! The command line: arguments, a file for each subcommand, and exit statuses.

mod arguments;
mod autoplay;
mod check;
mod completions;
mod edit;
mod generate;
mod import;
mod list;
mod man;
mod parallel;
mod play;
#[cfg(feature = "serve")]
mod players;
mod replay;
mod review;
mod scores;
mod solve;
mod test;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches};
use signal_hook::consts::SIGXFSZ;

use crate::engine::{did_you_mean, printable};
use crate::games;
use crate::host::{Choice, Options};
use crate::store::files::cause;
use arguments::{Arguments, Command};

/// How a command that could be carried out came out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
}

/// Runs the program with the arguments of this process.
pub fn run() -> ExitCode {
    // A limit on the size of files is then a failed write, and not the end of the program.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let outcome = parse().and_then(|arguments| dispatch(arguments, &mut io::stdout()));
    let exit = outcome.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return Exit::Done;
        }
        complain(&format!("{error:#}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

/// A first word that means nothing may be a slip for a game or for a subcommand, and clap would
/// blame the word after it.
fn parse() -> Result<Arguments> {
    let command = Arguments::command();
    let games = games::ALL.iter().map(|game| game.about().name);
    let subcommands = command.get_subcommands().map(|it| it.get_name());
    let names: Vec<&str> = games.chain(subcommands).chain(["help"]).collect();
    let first = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let word = first.to_string_lossy();
    let is_known = word.is_empty() || word.starts_with('-') || names.contains(&&*word);
    ensure!(
        is_known || Choice::takes(&first, Path::new("")),
        "`{word}` is no game, subcommand, file or code; {}",
        did_you_mean(&word, names)
    );
    Ok(Arguments::from_arg_matches_mut(&mut command.get_matches())?)
}

fn dispatch(arguments: Arguments, out: &mut impl Write) -> Result<Exit> {
    let Arguments {
        command,
        script,
        choice,
        options,
    } = arguments;
    ensure!(
        !options.kiosk || options.record.is_none(),
        "--kiosk writes no files, so --record cannot be used"
    );
    let Some(command) = command else {
        return play::run(&options, resolved(choice)?, script.as_deref(), out);
    };
    ensure!(!options.kiosk, "--kiosk only plays; it takes no subcommand");
    ensure!(
        choice.is_empty() && script.is_none(),
        "put the flags that choose a game, and --script, after the subcommand"
    );
    run_command(command, options, out)
}

fn run_command(command: Command, options: Options, out: &mut impl Write) -> Result<Exit> {
    match command {
        Command::List(listing) => list::run(&listing, out)?,
        Command::Check(arguments) => return check::run(&arguments, out),
        Command::Test(arguments) => return test::run(&options, &arguments, out),
        Command::Solve { choice, standalone } => {
            return solve::run(&resolved(choice)?, standalone, out);
        }
        Command::Import(arguments) => import::run(&arguments, out)?,
        Command::Generate { choice } => generate::run(&resolved(choice)?, out)?,
        Command::Autoplay(arguments) => {
            if options.record.is_some() {
                complain("warning: autoplay writes no record; --record takes a game or a --script");
            }
            autoplay::run(&arguments, out)?;
        }
        Command::Replay {
            file,
            verify,
            script,
        } => {
            return replay::run(&options, &file, verify, script.as_deref(), out);
        }
        Command::Review { file, json } => return review::run(&file, json, out),
        Command::Edit(arguments) => return edit::run(&options, &arguments, out),
        Command::Scores(listing) => scores::run(&options, &listing, out)?,
        #[cfg(feature = "serve")]
        Command::Serve(flags) => crate::host::server::run(options.folder_to_host()?, flags, out)?,
        #[cfg(feature = "serve")]
        Command::Players(arguments) => players::run(&options, arguments, out)?,
        Command::Completions { shell } => completions::run(shell, out)?,
        Command::Man => man::run(out)?,
    }
    Ok(Exit::Done)
}

fn resolved(choice: Choice) -> Result<Choice> {
    choice.resolved(Path::new(""))
}

fn file_error(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("{}: {}", path.display(), cause(error))
}

/// Writes to standard error, which may be closed.
fn complain(message: &str) {
    let lines: Vec<String> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
