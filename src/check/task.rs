//! The task that a list is graded against, and what the user has stated of it.

use super::read::Given;
use crate::{
    puzzle::{Disks, Position, Rules},
    text::pegs::PegNames,
};

/// The flags. Where they give the number of disks more than once, they agree.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub given: Given,
    pub disks: Option<Disks>,
    pub goal: Option<Position>,
    pub rules: Rules,
    /// Where the list's names have an order (`1 2 3`, `a b c`), the tower has to go from the first
    /// peg to the third, as if `--pegs` had named them.
    pub ends_on_third_peg: bool,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub start: Position,
    pub goal: Position,
    pub rules: Rules,
    pub names: PegNames,
    /// The names say which peg is the third: `1 2 3`, `a b c`, or any from `--pegs`.
    pub is_ordered: bool,
    /// What came from the list.
    pub inferred: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Disks,
    Source,
    Target,
}
