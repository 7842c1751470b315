//! The classroom's server. Imports run down this table only.
//!
//! | Part | Its job |
//! |---|---|
//! | `ssh/` | the connections: logging in, and each student's screen |
//! | `room/` | what the connections share: the teacher's screen, and a record for each student |
//! | `files/` | writes the marks: the results and the gradebook |
//! | `limits` | every limit in one place |

pub mod files;
mod limits;
pub mod room;
pub mod ssh;
#[cfg(test)]
mod tests;
