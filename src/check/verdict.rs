//! What a list comes to: its verdict, and all that goes with it.

use super::{
    read::{pattern::Pattern, tape::Entry},
    recursion::Flawed,
    replay::{Fault, Place},
    task::Task,
};
use crate::puzzle::{Position, Step};

/// What became of a list that could be read.
pub struct Grade {
    pub task: Task,
    /// The legal moves made, and where they led.
    pub moves: u64,
    pub position: Position,
    pub verdict: Verdict,
    pub slip: Option<Slip>,
    /// The start of the list, legal or not, to be compared with the program's other lists.
    pub first_moves: Vec<Entry>,
    /// How the moves were read, as `--pattern` would say it. A list of positions has no pattern.
    pub patterns: Vec<Pattern>,
    /// Whatever else a teacher would point out.
    pub notes: Vec<String>,
}

pub enum Verdict {
    Optimal,
    Solved {
        extra: Step,
        first_wasted: Option<Place>,
        is_earls: bool,
    },
    Unfinished {
        left: Step,
        /// The list goes round and round, and was not read to its end.
        is_loop: bool,
    },
    Illegal(Fault),
}

/// A mistake in a program that would explain its list.
#[derive(Clone, Debug)]
pub struct Slip {
    /// A few words that are the same for every list with this slip, so a class can be tallied.
    pub name: &'static str,
    /// The slip as it shows in this list.
    pub words: String,
    /// The procedure that gives the list, where the slip is in the recursion.
    pub flawed: Option<Flawed>,
}

impl Slip {
    pub fn new(name: &'static str, words: impl Into<String>) -> Self {
        Self {
            name,
            words: words.into(),
            flawed: None,
        }
    }
}
