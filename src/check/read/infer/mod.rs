//! Infers from a sample of the records how a list words its moves.
//!
//! | File | Its job |
//! |---|---|
//! | [`survey`] | tries each cut with each set of names, and keeps the best |
//! | [`reading`], [`prompt`] | the outcome; a prompt that shares its line with the first move |
//! | [`combine`] | which wordings are the moves, and which a trace |
//! | [`wording`], [`roles`] | a template with two pegs; which of its slots those are |
//! | [`template`], [`slot`] | the records of one print statement; what their numbers and pegs are called |
//! | [`names`] | guesses at the pegs' names |
//! | [`fit`] | how well numbers behave as pegs, disks or a counter |

mod combine;
pub mod fit;
mod names;
pub mod prompt;
mod reading;
mod roles;
mod slot;
pub mod survey;
pub mod template;
pub mod wording;

pub use self::reading::{Given, Matched, Reading};
