//! The ways of cutting a text into records, one of which puts each move in a record of its own.

use std::io::BufRead;

use super::{lines, stacks, token};
use crate::check::read::Unreadable;

/// How many records a reading is chosen from.
pub const SAMPLE: usize = 5_000;
/// A bracket that stays open longer than this holds no single move.
const MAX_ITEM: usize = 1024;

/// Simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Cut {
    Lines,
    /// `[("a","c"), ("a","b")]`, where an item may run over several lines.
    Brackets,
    /// `Move disk 1 from A to CMove disk 2 from A to B`, where the line end was forgotten.
    Repeats,
    /// `A to C, A to B`
    Commas,
    /// `A->C A -> B`
    Spaces,
}

/// A line, or the part of a line that might be one move.
#[derive(Clone, Debug)]
pub struct Record {
    pub line: u64,
    pub text: String,
}

impl Record {
    /// Only the start of a very long text is kept.
    pub fn new(line: u64, text: &str) -> Self {
        let text = text.chars().take(MAX_ITEM).collect();
        Self { line, text }
    }
}

/// Takes a record's line and text, and says whether to go on.
pub trait Visit: FnMut(u64, &str) -> Result<bool, Unreadable> {}
impl<F: FnMut(u64, &str) -> Result<bool, Unreadable>> Visit for F {}

impl Cut {
    /// The first records of a text.
    pub fn sample(self, text: &[u8]) -> Result<Vec<Record>, Unreadable> {
        let mut records = Vec::new();
        self.each(text, |line, text: &str| {
            if !text.is_empty() {
                records.push(Record::new(line, text));
            }
            Ok(records.len() < SAMPLE)
        })?;
        Ok(records)
    }

