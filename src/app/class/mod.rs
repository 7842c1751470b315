//! A user's part in a classroom, as plain data. Each file uses only those below it.
//!
//! | File | Its job |
//! |---|---|
//! | `role` | who the user is: the teacher, a student, or neither |
//! | `record` | the room's rules for a student's work, and their line in the roster |
//! | `presenter` | the teacher's questions and challenges |
//! | `roster` | what the teacher learns about the students |
//! | `student` | where a student is looking, and all that they have done |
//! | `effort` | one student's tries at one challenge |
//! | `work` | what goes from a student to the room |
//! | `orders` | what goes from the teacher to everyone |
//! | `poll` | a question put to the class, and the tally of its answers |

mod effort;
mod orders;
mod poll;
mod presenter;
mod record;
mod role;
mod roster;
mod student;
#[cfg(test)]
pub mod tests;
mod work;

pub use effort::Effort;
#[cfg(test)]
pub use effort::Score;
pub use orders::{Broadcast, Order, Orders};
#[cfg(test)]
pub use poll::Phase;
pub use poll::{Poll, QuestionId, Reply, Tally};
pub use presenter::{Invitation, Presenter};
pub use record::Record;
pub use role::Role;
pub use roster::{Activity, Entry, Roster};
pub use student::{Attention, News, Student, Understanding};
pub use work::{Finish, Work};
