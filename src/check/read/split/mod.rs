//! Splits a text into lines, records and tokens, and knows what in it is no list of moves.
//!
//! | File | Its job |
//! |---|---|
//! | [`lines`], [`cut`] | a text's lines; its *records*, which each hold at most one move |
//! | [`token`], [`words`] | a record's words, numbers and marks; the words that are known by name |
//! | [`stacks`] | positions, such as `[3, 2] [] [1]` |
//! | [`claim`] | what a title or a total says about the list |
//! | [`prose`], [`code`] | the answer among commentary; crash reports and source code |

pub mod claim;
pub mod code;
pub mod cut;
pub mod lines;
pub mod prose;
pub mod stacks;
pub mod token;
pub mod words;

pub use self::{
    cut::{Cut, Record, SAMPLE},
    token::{Kind, Token},
    words::{Sense, mentions, peg_row, sense, sense_of},
};
