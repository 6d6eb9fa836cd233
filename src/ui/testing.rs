//! Drawing into a buffer, for tests.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::{Depth, Extent, HitMap, Look, Screen, ThemeName};

/// In the default theme.
pub fn look(depth: Depth, ascii: bool) -> Look {
    Look {
        theme: ThemeName::Dark.theme(),
        depth,
        dark_backgrounds: false,
        ascii,
        console_font: false,
        marks: false,
    }
}

/// Every kind of terminal in the default theme, and then the other themes.
pub fn looks() -> impl Iterator<Item = Look> + Clone {
    let kinds = [Depth::Indexed, Depth::Basic, Depth::None]
        .into_iter()
        .flat_map(|depth| [look(depth, false), look(depth, true)]);
    let themed = |name: &ThemeName| Look {
        theme: name.theme(),
        ..look(Depth::Indexed, false)
    };
    let console = Look {
        dark_backgrounds: true,
        console_font: true,
        ..look(Depth::Basic, false)
    };
    kinds
        .chain([console])
        .chain(ThemeName::VARIANTS[1..].iter().map(themed))
}

pub fn frame(look: Look, extent: Extent, draw: impl FnOnce(&mut Screen)) -> Buffer {
    frame_and_hits(look, extent, draw).0
}

pub fn frame_and_hits(
    look: Look,
    extent: Extent,
    draw: impl FnOnce(&mut Screen),
) -> (Buffer, HitMap) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, extent.width as u16, extent.height as u16));
    let mut hits = HitMap::default();
    Screen::frame(&mut buffer, &mut hits, look, draw);
    (buffer, hits)
}
