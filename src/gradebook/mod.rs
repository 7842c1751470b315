//! A gradebook: a class list with a column of scores under each heading.
//!
//! | File | Its job |
//! |---|---|
//! | `marks` | each student's marks, and which cells they may go in |
//! | `rows` | finds or adds each student's row, and numbers namesakes |
//! | `identity` | who a student is, whatever becomes of their row |
//! | `heading` | a column's heading, as we make it and as a course site gives it back |
//! | `export` | what a site's export has besides the students, such as a column's points |
//! | `download` | whose each file of a site's download is |
//! | `import` | the file that gives a site one column |

mod download;
mod export;
pub mod heading;
mod identity;
mod import;
mod marks;
mod rows;
#[cfg(test)]
mod tests;

pub use download::{Label, Match, Site};
pub use export::{Export, number};
pub use identity::{Corrections, Identity, StudentKey};
pub use import::{Grade, Import};
pub use marks::{Gradebook, Mark};
