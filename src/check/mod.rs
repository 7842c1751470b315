//! Replays a move list and gives the verdict. A verdict holds for a task, and always states it.
//!
//! | File | Its job |
//! |---|---|
//! | [`mod@transcript`] | keeps a graded list, move by move, for the screen |
//! | [`judge`] | takes a text through all the steps to its grade |
//! | [`slip`] | names the mistake in the program that would give this list |
//! | [`recursion`] | finds the slip in a recursion that gives one list, or all of a program's |
//! | [`verdict`] | what a grade holds, and how it is worded |
//! | [`settle`] | completes the task from the list |
//! | [`replay`] | plays the moves until the first fault |
//! | [`fault`] | the move at which a list fails, and why |
//! | [`task`] | what a task holds, how it is worded, and what the flags state of it |
//! | [`read`] | turns text into moves |

mod fault;
mod judge;
mod read;
mod recursion;
mod replay;
mod settle;
mod slip;
mod task;
#[cfg(test)]
mod tests;
mod transcript;
mod verdict;

pub use self::{
    fault::FaultyMove,
    judge::{explained, grade},
    read::{Account, Unreadable, pattern::Patterns},
    recursion::{MOST_COMPARED, Printed, slips_behind},
    slip::slip_outside_the_recursion,
    task::{Stated, Task},
    transcript::{SourceLine, Transcript, transcript},
    verdict::{Grade, Slip, Verdict},
};
