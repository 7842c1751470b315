//! What goes into the app, and what it asks of its host.

use std::{sync::Arc, time::Duration};

use super::{
    class::{Broadcast, Reply, Roster, Work},
    input::Input,
};
use crate::stage::{action::TerminalAction, traced::Traced};

#[derive(Clone, Debug)]
pub enum Event {
    Input(Input),
    Elapsed(Duration),
    /// The user has joined a class, or come back to it. One with no presenter has no broadcast.
    Joined(Option<Arc<Broadcast>>),
    Teacher(Arc<Broadcast>),
    Roster(Box<Roster>),
    /// The file that is traced has been saved, and has run again.
    RanAgain(Box<Traced>),
    /// What came of [`Effect::Save`]: the file's name, or the error.
    Saved(Result<String, String>),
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
    /// For the room to accept or refuse.
    HandIn(Work),
    /// A new file for the user's folder.
    Save {
        name: String,
        text: String,
    },
}
