//! From the terminal's bytes to keys, mouse gestures and pastes.
//!
//! This finds where each sequence ends, and leaves its meaning to termina. Left to itself, that
//! parser would let an unfinished sequence swallow the keys after it.

use std::time::{Duration, Instant};

use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::app::Message;
use crate::engine::Dir;
use crate::ui::{Gesture, Key};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long the rest of a sequence may take to arrive, and so how late a lone Esc is.
const SEQUENCE_GAP: Duration = Duration::from_millis(80);
const PASTE_GAP: Duration = Duration::from_millis(800);
const LONGEST_SEQUENCE: usize = 256;
const LONGEST_PASTE: usize = 4096;

#[derive(Default)]
pub struct Decoder {
    /// The start of a sequence whose end has not come yet.
    pending: Vec<u8>,
    paste: Option<Vec<u8>>,
    last_byte: Option<Instant>,
}

/// What the bytes at the front come to.
enum Frame {
    Whole(usize),
    Junk(usize),
    Unfinished,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Message> {
        self.last_byte = Some(now);
        self.pending.extend_from_slice(bytes);
        let mut messages = Vec::new();
        let mut rest = &self.pending[..];
        while !rest.is_empty() {
            let used = match &mut self.paste {
                Some(text) if rest.starts_with(PASTE_END) => {
                    messages.push(Message::Paste(String::from_utf8_lossy(text).into()));
                    self.paste = None;
                    PASTE_END.len()
                }
                Some(_) if PASTE_END.starts_with(rest) => break,
                Some(text) => {
                    if text.len() < LONGEST_PASTE {
                        text.push(rest[0]);
                    }
                    1
                }
                None => match frame(rest) {
                    Frame::Unfinished => break,
                    Frame::Junk(length) => length,
                    Frame::Whole(length) => {
                        if &rest[..length] == PASTE_START {
                            self.paste = Some(Vec::new());
                        }
                        messages.extend(translate(&rest[..length]));
                        length
                    }
                },
            };
            rest = &rest[used..];
        }
        self.pending = rest.to_vec();
        messages
    }

    /// When to give up on what is unfinished.
    pub fn deadline(&self) -> Option<Instant> {
        let gap = match self.paste {
            Some(_) => PASTE_GAP,
            None if self.pending.is_empty() => return None,
            None => SEQUENCE_GAP,
        };
        Some(self.last_byte? + gap)
    }

    pub fn expire(&mut self, now: Instant) -> Vec<Message> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        let lone_escape = self.paste.take().is_none() && self.pending == [ESC];
        self.pending.clear();
        if lone_escape {
            vec![Message::Key(Key::Esc)]
        } else {
            Vec::new()
        }
    }
}

fn frame(bytes: &[u8]) -> Frame {
    let whole = |length: usize| {
        if bytes.len() >= length {
            Frame::Whole(length)
        } else {
            Frame::Unfinished
        }
    };
    match bytes {
        [ESC] | [ESC, b'O' | b']' | b'P' | b'_'] => Frame::Unfinished,
        // The old form of mouse report, and the Linux console's function keys.
        [ESC, b'[', b'M', rest @ ..] if !rest.iter().take(3).any(u8::is_ascii_control) => whole(6),
        [ESC, b'[', b'[', ..] => whole(4),
        [ESC, b'[', ..] => control_sequence(bytes),
        [ESC, b'O', 0x40..=0x7e, ..] => Frame::Whole(3),
        [
            ESC,
            b']' | b'P' | b'_',
            b'0'..=b'9' | b'>' | b'+' | b'$' | b'!' | b'=' | b'G',
            ..,
        ] => control_string(bytes),
        [ESC, b'O' | b']' | b'P' | b'_', ..] => Frame::Junk(2),
        // Esc and a key that a slow link has bunched together. No binding uses Alt.
        [ESC, ..] => Frame::Whole(1),
        _ => match str::from_utf8(&bytes[..bytes.len().min(4)]) {
            Err(error) if error.valid_up_to() == 0 => {
                error.error_len().map_or(Frame::Unfinished, Frame::Junk)
            }
            _ => Frame::Whole((bytes[0].leading_ones() as usize).max(1)),
        },
    }
}

/// `ESC [`, parameters, and a final letter. Any other byte cuts it short and stands for itself.
fn control_sequence(bytes: &[u8]) -> Frame {
    match bytes
        .iter()
        .enumerate()
        .skip(2)
        .find(|(index, byte)| !matches!(byte, 0x20..=0x3f) || *index > LONGEST_SEQUENCE)
    {
        Some((index, 0x40..=0x7e)) => Frame::Whole(index + 1),
        Some((index, _)) => Frame::Junk(index),
        None => Frame::Unfinished,
    }
}

/// A terminal's answer to another program's question. It ends with BEL or `ESC \`.
fn control_string(bytes: &[u8]) -> Frame {
    match (2..bytes.len())
        .find(|&index| bytes[index].is_ascii_control() || index > LONGEST_SEQUENCE)
    {
        None => Frame::Unfinished,
        Some(index) => match bytes[index..] {
            [ESC] => Frame::Unfinished,
            [ESC, b'\\', ..] => Frame::Junk(index + 2),
            [0x07, ..] => Frame::Junk(index + 1),
            _ => Frame::Junk(index),
        },
    }
}

