//! The sentences that the screen and plain text both say.
//!
//! | File | What it words |
//! |---|---|
//! | `puzzle` | the task, the rules and the two solvers |
//! | `practice`, `review` | how an attempt is going; a replayed list's moves |
//! | `position` | a column of the digits, and the moves that are open |
//! | `class` | the teacher's question, and its tally |
//! | `lessons` | the menu of lessons |
//!
//! A page's own sentences are in `lesson::words`, and the narration of calls is in `stage::frames`.

pub mod class;
pub mod lessons;
pub mod position;
pub mod practice;
pub mod puzzle;
pub mod review;

/// How a sentence stands out on the screen. Its words say the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stress {
    None,
    Strong,
    Good,
    Bad,
}
