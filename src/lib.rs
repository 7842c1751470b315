//! The Tower of Hanoi, exact at any size.
//!
//! The public API is [`shift_pile`], [`earl_moves`] and the [`puzzle`] module. The rest of the
//! crate is the `hanoi` program, and imports run down this table only.
//!
//! | Module | Its job |
//! |---|---|
//! | `cli`, `offscreen` | flags, and one small function for each command; the screen for benchmarks |
//! | `serve` | the classroom's server: connections, the room, and the gradebook and results |
//! | `terminal` | reads a terminal's bytes, and sends it frames |
//! | `progress` | the file in which the lessons remember |
//! | `view` | draws the app |
//! | `app` | the keymap, and what keys, the mouse and time do; no I/O and no clock |
//! | `lesson` | lesson files, and a student's place in them |
//! | `stage` | what is on the board: a race, an attempt, a replay |
//! | `grade` | builds, runs and marks students' programs |
//! | `check`, `question`, `figure` | judge a move list and word the verdict; make and explain questions; SVG |
//! | `python` | evaluates typed Python into a trace, within a budget |
//! | `trace` | a run of a student's program, to step through, and the line at fault |
//! | `gradebook` | a student's marks, by heading, in a class list |
//! | `table` | CSV, and the class list |
//! | `text` | what people type: numbers, positions, pegs; bytes into text |
//! | [`puzzle`], `platform` | the maths; all that differs by operating system |
//! | `lock` | the one way to lock a mutex |
//!
//! The larger modules map their files in their own headers.

// Much of the class and of the tables serves only `serve`. The default build finds what is truly dead.
#![cfg_attr(not(feature = "ssh"), allow(dead_code, unused_imports))]

mod app;
mod check;
#[doc(hidden)]
pub mod cli;
mod figure;
mod grade;
mod gradebook;
mod lesson;
mod lock;
#[doc(hidden)]
pub mod offscreen;
mod platform;
mod progress;
pub mod puzzle;
mod python;
mod question;
#[cfg(feature = "ssh")]
mod serve;
mod stage;
mod table;
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod trace;
mod view;

use puzzle::{Disks, Error, Move, Solver, Step};

/// Move `n`, counted from 1, of the shortest way to carry `disks` disks from peg 1 to peg 3.
///
/// ```
/// use hanoi::{puzzle::Peg, shift_pile};
///
/// assert_eq!(shift_pile(2, 2)?.to_string(), "1 3");
///
/// let middle = shift_pile(3, 4)?;
/// assert_eq!((middle.disk.number(), middle.from, middle.to), (3, Peg::Source, Peg::Target));
///
/// let error = shift_pile(3, 9).unwrap_err();
/// assert_eq!(error.to_string(), "move 9 does not exist: Dave solves 3 disks in 7 moves");
/// # Ok::<(), hanoi::puzzle::Error>(())
/// ```
///
/// # Errors
/// More than 1,000,000 disks, or `n` outside 1 to 2^`disks` − 1.
pub fn shift_pile(disks: u32, n: impl Into<Step>) -> Result<Move, Error> {
    Solver::Dave.nth_move(Disks::new(disks)?, &n.into())
}

/// How many moves Earl needs to reach the position that Dave has after `dave` moves.
///
/// ```
/// use hanoi::earl_moves;
///
/// assert_eq!(earl_moves(3, 1)?.to_u64(), Some(2));
/// assert_eq!(earl_moves(9, 265)?.to_string(), "16418");
/// assert!(earl_moves(3, 8).is_err());
/// # Ok::<(), hanoi::puzzle::Error>(())
/// ```
///
/// # Errors
/// More than 1,000,000 disks, or `dave` above 2^`disks` − 1.
pub fn earl_moves(disks: u32, dave: impl Into<Step>) -> Result<Step, Error> {
    let position = Solver::Dave.position(Disks::new(disks)?, &dave.into())?;
    Ok(puzzle::earl::step_of(&position))
}
