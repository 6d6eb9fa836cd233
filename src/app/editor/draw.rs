//! The editor on screen: the board between rulers, and a panel with the palette and the verdict.

use super::{Editor, Mode, paths};
use crate::app::page::{BACK, body};
use crate::engine::level::Brush;
use crate::engine::{Pos, capitalized, counted, printable};
use crate::ui::widgets::{self, Button, ButtonState};
use crate::ui::{Area, Color, Extent, Key, Legend, Panel, Screen, Style, Target, Theme, fg};

pub const SMALLEST: Extent = Extent::new(56, 18);
const PANEL_WIDTH: i32 = 26;
const CELL_WIDTH: i32 = 4;
const RULER_WIDTH: i32 = 3;
const BRUSHES_IN_A_ROW: usize = 5;
/// The rows that the buttons and a verdict need.
const BELOW_PALETTE: i32 = 9;
const ADD: Legend = Legend::footer(&[Key::SPACE], "Space", "adds the cell to the path");

/// What scripts call a brush: `brush:x2`, or by its name if the token is a sign: `brush:row-stripe`.
pub fn brush_control(brush: &Brush) -> String {
    let is_plain = brush.token.chars().all(char::is_alphanumeric);
    format!(
        "brush:{}",
        if is_plain { brush.token } else { brush.name }.replace(' ', "-")
    )
}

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
        let size = self.level.size();
        let wanted = Extent::new(
            RULER_WIDTH + CELL_WIDTH * i32::from(size.width) + PANEL_WIDTH + 6,
            2 * i32::from(size.height) + 1,
        );
        let area = body.centered_at_most(Extent::new(wanted.width.max(84), wanted.height.max(28)));
        let (room, panel) = area.split_left(area.width - PANEL_WIDTH - 1);
        self.draw_board(screen, room.split_left(room.width - 1).0);
        self.draw_panel(screen, panel.split_left(PANEL_WIDTH).0);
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

    fn draw_board(&mut self, screen: &mut Screen, room: Area) {
        let size = self.level.size();
        let theme = screen.theme;
        let cell_height = if 2 * i32::from(size.height) < room.height {
            2
        } else {
            1
        };
        let columns = ((room.width - RULER_WIDTH) / CELL_WIDTH).min(size.width.into());
        let rows = ((room.height - 1) / cell_height).min(size.height.into());
        self.scroll = Pos::new(
            scrolled(self.scroll.col, self.cursor.col, columns, size.width),
            scrolled(self.scroll.row, self.cursor.row, rows, size.height),
        );
        let whole = room.centered(Extent::new(
            RULER_WIDTH + columns * CELL_WIDTH,
            1 + rows * cell_height,
        ));
        let board = whole.split_top(1).1.split_left(RULER_WIDTH).1;
        let place = |pos: Pos| {
            let indent = if self.level.format().staggered && pos.row % 2 == 1 {
                CELL_WIDTH / 2
            } else {
                0
            };
            let col = i32::from(pos.col) - i32::from(self.scroll.col);
            let row = i32::from(pos.row) - i32::from(self.scroll.row);
            Area::new(
                board.x + indent + col * CELL_WIDTH,
                board.y + row * cell_height,
                CELL_WIDTH,
                cell_height,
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
                board.x + step * CELL_WIDTH + 1,
                whole.y,
                Pos::new(col, 0).column_letter(),
                ruler(col == self.cursor.col),
            );
        }
        for step in 0..rows {
            let row = self.scroll.row + step as u8;
            screen.text(
                whole.x,
                board.y + step * cell_height,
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
                        place(pos).x + 1,
                        place(pos).bottom() - 1,
                        &format!("{step:>2}"),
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

    fn draw_token(&self, screen: &mut Screen, area: Area, token: &str) {
        screen.clipped(area, |screen| {
            if !self.level.game.draw_token(screen, area, token) {
                screen.centered(area, &printable(token), fg(screen.theme.bad).bold());
            }
        });
    }

    fn draw_panel(&self, screen: &mut Screen, area: Area) {
        let theme = screen.theme;
        let size = self.level.size();
        let file = printable(
            &self
                .level
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let mut panel = Panel::new(screen, area);
        if let Some(row) = panel.take(1) {
            let unsaved = if self.level.is_unsaved() { "* " } else { "" };
            panel
                .screen
                .label(row, &format!("{unsaved}{file}"), fg(theme.accent).bold());
        }
        self.draw_palette(&mut panel);
        let button = |name, label, key| Button {
            name,
            label,
            key: Key::Char(key),
            state: ButtonState::Ready,
        };
        if let Some(row) = panel.take(1) {
            let (words, buttons) = row.split_left(10);
            panel.screen.label(
                words,
                &format!("{}×{} {}", size.width, size.height, self.cursor),
                fg(theme.muted),
            );
            let resize = [
                button("narrower", "<", '<'),
                button("wider", ">", '>'),
                button("shorter", "-", '-'),
                button("taller", "+", '+'),
            ];
            Panel::new(panel.screen, buttons).buttons(&resize);
        }
        panel.gap();
        panel.buttons(&[
            button("form", "f Form", 'f'),
            button("play", "p Play", 'p'),
            button("solve", "i Solve", 'i'),
        ]);
        if self.offer.is_some() {
            panel.buttons(&[button("take", "t Take limit and stars", 't')]);
        } else if panel.rows_left() > 5 {
            panel.buttons(&[button("measure", "m Measure", 'm')]);
        }
        if panel.rows_left() > 4 {
            panel.gap();
        }
        let mut rest = panel.take(panel.rows_left()).unwrap_or_default();
        let remark = self.remark.clone().map(|remark| (remark, theme.accent));
        for (text, color) in remark.into_iter().chain([self.verdict(theme)]) {
            rest = rest
                .split_top(widgets::paragraph(screen, rest, &text, fg(color)))
                .1;
        }
    }

    fn draw_palette(&self, panel: &mut Panel) {
        let brushes = self.level.format().brushes;
        let rows = brushes.len().div_ceil(BRUSHES_IN_A_ROW) as i32;
        // Rows of brushes are set apart where there is room, or their pictures run together.
        let step = ((panel.rows_left() - BELOW_PALETTE) / rows).clamp(1, 3);
        let height = (step - 1).max(1);
        let Some(area) = panel.take(rows * step) else {
            return;
        };
        for (index, brush) in brushes.iter().enumerate() {
            let column = (index % BRUSHES_IN_A_ROW) as i32;
            let row = (index / BRUSHES_IN_A_ROW) as i32;
            let place = Area::new(
                area.x + 1 + column * (CELL_WIDTH + 1),
                area.y + row * step,
                CELL_WIDTH,
                height,
            );
            self.draw_token(panel.screen, place, brush.token);
            panel
                .screen
                .region(place, Target::control(brush_control(brush)));
            if brush.token == self.brush {
                draw_brackets(panel.screen, place.inset(-1, 0));
            }
        }
        let name = brushes
            .iter()
            .find(|brush| brush.token == self.brush)
            .map_or(self.brush.as_str(), |brush| brush.name);
        panel.stat("Brush", &printable(name));
    }

    fn verdict(&self, theme: &Theme) -> (String, Color) {
        if let Some((_, doing)) = &self.search {
            return (format!("{doing}. Esc stops."), theme.hint);
        }
        match (&self.level.checked, self.level.solution_length()) {
            (Err(fault), _) => (capitalized(&fault.to_string()) + ".", theme.bad),
            (Ok(_), Some(moves)) => (
                format!("Valid, and won in {}.", counted(moves, "move")),
                theme.good,
            ),
            (Ok(_), None) if self.remark.is_some() => (String::new(), theme.muted),
            (Ok(_), None) => (
                "Valid. Play it or solve it to prove it winnable.".into(),
                theme.muted,
            ),
        }
    }
}

fn badge(color: Color) -> Style {
    fg(Theme::ink_on(color)).bg(color).bold()
}

fn draw_brackets(screen: &mut Screen, area: Area) {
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
    for (y, &(left, right)) in (area.y..area.bottom()).zip(sides) {
        screen.put(area.x, y, left, style);
        screen.put(area.right() - 1, y, right, style);
    }
}
