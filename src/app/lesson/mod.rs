//! Lessons: pages of text, each with a scene and something to do.
//!
//! `page` has the types, `file` reads them, `built_in` holds our own, and `study` is a student's
//! place in one.

mod built_in;
mod file;
mod library;
mod page;
mod study;
#[cfg(test)]
mod tests;

pub use built_in::BUILT_IN;
pub use file::read;
pub use library::Library;
pub use page::{Goal, Lesson};
pub use study::{Progress, Study};
