//! Questions for lessons, the classroom and homework. Each has a scene, one exact answer, a worked
//! solution, and a reply to each usual wrong answer.
//!
//! | File | Its job |
//! |---|---|
//! | `blanks` | [`Blank`]: a working as blanks to fill in |
//! | `worded` | [`Ask`]: a question in words, ready for a student, whether generated or a teacher's own |
//! | `generated` | [`Question`]: one that the program makes, works out and judges |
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
mod blanks;
mod generated;
mod homework;
mod kind;
mod kinds;
mod mistake;
mod pool;
mod scene;
mod stream;
#[cfg(test)]
mod tests;
mod worded;
mod working;
pub mod write;

pub use answer::{Answer, Form};
pub use blanks::Blank;
pub use generated::{MOST_DISKS, Question};
pub use homework::Homework;
pub use kind::Kind;
pub use scene::Scene;
pub use stream::{Stream, fnv1a};
pub use worded::{Ask, Script};
