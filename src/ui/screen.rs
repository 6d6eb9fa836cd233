//! A frame being drawn. Anything may be drawn anywhere: what falls outside is clipped.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::adapt::adapt;
use super::color::gray;
use super::hits::Region;
use super::{Area, HitMap, Key, Look, Target, Theme, mix};

pub struct Screen<'a> {
    buffer: &'a mut Buffer,
    hits: &'a mut HitMap,
    clip: Area,
    pub look: Look,
    pub theme: &'static Theme,
}

/// A style with only a text color; the background stays what it was.
pub fn fg(color: Color) -> Style {
    Style::new().fg(color)
}

pub fn text_width(text: &str) -> i32 {
    text.graphemes(true).map(cluster_width).sum()
}

/// The cells taken by what a reader sees as one character.
pub fn cluster_width(cluster: &str) -> i32 {
    if cluster.starts_with(char::is_control) {
        0
    } else {
        cluster.width() as i32
    }
}

impl Screen<'_> {
    /// Draws one whole frame into `buffer`, and what can be clicked into `hits`.
    pub fn frame(
        buffer: &mut Buffer,
        hits: &mut HitMap,
        look: Look,
        draw: impl FnOnce(&mut Screen),
    ) {
        hits.regions.clear();
        hits.covered = 0;
        let clip = Area::new(0, 0, buffer.area.width.into(), buffer.area.height.into());
        let mut screen = Screen {
            buffer,
            hits,
            clip,
            look,
            theme: look.theme,
        };
        screen.fill(clip, look.theme.background);
        draw(&mut screen);
        adapt(buffer, &look);
    }

    pub fn area(&self) -> Area {
        self.clip
    }

    /// Draws, and registers regions, only within `area`.
    pub fn clipped(&mut self, area: Area, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersect(area);
        draw(self);
        self.clip = outer;
    }

    /// Blanks an area.
    pub fn fill(&mut self, area: Area, color: Color) {
        let text = self.theme.text;
        self.each_cell(area, |cell| {
            *cell = Cell::EMPTY;
            cell.set_fg(text).set_bg(color);
        });
    }

    /// Restyles an area and keeps its characters.
    pub fn restyle(&mut self, area: Area, style: Style) {
        self.each_cell(area, |cell| {
            cell.set_style(style);
        });
    }

    /// Fades all that is drawn so far to gray, as a backdrop.
    pub fn dim(&mut self) {
        let faded = |color| mix(gray(color), self.look.theme.background, 0.6);
        for cell in &mut self.buffer.content {
            cell.fg = faded(cell.fg);
            cell.bg = faded(cell.bg);
        }
    }

    /// The color behind a cell.
    pub fn background_at(&self, x: i32, y: i32) -> Color {
        if self.clip.contains(x, y) {
            self.buffer.content[self.index(x, y)].bg
        } else {
            self.theme.background
        }
    }

    /// Sets one character. A color that `style` leaves out stays as it was.
    pub fn put(&mut self, x: i32, y: i32, symbol: char, style: Style) {
        self.put_cluster(x, y, symbol.encode_utf8(&mut [0; 4]), style);
    }

    /// Writes a line of text, and returns the column after it.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        for cluster in text.graphemes(true) {
            let width = cluster_width(cluster);
            for column in x..x + width {
                self.put(column, y, ' ', style);
            }
            if width > 0 && self.clip.contains(x + width - 1, y) {
                self.put_cluster(x, y, cluster, style);
            }
            x += width;
        }
        x
    }

    /// Writes a line in the first row of `area`, cut with `…` if it is too long.
    pub fn label(&mut self, area: Area, text: &str, style: Style) {
        self.clipped(area, |screen| {
            if screen.text(area.x, area.y, text, style) > area.right() {
                screen.put(area.right() - 1, area.y, '…', style);
            }
        });
    }

    /// Writes a line in the middle of `area`.
    pub fn centered(&mut self, area: Area, text: &str, style: Style) {
        let margin = ((area.width - text_width(text)) / 2).max(0);
        self.label(
            area.row((area.height - 1) / 2).split_left(margin).1,
            text,
            style,
        );
    }

    /// Writes a line against the right edge of `area`'s first row.
    pub fn right_aligned(&mut self, area: Area, text: &str, style: Style) {
        self.label(
            area.split_left((area.width - text_width(text)).max(0)).1,
            text,
            style,
        );
    }

    /// Draws one of ratatui's widgets, in as much of `area` as is not clipped.
    pub fn render(&mut self, area: Area, widget: impl Widget) {
        let Area {
            x,
            y,
            width,
            height,
        } = area.intersect(self.clip);
        widget.render(
            Rect::new(x as u16, y as u16, width as u16, height as u16),
            self.buffer,
        );
    }

    /// Tells the mouse and scripts what is at `area`.
    pub fn region(&mut self, area: Area, target: Target) {
        self.register(area, target, None);
    }

    /// Makes a click on `area` press `key`. Scripts know it as `name`.
    pub fn clickable(&mut self, area: Area, name: &'static str, key: Key) {
        self.register(area, Target::control(name), Some(key));
    }

    /// Puts all that is drawn so far out of the mouse's reach, as under a dialog.
    pub fn cover_regions(&mut self) {
        self.hits.covered = self.hits.regions.len();
    }

    fn register(&mut self, area: Area, target: Target, key: Option<Key>) {
        let area = area.intersect(self.clip);
        if !area.is_empty() {
            self.hits.regions.push(Region { area, target, key });
        }
    }

    fn put_cluster(&mut self, x: i32, y: i32, cluster: &str, style: Style) {
        if !self.clip.contains(x, y) {
            return;
        }
        let index = self.index(x, y);
        // A wide character that loses its second half is gone.
        if x > 0 && cluster_width(self.buffer.content[index - 1].symbol()) > 1 {
            self.buffer.content[index - 1].set_char(' ');
        }
        let cell = &mut self.buffer.content[index];
        cell.modifier = Modifier::empty();
        cell.set_symbol(cluster).set_style(style);
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y * i32::from(self.buffer.area.width) + x) as usize
    }

    fn each_cell(&mut self, area: Area, mut change: impl FnMut(&mut Cell)) {
        let area = area.intersect(self.clip);
        for row in 0..area.height {
            let (_, cells) = self.cells(area.row(row));
            cells.iter_mut().for_each(&mut change);
        }
    }

    /// What is not clipped of one row, and the column where that starts.
    pub(super) fn cells(&mut self, row: Area) -> (i32, &mut [Cell]) {
        let shown = row.intersect(self.clip);
        if shown.is_empty() {
            return (row.x, &mut []);
        }
        let start = self.index(shown.x, shown.y);
        (
            shown.x,
            &mut self.buffer.content[start..start + shown.width as usize],
        )
    }
}
