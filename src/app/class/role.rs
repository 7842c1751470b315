//! Who a user is in a class.

use std::sync::Arc;

use super::{
    orders::{Broadcast, Orders},
    roster::{Roster, Score},
};
use crate::app::attempt::Attempt;

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "ssh"),
    expect(dead_code, reason = "only the server gives out the other roles")
)]
pub enum Role {
    /// At a local terminal, with no class.
    Alone,
    /// Connected to a server that has no presenter.
    Guest,
    Presenter(Presenter),
    Student(Student),
}

#[derive(Clone, Debug)]
pub struct Presenter {
    pub invitation: Invitation,
    pub orders: Orders,
    pub roster: Roster,
    /// The last key was a `c` that would have thrown away work.
    pub is_warned: bool,
}

/// What students need in order to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub command: String,
    pub code: Option<String>,
    /// All of it in sentences, with the host key's fingerprint.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub teacher: Arc<Broadcast>,
    pub following: bool,
    /// Kept while the student looks at something else.
    pub attempt: Option<Attempt>,
    /// The shortest finished attempt at this challenge, which trying again does not undo.
    pub best: Option<Score>,
}

impl Student {
    pub fn has_challenge(&self) -> bool {
        self.teacher.orders.challenge.is_some()
    }
}