fn translate(sequence: &[u8]) -> Option<Message> {
    // Only keys and mouse reports reach the parser: it is not hardened against odd replies.
    if let [ESC, b'[', b'?' | b'>' | b'=', ..] | [ESC, b'[', .., b'R' | b'u' | b't'] = sequence {
        return None;
    }
    let mut parser = Parser::default();
    parser.parse(sequence, false);
    match parser.pop() {
        Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
            key_of(key.code, key.modifiers).map(Message::Key)
        }
        Some(Event::Mouse(mouse)) => Some(Message::Mouse(
            gesture_of(mouse.kind)?,
            mouse.column.into(),
            mouse.row.into(),
        )),
        // The keypad's Enter in application mode.
        _ if sequence == b"\x1bOM" => Some(Message::Key(Key::Enter)),
        _ => None,
    }
}

fn key_of(code: KeyCode, modifiers: Modifiers) -> Option<Key> {
    Some(match code {
        KeyCode::Char(letter) if modifiers.contains(Modifiers::CONTROL) => match letter {
            'h' => Key::Backspace,
            'j' => Key::Enter,
            _ => Key::Ctrl(letter),
        },
        KeyCode::Char(typed) => Key::Char(typed),
        KeyCode::Up => Key::Arrow(Dir::Up),
        KeyCode::Down => Key::Arrow(Dir::Down),
        KeyCode::Left => Key::Arrow(Dir::Left),
        KeyCode::Right => Key::Arrow(Dir::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Escape => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn gesture_of(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
        MouseEventKind::Down(MouseButton::Middle) => Gesture::MiddleClick,
        MouseEventKind::Moved => Gesture::Hover,
        MouseEventKind::ScrollUp => Gesture::WheelUp,
        MouseEventKind::ScrollDown => Gesture::WheelDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::testing::seeded;

    fn shown(messages: Vec<Message>) -> String {
        let show = |message| match message {
            Message::Key(Key::Char(typed)) => typed.to_string(),
            Message::Key(key) => format!("<{key:?}>"),
            Message::Mouse(gesture, x, y) => format!("<{gesture:?} {x},{y}>"),
            Message::Paste(text) => format!("<paste {text}>"),
            _ => unreachable!(),
        };
        messages.into_iter().map(show).collect()
    }

    /// The input in pieces of `piece` bytes, 50 ms apart, and then silence.
    fn decode(input: &[u8], piece: usize) -> String {
        let mut decoder = Decoder::default();
        let mut now = Instant::now();
        let mut messages = Vec::new();
        for bytes in input.chunks(piece) {
            messages.extend(decoder.feed(bytes, now));
            now += Duration::from_millis(50);
            messages.extend(decoder.expire(now));
        }
        messages.extend(decoder.expire(now + PASTE_GAP));
        assert_eq!(decoder.deadline(), None);
        shown(messages)
    }

    #[test]
    fn input_means_the_same_however_it_is_split() {
        let table: [(&[u8], &str); 17] = [
            (
                b"\x1b[A\x1bOB\x1b[1;5C",
                "<Arrow(Up)><Arrow(Down)><Arrow(Right)>",
            ),
            ("aцㅈ".as_bytes(), "aцㅈ"),
            (b"\x1b", "<Esc>"),
            (b"\x1b\x1b[D\x1bq", "<Esc><Arrow(Left)><Esc>q"),
            (
                b"\r\t\x7f\x03\x1b[3~",
                "<Enter><Tab><Backspace><Ctrl('c')><Delete>",
            ),
            (
                b"\x1b[<0;5;3M\x1b[<32;6;3M\x1b[<0;6;3m",
                "<Press 4,2><Drag 5,2><Release 5,2>",
            ),
            (b"\x1b[<0;0;0M", "<Press 0,0>"),
            (b"\x1b[M %#a", "<Press 4,2>a"),
            (b"\x1b[\x1b[Aa", "<Arrow(Up)>a"),
            (b"\x1b[<0;1\x03", "<Ctrl('c')>"),
            (b"\x1b[99;99za\x1b[?1;2cb\x1b[0;0Rc", "abc"),
            (b"\x1b]11;rgb:aa/dd/00\x07a\x1bP>|wasd\x1b\\b", "ab"),
            (b"\x1b]a\x1bPb", "ab"),
            (b"\x1b]0;x\x1b[A", "<Arrow(Up)>"),
            (b"\xd1a\xffb", "ab"),
            (b"\x1b[200~wasd\x1b[201~q", "<paste wasd>q"),
            (b"\x1b[200~wasd", ""),
        ];
        for (input, expected) in table {
            for piece in 1..=input.len() {
                assert_eq!(
                    decode(input, piece),
                    expected,
                    "{input:?} in pieces of {piece}"
                );
            }
        }
    }

    const NOISE: &[u8] = b"\x1b\x1b\x1b[[[<;;;:0011259MmuR~OP]?> \x07\xd1\x86A";

    proptest! {
        #![proptest_config(seeded(50_000))]

        #[test]
        fn a_key_works_after_any_noise_and_a_pause(
            noise in prop::collection::vec(prop::sample::select(NOISE), 0..12),
        ) {
            let mut decoder = Decoder::default();
            let now = Instant::now();
            decoder.feed(&noise, now);
            decoder.expire(now + PASTE_GAP);
            prop_assert_eq!(shown(decoder.feed(b"q", now + PASTE_GAP)), "q");
        }
    }
}
