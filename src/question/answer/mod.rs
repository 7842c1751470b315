//! Answers: what a student gives, a lesson file expects and the classroom tallies.
//!
//! | File | Its job |
//! |---|---|
//! | `value` | [`Answer`], and how it is written |
//! | `form` | [`Form`]: the shapes of answer, and how each is read and asked for |
//! | `phrase` | finds the pegs and the number in a typed move or call |

mod form;
mod phrase;
#[cfg(test)]
mod tests;
mod value;

pub use form::Form;
pub use value::Answer;
