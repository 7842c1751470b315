//! Who a user is in a class.

use std::sync::Arc;

use super::{
    effort::Effort,
    orders::{Broadcast, Orders},
    poll::Reply,
    roster::Roster,
    work::PageTry,
};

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

#[derive(Clone, Debug)]
pub struct Student {
    pub teacher: Arc<Broadcast>,
    pub following: bool,
    /// They follow, but have tried the task of the teacher's page by themselves, and see how that went.
    pub has_own_page: bool,
    /// They have been set the challenge or have gone back to it, and have not been called back
    /// since. A look at the way then counts as a hint.
    pub is_at_work: bool,
    pub effort: Option<Effort>,
    /// Their answer to the latest question that they answered.
    pub reply: Option<Reply>,
    pub page_try: Option<PageTry>,
}

impl Role {
    pub const fn presenter(&self) -> Option<&Presenter> {
        match self {
            Self::Presenter(presenter) => Some(presenter),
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

impl Student {
    pub fn has_challenge(&self) -> bool {
        self.teacher.orders.challenge.is_some()
    }

    /// Their answer to the teacher's latest question.
    pub fn current_reply(&self) -> Option<&Reply> {
        let poll = self.teacher.orders.poll.as_ref()?;
        (self.reply.as_ref()).filter(|reply| reply.question == poll.id)
    }
}
