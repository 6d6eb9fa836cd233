//! The editor on screen: the board between rulers, as large as fits, and the panel beside it.

use super::{Editor, Mode, paths};
use crate::app::page::{BACK, body};
use crate::engine::{Pos, printable};
use crate::ui::{Area, Color, Extent, Key, Legend, Screen, Style, Target, Theme, fg, widgets};

pub const SMALLEST: Extent = Extent::new(56, 18);
/// With brushes four columns wide, and six.
const PANEL_WIDTHS: [i32; 2] = [26, 36];
/// From here on, the panel is the wider one.
const LARGE_WINDOW: Extent = Extent::new(120, 34);
const CELLS: [Extent; 8] = [
    Extent::new(20, 10),
    Extent::new(16, 8),
    Extent::new(12, 6),
    Extent::new(10, 5),
    Extent::new(8, 4),
    Extent::new(6, 3),
    Extent::new(4, 2),
    Extent::new(4, 1),
];
const RULER_WIDTH: i32 = 3;
/// The least that the form and the panel are given.
const LEAST_ROOM: Extent = Extent::new(57, 28);
const ADD: Legend = Legend::footer(&[Key::SPACE], "Space", "adds the cell to the path");

/// The first of `count` places to show so that the cursor, and a place beyond it, are in view.
fn scrolled(first: u8, cursor: u8, shown: i32, count: u8) -> u8 {
    let cursor = i32::from(cursor);
    let margin = i32::from(shown > 2);
    i32::from(first)
        .min(cursor - margin)
        .max(cursor + margin + 1 - shown)
        .min(i32::from(count) - shown)
        .max(0) as u8
}

impl Editor {
    pub(super) fn draw_all(&mut self, screen: &mut Screen) {
        let body = body(screen);
        let is_large = LARGE_WINDOW.fits_in(body.extent());
        let panel_width = PANEL_WIDTHS[usize::from(is_large)];
        let most = Extent::new(body.width - panel_width - 2, body.height);
        let cell = self.cell_extent(most);
        let board = self.extent_with(cell);
        let area = body.centered_at_most(Extent::new(
            (board.width + 6).max(LEAST_ROOM.width) + panel_width + 1,
            board
                .height
                .max(LEAST_ROOM.height + 8 * i32::from(is_large)),
        ));
        let (room, panel) = area.split_left(area.width - panel_width - 1);
        self.draw_board(screen, room.split_left(room.width - 1).0, cell);
        self.draw_panel(screen, panel.split_left(panel_width).0);
        let legends = match &mut self.mode {
            Mode::Paint => self.legends(),
            Mode::Path(_) => vec![
                ADD,
                Legend {
                    action: "done",
                    ..BACK
                },
            ],
            Mode::Form(form) => {
                screen.fill(room, screen.theme.background);
                form.draw(screen, room.inset(1, 0), &self.level);
                form.legends()
            }
        };
        widgets::footer(screen, &legends);
    }

    /// Of the board and its rulers.
    fn extent_with(&self, cell: Extent) -> Extent {
        let size = self.level.size();
        Extent::new(
            RULER_WIDTH + cell.width * i32::from(size.width),
            1 + cell.height * i32::from(size.height),
        )
    }

    /// The largest at which the board fits. One that is too wide for any scrolls.
    fn cell_extent(&self, room: Extent) -> Extent {
        let fits = |&cell: &Extent| {
            let board = self.extent_with(cell);
            board.height <= room.height && (board.width <= room.width || cell.height <= 2)
        };
        CELLS
            .into_iter()
            .filter(|cell| cell.height <= self.level.game.about().token_rows)
            .find(fits)
            .unwrap_or(CELLS[CELLS.len() - 1])
    }

