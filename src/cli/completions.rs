//! `completions`: a script for a shell's Tab key.

use std::io::{self, Write};

use clap::{Arg, ArgGroup, Command, CommandFactory};
use clap_complete::Shell;

use super::arguments::Arguments;
use crate::games;
use crate::host::game_name;

const NAME: &str = env!("CARGO_PKG_NAME");
/// Stands in for the name in bash, whose generator builds labels that do not match from a hyphen.
const PLAIN_NAME: &str = "puzzlearcade";

pub fn run(shell: Shell, out: &mut impl Write) -> io::Result<()> {
    let script = match shell {
        Shell::Bash => {
            // Bash alone falls back on files where no game's name fits.
            let command = command(PLAIN_NAME).mut_subcommands(|it| it.mut_args(offer_games));
            let registration = |name| format!("default {name}");
            generate(shell, command).replace(&registration(PLAIN_NAME), &registration(NAME))
        }
        // The generator takes a flag that still lacks its value for a subcommand.
        Shell::Fish => generate(shell, command(NAME)).replace("or return\n", "or return 0\n"),
        _ => generate(shell, command(NAME)),
    };
    out.write_all(script.as_bytes())
}

/// Into memory, since the generator panics on a closed pipe.
fn generate(shell: Shell, mut command: Command) -> String {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    String::from_utf8_lossy(&script).into()
}

/// The command line as shells can follow it: a game's name before any flag is a subcommand.
fn command(name: &'static str) -> Command {
    let real = Arguments::command();
    let flags = || {
        real.get_arguments()
            .filter(|arg| !arg.is_positional())
            .cloned()
    };
    let with_flags =
        |name, flags: Vec<Arg>| Command::new(name).args(flags).group(ArgGroup::new("named"));
    let mut command = with_flags(name, flags().collect()).version(env!("CARGO_PKG_VERSION"));
    command = command.subcommands(real.get_subcommands().cloned());
    for game in games::ALL {
        let own_flags = flags().filter(|arg| !arg.is_global_set());
        let about = game.about();
        command =
            command.subcommand(with_flags(about.name, own_flags.collect()).about(about.blurb));
    }
    command
}

fn offer_games(arg: Arg) -> Arg {
    if arg.get_id() == "word" {
        arg.value_parser(game_name())
    } else {
        arg
    }
}
