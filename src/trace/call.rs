//! One call of a trace. Nothing here replays the run.

use std::{fmt, iter, ops::Range, ptr};

use super::{Event, Function, Line, Moment, StoredCall, Trace};

/// Ends each argument in a trace's text, which holds no other control character.
pub(super) const ARGUMENT_END: char = '\t';

/// Calls are numbered in the order in which they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(pub(super) u32);

/// It prints as `shift(2, 'A', 'C')`.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    trace: &'a Trace,
    id: CallId,
}

impl<'a> Call<'a> {
    pub(super) const fn new(trace: &'a Trace, id: CallId) -> Self {
        Self { trace, id }
    }

    pub const fn id(self) -> CallId {
        self.id
    }

    pub const fn trace(self) -> &'a Trace {
        self.trace
    }

    pub fn function(self) -> &'a Function {
        &self.trace.functions[self.stored().function.0 as usize]
    }

    /// Whether both are calls of one function.
    pub fn is_like(self, other: Self) -> bool {
        self.stored().function == other.stored().function
    }

    /// One for each parameter, as it was when the call was made.
    pub fn arguments(self) -> impl Iterator<Item = &'a str> + Clone {
        let text = self.trace.text_at(self.start());
        text.split_terminator(ARGUMENT_END)
    }

    /// The caller's line that made it.
    pub fn line(self) -> Option<Line> {
        self.trace.line(self.start())
    }

    /// Only the top level has none.
    pub fn parent(self) -> Option<Self> {
        self.stored().parent.map(|id| self.trace.call(id))
    }

    /// This call, its caller, and so on to the top level.
    pub fn stack(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |call| call.parent())
    }

    /// 0 for the top level.
    pub fn depth(self) -> usize {
        self.stored().depth as usize
    }

    pub fn start(self) -> Moment {
        Moment(self.stored().start as usize)
    }

    /// The moment of its return. It has none if the run ended first.
    pub fn end(self) -> Option<Moment> {
        self.stored().end.map(|end| Moment(end as usize))
    }

    /// The moment of its return, or else the end of the run.
    pub fn last(self) -> Moment {
        self.end().unwrap_or(self.trace.end())
    }

    /// What it returned.
    pub fn value(self) -> Option<&'a str> {
        match self.trace.event(self.end()?) {
            Event::Return(_, value) => Some(value),
            _ => None,
        }
    }

    /// The lines of the output that it and its calls printed.
    pub fn printed(self) -> Range<usize> {
        self.trace.printed_by(self.start())..self.trace.printed_by(self.last())
    }

    /// What it does itself, in order: the start of each call that it makes, each line that it prints
    /// or move that it carries, and its own return or error.
    pub fn steps(self) -> impl Iterator<Item = Moment> {
        self.steps_after(self.start())
    }

    /// Its steps after `moment`, which is its start or one of them.
    pub fn steps_after(self, moment: Moment) -> impl Iterator<Item = Moment> {
        let next = move |&step: &Moment| {
            let done = match self.trace.event(step) {
                Event::Call(inner) if inner != self => inner.last(),
                _ => step,
            };
            (done < self.last()).then_some(Moment(done.0 + 1))
        };
        iter::successors(next(&moment), next)
    }

    /// Its steps before `moment`, which is one of them, the latest first.
    pub fn steps_before(self, moment: Moment) -> impl Iterator<Item = Moment> {
        let previous = move |step: &Moment| {
            let before = Moment(step.0.saturating_sub(1));
            let start = match self.trace.event(before) {
                Event::Return(inner, _) | Event::Raise(inner) => inner.start(),
                _ => before,
            };
            (start > self.start()).then_some(start)
        };
        iter::successors(previous(&moment), previous)
    }

    /// The calls that it makes itself.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.steps()
            .filter_map(move |step| match self.trace.event(step) {
                Event::Call(child) => Some(child),
                _ => None,
            })
    }

    fn stored(self) -> &'a StoredCall {
        &self.trace.calls[self.id.0 as usize]
    }
}

impl PartialEq for Call<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.trace, other.trace)
    }
}

impl Eq for Call<'_> {}

impl fmt::Display for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(", self.function().name)?;
        for (index, argument) in self.arguments().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            f.write_str(argument)?;
        }
        f.write_str(")")
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
