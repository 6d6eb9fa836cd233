//! From a file's bytes to a TOML document, whatever editor saved it.

use toml_edit::Document;

use super::{Keys, LevelError};

/// The newest level format that this version reads.
const FORMAT_VERSION: u32 = 1;
pub const MAX_BYTES: usize = 1 << 20;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and gives every line a plain `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, LevelError> {
    if bytes.len() > MAX_BYTES {
        return Err(LevelError::new("the file is larger than 1 MiB"));
    }
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => utf8(bytes)?.to_owned(),
    };
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn utf8(bytes: &[u8]) -> Result<&str, LevelError> {
    let not_utf8 = |what: String| LevelError::new(what).fix("save the file as UTF-8");
    if bytes.contains(&0) {
        return Err(not_utf8(
            "this is not text, or it is UTF-16 without a byte-order mark".into(),
        ));
    }
    str::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        not_utf8(format!("byte 0x{:02x} is not UTF-8", bytes[at])).at(at..at + 1)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, LevelError> {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| LevelError::new("the file is damaged UTF-16").fix("save the file as UTF-8"))
}

/// Turns the no-break and zero-width spaces that word processors leave into ordinary ones.
pub fn plain_spaces(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let odd =
        |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    text.chars().map(|c| if odd(c) { ' ' } else { c }).collect()
}

/// Spans in the document, and in its errors, count bytes of `plain_spaces(text)`.
pub(super) fn parse_toml(text: &str) -> Result<Document<String>, LevelError> {
    let text = plain_spaces(text);
    let document = Document::parse(text.clone()).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let line_start = text
            .get(..span.start)
            .and_then(|before| before.rfind('\n'))
            .map_or(0, |at| at + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let error = LevelError::new(error.message().trim().replace('\n', "; ")).at(span);
        if line.contains(['“', '”', '‘', '’', '„']) {
            error.fix("use straight quotes (\") in place of curly ones")
        } else if line.starts_with("```") {
            error.fix("remove the lines that start with ```")
        } else if text.matches("\"\"\"").count() % 2 == 1
            || text.lines().any(|line| line.trim_end().ends_with("= \""))
        {
            error.fix("text of several lines, such as the board, starts and ends with \"\"\"")
        } else if line
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with(char::is_alphabetic))
        {
            error.fix("put text in quotes, as in name = \"My level\"")
        } else {
            error
        }
    })?;
    let keys = Keys::root(&document);
    if keys
        .number("format", 1..=u32::MAX)?
        .is_some_and(|format| format > FORMAT_VERSION)
    {
        let error = keys.error(
            "format",
            "this level was made by a newer version of puzzle-arcade",
        );
        return Err(error.fix("update puzzle-arcade to open it"));
    }
    Ok(document)
}
