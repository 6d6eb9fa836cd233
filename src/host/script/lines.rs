//! A script's lines, one at a time as they arrive, however an editor saved them.

use std::io::{BufRead, Bytes};

use crate::engine::level::{decode, plain_spaces};
use crate::store::files::cause;

const LONGEST_LINE: usize = 64 << 10;

pub struct Lines<R> {
    bytes: Bytes<R>,
    /// The byte-order mark, if the script began with one of UTF-16.
    utf16: Option<[u8; 2]>,
    at_start: bool,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(script: R) -> Self {
        Self {
            bytes: script.bytes(),
            utf16: None,
            at_start: true,
            after_return: false,
        }
    }

    /// The bytes up to the next line end; `None` at the end of the script.
    fn read(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
            line.push(byte.map_err(|error| cause(&error))?);
            if let (true, &[first @ (0xff | 0xfe), second @ (0xff | 0xfe)]) =
                (self.at_start, &line[..])
            {
                (self.utf16, self.at_start) = (Some([first, second]), false);
                line.clear();
            }
            let (character, width) = match (self.utf16, &line[..]) {
                (None, [.., last]) => (*last, 1),
                (Some([0xff, _]), [.., low, 0]) | (Some([0xfe, _]), [.., 0, low])
                    if line.len() % 2 == 0 =>
                {
                    (*low, 2)
                }
                _ => (0, 0),
            };
            if matches!(character, b'\n' | b'\r') {
                line.truncate(line.len() - width);
                let ends_crlf = character == b'\n' && self.after_return && line.is_empty();
                (self.after_return, self.at_start) = (character == b'\r', false);
                if !ends_crlf {
                    return Ok(Some(line));
                }
            } else if line.len() > LONGEST_LINE {
                return Err("the line is longer than 64 KiB".into());
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read().transpose()?;
        let marked = |line| {
            self.utf16
                .into_iter()
                .flatten()
                .chain(line)
                .collect::<Vec<u8>>()
        };
        Some(line.and_then(|line| {
            decode(&marked(line))
                .map(|text| plain_spaces(&text))
                .map_err(|error| error.to_string())
        }))
    }
}
