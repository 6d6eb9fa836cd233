//! A script's line as words, and a text as one of them.

pub struct Word {
    pub text: String,
    pub quoted: bool,
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// A text as one word of a script.
pub fn quoted(text: &str) -> String {
    if !text.contains(|c: char| c.is_whitespace() || c == '#' || is_quote(c)) {
        return text.into();
    }
    let mut word = String::from('"');
    for c in text.chars() {
        if c == '\\' || is_quote(c) {
            word.push('\\');
        }
        word.push(c);
    }
    word + "\""
}

/// The words before any comment. Within quotes, `\"` is a quote and `\\` a backslash.
pub fn split(line: &str) -> Result<Vec<Word>, String> {
    let mut words = Vec::new();
    let mut chars = line.chars().peekable();
    while let Some(first) = chars.find(|c| !c.is_whitespace()).filter(|&c| c != '#') {
        let mut word = Word {
            text: String::new(),
            quoted: is_quote(first),
        };
        if word.quoted {
            loop {
                match chars.next().ok_or("a quote is not closed")? {
                    '\\' => word
                        .text
                        .push(chars.next_if(|&c| c == '\\' || is_quote(c)).unwrap_or('\\')),
                    c if is_quote(c) => break,
                    c => word.text.push(c),
                }
            }
        } else {
            word.text.push(first);
            word.text.extend(std::iter::from_fn(|| {
                chars.next_if(|&c| !c.is_whitespace() && c != '#' && !is_quote(c))
            }));
        }
        words.push(word);
    }
    Ok(words)
}
