//! The command line: arguments, a file for each subcommand, and exit statuses.

mod arguments;
mod autoplay;
mod check;
mod edit;
mod generate;
mod list;
mod parallel;
mod play;
#[cfg(feature = "serve")]
mod players;
mod replay;
mod review;
mod scores;
mod solve;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser};
use signal_hook::consts::SIGXFSZ;

use crate::engine::printable;
use crate::host::Options;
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
    let exit = dispatch(Arguments::parse(), &mut io::stdout()).unwrap_or_else(|error| {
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
        return play::run(&options, choice, script.as_deref(), out);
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
        Command::List { json } => list::run(json, out)?,
        Command::Check { paths, json } => return check::run(&paths, json, out),
        Command::Solve { choice } => return solve::run(&choice, out),
        Command::Generate { choice } => generate::run(&choice, out)?,
        Command::Autoplay(arguments) => autoplay::run(&arguments, out)?,
        Command::Replay {
            file,
            verify,
            script,
        } => {
            return replay::run(&options, &file, verify, script.as_deref(), out);
        }
        Command::Review { file, json } => return review::run(&file, json, out),
        Command::Edit { file, game, script } => {
            return edit::run(&options, &file, game, script.as_deref(), out);
        }
        Command::Scores { json } => scores::run(&options, json, out)?,
        #[cfg(feature = "serve")]
        Command::Serve(flags) => crate::host::server::run(options.folder_to_host()?, flags, out)?,
        #[cfg(feature = "serve")]
        Command::Players(arguments) => players::run(&options, arguments, out)?,
        Command::Completions { shell } => {
            // Into memory first: the generator panics on a closed pipe.
            let mut text = Vec::new();
            clap_complete::generate(
                shell,
                &mut Arguments::command(),
                env!("CARGO_PKG_NAME"),
                &mut text,
            );
            out.write_all(&text)?;
        }
        Command::Man => clap_mangen::Man::new(Arguments::command()).render(out)?,
    }
    Ok(Exit::Done)
}

/// Writes to standard error, which may be closed.
fn complain(message: &str) {
    let lines: Vec<String> = message.lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
