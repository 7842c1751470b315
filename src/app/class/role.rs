//! Who a user is in a class.

use super::{orders::Orders, presenter::Presenter, student::Student};

#[derive(Clone, Debug)]
pub enum Role {
    /// At a local terminal, with no class.
    Alone,
    /// Connected to a server that has no presenter.
    Guest,
    Presenter(Presenter),
    Student(Student),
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

    pub const fn presenter_mut(&mut self) -> Option<&mut Presenter> {
        match self {
            Self::Presenter(presenter) => Some(presenter),
            _ => None,
        }
    }

    pub const fn student_mut(&mut self) -> Option<&mut Student> {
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
