//! Gathers pasted text, so that none of it is taken for keys: a `q` in it would quit, and the shell
//! would run the rest.

use std::time::Duration;

/// What a terminal sends before and after a paste, once bracketed paste is on.
pub const START: &[u8] = b"\x1b[200~";
const END: &[u8] = b"\x1b[201~";
/// More than any prompt holds. The rest of a longer paste is dropped.
const MAX_BYTES: usize = 16 * 1024;

pub struct Paste {
    text: Vec<u8>,
    /// The last few bytes, which may turn out to be [`END`].
    tail: Vec<u8>,
    is_bracketed: bool,
}

/// For terminals that do not mark pastes: whether bytes that came at once are more than anyone
/// types. A held key repeats one letter, and a long step has only digits, so both stay keys.
pub fn looks_pasted(bytes: &[u8]) -> bool {
    const SHORTEST: usize = 32;
    const FEWEST_DIFFERENT_LETTERS: u32 = 10;
    let letters = bytes.iter().filter(|byte| byte.is_ascii_alphabetic());
    let seen = letters.fold(0u32, |seen, letter| {
        seen | 1 << (letter.to_ascii_lowercase() - b'a')
    });
    let text = bytes.strip_suffix(END).unwrap_or(bytes);
    text.len() >= SHORTEST
        && seen.count_ones() >= FEWEST_DIFFERENT_LETTERS
        && !text.contains(&END[0])
}

impl Paste {
    pub const fn new(is_bracketed: bool) -> Self {
        Self {
            text: Vec::new(),
            tail: Vec::new(),
            is_bracketed,
        }
    }

    /// Takes the next byte, and says whether it ends the paste.
    pub fn push(&mut self, byte: u8) -> bool {
        if self.tail.len() == END.len() {
            let oldest = self.tail.remove(0);
            self.text
                .extend((self.text.len() < MAX_BYTES).then_some(oldest));
        }
        self.tail.push(byte);
        self.tail == END
    }

    /// The silence after which the paste is over, even if its end was never marked.
    pub const fn patience(&self) -> Duration {
        Duration::from_millis(if self.is_bracketed { 2000 } else { 200 })
    }

    pub fn finish(mut self) -> String {
        if self.tail != END {
            self.text.append(&mut self.tail);
        }
        String::from_utf8_lossy(&self.text).into_owned()
    }
}
