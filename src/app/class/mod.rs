//! A user's part in a classroom, as plain data.
//!
//! `role` says who the user is. It builds on `orders`, which go from the teacher to everyone, and
//! on `roster`, which comes back.

mod orders;
mod role;
mod roster;
#[cfg(test)]
mod tests;

pub use orders::{Broadcast, Challenge, Orders};
pub use role::{Invitation, Presenter, Role, Student};
pub use roster::{Activity, Entry, Finish, Roster, Score, Standing};
