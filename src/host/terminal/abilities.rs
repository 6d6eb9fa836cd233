//! What the terminal can do, from the environment alone: asking it would mean waiting for it.

use crate::ui::Depth;

#[derive(Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub ascii: bool,
    pub dumb: bool,
    /// Whether erased cells take the current background color. In GNU Screen they do not.
    pub erases_in_color: bool,
    pub remote: bool,
}

impl Abilities {
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| {
            variable(name)
                .filter(|value| !value.is_empty())
                .map(|value| value.to_lowercase())
        };
        let term = set("TERM").unwrap_or_default();
        let named = |names: &[&str]| names.iter().any(|name| term.contains(name));
        let depth = if set("NO_COLOR").is_some()
            || term.starts_with("vt1")
            || term.starts_with("vt2")
            || term.ends_with("-mono")
        {
            Depth::None
        } else if matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
            || named(&["-direct", "truecolor"])
        {
            Depth::True
        } else if named(&["256", "kitty", "alacritty", "foot", "wezterm", "ghostty"]) {
            Depth::Indexed
        } else {
            Depth::Basic
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(set)
            .unwrap_or_default();
        Self {
            depth,
            ascii: !locale.replace('-', "").contains("utf8"),
            dumb: term == "dumb",
            erases_in_color: !term.starts_with("screen") || set("TMUX").is_some(),
            remote: ["SSH_CONNECTION", "SSH_TTY", "SSH_CLIENT"]
                .into_iter()
                .any(|name| set(name).is_some()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_and_characters_follow_the_environment() {
        let table = [
            (
                "TERM=xterm-256color LANG=en_US.UTF-8",
                Depth::Indexed,
                false,
            ),
            (
                "TERM=xterm-256color COLORTERM=truecolor LANG=C.utf8",
                Depth::True,
                false,
            ),
            (
                "TERM=xterm-256color COLORTERM=truecolor NO_COLOR=1",
                Depth::None,
                true,
            ),
            (
                "TERM=xterm-256color NO_COLOR= LC_ALL=C LANG=C.UTF-8",
                Depth::Indexed,
                true,
            ),
            ("TERM=linux LC_CTYPE=UTF-8", Depth::Basic, false),
            (
                "TERM=xterm COLORTERM=1 LANG=de_DE.ISO-8859-1",
                Depth::Basic,
                true,
            ),
            ("TERM=vt100", Depth::None, true),
        ];
        for (environment, depth, ascii) in table {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                    .map(String::from)
            };
            let found = Abilities::detect(variable);
            assert_eq!((found.depth, found.ascii), (depth, ascii), "{environment}");
        }
    }
}
