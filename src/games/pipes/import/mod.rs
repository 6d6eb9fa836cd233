//! Game ids of Net, from Simon Tatham's Portable Puzzle Collection: `3x3w:c4v9…`.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::level::{self, Token, default_source};
use super::rules::{Cell, Hold, Openings, Pipes, SHORTEST_WRAPPED_SIDE, Variant, network_stars};
use super::solve::NODES;
use crate::engine::level::{Imported, Importer, LevelError, Loader, lines_with_starts};
use crate::engine::{Budget, Dir, Grid, Rules, Size, Solver, Verdict, counted};

pub const IMPORTER: Importer = Importer {
    kind: "a game id of Simon Tatham's Net",
    recognizes: |text| ids(text).first().is_some_and(|id| id.shape().is_some()),
    read: |text| ids(text).iter().map(Id::import).collect(),
    is_code: true,
};

/// The bits of a digit, from the lowest.
const SIDES: [Dir; 4] = [Dir::Right, Dir::Up, Dir::Left, Dir::Down];
/// The game's web page takes an id after this.
const LINK: &str = "net.html#";

/// One id, in lower case and without white space, and where it stands in its text.
struct Id {
    text: String,
    span: Range<usize>,
}

/// One to a line. A line that starts none goes on with the last, as after a line was wrapped.
fn ids(text: &str) -> Vec<Id> {
    let mut ids: Vec<Id> = Vec::new();
    for (start, line) in lines_with_starts(text) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let typed = line.to_lowercase().replace(char::is_whitespace, "");
        let bare = typed.split_once(LINK).map_or(&*typed, |(_, id)| id);
        let id = Id {
            text: bare
                .replace("%3a", ":")
                .replace("%23", "#")
                .replace('×', "x"),
            span: start..start + line.len(),
        };
        match ids.last_mut() {
            Some(last) if id.shape().is_none() => {
                last.text += &id.text;
                last.span.end = id.span.end;
            }
            _ => ids.push(id),
        }
    }
    ids
}

impl Id {
    fn error(&self, cause: impl AsRef<str>) -> LevelError {
        LevelError::new(cause).at(self.span.clone())
    }

    /// Its columns and rows, and whether it wraps.
    fn shape(&self) -> Option<(u32, u32, bool)> {
        let (head, _) = self.text.split_once([':', '#'])?;
        // `a` and `b` tell Net how to make a board, and say nothing of this one.
        let (size, options) = head.split_at(head.find(['w', 'a', 'b']).unwrap_or(head.len()));
        let (width, height) = size.split_once('x').unwrap_or((size, size));
        let wraps = options.contains('w');
        Some((width.parse().ok()?, height.parse().ok()?, wraps))
    }

    fn import(&self) -> Result<Imported, LevelError> {
        let mut state = self.game()?;
        if state.targets().next().is_none() {
            return Err(self.error("this board has no pipe"));
        }
        if state.works() {
            return Err(self.error("this board is solved already"));
        }
        let size = state.cells.size();
        let name = format!("Net {}×{}", size.width, size.height);
        let warning = match state.solve(&mut Budget::new(NODES)) {
            Verdict::Winnable(line) => {
                let mut solved = state.clone();
                line.iter().for_each(|step| drop(solved.apply(step)));
                state.par = Some(solved.turned);
                let stars = network_stars(state.targets().count(), solved.turned);
                let draft = level::write(&state, stars).with("name", name);
                return Ok(Imported {
                    draft: draft.with_solution(&line),
                    warning: None,
                });
            }
            Verdict::Impossible => "This board has no solution. Is a digit of its id mistyped?",
            Verdict::Unknown => "No solution was found, so this board has no par and no stars.",
        };
        let draft = level::write(&state, [0, 0]).without("stars");
        Ok(Imported {
            draft: draft.with("name", name).with("tip", warning),
            warning: Some(warning.into()),
        })
    }

    fn game(&self) -> Result<Pipes, LevelError> {
        let (Some((width, height, wrap)), Some((_, digits))) =
            (self.shape(), self.text.split_once(':'))
        else {
            let error = self.error("that is a random seed of Net, which only Net makes a board of");
            return Err(error.fix("use the game id, which has a colon: in Net, Game > Specific"));
        };
        let side = |length| u8::try_from(length).unwrap_or(u8::MAX);
        let size = Size::new(side(width), side(height));
        if Pipes::FORMAT.check_size(size).is_err() {
            return Err(self.error(Pipes::FORMAT.size_limits(format!("{width}x{height}"))));
        }
        if wrap && size.width.min(size.height) < SHORTEST_WRAPPED_SIDE {
            let least = SHORTEST_WRAPPED_SIDE;
            return Err(self.error(format!("a board that wraps needs sides of {least} or more")));
        }
        let tokens = self.tokens(digits)?;
        if tokens.len() != size.area() {
            let found = counted(tokens.len(), "digit");
            let needed = size.area();
            return Err(self.error(format!("the id has {found}, but {size} takes {needed}")));
        }
        let cells = Grid::from_fn(size, |pos| tokens[size.index(pos)].cell);
        let source = default_source(&cells);
        let mut state = Pipes::new(Variant::Network, cells, source);
        state.wrap = wrap;
        for (pos, token) in size.cells().zip(tokens) {
            state.barriers.add(pos, token.barriers);
        }
        Ok(state)
    }

    fn tokens(&self, digits: &str) -> Result<Vec<Token>, LevelError> {
        let mut tokens: Vec<Token> = Vec::new();
        for symbol in digits.chars() {
            match (symbol, symbol.to_digit(16), tokens.last_mut()) {
                ('v', _, Some(last)) => last.barriers |= Openings::of(Dir::Right),
                ('h', _, Some(last)) => last.barriers |= Openings::of(Dir::Down),
                (_, Some(bits), _) => tokens.push(Token {
                    cell: cell(bits),
                    barriers: Openings::NONE,
                }),
                _ => {
                    let place = tokens.len() + 1;
                    let error = self.error(format!("`{symbol}` cannot be digit {place} of the id"));
                    return Err(error.fix("a cell is 0 to 9 or a to f, and v or h may follow it"));
                }
            }
        }
        Ok(tokens)
    }
}

fn cell(bits: u32) -> Cell {
    if bits == 0 {
        return Cell::Rock;
    }
    let open = (0..SIDES.len()).filter(|index| bits >> index & 1 == 1);
    Cell::Pipe(open.map(|index| SIDES[index]).collect(), Hold::Fixed)
}
