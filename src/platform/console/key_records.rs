//! Turns Windows' key events into the bytes that a terminal sends.
//!
//! Windows' console spells out arrows, the mouse and pastes as escape sequences, one UTF-16 unit
//! an event. Wine's does not: there an arrow has no character, only the code of its key.

#[derive(Default)]
pub struct KeyRecords {
    units: Vec<u16>,
}

impl KeyRecords {
    /// Takes a key that went down `count` times. `unit` is its character, or 0 if it has none.
    pub fn press(&mut self, unit: u16, key_code: u16, count: u16) {
        for _ in 0..count.max(1) {
            match unit {
                0 => self.units.extend(sequence(key_code).encode_utf16()),
                _ => self.units.push(unit),
            }
        }
    }

    /// The input so far, as UTF-8. The first half of a surrogate pair waits for its second.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        let first_half = self.units.pop_if(|unit| (0xD800..0xDC00).contains(unit));
        let text = String::from_utf16_lossy(&self.units);
        self.units = Vec::from_iter(first_half);
        text.into_bytes()
    }
}

/// What xterm sends for the key with this virtual-key code. Shift alone, say, sends nothing.
fn sequence(key_code: u16) -> &'static str {
    match key_code {
        0x1B => "\x1b",    // Esc
        0x21 => "\x1b[5~", // PgUp
        0x22 => "\x1b[6~", // PgDn
        0x23 => "\x1b[F",  // End
        0x24 => "\x1b[H",  // Home
        0x25 => "\x1b[D",  // left
        0x26 => "\x1b[A",  // up
        0x27 => "\x1b[C",  // right
        0x28 => "\x1b[B",  // down
        0x2E => "\x1b[3~", // Delete
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIFT: u16 = 0x10;
    const RIGHT: u16 = 0x27;

    #[test]
    fn escape_sequences_pass_unchanged_however_they_are_split() {
        let input = "\x1b[<0;12;5M\x1b[200~é😀\x1b[201~\x1b[3;7R";
        let mut keys = KeyRecords::default();
        let mut bytes = Vec::new();
        for unit in input.encode_utf16() {
            keys.press(unit, 0, 1);
            bytes.extend(keys.take_bytes());
        }
        assert_eq!(bytes, input.as_bytes());
    }

    #[test]
    fn a_key_without_a_character_is_spelled_out() {
        let mut keys = KeyRecords::default();
        keys.press(0, RIGHT, 2);
        keys.press(0, SHIFT, 1);
        keys.press(u16::from(b'L'), 0x4C, 1);
        assert_eq!(keys.take_bytes(), b"\x1b[C\x1b[CL");
    }
}
