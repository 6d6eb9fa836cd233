//! A player's name, which becomes a folder's and so can never be a path.

use std::str::FromStr;

const LONGEST: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player(String);

impl Player {
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let plain = name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
        if plain && name.len() <= LONGEST && name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            // One name must be one folder, also where the file system ignores case.
            Ok(Self(name.to_ascii_lowercase()))
        } else {
            Err(format!(
                "a name is 1 to {LONGEST} letters (a to z), digits, `-` and `_`, and starts with a letter or digit"
            ))
        }
    }
}
