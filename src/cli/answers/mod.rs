//! The seven commands that print plain answers.
//!
//! | File | Its job |
//! |---|---|
//! | `ask` | `move`, `state`, `earl` and `dave` |
//! | `route` | `moves`, `solve` and `locate` |
//! | `stream` | writes a route of any length |
//! | `questions`, `positions` | what the commands want of a line of standard input |
//! | `input` | those lines, sorted into titles, a header, comments and the rest |

mod ask;
mod input;
mod positions;
mod questions;
pub mod route;
mod stream;

pub use ask::Ask;
