//! Why a text gets no verdict.

use std::io;

/// Why a text is no list of moves.
#[derive(Debug)]
pub struct Unreadable {
    pub line: Option<u64>,
    pub cause: String,
}

impl Unreadable {
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            cause: cause.into(),
        }
    }

    pub fn whole(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }

    pub fn several_runs(line: u64) -> Self {
        Self::at(
            line,
            "a second run seems to start here: give each run a file of its own",
        )
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        Self::whole(error.to_string())
    }
}
