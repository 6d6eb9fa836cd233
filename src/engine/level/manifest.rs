//! What a pack says of itself.

use super::{Keys, LevelError, text};

#[derive(Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub author: Option<String>,
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, LevelError> {
        let document = text::parse_toml(text)?;
        let keys = Keys::root(&document);
        if keys.has("name") {
            let error = keys.error("name", "unknown key `name`");
            return Err(error.fix("a pack has a `title`"));
        }
        keys.refuse_unknown(&["title", "author", "format"])?;
        Ok(Self {
            title: keys.shown("title")?,
            author: keys.shown("author")?,
        })
    }
}
