//! From a file's text to a TOML document, whatever editor saved it.

use toml_edit::Document;

use super::{Keys, LevelError};

/// The newest level format that this version reads.
const FORMAT_VERSION: u32 = 1;

/// Turns the no-break and zero-width spaces that word processors leave into ordinary ones.
pub fn plain_spaces(text: &str) -> String {
    let odd =
        |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    text.chars().map(|c| if odd(c) { ' ' } else { c }).collect()
}

/// Each line without the space around it, and the byte at which it starts.
pub fn lines_with_starts(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let with_start = move |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines()
        .map(str::trim)
        .map(move |line| (with_start(line), line))
}

/// Spans in the document, and in its errors, count bytes of `plain_spaces(text)`.
pub(super) fn parse_toml(text: &str) -> Result<Document<String>, LevelError> {
    let text = plain_spaces(text);
    let document = Document::parse(text.clone()).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let fix = likely_fix(&text, span.start);
        let error = LevelError::new(error.message().trim().replace('\n', "; ")).at(span);
        match fix {
            Some(fix) => error.fix(fix),
            None => error,
        }
    })?;
    let keys = Keys::root(&document);
    let format = keys.number("format", 1..=u32::MAX)?.unwrap_or(1);
    if format > FORMAT_VERSION {
        let error = keys.error(
            "format",
            "this file was made by a newer version of puzzle-arcade",
        );
        return Err(error.fix("update puzzle-arcade to open it"));
    }
    Ok(document)
}

/// The usual cause of a syntax error at this byte.
fn likely_fix(text: &str, at: usize) -> Option<&'static str> {
    let before = &text[..text.floor_char_boundary(at)];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    let value = line
        .split_once('=')
        .map_or("", |(_, value)| value.trim_start());
    let has_open_block = text.matches("\"\"\"").count() % 2 == 1;
    let has_block_in_one_quote = text.lines().any(|line| line.trim_end().ends_with("= \""));
    if line.contains(['“', '”', '‘', '’', '„']) {
        Some("use straight quotes (\") in place of curly ones")
    } else if line.starts_with("```") {
        Some("remove the lines that start with ```")
    } else if has_open_block || has_block_in_one_quote {
        Some("text of several lines, such as the board, starts and ends with \"\"\"")
    } else if value.starts_with(char::is_alphabetic) {
        Some("put text in quotes, as in name = \"My level\"")
    } else {
        None
    }
}
