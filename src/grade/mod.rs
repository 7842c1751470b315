//! Running students' programs and marking what they print. No program may cost another
//! student anything, or reach the teacher's files.
//!
//! From the outside in:
//!
//! | File | Its job |
//! |---|---|
//! | `plan` | what the teacher asked for, and the limits that follow |
//! | `class` | marks many submissions at once, and stops at Ctrl-C |
//! | `marking` | one submission: copy, build, and a run for each number of disks |
//! | `language` | picks the commands by a file's extension |
//! | `command` | a COMMAND, and what fills its `{}` and `{n}` |
//! | `sandbox`, `readable` | what all runs share, and how each is confined; what it may read |
//! | `workspace` | one submission's temporary copy, in which its commands run |
//! | `run`, `clock`, `capture` | run one command within its limits; count its time; hold its output |
//! | `record` | traces a Python file, and picks the run that shows its fault |
//! | `keep` | saves the outputs for `--keep` |
//! | `judge` | holds all of a program's lists to the same pegs |
//! | `verdict`, `error_line` | put one run into words; pick the line to show of an error report |
//! | `cause` | the kinds of failure |
//! | `diagnosis` | finds the one mistake that explains all the runs |
//! | `marks`, `points` | what became of a submission; its score |

mod capture;
mod cause;
mod class;
mod clock;
mod command;
mod diagnosis;
mod error_line;
mod judge;
mod keep;
mod language;
mod marking;
mod marks;
mod plan;
mod points;
mod readable;
mod record;
mod run;
mod sandbox;
mod verdict;
mod workspace;

pub use class::Marker;
pub use command::Template;
pub use keep::folder_for_each;
pub use language::{Commands, Method};
pub use marks::Marks;
pub use plan::{Plan, Submission};
pub use points::Points;
pub use record::{Request, record};
pub use sandbox::Sandbox;
