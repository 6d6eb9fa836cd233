//! `import`: levels from the puzzles of other programs.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use super::parallel::Pool;
use super::{complain, file_error};
use crate::engine::level::{Imported, Importer, plain_spaces};
use crate::engine::{Cancel, counted, listed, printable};
use crate::games::{self, Origin, Setup};
use crate::host::Choice;
use crate::store::files::replace;
use crate::store::folders::has_ending;
use crate::store::levels::{self, MANIFEST};

#[derive(Args)]
pub struct Arguments {
    /// A game id of Simon Tatham's Net, a file of such ids, or a Frozen Bubble level file; - is
    /// standard input
    source: PathBuf,
    /// Add the levels to the pack in FOLDER, which is made if need be
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Only this level of the file [default: all with --out, and else the first]
    #[arg(long, value_name = "NUMBER")]
    level: Option<usize>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let (importer, mut all) = read(&arguments.source)?;
    let count = all.len();
    if let Some(number) = arguments.level {
        ensure!(
            (1..=count).contains(&number),
            "there is no level {number}; use 1 to {count}"
        );
        all = vec![all.swap_remove(number - 1)];
    }
    let Some(folder) = &arguments.out else {
        if all.len() > 1 {
            complain(&format!(
                "This is level 1 of {count}. --level NUMBER prints another, and --out FOLDER writes all."
            ));
        }
        let level = finished(&all[0], importer)?;
        warn(&level, "warning");
        return Ok(write!(out, "{}", level.draft)?);
    };
    write_pack(folder, all, importer, out)
}

fn read(source: &Path) -> Result<(&'static Importer, Vec<Imported>)> {
    let typed = source.to_string_lossy();
    if !source.exists()
        && let Some(importer) = games::importer_of(&typed)
    {
        return Ok((importer, (importer.read)(&typed)?));
    }
    let (name, text) = levels::read_input(source)?;
    let name = name.to_string_lossy();
    let text = plain_spaces(&text);
    let importer = games::importer_of(&text).with_context(|| {
        let kinds = games::importers().map(|importer| importer.kind);
        format!("{name}: this is not {}", listed(kinds, "or"))
    })?;
    let all = (importer.read)(&text).map_err(|error| anyhow!(error.report(&name, &text)))?;
    Ok((importer, all))
}

/// With a limit, stars and a solution, where its importer leaves those to measurement.
fn finished(level: &Imported, importer: &Importer) -> Result<Imported> {
    let mut level = level.clone();
    if importer.is_code {
        return Ok(level);
    }
    let id = level.draft.slug();
    let setup = Setup::new(Origin::File { id }, level.draft.to_string(), None)?;
    let cancel = &Cancel::default();
    match setup.tuning(cancel) {
        Some(tuning) => level.draft = tuning.applied_to(level.draft),
        None => {
            let warning = "The hint loses most games of it, so it has no limit and no stars.";
            let earlier = level.warning.map_or(String::new(), |it| it + " ");
            level.warning = Some(earlier + warning);
        }
    }
    Ok(level)
}

fn warn(level: &Imported, name: &str) {
    if let Some(warning) = &level.warning {
        complain(&format!("{name}: {warning}"));
    }
}

/// The new files are numbered after those that are there, and replace none.
fn write_pack(
    folder: &Path,
    all: Vec<Imported>,
    importer: &'static Importer,
    out: &mut impl Write,
) -> Result<()> {
    let write = |path: &Path, text: &str| replace(path, text).map_err(|it| file_error(path, &it));
    ensure!(
        !folder.is_file() && !has_ending(folder, ".toml"),
        "--out takes a folder; to save one level, use > {}",
        folder.display()
    );
    let manifest = folder.join(MANIFEST);
    if !manifest.exists() {
        write(
            &manifest,
            "format = 1\n# title = \"My pack\"\n# author = \"Who made these levels\"\n",
        )?;
    }
    let count = all.len();
    let mut number = levels::in_folder(folder)
        .map_err(|it| file_error(folder, &it))?
        .len();
    let report = |level: Result<Imported>| {
        let level = level?;
        let path = loop {
            number += 1;
            let path = folder.join(format!("{number:03}-{}.toml", level.draft.slug()));
            if !path.exists() {
                break path;
            }
        };
        warn(&level, &path.to_string_lossy());
        write(&path, &level.draft.to_string())
    };
    let pool = Pool::new(all.iter().map(|level| level.draft.slug()));
    pool.run(move |index| finished(&all[index], importer), report)?;
    let folder = printable(&Choice::level_path(folder).to_string_lossy());
    let word = shlex::try_quote(&folder)?;
    let count = counted(count, "level");
    Ok(writeln!(
        out,
        "Wrote {count}. To play: puzzle-arcade --level {word}"
    )?)
}
