//! All that differs from one operating system to another.

use std::{
    fs::File,
    io::{self, IsTerminal},
    os::fd::AsFd,
};

/// Standard output without its line buffer, which would cut up large writes.
pub type Stdout = File;

pub fn stdout() -> io::Result<Stdout> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Whether standard output keeps all that it is given, unlike a pipe, whose reader can stop.
pub fn stdout_is_terminal_or_file() -> io::Result<bool> {
    Ok(io::stdout().is_terminal() || stdout()?.metadata()?.is_file())
}
