//! What a terminal can do, from its variables and its terminfo entry. Asking the terminal itself
//! would mean waiting for it.

use termini::{BoolCapability, NumberCapability, StringCapability, TermInfo};

use crate::ui::{Abilities, Depth};

/// Terminals whose entries give 8 colors, though they have bright backgrounds too.
const WITH_16_COLORS: [&str; 6] = ["xterm", "screen", "tmux", "putty", "rxvt", "konsole"];
/// Parts of names that promise 256 colors, for a terminal that has no entry here.
const WITH_256_COLORS: [&str; 6] = ["256", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

/// What we need of a terminfo entry.
struct Entry {
    speaks_ansi: bool,
    colors: i32,
    erases_in_color: bool,
}

impl Entry {
    fn find(name: &str) -> Option<Self> {
        // The name becomes part of a path.
        if name.contains('/') {
            return None;
        }
        let info = TermInfo::from_name(name).ok()?;
        let is_ansi = |capability| {
            let sequence = info.raw_string_cap(capability).unwrap_or_default();
            sequence.starts_with(b"\x1b[") || sequence.starts_with(b"\x9b")
        };
        Some(Self {
            speaks_ansi: is_ansi(StringCapability::CursorAddress),
            colors: info.number_cap(NumberCapability::MaxColors).unwrap_or(0),
            erases_in_color: info.flag_cap(BoolCapability::BackColorErase)
                && is_ansi(StringCapability::EraseChars),
        })
    }

    /// Takes little for granted.
    fn guess(name: &str) -> Self {
        let is_mono =
            name.starts_with("vt") || name.split('-').any(|part| part == "m" || part == "mono");
        let colors = if is_mono {
            0
        } else if name.contains("-direct") || name.contains("truecolor") {
            1 << 24
        } else if WITH_256_COLORS.iter().any(|part| name.contains(part)) {
            256
        } else {
            8
        };
        Self {
            speaks_ansi: name != "dumb",
            colors,
            erases_in_color: false,
        }
    }
}

/// `None` for a terminal whose cursor we cannot move.
pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Option<Abilities> {
    let value = |name: &str| variable(name).unwrap_or_default();
    let is_set = |name: &str| !value(name).is_empty();
    let term = value("TERM");
    let entry = Entry::find(&term).unwrap_or_else(|| Entry::guess(&term));
    if !entry.speaks_ansi {
        return None;
    }
    // GNU Screen can go by any name, and hands on variables that are true only of the terminal
    // outside it. tmux goes by Screen's name too, but makes do with whatever it is sent.
    let in_screen = is_set("STY") || (term.starts_with("screen") && !is_set("TMUX"));
    let in_tmux = !in_screen && (is_set("TMUX") || term.starts_with("tmux"));
    let on_console = term.starts_with("linux") || term.starts_with("screen.linux");
    let says_truecolor = matches!(
        value("COLORTERM").to_lowercase().as_str(),
        "truecolor" | "24bit"
    );
    let depth = match entry.colors {
        _ if is_set("NO_COLOR") => Depth::None,
        ..8 => Depth::None,
        colors if (says_truecolor || colors > 256) && !in_screen && !on_console => Depth::True,
        256.. => Depth::Indexed,
        _ => Depth::Basic,
    };
    let has_16_colors =
        entry.colors >= 16 || WITH_16_COLORS.iter().any(|name| term.starts_with(name));
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .map(value)
        .find(|locale| !locale.is_empty());
    let locale = locale.unwrap_or_default().to_lowercase().replace('-', "");
    let remote = ["SSH_CONNECTION", "SSH_TTY", "SSH_CLIENT"]
        .into_iter()
        .any(is_set);
    let is_antique = entry.colors < 8;
    Some(Abilities {
        depth,
        dark_backgrounds: on_console || !has_16_colors,
        ascii: !locale.contains("utf8"),
        console_font: on_console,
        erases_in_color: in_tmux || (entry.erases_in_color && !in_screen),
        remote,
        may_have_more_colors: remote && depth == Depth::Basic && term == "xterm",
        // With none forwarded, a login gets no locale or the plainest.
        may_have_unicode: remote && !is_antique && ["", "c", "posix"].contains(&locale.as_str()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn abilities(environment: &str) -> Option<Abilities> {
        detect(|name| {
            let mut pairs = environment
                .split(' ')
                .filter_map(|pair| pair.split_once('='));
            pairs
                .find(|(set, _)| *set == name)
                .map(|(_, value)| value.into())
        })
    }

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
            (
                "TERM=linux LC_CTYPE=UTF-8 COLORTERM=truecolor",
                Depth::Basic,
                false,
            ),
            (
                "TERM=xterm COLORTERM=1 LANG=de_DE.ISO-8859-1",
                Depth::Basic,
                true,
            ),
            ("TERM=screen COLORTERM=truecolor", Depth::Basic, true),
            (
                "TERM=xterm-256color STY=1.a COLORTERM=truecolor",
                Depth::Indexed,
                true,
            ),
            (
                "TERM=screen-256color TMUX=/a COLORTERM=truecolor",
                Depth::True,
                true,
            ),
            ("TERM=unheard-of-256color", Depth::Indexed, true),
            ("TERM=vt100", Depth::None, true),
            ("TERM=vt320 COLORTERM=truecolor", Depth::None, true),
            ("TERM=linux-m", Depth::None, true),
        ];
        for (environment, depth, ascii) in table {
            let found = abilities(environment).unwrap();
            assert_eq!((found.depth, found.ascii), (depth, ascii), "{environment}");
        }
        assert_eq!(abilities("TERM=dumb"), None);
    }

    #[test]
    fn cells_are_erased_only_where_they_are_known_to_take_the_color() {
        for environment in [
            "TERM=vt100",
            "TERM=screen-256color",
            "TERM=xterm-256color STY=1.a",
            "TERM=unheard-of",
        ] {
            assert!(
                !abilities(environment).unwrap().erases_in_color,
                "{environment}"
            );
        }
        assert!(
            abilities("TERM=screen-256color TMUX=/a")
                .unwrap()
                .erases_in_color
        );
    }

    #[test]
    fn a_better_look_is_suspected_only_where_ssh_may_have_hidden_it() {
        let table = [
            ("SSH_TTY=a TERM=xterm", true, true),
            ("SSH_TTY=a TERM=xterm LANG=C.UTF-8", true, false),
            ("SSH_TTY=a TERM=xterm-256color LANG=C", false, true),
            (
                "SSH_TTY=a TERM=xterm NO_COLOR=1 LANG=de_DE.ISO-8859-1",
                false,
                false,
            ),
            ("SSH_TTY=a TERM=vt100", false, false),
            ("TERM=xterm", false, false),
        ];
        for (environment, colors, unicode) in table {
            let found = abilities(environment).unwrap();
            assert_eq!(
                (found.may_have_more_colors, found.may_have_unicode),
                (colors, unicode),
                "{environment}"
            );
        }
    }
}
