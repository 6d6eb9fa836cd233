//! Input, key bindings, colors and drawing, shared by every screen.

mod adapt;
mod area;
mod big_text;
mod binding;
mod canvas;
mod color;
mod hits;
mod input;
mod look;
mod panel;
mod scenery;
mod screen;
#[cfg(test)]
pub mod testing;
mod text_field;
mod theme;
pub mod widgets;

#[cfg(test)]
pub use adapt::BASIC_COLORS;
pub use adapt::basic_number;
pub use area::{Area, Extent};
pub use big_text::QUADRANTS;
pub use binding::{Binding, Legend};
pub use canvas::Canvas;
pub use color::{BLACK, Depth, WHITE, hex, mix};
pub use hits::{HitMap, Target};
pub use input::{Gesture, Key, Pointer, drag_direction};
pub use look::{Abilities, Look};
pub use panel::Panel;
pub use ratatui::style::{Color, Style};
pub use scenery::Scenery;
pub use screen::{Screen, cluster_width, fg, text_width};
pub use text_field::TextField;
pub use theme::{Theme, ThemeName};
