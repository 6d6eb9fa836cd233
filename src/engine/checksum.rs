//! The checksum in saves and game codes.

use crc::{CRC_32_ISO_HDLC, Crc};

/// The CRC-32 of zip and PNG.
pub fn checksum(text: &str) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    CRC.checksum(text.as_bytes())
}
