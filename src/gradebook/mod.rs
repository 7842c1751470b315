//! A gradebook: a class list with a column of scores under each heading.
//!
//! | File | Its job |
//! |---|---|
//! | `marks` | each student's marks, and which cells they may go in |
//! | `rows` | finds or adds each student's row, and numbers namesakes |
//! | `identity` | who a student is, whatever becomes of their row |
//! | `heading` | a column's heading, as we make it and as a course site gives it back |

pub mod heading;
mod identity;
mod marks;
mod rows;
#[cfg(test)]
mod tests;

pub use identity::{Corrections, Identity, StudentKey};
pub use marks::{Gradebook, Mark};
