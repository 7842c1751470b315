//! Questions for lessons, the classroom and homework. Each has a scene, one exact answer, a worked
//! solution, and a reply to each usual wrong answer.
//!
//! | File | Its job |
//! |---|---|
//! | `blanks` | [`Blank`]: a working as blanks to fill in |
//! | `worded` | [`Ask`]: a question in words, ready for a student, whether generated or a teacher's own |
//! | `generated` | [`Question`]: one that the program makes, works out and judges; its [`Kind`] and [`Scene`] |
//! | `kinds/` | the maths and the words of each kind |
//! | `digits` | what a disk's digit of a step means |
//! | `answer/` | [`Answer`], with its one reader and its one writer |
//! | `mistake` | the usual ways to go wrong |
//! | `stream` | [`Stream`]: random numbers that are the same in every release |
//! | `pool` | all the questions of one kind and size, to draw from |
//! | `homework` | [`Homework`]: an equally hard sheet for each student |

mod answer;
mod blanks;
mod digits;
mod generated;
mod homework;
mod kinds;
mod mistake;
mod pool;
mod stream;
#[cfg(test)]
mod tests;
mod worded;
pub mod write;

pub use answer::{Answer, Form};
pub use blanks::Blank;
pub use digits::{explain_digit, rule_of_digits};
pub(crate) use generated::{Kind, MOST_DISKS, Question, Scene};
pub use homework::Homework;
pub use kinds::Method;
pub use stream::{Stream, fnv1a};
pub use worded::{Ask, Script};
