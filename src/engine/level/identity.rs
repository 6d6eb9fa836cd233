//! What makes a level the same level, whatever its file is called and however it is laid out.

use toml_edit::{Item, TableLike};

use super::Level;
use crate::engine::{checksum, spaced};

/// Keys that change neither how a level plays nor what a score is worth.
const COSMETIC: [&str; 4] = ["name", "tip", "solution", "format"];

impl Level {
    /// Results are stored under it, so the same level must give the same digest for good.
    pub fn digest(&self) -> String {
        format!(
            "{:08x}",
            checksum(&table_text(self.document.as_table(), &COSMETIC))
        )
    }
}

fn table_text(table: &dyn TableLike, skipped: &[&str]) -> String {
    let mut entries = Vec::new();
    for (key, item) in table.iter() {
        let key = key.to_lowercase();
        if !skipped.contains(&key.as_str()) {
            entries.push(format!("{key}={}", item_text(item)));
        }
    }
    entries.sort();
    format!("{{{}}}", entries.join(","))
}

fn item_text(item: &Item) -> String {
    if let Some(table) = item.as_table_like() {
        return table_text(table, &[]);
    }
    if let Some(text) = item.as_str() {
        let words = |line: &str| spaced(line.split_whitespace());
        let lines: Vec<String> = text
            .lines()
            .map(words)
            .filter(|line| !line.is_empty())
            .collect();
        return lines.join("/").to_lowercase();
    }
    if let Some(number) = item.as_integer() {
        return number.to_string();
    }
    if let Some(flag) = item.as_bool() {
        return flag.to_string();
    }
    let items: Vec<String> = (0..)
        .map_while(|index| item.get(index))
        .map(item_text)
        .collect();
    format!("[{}]", items.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEVEL: &str =
        "game = 'x'\nstars = [1, 2]\nboard = '''\na b\nb a\n'''\n[goal]\ntile = 8\n";

    fn digest(text: &str) -> String {
        Level::parse(text).unwrap().digest()
    }

    #[test]
    fn only_what_changes_the_play_changes_the_digest() {
        let plain = "{board=a b/b a,game=x,goal={tile=8},stars=[1,2]}";
        assert_eq!(digest(LEVEL), format!("{:08x}", checksum(plain)));
        let same = "# Mine\nname = 'N'\nGoal.tile = 8\nboard = \"A  b\\n\\n b a\"\ngame = 'x'\nstars = [ 1,2 ]";
        assert_eq!(digest(same), digest(LEVEL));
        for (old, new) in [
            ("a b", "b b"),
            ("8", "16"),
            ("2]", "3]"),
            ("game", "seed = 1\ngame"),
        ] {
            assert_ne!(digest(&LEVEL.replace(old, new)), digest(LEVEL), "{new}");
        }
    }
}