    /// Shows `visit` each record, trimmed. Only a line can be empty.
    pub fn each(self, source: impl BufRead, mut visit: impl Visit) -> Result<(), Unreadable> {
        let mut show = |line: u64, text: &str| match trimmed(text) {
            "" if self != Self::Lines => Ok(true),
            text => visit(line, text),
        };
        let mut item = OpenItem::default();
        lines::each(source, |number, line| {
            let line = &*token::plain(line);
            let pieces: &mut dyn Iterator<Item = &str> = match self {
                Self::Lines => return show(number, line),
                _ if line.trim().is_empty() => return Ok(true),
                // `[3, 2, 1]` is no move where it is one of three stacks.
                _ if stacks::span(line).is_some() => return show(number, line),
                Self::Brackets => return item.feed(number, line, &mut show),
                Self::Repeats => &mut repeats(line.trim()),
                Self::Commas => &mut line.split([',', ';', '.', '|', '\t', '[', ']']),
                Self::Spaces => &mut cut_at(line, spaces_between_moves(line)),
            };
            for piece in pieces {
                if !show(number, piece)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        match item.text.as_str() {
            "" => Ok(()),
            rest => show(item.line, rest).map(drop),
        }
    }
}

/// A record without what belongs to the list around it: indentation, bullets, separators, and the
/// list's own brackets. Of `- [(A, C),` that leaves `(A, C)`.
#[inline]
pub fn trimmed(record: &str) -> &str {
    let is_edge = |c: char| c <= ' ' || matches!(c, '"' | '\'' | '|' | ',' | ';' | '.' | '│');
    let mut text = record.trim_start_matches(|c| is_edge(c) || matches!(c, '├' | '└' | '─'));
    if text.starts_with('-') && token::number_length(text) == 0 {
        text = text.trim_start_matches(['-', ' ']);
    }
    text = text.trim_end_matches(|c| is_edge(c) || matches!(c, '!' | '。'));
    if !text.starts_with('[') && !text.ends_with(']') {
        return text;
    }
    let inner = match text.matches('[').count().cmp(&text.matches(']').count()) {
        std::cmp::Ordering::Greater => text.strip_prefix('['),
        std::cmp::Ordering::Less => text.strip_suffix(']'),
        std::cmp::Ordering::Equal => None,
    };
    inner.map_or(text, |inner| inner.trim_matches(is_edge))
}

fn cut_at(line: &str, places: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = places.chain([line.len()]);
    ends.map(move |end| &line[std::mem::replace(&mut start, end)..end])
}

/// Cuts a line before each recurrence of its first word: `Move A C/nMove A B`.
fn repeats(line: &str) -> impl Iterator<Item = &str> {
    const SHORTEST_WORD: usize = "Move".len();
    let first = token::tokens(line).next();
    let word = first
        .map(|first| first.text)
        .filter(|word| word.len() >= SHORTEST_WORD);
    let places = word.into_iter().flat_map(|word| line.match_indices(word));
    cut_at(line, places.map(|(at, _)| at)).map(|piece| {
        let mistyped_end = piece.strip_suffix("/n").or(piece.strip_suffix("\\n"));
        mistyped_end.unwrap_or(piece)
    })
}

/// The spaces that touch no arrow: the third of `A -> C A -> B`.
fn spaces_between_moves(line: &str) -> impl Iterator<Item = usize> {
    let spaces = line.match_indices([' ', '\t']).map(|(at, _)| at);
    let arrow = ['-', '=', '>', '<', '→'];
    spaces.filter(move |&at| !line[..at].ends_with(arrow) && !line[at + 1..].starts_with(arrow))
}

/// The text since the last bracket.
#[derive(Default)]
struct OpenItem {
    text: String,
    line: u64,
    /// That bracket was an opening one, so the text goes on over a line's end.
    is_inside: bool,
}

impl OpenItem {
    fn feed(&mut self, number: u64, line: &str, show: &mut impl Visit) -> Result<bool, Unreadable> {
        for piece in line.split_inclusive(['[', ']', '(', ')', '{', '}']) {
            if !self.text.contains(char::is_alphanumeric) {
                self.line = number;
            }
            self.text.extend(piece.trim().chars().take(MAX_ITEM));
            let opens = piece.ends_with(['[', '(', '{']);
            let closes = piece.ends_with([']', ')', '}']);
            if !opens && !closes && self.is_inside && self.text.len() < MAX_ITEM {
                self.text.push(' ');
                continue;
            }
            // The `move` of `move(a,b)` belongs to the item.
            let end = match self.text.strip_suffix(['[', '(', '{']).filter(|_| opens) {
                Some(before) => before.trim_end_matches(char::is_alphabetic).len(),
                None => self.text.len(),
            };
            let ended: String = self.text.drain(..end).collect();
            if ended.contains(char::is_alphanumeric) && !show(self.line, &ended)? {
                return Ok(false);
            }
            (self.is_inside, self.line) = (opens, number);
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cut_gives_a_move_a_record() {
        for (cut, text, expected) in [
            (Cut::Lines, " | A C,\n\n[(A, B),", "1:A C 3:(A, B)"),
            (
                Cut::Brackets,
                "X = [go(a,c),\n{\n a,\nb }]",
                "1:X = 1:go(a,c) 3:{a, b }",
            ),
            (Cut::Repeats, "Move A CMove A B/n", "1:Move A C 1:Move A B"),
            (Cut::Commas, "['A C', 'A B']", "1:A C 1:A B"),
            (Cut::Spaces, "A -> C A->B", "1:A -> C 1:A->B"),
        ] {
            let records = cut.sample(text.as_bytes()).unwrap().into_iter();
            let shown = records.map(|Record { line, text }| format!("{line}:{text}"));
            assert_eq!(shown.collect::<Vec<_>>().join(" "), expected);
        }
    }

    #[test]
    fn an_item_that_is_too_long_is_cut_between_characters() {
        let text = "é".repeat(2 * MAX_ITEM) + "(a,c)";
        let records = Cut::Brackets.sample(text.as_bytes()).unwrap();
        assert_eq!(records[0].text.chars().count(), MAX_ITEM);
    }
}
