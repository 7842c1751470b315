//! What comes out of the reader.

use super::tape::Tape;
use crate::{
    check::read::{Given, split::Record},
    puzzle::Position,
    text::{pegs::PegNames, safe::printable},
};

/// A list that has been read.
pub struct Listing {
    pub tape: Tape,
    pub names: PegNames,
    /// It is known which peg is left, middle and right.
    pub is_ordered: bool,
    /// The wording of its moves, as `--pattern` takes it. A list of positions has none.
    pub pattern: Option<String>,
    /// The position that the list itself starts with.
    pub start: Option<Position>,
    /// The line, after all the moves, with a position that no one move leads to.
    pub leap: Option<u64>,
    /// The records before and after the list, which may state a total.
    pub remarks: Vec<Record>,
    pub notes: Vec<String>,
}

impl Listing {
    pub fn new(given: &Given) -> Self {
        Self {
            tape: Tape::new(given.start.as_ref()),
            names: given.names.clone().unwrap_or_default(),
            is_ordered: true,
            pattern: None,
            start: None,
            leap: None,
            remarks: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// What each line was taken for, as `--explain` shows it.
#[derive(Default)]
pub struct Account {
    pub lines: Vec<ExplainedLine>,
    /// Nothing is kept unless this is set.
    pub is_wanted: bool,
}

pub struct ExplainedLine {
    pub number: u64,
    /// Safe to print.
    pub text: String,
    pub taken_for: String,
}

impl Account {
    pub const MOST_LINES: usize = 10_000;

    pub(super) const fn is_full(&self) -> bool {
        !self.is_wanted || self.lines.len() >= Self::MOST_LINES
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
