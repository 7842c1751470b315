//! Who a user is in a class.

use super::{orders::Orders, roster::Roster, student::Student};

#[derive(Clone, Debug)]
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
    pub roster: Box<Roster>,
    /// What the last key would have done, had it not been asked for a second time.
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    StartOver,
    EndClass,
}

/// What students need in order to join.
#[derive(Clone, Debug)]
pub struct Invitation {
    pub command: String,
    pub code: Option<String>,
    /// All of it in sentences, with the host key's fingerprint.
    pub lines: Vec<String>,
}

impl Role {
    pub const fn presenter(&self) -> Option<&Presenter> {
        match self {
            Self::Presenter(presenter) => Some(presenter),
            _ => None,
        }
    }

    pub const fn student(&self) -> Option<&Student> {
        match self {
            Self::Student(student) => Some(student),
            _ => None,
        }
    }

    /// The orders that the user has given, or has to follow.
    pub fn orders(&self) -> Option<&Orders> {
        match self {
            Self::Presenter(presenter) => Some(&presenter.orders),
            Self::Student(student) => Some(&student.teacher.orders),
            Self::Alone | Self::Guest => None,
        }
    }
}
