//! A script's lines, one at a time as they arrive, however an editor saved them.

use std::io::{BufReader, Bytes, Read};

use crate::engine::level::plain_spaces;
use crate::store::files::cause;

const LONGEST_LINE: usize = 64 << 10;

/// A line ends with LF, CRLF or CR.
pub struct Lines<R> {
    bytes: Bytes<BufReader<R>>,
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(utf8: R) -> Self {
        Self {
            bytes: BufReader::new(utf8).bytes(),
            after_return: false,
        }
    }

    /// The bytes up to the next line end; `None` at the end of the script.
    fn read(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
            let byte = byte.map_err(|error| cause(&error))?;
            let ends_crlf = self.after_return && byte == b'\n';
            self.after_return = byte == b'\r';
            match byte {
                _ if ends_crlf => {}
                b'\n' | b'\r' => return Ok(Some(line)),
                _ if line.len() == LONGEST_LINE => {
                    return Err("the line is longer than 64 KiB".into());
                }
                _ => line.push(byte),
            }
        }
        Ok(if line.is_empty() { None } else { Some(line) })
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = |bytes: Vec<u8>| match str::from_utf8(&bytes) {
            Ok(text) => Ok(plain_spaces(text)),
            Err(_) => Err("the line is not UTF-8; save the file as UTF-8".into()),
        };
        Some(self.read().transpose()?.and_then(text))
    }
}
