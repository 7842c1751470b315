//! What goes into the app, and what it asks of its host.

use std::{sync::Arc, time::Duration};

use super::{
    action::TerminalAction,
    class::{Broadcast, Finish, Roster},
    input::Input,
};

#[derive(Clone, Debug)]
pub enum Event {
    Input(Input),
    Elapsed(Duration),
    #[cfg_attr(
        not(feature = "ssh"),
        expect(dead_code, reason = "only the server sends it")
    )]
    Teacher(Arc<Broadcast>),
    #[cfg_attr(
        not(feature = "ssh"),
        expect(dead_code, reason = "only the server sends it")
    )]
    Roster(Roster),
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Terminal(TerminalAction),
    /// Record this attempt.
    Finished(Box<Finish>),
}