    fn draw_board(&mut self, screen: &mut Screen, room: Area, cell: Extent) {
        let size = self.level.size();
        let theme = screen.theme;
        let columns = ((room.width - RULER_WIDTH) / cell.width).min(size.width.into());
        let rows = ((room.height - 1) / cell.height).min(size.height.into());
        self.scroll = Pos::new(
            scrolled(self.scroll.col, self.cursor.col, columns, size.width),
            scrolled(self.scroll.row, self.cursor.row, rows, size.height),
        );
        let whole = room.centered(Extent::new(
            RULER_WIDTH + columns * cell.width,
            1 + rows * cell.height,
        ));
        let board = whole.split_top(1).1.split_left(RULER_WIDTH).1;
        let place = |pos: Pos| {
            let indent = if self.level.format().staggered && pos.row % 2 == 1 {
                cell.width / 2
            } else {
                0
            };
            let col = i32::from(pos.col) - i32::from(self.scroll.col);
            let row = i32::from(pos.row) - i32::from(self.scroll.row);
            Area::new(
                board.x + indent + col * cell.width,
                board.y + row * cell.height,
                cell.width,
                cell.height,
            )
        };
        let ruler = |current: bool| {
            if current {
                fg(theme.accent).bold()
            } else {
                fg(theme.muted)
            }
        };
        for step in 0..columns {
            let col = self.scroll.col + step as u8;
            screen.put(
                board.x + step * cell.width + (cell.width - 1) / 2,
                whole.y,
                Pos::new(col, 0).column_letter(),
                ruler(col == self.cursor.col),
            );
        }
        for step in 0..rows {
            let row = self.scroll.row + step as u8;
            screen.text(
                whole.x,
                board.y + step * cell.height + (cell.height - 1) / 2,
                &format!("{:>2}", row + 1),
                ruler(row == self.cursor.row),
            );
        }
        let hidden = [
            (self.scroll.col > 0, board.x - 1, whole.y, '◀'),
            (
                self.scroll.col + (columns as u8) < size.width,
                board.right() - 1,
                whole.y,
                '▶',
            ),
            (self.scroll.row > 0, board.x - 1, board.y, '▲'),
            (
                self.scroll.row + (rows as u8) < size.height,
                board.x - 1,
                board.bottom() - 1,
                '▼',
            ),
        ];
        for (is_hidden, x, y, arrow) in hidden {
            if is_hidden {
                screen.put(x, y, arrow, fg(theme.accent));
            }
        }
        screen.fill(board, theme.well);
        screen.clipped(board, |screen| {
            for (pos, token) in size
                .cells()
                .filter_map(|pos| Some((pos, self.level.token(pos)?)))
            {
                self.draw_token(screen, place(pos), token);
                screen.region(place(pos), Target::Cell(pos));
            }
            for path in self
                .level
                .format()
                .paths
                .iter()
                .flat_map(|paths| paths::all(&self.level.draft, paths))
            {
                for (step, &pos) in path.iter().enumerate().skip(1) {
                    screen.text(
                        place(pos).x,
                        place(pos).bottom() - 1,
                        &step.to_string(),
                        badge(theme.hint),
                    );
                }
            }
            for &pos in self
                .level
                .checked
                .as_ref()
                .err()
                .map_or(&[][..], |fault| fault.cells())
            {
                screen.text(place(pos).x + 1, place(pos).y, "!!", badge(theme.bad));
            }
            draw_brackets(screen, place(self.cursor));
        });
    }

    pub(super) fn draw_token(&self, screen: &mut Screen, area: Area, token: &str) {
        screen.clipped(area, |screen| {
            if !self.level.game.draw_token(screen, area, token) {
                screen.centered(area, &printable(token), fg(screen.theme.bad).bold());
            }
        });
    }
}

fn badge(color: Color) -> Style {
    fg(Theme::ink_on(color)).bg(color).bold()
}

pub fn draw_brackets(screen: &mut Screen, area: Area) {
    let style = fg(screen.theme.accent).bg(screen.theme.background).bold();
    let style = if screen.look.has_color() {
        style
    } else {
        style.reversed()
    };
    let sides: &[(char, char)] = if area.height == 1 || screen.look.ascii {
        &[('[', ']'); 2]
    } else {
        &[('┏', '┓'), ('┗', '┛')]
    };
    for (y, &(left, right)) in [area.y, area.bottom() - 1].into_iter().zip(sides) {
        screen.put(area.x, y, left, style);
        screen.put(area.right() - 1, y, right, style);
        if area.height > 3 {
            screen.put(area.x + 1, y, '━', style);
            screen.put(area.right() - 2, y, '━', style);
        }
    }
}
