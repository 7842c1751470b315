//! What people type and read. The same readers serve arguments, standard input and prompts.
//!
//! | File | Its job |
//! |---|---|
//! | `number`, `numeral` | read a number; write one |
//! | `pegs`, `position` | read and write those |
//! | `decode` | turns a file's bytes into text |
//! | `safe` | keeps a user's text from acting in a terminal or a cell |

pub mod decode;
pub mod number;
pub mod numeral;
pub mod pegs;
pub mod position;
pub mod safe;

/// Why some text was refused, in words for the person who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl From<crate::puzzle::Error> for BadInput {
    fn from(error: crate::puzzle::Error) -> Self {
        Self(error.to_string())
    }
}

/// Returns a [`BadInput`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::text::BadInput(format!($($message)*)).into()) };
}
pub(crate) use refuse;
