//! The swaps that a board allows, found for all its cells at once.

use super::{Board, Cells, HUES, Swap};
use crate::engine::Pos;

impl Board {
    /// Every legal swap: once, or in both orders where the order moves the blast. The generator's
    /// trial player breaks ties by this order, so it must not change.
    pub fn swaps(&self) -> impl Iterator<Item = Swap> + use<> {
        let stripes_and_bombs = self.specials() - self.rainbows() - self.locks;
        let both_ways = Pairs::between(stripes_and_bombs, stripes_and_bombs);
        let reversed = both_ways
            .iter()
            .map(|Swap { from, to }| Swap { from: to, to: from });
        self.legal_pairs().iter().chain(reversed)
    }

    pub fn has_swap(&self) -> bool {
        // The first color or two mostly settle it.
        let movable = self.movable();
        let lines_up = |&hue| !Pairs::lining_up(self.of_hue(hue), movable).is_empty();
        HUES.iter().any(lines_up) || !self.legal_pairs().is_empty()
    }

    /// Whether two neighbors on the board may be swapped.
    pub fn allows(&self, Swap { from, to }: Swap) -> bool {
        let pairs = self.legal_pairs();
        let firsts = if from.row == to.row {
            pairs.across
        } else {
            pairs.down
        };
        firsts.contains(from.min(to))
    }

    fn legal_pairs(&self) -> Pairs {
        let movable = self.movable();
        let specials = self.specials() & movable;
        let rainbows = self.rainbows() & movable;
        let with_rainbow = Pairs::between(rainbows, movable - self.cargo());
        let mut pairs = Pairs::between(specials, specials).union(with_rainbow);
        for hue in HUES {
            pairs = pairs.union(Pairs::lining_up(self.of_hue(hue), movable));
        }
        pairs
    }
}

/// Pairs of neighbors, each by its left or its upper cell.
#[derive(Clone, Copy)]
struct Pairs {
    across: Cells,
    down: Cells,
}

impl Pairs {
    /// Those with one cell in each set.
    fn between(one: Cells, other: Cells) -> Self {
        Self {
            across: one & other.left() | other & one.left(),
            down: one & other.up() | other & one.up(),
        }
    }

    /// Those whose swap lines up three of `alike`.
    fn lining_up(alike: Cells, movable: Cells) -> Self {
        // The cells that have one, and two, of `alike` on each side.
        let on_left = alike.right();
        let on_right = alike.left();
        let above = alike.down();
        let below = alike.up();
        let two_left = on_left & on_left.right();
        let two_right = on_right & on_right.left();
        let two_above = above & above.down();
        let two_below = below & below.up();
        let in_row = two_left | two_right | on_left & on_right;
        let in_column = two_above | two_below | above & below;
        // A tile cannot complete a line through the cell that it leaves.
        let entered_from_left = movable & (two_right | in_column);
        let entered_from_right = movable & (two_left | in_column);
        let entered_from_above = movable & (two_below | in_row);
        let entered_from_below = movable & (two_above | in_row);
        let movers = alike & movable;
        Self {
            across: movers & entered_from_left.left() | movers.left() & entered_from_right,
            down: movers & entered_from_above.up() | movers.up() & entered_from_below,
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            across: self.across | other.across,
            down: self.down | other.down,
        }
    }

    fn is_empty(self) -> bool {
        (self.across | self.down).is_empty()
    }

    fn iter(self) -> impl Iterator<Item = Swap> {
        let across = self.across.iter().map(|from| Swap {
            from,
            to: Pos::new(from.col + 1, from.row),
        });
        let down = self.down.iter().map(|from| Swap {
            from,
            to: Pos::new(from.col, from.row + 1),
        });
        across.chain(down)
    }
}
