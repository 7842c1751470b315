//! What comes out of the reader.

use super::tape::Tape;
use crate::{
    check::read::{Given, pattern::Pattern, split::claim::Claim},
    puzzle::Position,
    text::{pegs::PegNames, safe::printable},
};

/// A list that has been read.
pub struct Listing {
    pub tape: Tape,
    pub names: PegNames,
    /// It is known which peg is left, middle and right.
    pub is_ordered: bool,
    /// The wordings of its moves. A list of positions has none.
    pub patterns: Vec<Pattern>,
    /// The position that the list itself starts with.
    pub start: Option<Position>,
    /// The line, after all the moves, with a position that no one move leads to.
    pub leap: Option<u64>,
    pub claims: Vec<Claim>,
    pub notes: Vec<String>,
}

impl Listing {
    pub fn new(given: &Given) -> Self {
        Self {
            tape: Tape::new(given.start.as_ref()),
            names: given.names.clone().unwrap_or_default(),
            is_ordered: true,
            patterns: Vec::new(),
            start: None,
            leap: None,
            claims: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// What each line was taken for, as `--explain` shows it. The default keeps nothing.
#[derive(Default)]
pub struct Account {
    pub lines: Vec<ExplainedLine>,
    room: usize,
}

pub struct ExplainedLine {
    pub number: u64,
    /// Safe to print.
    pub text: String,
    pub taken_for: String,
}

impl Account {
    pub const MOST_LINES: usize = 10_000;

    pub const fn wanted() -> Self {
        Self {
            lines: Vec::new(),
            room: Self::MOST_LINES,
        }
    }

    pub(super) const fn is_full(&self) -> bool {
        self.lines.len() >= self.room
    }

    pub(super) fn add(&mut self, number: u64, text: &str, taken_for: impl FnOnce() -> String) {
        if !self.is_full() && !text.trim().is_empty() {
            let shortened: String = text.trim().chars().take(200).collect();
            self.lines.push(ExplainedLine {
                number,
                text: printable(&shortened),
                taken_for: taken_for(),
            });
        }
    }
}
