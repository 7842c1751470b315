//! A user's part in a classroom, as plain data. Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `role` | who the user is: the teacher, a student, or neither |
//! | `roster` | what the teacher learns about the students |
//! | `work` | all that a student has done, which the room keeps for them |
//! | `effort` | one student's tries at one challenge |
//! | `orders` | what goes from the teacher to everyone |
//! | `poll` | a question put to the class, and the tally of its answers |

mod effort;
mod orders;
mod poll;
mod role;
mod roster;
#[cfg(test)]
pub mod tests;
mod work;

pub use effort::Effort;
#[cfg(test)]
pub use effort::Score;
pub use orders::{Broadcast, Challenge, Orders};
pub use poll::{Phase, Poll, QuestionId, Reply, Tally};
pub use role::{Invitation, Presenter, Role, Student, Warning};
pub use roster::{Entry, Roster};
pub use work::{Activity, Finish, PageTry, Understanding, Work};
