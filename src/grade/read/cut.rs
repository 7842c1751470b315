//! The ways of cutting a text into records, one of which puts each move in a record of its own.

use std::io::BufRead;

use super::{
    Unreadable, lines, stacks,
    token::{RIGHT, Record},
};

/// A bracket that stays open longer than this holds no single move.
const MAX_ITEM: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Lines,
    /// `[("a","c"), ("a","b")]`, where an item may run over several lines.
    Brackets,
    /// `A to C, A to B`
    Commas,
    /// `A->C A->B`
    Spaces,
    /// `Move disk 1 from A to CMove disk 2 from A to B`, where the line end was forgotten.
    Repeats,
    /// Lines, in which a peg may touch its neighbours: `AC`, `从左到右`.
    Characters,
}

impl Cut {
    /// Simplest first.
    pub const ALL: [Self; 6] = [
        Self::Lines,
        Self::Brackets,
        Self::Repeats,
        Self::Commas,
        Self::Spaces,
        Self::Characters,
    ];

    /// Shows `visit` each record that has a word or a number, or is an arrow on a line, until it says to stop.
    pub fn each(
        self,
        source: impl BufRead,
        lines_before: u64,
        mut visit: impl FnMut(&Record) -> Result<bool, Unreadable>,
    ) -> Result<(), Unreadable> {
        let mut record = Record::default();
        let mut show = |line: u64, bytes: &[u8]| {
            record.fill(line, bytes, self == Self::Characters);
            let is_bare_arrow = self == Self::Lines && record.marks & RIGHT != 0;
            if record.tokens.is_empty() && !is_bare_arrow {
                Ok(true)
            } else {
                visit(&record)
            }
        };
        let mut item = OpenItem::default();
        lines::each(source, lines_before, |number, line| {
            let line = stacks::without_position(line);
            let separators: &[u8] = match self {
                Self::Lines | Self::Characters => return show(number, line),
                Self::Brackets => return item.feed(number, line, &mut show),
                Self::Repeats => return each_repeat(line, |piece| show(number, piece)),
                Self::Commas => b",;.|",
                Self::Spaces => b" \t",
            };
            for piece in line.split(|byte| separators.contains(byte)) {
                if !show(number, piece)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        show(item.line, &item.bytes).map(drop)
    }
}

/// Cuts a line before each recurrence of its first word.
fn each_repeat(
    line: &[u8],
    mut show: impl FnMut(&[u8]) -> Result<bool, Unreadable>,
) -> Result<bool, Unreadable> {
    let line = line.trim_ascii();
    let word = line
        .split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
        .next()
        .unwrap_or_default();
    if word.len() < 4 {
        return show(line);
    }
    let mut start = 0;
    for end in memchr::memmem::find_iter(line, word)
        .skip(1)
        .chain([line.len()])
    {
        let piece = &line[std::mem::replace(&mut start, end)..end];
        if !show(
            piece
                .strip_suffix(b"/n")
                .or(piece.strip_suffix(b"\\n"))
                .unwrap_or(piece),
        )? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The text since the last bracket.
#[derive(Default)]
struct OpenItem {
    bytes: Vec<u8>,
    line: u64,
    /// That bracket was an opening one, so the text goes on over a line's end.
    is_inside: bool,
}

impl OpenItem {
    fn feed(
        &mut self,
        number: u64,
        line: &[u8],
        show: &mut impl FnMut(u64, &[u8]) -> Result<bool, Unreadable>,
    ) -> Result<bool, Unreadable> {
        for piece in line.split_inclusive(|byte| b"[](){}".contains(byte)) {
            if !self.bytes.iter().any(u8::is_ascii_alphanumeric) {
                self.line = number;
            }
            let bracket = piece.last().filter(|byte| b"[](){}".contains(byte));
            self.bytes.extend(
                piece
                    .iter()
                    .take(piece.len() - usize::from(bracket.is_some()))
                    .take(MAX_ITEM),
            );
            self.bytes.push(b' ');
            if bracket.is_some() || !self.is_inside || self.bytes.len() > MAX_ITEM {
                self.is_inside = bracket.is_some_and(|byte| b"[({".contains(byte));
                if !show(self.line, &std::mem::take(&mut self.bytes))? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
