//! Turns the bytes that a terminal sends into keys, pastes and mouse events, however they are split.

use std::time::Duration;

use ratatui::layout::Position;
use termina::{
    Event, Parser,
    escape::csi::{Csi, Cursor},
    event::{KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind},
};

use crate::{
    app::input::{Gesture, Key},
    stage::action::Way,
};

/// Esc is also how every sequence starts, so alone it takes this long to count.
const ESC_PATIENCE: Duration = Duration::from_millis(100);
/// How long the rest of a sequence or a paste may take over a bad link.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(2);
/// Longer than any key's sequence. The parser itself would hold an unfinished one without bound.
const MAX_PENDING: usize = 32;
/// What a terminal sends around a paste. None of it may be taken for keys: a `q` would quit, and
/// the shell would run the rest.
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// More than any prompt holds. The rest of a longer paste is dropped.
const MAX_PASTE: usize = 16 * 1024;
const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;

#[derive(Debug, PartialEq, Eq)]
pub enum Decoded {
    Key(Key),
    Paste(String),
    Mouse(Gesture, Position),
    /// The terminal's answer to a request for the cursor position.
    Receipt,
}

#[derive(Default)]
pub struct Keys {
    parser: Parser,
    /// The bytes since the last whole sequence.
    pending: Vec<u8>,
    /// An Esc came right before them, which is how terminals send Alt.
    has_alt: bool,
    /// The bytes of a paste that has not ended.
    paste: Option<Vec<u8>>,
    /// The time since the last byte.
    waited: Duration,
}

impl Keys {
    /// Takes bytes that arrived together.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Decoded> {
        let mut inputs = Vec::new();
        let Some(&first) = bytes.first() else {
            return inputs;
        };
        // A terminal sends Alt and its key together, so an Esc that came by itself is a key. And
        // Ctrl-C by itself gets out of a paste whose end was lost.
        let follows_lone_esc = self.pending == [ESC] && !matches!(first, b'[' | b'O');
        if follows_lone_esc || bytes == [CTRL_C] {
            inputs.extend(self.flush());
        }
        self.waited = Duration::ZERO;
        for &byte in bytes {
            if self.paste.is_some() {
                inputs.extend(self.take_pasted_byte(byte));
            } else {
                self.take_key_byte(byte, &mut inputs);
            }
        }
        inputs
    }

    /// When an unfinished sequence or paste will be given up.
    pub fn deadline(&self) -> Option<Duration> {
        let patience = match (&self.paste, &self.pending[..]) {
            (None, []) => return None,
            (None, [ESC]) => ESC_PATIENCE,
            _ => SEQUENCE_PATIENCE,
        };
        Some(patience.saturating_sub(self.waited))
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        self.waited = self.waited.saturating_add(elapsed);
    }

    /// Ends an unfinished sequence or paste if it has waited long enough.
    pub fn give_up(&mut self) -> Option<Decoded> {
        self.deadline().filter(Duration::is_zero)?;
        self.flush()
    }

    fn take_pasted_byte(&mut self, byte: u8) -> Option<Decoded> {
        let paste = self.paste.as_mut()?;
        paste.push(byte);
        if paste.ends_with(PASTE_END) {
            paste.truncate(paste.len() - PASTE_END.len());
            return self.flush();
        }
        // Past the limit, only enough is kept to see the end.
        if paste.len() > MAX_PASTE + PASTE_END.len() {
            paste.remove(MAX_PASTE);
        }
        None
    }

    fn take_key_byte(&mut self, byte: u8, inputs: &mut Vec<Decoded>) {
        let is_alt = self.pending == [ESC] && !matches!(byte, b'[' | b'O');
        if is_alt || byte.is_ascii_control() || self.pending.len() >= MAX_PENDING {
            self.forget_pending();
            self.has_alt = is_alt;
        }
        self.pending.push(byte);
        if self.pending == PASTE_START {
            self.forget_pending();
            self.paste = Some(Vec::new());
            return;
        }
        self.parser.parse(&[byte], true);
        while let Some(event) = self.parser.pop() {
            self.pending.clear();
            let has_alt = std::mem::take(&mut self.has_alt);
            inputs.extend(match input(&event) {
                Some(Decoded::Key(key)) if has_alt && key != Key::Ctrl('c') => {
                    Some(Decoded::Key(Key::Unknown))
                }
                other => other,
            });
        }
    }

    fn flush(&mut self) -> Option<Decoded> {
        let is_esc = self.pending == [ESC];
        self.forget_pending();
        match self.paste.take() {
            Some(paste) => Some(Decoded::Paste(String::from_utf8_lossy(&paste).into_owned())),
            None => is_esc.then_some(Decoded::Key(Key::Esc)),
        }
    }

    fn forget_pending(&mut self) {
        if !self.pending.is_empty() {
            self.parser = Parser::default();
        }
        self.pending.clear();
        self.has_alt = false;
    }
}

