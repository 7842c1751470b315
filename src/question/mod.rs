//! Questions for lessons, the classroom and homework. Each has a scene, one exact answer, a worked
//! solution, and a reply to each usual wrong answer.
//!
//! | File | Its job |
//! |---|---|
//! | `ask` | [`Ask`]: a question in words, ready for a student, whether generated or a teacher's own |
//! | `generated` | [`Question`]: one that the program makes; its [`Kind`], [`Scene`] and answer |
//! | `wording`, `working` | what it asks, and its solution in a key |
//! | `feedback` | its solution in brief, and the replies to its usual mistakes |
//! | `blanks` | [`Blank`]: its working as blanks to fill in |
//! | `columns` | the work for one disk, which keys and blanks share |
//! | `digits` | what a disk's digit of a step means |
//! | `answer/` | [`Answer`], with its one reader and its one writer |
//! | `write/` | judges a procedure that a student has written |
//! | `stream` | random numbers that are the same in every release |
//! | `pool` | all the questions of one kind and size, to draw from |
//! | `homework` | [`Homework`]: an equally hard sheet for each student |

mod answer;
mod ask;
mod blanks;
mod columns;
mod digits;
mod feedback;
mod generated;
mod homework;
mod pool;
mod stream;
#[cfg(test)]
mod tests;
mod wording;
mod working;
pub mod write;

pub use answer::{Answer, Form};
pub use ask::{Ask, Script};
pub use blanks::{Blank, Method};
pub use digits::{digits, explain_digit, rule_of_digits};
pub use generated::{Kind, MOST_DISKS, Question, Scene};
pub use homework::Homework;
pub use stream::fnv1a;
