//! Lessons: pages of text, each with a scene and something to do.
//!
//! | File | Its job |
//! |---|---|
//! | `library` | the lessons on offer, and how far each has got |
//! | `history` | what is remembered of the lessons, and what of it counts after an edit |
//! | `words` | what a page says at each stage of its task |
//! | `guard` | what a page hides and locks |
//! | `study` | a student's place in a lesson |
//! | `draft/` | the code that a student is typing |
//! | `program` | the program that a page makes of the student's own function |
//! | `built_in` | our own lessons |
//! | `file/` | reads a lesson file |
//! | `page` | a lesson and its pages, as plain data |
//! | `outline` | what each page asks, by which it is known again |

mod built_in;
mod draft;
mod file;
mod guard;
mod history;
mod library;
mod outline;
mod page;
mod program;
mod study;
#[cfg(test)]
mod tests;
mod words;

pub use built_in::{BUILT_IN, read_own};
pub use draft::{Draft, is_blank};
pub use history::{History, Progress};
pub use library::Library;
pub use outline::{FIRST_OUTLINES, Outlines};
pub use page::{Goal, Lesson};
pub use study::{Author, Study};
pub use words::Tone;