fn input(event: &Event) -> Option<Decoded> {
    match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => Some(Decoded::Key(key(event))),
        Event::Mouse(event) => Some(Decoded::Mouse(
            gesture(event)?,
            Position::new(event.column, event.row),
        )),
        Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { .. })) => Some(Decoded::Receipt),
        _ => None,
    }
}

const fn gesture(event: &MouseEvent) -> Option<Gesture> {
    Some(match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
        MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
        MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
        MouseEventKind::ScrollUp => Gesture::Wheel(Way::Back),
        MouseEventKind::ScrollDown => Gesture::Wheel(Way::On),
        _ => return None,
    })
}

fn key(event: &KeyEvent) -> Key {
    match event.code {
        _ if event.modifiers.intersects(Modifiers::ALT | Modifiers::META) => Key::Unknown,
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
        KeyCode::Delete => Key::Delete,
        KeyCode::Function(5) => Key::F5,
        KeyCode::Escape => Key::Esc,
        _ => Key::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn after_a_wait(keys: &mut Keys) -> Option<Decoded> {
        keys.elapse(keys.deadline()?);
        keys.give_up()
    }

    #[test]
    fn input_is_the_same_however_the_bytes_are_split() {
        let bytes =
            "\x1b[Cé\x1bOH\x1b[3;7R\x1b[<0;5;2M\x1b[200~q\r\x1b[A\x1b[201~\x1b[6~\r".as_bytes();
        let expected = [
            Decoded::Key(Key::Right),
            Decoded::Key(Key::Char('é')),
            Decoded::Key(Key::Home),
            Decoded::Receipt,
            Decoded::Mouse(Gesture::Press, Position::new(4, 1)),
            Decoded::Paste("q\r\x1b[A".into()),
            Decoded::Key(Key::PageDown),
            Decoded::Key(Key::Enter),
        ];
        for size in 1..=bytes.len() {
            let mut keys = Keys::default();
            let inputs: Vec<_> = bytes
                .chunks(size)
                .flat_map(|chunk| keys.feed(chunk))
                .collect();
            assert_eq!(inputs, expected);
            assert_eq!(keys.deadline(), None);
        }
    }

    #[test]
    fn a_lone_escape_counts_after_a_wait_or_before_the_next_key() {
        let mut keys = Keys::default();
        assert_eq!(keys.feed(b"\x1b"), []);
        assert_eq!(keys.give_up(), None);
        assert_eq!(after_a_wait(&mut keys), Some(Decoded::Key(Key::Esc)));
        assert_eq!(keys.feed(b"["), [Decoded::Key(Key::Char('['))]);
        keys.feed(b"\x1b");
        assert_eq!(
            keys.feed(b"q"),
            [Key::Esc, Key::Char('q')].map(Decoded::Key)
        );
    }

    #[test]
    fn alt_with_a_key_is_neither_escape_nor_that_key() {
        for bytes in [
            "\x1bb",
            "\x1bq",
            "\x1b]",
            "\x1bP",
            "\x1bé",
            "\x1b\r",
            "\x1b\x1b[D",
            "\x1b[1;3A",
        ] {
            let mut keys = Keys::default();
            assert_eq!(
                keys.feed(bytes.as_bytes()),
                [Decoded::Key(Key::Unknown)],
                "{bytes:?}"
            );
            assert_eq!(keys.feed(b"l"), [Decoded::Key(Key::Char('l'))], "{bytes:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn ctrl_c_gets_through_after_any_bytes(
            junk in prop::string::bytes_regex("(\x1b\\[[<?>]?|\x1bO|\x1b\\[200~|[0-9;:]{1,3}|[MmRu~nyc$]|(?s-u:.)){0,20}").unwrap()
        ) {
            let mut keys = Keys::default();
            keys.feed(&junk);
            prop_assert_eq!(keys.feed(b"\x03").pop(), Some(Decoded::Key(Key::Ctrl('c'))));
        }
    }
}
