//! Questions for lessons, the classroom and homework. Each has a scene, one exact answer, a worked
//! solution, and a reply to each usual wrong answer.
//!
//! | File | Its job |
//! |---|---|
//! | `blanks` | [`Blank`]: a working as blanks to fill in |
//! | `ask` | [`Ask`]: any question as it is put to a student, generated or written by hand |
//! | `asking` | [`Question`]: making one, wording it and judging an answer |
//! | `kind` | [`Kind`]: the six kinds by name |
//! | `kinds/` | the maths and the words of each kind |
//! | `answer/` | [`Answer`], with its one reader and its one writer |
//! | `working` | a solution as sentences and columns |
//! | `mistake` | the usual ways to go wrong |
//! | `scene` | [`Scene`]: what the board shows during a question and after it |
//! | `stream` | [`Stream`]: random numbers that are the same in every release |
//! | `pool` | all the questions of one kind and size, to draw from |
//! | `homework` | [`Homework`]: an equally hard sheet for each student |

mod answer;
mod ask;
mod asking;
mod blanks;
mod homework;
mod kind;
mod kinds;
mod mistake;
mod pool;
mod scene;
mod stream;
#[cfg(test)]
mod tests;
mod working;

pub use answer::{Answer, Form};
pub use ask::{Ask, Script};
pub use asking::{MOST_DISKS, Question};
pub use blanks::Blank;
pub use homework::Homework;
pub use kind::Kind;
pub use scene::Scene;
pub use stream::Stream;
