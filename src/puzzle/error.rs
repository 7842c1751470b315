//! Questions that have no answer.

use super::{Disks, Solver, Step};

/// An argument out of range. Its message names the cause and the valid range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More than 1,000,000 disks.
    #[error("too many disks: the limit is 1,000,000")]
    TooManyDisks,
    /// Move 0, or a move after the last.
    #[error("move {} does not exist: {}{}", number.brief(),
        if number.is_zero() { "moves count from 1, and " } else { "" }, extent(*solver, *disks))]
    #[non_exhaustive]
    NoSuchMove {
        /// Whose route was asked about.
        solver: Solver,
        /// The size of the puzzle.
        disks: Disks,
        /// The move that was asked for.
        number: Step,
    },
    /// A step after the last.
    #[error("step {} does not exist: {}", step.brief(), extent(*solver, *disks))]
    #[non_exhaustive]
    NoSuchStep {
        /// Whose route was asked about.
        solver: Solver,
        /// The size of the puzzle.
        disks: Disks,
        /// The step that was asked for.
        step: Step,
    },
    /// Text for a [`Step`] that is not decimal digits.
    #[error("a step is written in decimal digits")]
    NotANumber,
}

fn extent(solver: Solver, disks: Disks) -> String {
    let total = match disks.get() {
        1 if solver == Solver::Dave => "1 move".to_owned(),
        ..=64 => format!("{} moves", solver.total(disks)),
        count => format!("{}^{count}-1 moves", solver.base()),
    };
    format!("{solver} solves {disks} in {total}")
}
