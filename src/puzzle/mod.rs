//! The puzzle and its two solvers, exact at any size.
//!
//! Neither solver's route is stored or replayed: a position or a move comes from the digits of its step.
//!
//! ```
//! use hanoi::puzzle::{Disks, Solver, Step};
//!
//! let position = Solver::Dave.position(Disks::new(4)?, &Step::from(6))?;
//! assert_eq!(position.to_string(), "1221");
//! assert_eq!(Solver::Earl.step_of(&position), Some(Step::from(12)));
//! # Ok::<(), hanoi::puzzle::Error>(())
//! ```

mod board;
mod calls;
pub(crate) mod dave;
pub(crate) mod earl;
mod error;
pub(crate) mod map;
mod piece;
mod position;
pub(crate) mod procedure;
mod route;
mod solver;
mod step;
#[cfg(test)]
mod tests;

pub(crate) use board::{Board, Foul, Rules};
pub(crate) use calls::{CallStack, Happening};
pub use error::Error;
pub use piece::{Disk, Disks, Move, Peg};
pub use position::Position;
pub(crate) use procedure::{Call, Procedure};
pub(crate) use route::{Leg, Route, Tower};
pub use solver::Solver;
pub use step::Step;
