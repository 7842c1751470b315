//! How a command ends.

use std::{
    fmt::Display,
    io::{self, Write},
};

use crate::{platform, puzzle, text::BadInput};

/// The exit status, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    No = 1,
    Trouble = 2,
}

/// A reason to stop that is no bug of ours.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] BadInput),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<puzzle::Error> for Failure {
    fn from(error: puzzle::Error) -> Self {
        Self::Input(error.into())
    }
}

impl Failure {
    pub fn report(self) -> Status {
        if matches!(&self, Self::Output(error) if platform::is_closed_pipe(error)) {
            return Status::Done;
        }
        warn(self);
        Status::Trouble
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "hanoi: {message}");
}
