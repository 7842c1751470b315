//! One cell of the screen.

use ratatui::style::{Color, Modifier, Style};

/// Holds a character and a few marks that combine with it. Further marks are dropped.
const SYMBOL_BYTES: usize = 12;
const LENGTH: usize = SYMBOL_BYTES;

/// A cell's colours, as numbers of the xterm palette, and its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    ink: u8,
    paper: u8,
    flags: u8,
}

/// The symbol in UTF-8, its length, and the look. As one array it is compared in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell([u8; 16]);

impl Look {
    const HAS_INK: u8 = 1;
    const HAS_PAPER: u8 = 2;
    const BOLD: u8 = 4;
    const REVERSED: u8 = 8;

    pub(super) fn of(style: Style) -> Self {
        let index = |colour| match colour {
            Some(Color::Indexed(index)) => Some(index),
            _ => None,
        };
        let (ink, paper) = (index(style.fg), index(style.bg));
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let flags = flag(ink.is_some(), Self::HAS_INK)
            | flag(paper.is_some(), Self::HAS_PAPER)
            | flag(style.add_modifier.contains(Modifier::BOLD), Self::BOLD)
            | flag(
                style.add_modifier.contains(Modifier::REVERSED),
                Self::REVERSED,
            );
        Self {
            ink: ink.unwrap_or(0),
            paper: paper.unwrap_or(0),
            flags,
        }
    }

    pub fn ink(self) -> Option<u8> {
        (self.flags & Self::HAS_INK != 0).then_some(self.ink)
    }

    pub fn paper(self) -> Option<u8> {
        (self.flags & Self::HAS_PAPER != 0).then_some(self.paper)
    }

    pub const fn is_bold(self) -> bool {
        self.flags & Self::BOLD != 0
    }

    pub const fn is_reversed(self) -> bool {
        self.flags & Self::REVERSED != 0
    }
}

impl Cell {
    pub const BLANK: Self = Self([b' ', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
    /// The right half of a wide character.
    pub(super) const COVERED: Self = Self([0; 16]);

    pub(super) fn new(symbol: char, look: Look) -> Self {
        // The colour of a space is not seen, and would only be sent for nothing.
        if symbol == ' ' && look.paper().is_none() && !look.is_reversed() {
            return Self::BLANK;
        }
        let mut utf8 = [0; 4];
        let length = symbol.encode_utf8(&mut utf8).len() as u8;
        let [a, b, c, d] = utf8;
        Self([
            a, b, c, d, 0, 0, 0, 0, 0, 0, 0, 0, length, look.ink, look.paper, look.flags,
        ])
    }

    /// In UTF-8. Empty in the right half of a wide character.
    pub fn symbol(&self) -> &[u8] {
        &self.0[..self.0[LENGTH].into()]
    }

    pub const fn look(&self) -> Look {
        let [.., ink, paper, flags] = self.0;
        Look { ink, paper, flags }
    }

    /// Whether every terminal gives it one column: Latin letters, punctuation, arrows, frames and blocks.
    pub const fn has_certain_width(&self) -> bool {
        matches!(
            self.0,
            [0x20..=0xC9, _, 0, ..] | [0xE2, 0x80 | 0x86 | 0x88 | 0x94..=0x96, _, 0, ..]
        )
    }

    pub(super) fn combine(&mut self, mark: char) {
        let length = self.symbol().len();
        let free = &mut self.0[length..SYMBOL_BYTES];
        if mark.len_utf8() <= free.len() {
            self.0[LENGTH] += mark.encode_utf8(free).len() as u8;
        }
    }
}
