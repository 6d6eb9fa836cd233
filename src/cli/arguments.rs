//! The flags and subcommands, and their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use super::{autoplay, check, edit, import, test};
use crate::games::{self, Game};
use crate::host::{Choice, Options, game_name};

const EXAMPLES: &str = "\
Examples:
  puzzle-arcade                                 Open the menu
  puzzle-arcade 2048                            Resume 2048, or start it
  puzzle-arcade pipes --mode network --size 7x7
  puzzle-arcade bubbles --daily                 Today's puzzle
  puzzle-arcade match3 --duel normal            A duel against the computer
  puzzle-arcade edit my-level.toml -g match3    Make a level
  puzzle-arcade my-level.toml                   Play it
  puzzle-arcade solve my-level.toml --standalone > win.script
  puzzle-arcade test win.script

In a game: arrows, WASD or the mouse play; u undoes, i hints, ? helps, Esc pauses, q saves and quits.

Exit status: 0 done, 1 a check failed, 2 bad usage or a bad file.";

/// Four puzzle games for the terminal: 2048, match-3, pipes and bubbles
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Play from a script, with no terminal; - is standard input
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the games, their modes and their levels
    List(Listing),
    /// Validate levels and prove them winnable
    Check(check::Arguments),
    /// Run scripts, and report on all of them
    Test(test::Arguments),
    /// Print a winning line as a script
    Solve {
        /// Start with the line that opens the game, so that the script runs by itself
        #[arg(long)]
        standalone: bool,
        #[command(flatten)]
        choice: Choice,
    },
    /// Make levels of another program's puzzles
    Import(import::Arguments),
    /// Print a new, winnable level file
    Generate {
        #[command(flatten)]
        choice: Choice,
    },
    /// Let the hint engine play, and print the results
    Autoplay(autoplay::Arguments),
    /// Make or change a level
    Edit(edit::Arguments),
    /// Play a record back
    Replay {
        /// A file written by --record, or a saved game
        file: PathBuf,
        /// Check every move without a terminal, and print the final state
        #[arg(long, conflicts_with = "script")]
        verify: bool,
        /// Work the replay from a script; - is standard input
        #[arg(long, value_name = "FILE")]
        script: Option<PathBuf>,
    },
    /// Grade each move of a record, and say what was better
    Review {
        /// A file written by --record, or a saved game
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the best scores and statistics
    Scores(Listing),
    /// Host the arcade over SSH, and print the line to send to friends
    #[cfg(feature = "serve")]
    Serve(crate::host::server::Flags),
    /// List, invite and remove the players of `serve`
    #[cfg(feature = "serve")]
    Players(super::players::Arguments),
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the manual page
    Man,
}

/// Of every game, or of one.
#[derive(Args)]
pub struct Listing {
    /// Only this game
    #[arg(value_name = "GAME", value_parser = game_name(), conflicts_with = "game")]
    named: Option<&'static dyn Game>,
    /// The same
    #[arg(short, long, value_parser = game_name())]
    game: Option<&'static dyn Game>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl Listing {
    pub fn games(&self) -> Vec<&'static dyn Game> {
        match self.named.or(self.game) {
            Some(game) => vec![game],
            None => games::ALL.to_vec(),
        }
    }
}
