//! Cells and boards as text. A saved state holds these tokens, and levels use the same ones.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Board, Cell, Content, HUES, LONGEST_FUSE, Power, SIDE, Tile};
use crate::engine::{Grid, Hue, Size};

const POWERS: [(Power, &str); 4] = [
    (Power::Plain, ""),
    (Power::Row, "-"),
    (Power::Column, "|"),
    (Power::Bomb, "+"),
];

const FIXED_TOKENS: [(Content, &str); 9] = [
    (Content::Tile(Tile::Cargo), "c"),
    (Content::Mold, "m"),
    (Content::Empty, "."),
    (Content::Tile(Tile::Rainbow), "*"),
    (Content::Random, "?"),
    (Content::Crate, "x"),
    (Content::DoubleCrate, "x2"),
    (Content::Stone, "#"),
    (Content::Hole, "_"),
];

/// The hue that a one-letter word names, if tiles come in it.
pub fn hue_named(word: &str) -> Option<Hue> {
    let letter: char = word.parse().ok()?;
    HUES.into_iter().find(|hue| hue.letter() == letter)
}

fn parse_content(token: &str) -> Option<Content> {
    if let Some(&(content, _)) = FIXED_TOKENS.iter().find(|(_, known)| *known == token) {
        return Some(content);
    }
    if let Some((letter, count)) = token.split_once('@') {
        let count = count.parse().ok().filter(|&count| count <= LONGEST_FUSE)?;
        return Some(match letter {
            "?" => Content::RandomFuse(count),
            _ => Content::Tile(Tile::Fuse(hue_named(letter)?, count)),
        });
    }
    let (letter, sign) = token.split_at_checked(1)?;
    let &(power, _) = POWERS.iter().find(|(_, known)| *known == sign)?;
    Some(Content::Tile(Tile::Gem(hue_named(letter)?, power)))
}

/// The token without `mark` at its end, and whether that was there.
fn strip_mark(token: &str, mark: char) -> (&str, bool) {
    match token.strip_suffix(mark) {
        Some(rest) => (rest, true),
        None => (token, false),
    }
}

fn fix_for_unknown(token: &str) -> &'static str {
    if token.is_empty() {
        "put a tile before it, as in `?!` or `?~`"
    } else if token.len() > 1 && token.contains(['!', '~', 'v']) {
        "write the tile, then `!`, then `~`, then `v`, as in `r-!~`"
    } else if token.contains('@') {
        "write a fuse as a color or `?`, then `@` and 1 to 9 moves, as in `r@5`"
    } else {
        "use `?`, one of r g b y p o (alone or with `-`, `|`, `+` or `@5`), `*`, `#`, `_`, `x`, `x2`, `m` or `c`"
    }
}

impl FromStr for Cell {
    /// The likely fix.
    type Err = String;

    fn from_str(token: &str) -> Result<Self, String> {
        let (token, exit) = strip_mark(token, 'v');
        let (token, ice) = strip_mark(token, '~');
        let (token, locked) = strip_mark(token, '!');
        let content = parse_content(token).ok_or_else(|| fix_for_unknown(token))?;
        let takes_ice = content.is_tile() || matches!(content, Content::Empty | Content::Mold);
        if locked && !content.is_tile() || ice && !takes_ice {
            return Err("only a tile can be locked (`!`) or lie on ice (`~`)".into());
        }
        if exit && matches!(content, Content::Stone | Content::Hole) {
            return Err("an exit (`v`) cannot be in a stone or a hole".into());
        }
        if locked && content == Content::Tile(Tile::Cargo) {
            return Err("cargo cannot be locked, since nothing could free it".into());
        }
        Ok(Self {
            content,
            locked,
            ice,
            exit,
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Content::Tile(Tile::Gem(hue, power)) = self.content {
            let (_, sign) = POWERS[power as usize];
            write!(f, "{}{sign}", hue.letter())?;
        } else if let Content::Tile(Tile::Fuse(hue, count)) = self.content {
            write!(f, "{}@{count}", hue.letter())?;
        } else if let Content::RandomFuse(count) = self.content {
            write!(f, "?@{count}")?;
        } else if let Some((_, token)) = FIXED_TOKENS
            .iter()
            .find(|(known, _)| *known == self.content)
        {
            f.write_str(token)?;
        }
        if self.locked {
            f.write_char('!')?;
        }
        if self.ice {
            f.write_char('~')?;
        }
        if self.exit {
            f.write_char('v')?;
        }
        Ok(())
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        let rows = board.cells().tokens(Cell::to_string);
        rows.iter().map(|row| row.join(" ")).collect()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let parse = |row: &String| row.split_whitespace().map(str::parse).collect();
        let rows: Vec<Vec<Cell>> = rows.iter().map(parse).collect::<Result<_, _>>()?;
        let width = rows.first().map_or(0, Vec::len);
        let fits = |side| (1..=SIDE).contains(&side);
        if !fits(width) || !fits(rows.len()) || rows.iter().any(|row| row.len() != width) {
            return Err("the board is not a rectangle of a size that can be played".into());
        }
        let size = Size::new(width as u8, rows.len() as u8);
        let cells = Grid::from_fn(size, |pos| rows[usize::from(pos.row)][usize::from(pos.col)]);
        Ok(Self::new(&cells))
    }
}
