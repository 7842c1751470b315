//! Connects the app to a terminal. Each kind of terminal is a thin loop around one [`driver`].
//!
//! | File | Its job |
//! |---|---|
//! | `local`, `ssh/` | the loops: this process's terminal, and a classroom's connections |
//! | `driver` | runs the app for one terminal, without I/O |
//! | `keys`, `paste` | read what a terminal sends |
//! | `escapes`, `pacer` | what is written to a terminal, and when |
//! | `environment` | what a terminal can show |
//! | `class_files/` | the results and the gradebook |
//! | `submission/` | builds and runs a student's program |
//! | `platform/` | all that differs by operating system |

#[cfg(feature = "ssh")]
pub mod class_files;
pub mod driver;
pub mod environment;
pub mod escapes;
mod keys;
pub mod local;
mod pacer;
mod paste;
pub mod platform;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod submission;
