//! A run of a program, kept so that it can be stepped in both directions.
//!
//! A *trace* is the source and a flat list of *events*. A *moment* is the time just after one event.
//! The file's own statements count as a call, the *top level*, which moment 0 opens. For
//! `print(total(1))`:
//!
//! ```text
//! 0 Call    the top level
//! 1 Call      total(1)
//! 2 Call        total(0)
//! 3 Return      0
//! 4 Return    1
//! 5 Print     1
//! 6 Return  the top level
//! ```
//!
//! | File | Its job |
//! |---|---|
//! | `blame` | finds the line at fault, and says why |
//! | `solver`, `source` | find a tower's function and its parameters; read a function's text |
//! | `moves` | ties the moves of a tower to their moments |
//! | `builder` | makes a trace, event by event |
//! | `call` | one call: its arguments, its result and its own steps |

mod blame;
mod builder;
mod call;
mod moves;
mod solver;
mod source;
#[cfg(test)]
mod tests;

use std::{fmt, ops::Range};

pub use self::{
    blame::{Blame, Cause, Expected, sizes_that_work},
    builder::{Builder, FunctionId},
    call::{Call, CallId},
    moves::{Carry, Moves},
    solver::Solver,
};

/// A longer run is stopped, and kept this far.
pub const MOST_EVENTS: usize = 1_000_000;

/// A run, with all that is known of it.
#[derive(Debug, PartialEq, Eq)]
pub struct Recording {
    pub trace: Trace,
    /// None unless it is meant to solve a tower.
    pub moves: Option<Moves>,
    pub blame: Option<Blame>,
}

/// The time just after the event with this index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(pub usize);

/// A line of the source, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(pub u32);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A value is given as Python's `repr` writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Call(Call<'a>),
    /// One whole line of output, without its ending.
    Print(&'a str),
    Carry(Carry),
    /// The call that ends, and its value.
    Return(Call<'a>, &'a str),
    /// The call ends with an error that the program goes on to catch.
    Raise(Call<'a>),
    /// Always the last event. The calls that were open stay open.
    Error(&'a Error),
    /// Always the last event: the run reached a limit of ours.
    Stopped(Limit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Python's name for it: `IndexError`.
    pub kind: String,
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message.as_str() {
            "" => f.write_str(&self.kind),
            message => write!(f, "{}: {message}", self.kind),
        }
    }
}

/// What a run had too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Events,
    /// Seconds, or the evaluator's steps.
    Time,
    Memory,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Empty for the top level.
    pub name: String,
    pub parameters: Vec<String>,
    /// That of its `def`.
    pub line: Option<Line>,
}

/// All of its text is safe to print. In an `Arc`, a trace and its clone compare at once.
#[derive(Debug, PartialEq, Eq)]
pub struct Trace {
    source: Vec<String>,
    functions: Vec<Function>,
    /// Never empty.
    events: Vec<StoredEvent>,
    calls: Vec<StoredCall>,
    /// The moment of each printed line.
    prints: Vec<u32>,
    /// Every list of arguments, value and printed line, end to end.
    text: String,
    error: Option<Error>,
}

#[derive(Debug, PartialEq, Eq)]
struct StoredEvent {
    kind: Kind,
    /// The call that this event opens, ends or happens in.
    call: CallId,
    /// 0 for none.
    line: u32,
    /// Its text ends here, and starts where that of the event before it ends.
    text_end: u32,
    /// The lines printed so far.
    printed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Call,
    Print,
    Carry(Carry),
    Return,
    Raise,
    Error,
    Stopped(Limit),
}

#[derive(Debug, PartialEq, Eq)]
struct StoredCall {
    function: FunctionId,
    parent: Option<CallId>,
    depth: u32,
    start: u32,
    end: Option<u32>,
}

impl Trace {
    pub fn source(&self) -> &[String] {
        &self.source
    }

    pub fn source_line(&self, line: Line) -> Option<&str> {
        let index = (line.0 as usize).checked_sub(1)?;
        self.source.get(index).map(String::as_str)
    }

    /// The last moment. A later one is taken for this one.
    pub fn end(&self) -> Moment {
        Moment(self.events.len() - 1)
    }

    pub fn event(&self, moment: Moment) -> Event<'_> {
        let (stored, text) = (self.stored(moment), self.text_at(moment));
        let call = self.call(stored.call);
        match (stored.kind, &self.error) {
            (Kind::Call, _) => Event::Call(call),
            (Kind::Print, _) => Event::Print(text),
            (Kind::Carry(carry), _) => Event::Carry(carry),
            (Kind::Return, _) => Event::Return(call, text),
            (Kind::Stopped(limit), _) => Event::Stopped(limit),
            (Kind::Error, Some(error)) => Event::Error(error),
            (Kind::Raise | Kind::Error, _) => Event::Raise(call),
        }
    }

    /// The line that made an event. That of a call is in its caller, and a call of ours has none.
    pub fn line(&self, moment: Moment) -> Option<Line> {
        match self.stored(moment).line {
            0 => None,
            line => Some(Line(line)),
        }
    }

    pub fn top_level(&self) -> Call<'_> {
        self.call_at(Moment(0))
    }

    /// `id` is from this trace.
    pub fn call(&self, id: CallId) -> Call<'_> {
        Call::new(self, id)
    }

    /// The call that an event opens, ends or happens in.
    pub fn call_at(&self, moment: Moment) -> Call<'_> {
        self.call(self.stored(moment).call)
    }

    /// Every call but the top level, in the order in which they were made.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = Call<'_>> {
        (1..self.calls.len()).map(|index| self.call(CallId(index as u32)))
    }

    /// How many lines have been printed by then.
    pub fn printed_by(&self, moment: Moment) -> usize {
        self.stored(moment).printed as usize
    }

    /// When a line of the output was printed, counting lines from 0.
    pub fn moment_of_printed(&self, index: usize) -> Option<Moment> {
        self.prints.get(index).map(|&at| Moment(at as usize))
    }

    /// These lines of the output, counted from 0.
    pub fn printed(&self, lines: Range<usize>) -> impl DoubleEndedIterator<Item = &str> {
        let moments = self.prints.get(lines).unwrap_or_default().iter();
        moments.map(|&at| self.text_at(Moment(at as usize)))
    }

    pub fn output(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.printed(0..self.prints.len())
    }

    /// The error that ended the run.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    fn stored(&self, moment: Moment) -> &StoredEvent {
        &self.events[moment.min(self.end()).0]
    }

    fn text_at(&self, moment: Moment) -> &str {
        let before = moment.min(self.end()).0.checked_sub(1);
        let start = before.map_or(0, |before| self.events[before].text_end);
        &self.text[start as usize..self.stored(moment).text_end as usize]
    }
}
