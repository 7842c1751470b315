//! A gradebook: a class list with a column of scores under each heading.
//!
//! | File | Its job |
//! |---|---|
//! | `marks` | each student's marks, and which cells they may go in |

mod marks;

pub use marks::{Gradebook, Mark};
