//! The layout of the card that a game or a duel ends with.

use crate::ui::{Area, Extent, Screen, widgets};

pub const CELEBRATION_MS: u32 = 1500;
/// The height of a banner or of large stars, and the gap under it.
pub const PICTURE_ROWS: i32 = 5;
/// The border, a row of buttons, and a gap beside each.
pub const OTHER_ROWS: i32 = 5;

pub struct Card {
    pub picture: Area,
    pub words: Area,
    pub buttons: Area,
}

impl Card {
    /// `words` is their width and their rows. They give way where `over` is too low.
    pub fn open(
        screen: &mut Screen,
        over: Area,
        title: &str,
        words: Extent,
        has_picture: bool,
    ) -> Self {
        let picture_rows = if has_picture { PICTURE_ROWS } else { 0 };
        let height = (picture_rows + words.height + OTHER_ROWS).min(over.height);
        let inside = widgets::dialog(screen, over, title, Extent::new(words.width, height - 2));
        let (rest, buttons) = inside.split_top(1).1.split_bottom(1);
        let (picture, words) = rest.split_top(picture_rows);
        Self {
            picture: picture.split_bottom(1).0,
            words,
            buttons,
        }
    }
}
