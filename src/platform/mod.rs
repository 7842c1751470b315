//! What differs from one operating system to another. Each item here means the same on Unix and
//! on Windows. The only `cfg` for a system elsewhere is in `terminal/output.rs`.
//!
//! - [`console`]: the terminal's modes, size and input.
//! - `draft`: writing a whole file, so that a crash leaves the old one or the new.
//! - `files`: where data is kept, and who may read it.
//! - `network`: the options of a server's sockets.
//! - [`process`]: running a submission, and ending all that it started.
//! - `stop`: Ctrl-C, and the other ways to ask a program to end.
//! - `streams`: the arguments and standard output.

pub mod console;
pub mod draft;
pub mod files;
#[cfg(feature = "ssh")]
pub mod network;
pub mod process;
mod stop;
mod streams;

pub use stop::{Stop, on_stop};
pub use streams::*;

/// The command for Python 3. On Windows, `python3` may only open the Store.
pub const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
