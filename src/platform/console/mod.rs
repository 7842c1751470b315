//! The terminal that this process was started from. On every system it takes escape sequences and
//! sends them, so one driver serves them all.
//!
//! - `unix`, `windows`: the same functions for each system.
//! - `key_records`: Windows' key events as the bytes that a terminal sends.

#[cfg(any(windows, test))]
mod key_records;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::*;

/// What a terminal tells the program.
pub enum Report {
    /// Keys, the mouse, pasted text and answers to queries, as a VT terminal spells them.
    Bytes(Vec<u8>),
    Resized,
    /// The job was stopped and has been resumed, so the shell has had the terminal meanwhile.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Continued,
    /// The terminal has gone.
    Closed,
}
