//! What the board shows while a question is open, and what it plays once it is answered.

use crate::puzzle::{Disks, Position, Solver, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scene {
    /// Show step `shown` of a solver's route. Afterwards, play from step `from` to step `to`.
    Route {
        solver: Solver,
        disks: Disks,
        shown: Step,
        from: Step,
        to: Step,
    },
    /// Show a position that may be on nobody's route. Afterwards, play the shortest way from it
    /// to a tower on the target.
    Position(Position),
}
