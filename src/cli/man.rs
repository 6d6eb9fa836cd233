//! `man`: one manual page for all subcommands, scripts and level files.

use std::io::{self, Write};

use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use super::arguments::Arguments;
use crate::engine::level::{COMMON_FIELDS, Field};
use crate::games::{self, Game};
use crate::host::script::COMMANDS;

const SCRIPTS: &str = "--script and test run the app with no terminal, on a screen of 80x24. A \
    script has one command a line, and # starts a comment. The mouse takes a cell of the board \
    (c3), a control (undo), a cell of the screen (40,12) or a text in quotes. expect takes a text \
    in quotes, or a field of the state, one of = != < <= > >= contains, and a value.";
const LEVEL_FILES: &str = "A level is a TOML file. Its key game names the game, and board holds \
    rows of tokens between \"\"\" and \"\"\". solution may hold a winning line, a move to a line. A \
    folder of levels is a pack, to which a pack.toml may give a title and an author. generate \
    prints a level to start from. The values below are examples.";
const ENVIRONMENT: [(&str, &str); 3] = [
    (
        "PUZZLE_ARCADE_DATA_DIR",
        "Where saves, scores, settings and your own levels are kept",
    ),
    (
        "PUZZLE_ARCADE_THREADS",
        "How many cores check, test, import and autoplay use",
    ),
    ("NO_COLOR", "If set, boards are drawn in text"),
];

pub fn run(out: &mut impl Write) -> io::Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    // Its own list of subcommands would point to a page for each.
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        describe(&mut roff, subcommand, &command);
    }
    roff.control("SH", ["SCRIPTS"]).text([roman(SCRIPTS)]);
    for (usage, effect) in COMMANDS {
        entry(&mut roff, usage, effect);
    }
    roff.control("SH", ["LEVEL FILES"])
        .text([roman(LEVEL_FILES)]);
    keys(&mut roff, COMMON_FIELDS);
    for &game in games::ALL {
        level_format(&mut roff, game);
    }
    roff.control("SH", ["ENVIRONMENT"]);
    for (name, meaning) in ENVIRONMENT {
        entry(&mut roff, name, meaning);
    }
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    let examples = command.get_after_help().unwrap_or_default().to_string();
    for line in examples.lines().skip(1) {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}

/// With the flags that the top of the page has not.
fn describe(roff: &mut Roff, command: &Command, top: &Command) {
    let usage = command.clone().render_usage().to_string();
    roff.control("SS", [usage.trim_start_matches("Usage: ")]);
    roff.text([roman(command.get_about().unwrap_or_default().to_string())]);
    let is_on_top = |arg: &Arg| {
        let mut known = top.get_arguments();
        known.any(|it| (it.get_id(), it.get_help()) == (arg.get_id(), arg.get_help()))
    };
    for arg in command.get_arguments() {
        if !is_on_top(arg) && arg.get_id() != "help" {
            let help = arg.get_help().unwrap_or_default().to_string();
            entry(roff, &arg.to_string(), &help);
        }
    }
    for subcommand in command.get_subcommands() {
        describe(roff, subcommand, top);
    }
}

fn level_format(roff: &mut Roff, game: &dyn Game) {
    let format = game.format();
    roff.control("SS", [format!("game = '{}'", game.about().name).as_str()]);
    let mut line = vec![roman(format!(
        "From {} to {}. Tokens:",
        format.smallest, format.largest
    ))];
    for brush in format.brushes {
        line.extend([roman(" "), bold(brush.token)]);
        if brush.name != brush.token {
            line.extend([roman(" "), italic(brush.name)]);
        }
    }
    roff.text(line);
    keys(roff, format.fields);
    keys(
        roff,
        format.paths.as_ref().map_or(&[], |paths| paths.fields),
    );
}

fn keys(roff: &mut Roff, fields: &[Field]) {
    for field in fields {
        if let Ok(Some(example)) = field.parse(field.example) {
            entry(roff, &format!("{} = {example}", field.key), field.label);
        }
    }
}

fn entry(roff: &mut Roff, term: &str, meaning: &str) {
    roff.control("TP", [])
        .text([bold(term)])
        .text([roman(meaning)]);
}
