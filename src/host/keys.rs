//! Turns the bytes that a terminal sends into keys, however they are split.

use std::time::Duration;

use termina::{
    Event, Parser,
    escape::csi::{Csi, Cursor},
    event::{KeyCode, KeyEvent, KeyEventKind, Modifiers},
};

use crate::app::key::Key;

/// How long an unfinished sequence may wait for its rest. A lone Esc takes this long to count.
const PATIENCE: Duration = Duration::from_millis(100);
/// Longer than any key's sequence. The parser itself would hold an unfinished one without bound.
const MAX_PENDING: usize = 32;
const ESC: u8 = 0x1b;

#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The terminal's answer to a request for the cursor position.
    Receipt,
}

#[derive(Default)]
pub struct Keys {
    parser: Parser,
    /// The bytes since the last whole sequence.
    pending: Vec<u8>,
    waited: Duration,
}

impl Keys {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            self.waited = Duration::ZERO;
            // Alt is bound to nothing, so Esc and a key in one packet are two presses.
            let after_lone_esc = self.pending == [ESC] && !matches!(byte, b'[' | b'O');
            if after_lone_esc || byte.is_ascii_control() || self.pending.len() >= MAX_PENDING {
                inputs.extend(self.flush());
            }
            self.pending.push(byte);
            self.parser.parse(&[byte], true);
            while let Some(event) = self.parser.pop() {
                self.pending.clear();
                inputs.extend(input(&event));
            }
        }
        inputs
    }

    /// When an unfinished sequence will be given up.
    pub fn deadline(&self) -> Option<Duration> {
        (!self.pending.is_empty()).then(|| PATIENCE.saturating_sub(self.waited))
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        self.waited = self.waited.saturating_add(elapsed);
    }

    /// Ends an unfinished sequence if it has waited long enough.
    pub fn give_up(&mut self) -> Option<Input> {
        if self.waited >= PATIENCE {
            self.flush()
        } else {
            None
        }
    }

    fn flush(&mut self) -> Option<Input> {
        let pending = std::mem::take(&mut self.pending);
        if !pending.is_empty() {
            self.parser = Parser::default();
        }
        (pending == [ESC]).then_some(Input::Key(Key::Esc))
    }
}

fn input(event: &Event) -> Option<Input> {
    match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => key(event).map(Input::Key),
        Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { .. })) => Some(Input::Receipt),
        _ => None,
    }
}

fn key(event: &KeyEvent) -> Option<Key> {
    Some(match event.code {
        KeyCode::Char(letter) if event.modifiers.contains(Modifiers::CONTROL) => match letter {
            'h' => Key::Backspace,
            'j' => Key::Enter,
            _ => Key::Ctrl(letter),
        },
        KeyCode::Char(typed) => Key::Char(typed),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Escape => Key::Esc,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn keys_are_the_same_however_the_bytes_are_split() {
        let bytes = "\x1b[Cé\x1bOH\x1b[3;7R\x1b\x1b[6~\x1b]q\r".as_bytes();
        let keys = [
            Key::Right,
            Key::Char('é'),
            Key::Home,
            Key::Esc,
            Key::PageDown,
            Key::Esc,
            Key::Char(']'),
        ];
        let mut expected: Vec<_> = keys
            .into_iter()
            .chain([Key::Char('q'), Key::Enter])
            .map(Input::Key)
            .collect();
        expected.insert(3, Input::Receipt);
        for size in 1..=bytes.len() {
            let mut keys = Keys::default();
            assert_eq!(
                bytes
                    .chunks(size)
                    .flat_map(|chunk| keys.feed(chunk))
                    .collect::<Vec<_>>(),
                expected
            );
            assert_eq!(keys.deadline(), None);
        }
    }

    #[test]
    fn a_lone_escape_counts_after_a_wait() {
        let mut keys = Keys::default();
        assert_eq!(keys.feed(b"\x1b"), []);
        assert_eq!(keys.give_up(), None);
        keys.elapse(keys.deadline().unwrap());
        assert_eq!(keys.give_up(), Some(Input::Key(Key::Esc)));
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn ctrl_c_gets_through_after_any_bytes(
            junk in prop::string::bytes_regex("(\x1b\\[[<?>]?|\x1bO|[0-9;:]{1,3}|[MmRu~nyc$]|(?s-u:.)){0,20}").unwrap()
        ) {
            let mut keys = Keys::default();
            keys.feed(&junk);
            prop_assert_eq!(keys.feed(b"\x03").pop(), Some(Input::Key(Key::Ctrl('c'))));
        }
    }
}
