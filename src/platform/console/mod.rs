//! The terminal that this process was started from. On every system it takes escape sequences and
//! sends them, so one driver serves them all.
//!
//! - `report`: what a terminal tells the program.
//! - `unix`, `windows`: the same functions for each system.
//! - `key_records`: Windows' key events as the bytes that a terminal sends.

#[cfg(any(windows, test))]
mod key_records;
mod report;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use report::Report;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
