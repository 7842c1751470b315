//! What goes into the app, and what it asks of its host.

use std::{sync::Arc, time::Duration};

use super::{
    class::{Broadcast, Finish, Reply, Roster},
    input::Input,
};
use crate::{lesson::Mark, stage::action::TerminalAction};

#[derive(Clone, Debug)]
pub enum Event {
    Input(Input),
    Elapsed(Duration),
    Teacher(Arc<Broadcast>),
    Roster(Box<Roster>),
    /// Something that the host has to tell the user.
    Notice(String),
    /// The student's answer reached the room after its question had closed.
    AnswerRefused {
        /// The last answer that the room did take.
        standing: Option<Reply>,
    },
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Terminal(TerminalAction),
    /// Record this attempt.
    Finished(Box<Finish>),
    /// Put this mark for a lesson's page in the gradebook.
    Marked(Mark),
}
