//! A moment of a recursion, which can be stepped either way: a solver's, or a recorded program's.

use std::sync::Arc;

use super::traced;
use crate::{
    puzzle::{CallStack, Step, Tower, procedure::Deed},
    trace::{Event, Moment, Recording},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cursor {
    Solver(CallStack),
    Trace(Arc<Recording>, Moment),
}

impl From<CallStack> for Cursor {
    fn from(stack: CallStack) -> Self {
        Self::Solver(stack)
    }
}

impl Cursor {
    /// The step of its timeline that it belongs to.
    pub fn step(&self) -> Step {
        match self {
            Self::Solver(stack) => stack.step(),
            Self::Trace(recording, moment) => (traced::step_at(recording, *moment) as u64).into(),
        }
    }

    pub fn is_first(&self) -> bool {
        match self {
            Self::Solver(stack) => stack.is_first(),
            Self::Trace(_, moment) => moment.0 == 0,
        }
    }

    /// Goes on to the next call, move, printed line or return.
    pub fn step_into(&mut self) {
        match self {
            Self::Solver(stack) => stack.step_into(),
            Self::Trace(recording, moment) => {
                *moment = Moment(moment.0 + 1).min(recording.trace.end());
            }
        }
    }

    /// Takes back one [`Self::step_into`].
    pub fn step_back(&mut self) {
        match self {
            Self::Solver(stack) => stack.step_back(),
            Self::Trace(_, moment) => moment.0 = moment.0.saturating_sub(1),
        }
    }

    /// As [`Self::step_into`], but a call is run whole.
    pub fn step_over(&mut self) {
        if let Self::Solver(stack) = self {
            return stack.step_over();
        }
        self.step_into();
        if let Self::Trace(recording, moment) = self
            && let Event::Call(call) = recording.trace.event(*moment)
        {
            *moment = call.last();
        }
    }

    /// As [`Self::step_back`], but a recorded call that has just returned is taken back whole.
    pub fn step_back_over(&mut self) {
        if let Self::Trace(recording, moment) = self
            && let Event::Return(call, _) | Event::Raise(call) = recording.trace.event(*moment)
            && call.parent().is_some()
        {
            *moment = call.start();
        }
        self.step_back();
    }

    /// The tower that the next call is sure to move. A student's call may not do what it is asked.
    pub fn next_tower(&self) -> Option<Tower> {
        let Self::Solver(stack) = self else {
            return None;
        };
        match stack.next_deed() {
            Some(Deed::Call(arguments)) => Some(arguments.tower()),
            _ => None,
        }
    }
}
