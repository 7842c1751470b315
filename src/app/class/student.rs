//! A student in a presented class: where they are looking, and all that they have done.

use std::sync::Arc;

use super::{effort::Effort, orders::Broadcast, poll::Reply};

#[derive(Clone, Debug)]
pub struct Student {
    /// The last that they heard from the teacher.
    pub teacher: Arc<Broadcast>,
    pub attention: Attention,
    /// They have been set the challenge or have gone back to it, and have not been called back
    /// since. A look at the way then counts as a hint.
    pub is_at_work: bool,
    pub effort: Option<Effort>,
    /// Their answer to the latest question that they answered.
    pub reply: Option<Reply>,
    pub page_try: Option<PageTry>,
}

/// Whose scene is on a student's screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Teacher,
    /// The teacher's page, on which they have tried the task. They still turn pages with the teacher.
    TeachersPage,
    Own,
}

/// A student's latest answer in a lesson, since the class was last asked a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageTry {
    pub title: String,
    pub understanding: Understanding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Understanding {
    Right,
    Wrong,
    /// They missed so often that the answer was shown.
    Stuck,
}

impl Student {
    pub const fn new(teacher: Arc<Broadcast>) -> Self {
        Self {
            teacher,
            attention: Attention::Teacher,
            is_at_work: false,
            effort: None,
            reply: None,
            page_try: None,
        }
    }

    pub fn has_challenge(&self) -> bool {
        self.teacher.orders.challenge.is_some()
    }

    /// Their answer to the teacher's latest question.
    pub fn current_reply(&self) -> Option<&Reply> {
        let poll = self.teacher.orders.poll.as_ref()?;
        (self.reply.as_ref()).filter(|reply| reply.question == poll.id)
    }
}
