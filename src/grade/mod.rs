//! Running students' programs and marking what they print. This is no sandbox: it keeps one
//! program's accidents from costing another student anything.
//!
//! From the outside in:
//! - `class`: many submissions at once, reported in order.
//! - `marking`: one submission: copy, build, and a run for each number of disks.
//! - `diagnosis`: what the runs did, in words. `judge` grades their lists against the same pegs.
//! - `run`: one command, within limits. `clock` counts its time and `capture` holds its output.
//! - `command`: the teacher's COMMAND, and what fills `{}` and `{n}`.
//! - `workspace`: the temporary copy. `keep`: the outputs that `--keep` saves.
//! - `error_line`: the line of an error report that is worth showing.
//! - `plan`, `marks`, `points`: what goes in and what comes out. `cancel`: Ctrl-C.

mod cancel;
mod capture;
mod class;
mod clock;
mod command;
mod diagnosis;
mod error_line;
mod judge;
mod keep;
mod marking;
mod marks;
mod plan;
mod points;
mod run;
mod workspace;

pub use cancel::Cancel;
pub use class::mark_class;
pub use command::Template;
pub use keep::folders as keep_folders;
pub use marks::{Marks, RunMark};
pub use plan::{Plan, Submission};
pub use points::Points;
