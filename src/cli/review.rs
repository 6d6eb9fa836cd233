//! `review`: a record's moves, graded.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};
use strum::VariantArray;

use super::parallel::show_progress;
use super::{Exit, replay};
use crate::engine::{Cancel, Grade, counted};
use crate::games::Setup;
use crate::play::{Advice, Note, Review};

/// Of a line: enough for a switch and its shot, or for three turns of a pipe.
const MOVES_SHOWN: usize = 3;

pub fn run(file: &Path, json: bool, out: &mut impl Write) -> Result<Exit> {
    let record = replay::read(file, true)?;
    let Some(play) = replay::verified(&record, file) else {
        return Ok(Exit::CheckFailed);
    };
    let (mut review, mut reviewer) = play.review();
    while let Some(note) = reviewer.next_note(&Cancel::default()) {
        review.notes.push(note);
        show_progress(&format!("{} of {} done", review.notes.len(), review.moves));
    }
    show_progress("");
    if json {
        let moves: Vec<Value> = review.notes.iter().zip(1..).map(note_json).collect();
        // Where nothing was decided, nothing was done wrong.
        let accuracy = review.accuracy().unwrap_or(100);
        writeln!(out, "{}", json!({ "accuracy": accuracy, "moves": moves }))?;
    } else {
        write_text(&record.setup, &review, out)?;
    }
    Ok(Exit::Done)
}

fn note_json((note, number): (&Note, usize)) -> Value {
    json!({
        "number": number,
        "played": note.played.line.first(),
        "best": note.best.line.first(),
        "grade": note.grade().map(Grade::name),
        "reason": note.best.reason_json(),
    })
}

fn write_text(setup: &Setup, review: &Review, out: &mut impl Write) -> Result<()> {
    let game = setup.game.about().title;
    let moves = counted(review.moves, "move");
    writeln!(out, "{game}, {}: {moves}", setup.subtitle())?;
    let Some(accuracy) = review.accuracy() else {
        return Ok(writeln!(out, "No move was a decision, so none is graded.")?);
    };
    let counts: Vec<String> = Grade::VARIANTS
        .iter()
        .map(|&grade| format!("{} {}", grade.name(), review.count(grade)))
        .collect();
    writeln!(out, "Accuracy {accuracy}%: {}", counts.join(", "))?;
    writeln!(out, "{}", review.slips_in_words())?;
    for index in review.key_moments() {
        let note = &review.notes[index];
        let grade = note.grade().map_or("", Grade::name);
        writeln!(out, "\nMove {}: {grade}", index + 1)?;
        writeln!(out, "  played  {}", line(&note.played))?;
        writeln!(out, "  better  {}", line(&note.best))?;
    }
    Ok(())
}

fn line(advice: &Advice) -> String {
    let shown = &advice.line[..advice.line.len().min(MOVES_SHOWN)];
    let moves = shown.join(", ");
    match &advice.reason {
        Some(reason) => format!("{moves}. {}", reason.text),
        None => moves,
    }
}
