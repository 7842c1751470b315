//! A user's part in a classroom, as plain data. Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `role` | who the user is: the teacher, a student, or neither |
//! | `roster` | what the teacher learns about the students |
//! | `student` | where a student is looking, and all that they have done |
//! | `effort` | one student's tries at one challenge |
//! | `orders` | what goes from the teacher to everyone |
//! | `poll` | a question put to the class, and the tally of its answers |

mod effort;
mod orders;
mod poll;
mod role;
mod roster;
mod student;
#[cfg(test)]
pub mod tests;

#[cfg(test)]
pub use effort::Score;
pub use effort::{Effort, Finish};
pub use orders::{Broadcast, Challenge, Order, Orders};
pub use poll::{Phase, Poll, QuestionId, Reply, Tally};
pub use role::{Invitation, Presenter, Role, Warning};
pub use roster::{Activity, Entry, Roster};
pub use student::{Attention, PageTry, Student, Understanding};
