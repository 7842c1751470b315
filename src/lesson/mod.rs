//! Lessons: pages of text, each with a scene and something to do.
//!
//! | File | Its job |
//! |---|---|
//! | `library` | the lessons on offer, and how far each has got |
//! | `words` | what a page says at each stage of its task |
//! | `guard` | what a page hides and locks |
//! | `study` | a student's place in a lesson |
//! | `draft/` | the code that a student is typing |
//! | `program` | the program that a page makes of the student's own function |
//! | `built_in` | our own lessons |
//! | `file/` | reads a lesson file |
//! | `page` | a lesson and its pages, as plain data |

mod built_in;
mod draft;
mod file;
mod guard;
mod library;
mod page;
mod program;
mod study;
#[cfg(test)]
mod tests;
mod words;

pub use built_in::{BUILT_IN, read_own};
pub use draft::{Draft, is_blank};
pub use library::{Library, Mark, Progress};
pub use page::{Goal, Lesson};
pub use study::{Author, Study};
pub use words::Tone;
