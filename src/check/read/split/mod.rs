//! Splits a text into lines, records and tokens, and knows what is no list of moves.

pub mod claim;
pub mod code;
pub mod cut;
pub mod lines;
pub mod prose;
pub mod stacks;
pub mod token;
pub mod words;
