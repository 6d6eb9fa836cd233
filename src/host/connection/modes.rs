//! The modes that the arcade puts a terminal in, and the bytes that take it out of them.

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};

/// Buttons and drags, in SGR form. crossterm's command also asks for every movement, which floods
/// a slow link.
const MOUSE_ON: &str = "\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1002l\x1b[?1006l";
const HOVER_ON: &str = "\x1b[?1003h";
/// On many terminals this turns the buttons off too.
const HOVER_OFF: &str = "\x1b[?1003l";
/// crossterm's commands for these come only with its event reader.
const PASTE_ON: &str = "\x1b[?2004h";
const PASTE_OFF: &str = "\x1b[?2004l";

/// What the terminal has been told. The default is one that has been told nothing.
#[derive(Default)]
pub struct Modes {
    entered: bool,
    mouse: bool,
    hover: bool,
}

impl Modes {
    /// The bytes that set what is not set yet.
    pub fn update(&mut self, mouse: bool, hover: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !self.entered {
            let _ = queue!(
                bytes,
                EnterAlternateScreen,
                Hide,
                DisableLineWrap,
                Print(PASTE_ON)
            );
        }
        let ends_hover = self.hover && !hover;
        if ends_hover {
            bytes.extend(HOVER_OFF.as_bytes());
        }
        if mouse != self.mouse || ends_hover {
            bytes.extend(if mouse { MOUSE_ON } else { MOUSE_OFF }.as_bytes());
        }
        if hover && !self.hover {
            bytes.extend(HOVER_ON.as_bytes());
        }
        *self = Self {
            entered: true,
            mouse,
            hover,
        };
        bytes
    }
}

/// The screen is cleared first. Where there is no alternate screen, as in mosh, the prompt then
/// comes back at the top of an empty one.
pub fn leave() -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = queue!(
        bytes,
        Print(HOVER_OFF),
        Print(MOUSE_OFF),
        Print(PASTE_OFF),
        SetAttribute(Attribute::Reset)
    );
    let _ = queue!(bytes, MoveTo(0, 0), Clear(ClearType::FromCursorDown));
    let _ = queue!(bytes, EnableLineWrap, Show, LeaveAlternateScreen);
    bytes
}
