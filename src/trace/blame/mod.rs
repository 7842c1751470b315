//! Finds the line at fault, by trusting each call that does what it is asked.

use super::{CallId, Line, Moment};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// The moment that shows the fault best.
    pub moment: Moment,
    /// The call at fault.
    pub call: CallId,
    /// None where no line is sure.
    pub line: Option<Line>,
    pub cause: Cause,
    /// Whole sentences for the student, safe to print.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// Python could not read the file.
    Syntax,
    Crash,
    /// The run reached a limit of ours, with nothing seen to be wrong.
    Stopped,
    /// A call is for no less than its caller.
    NoSmaller,
    /// The calls get smaller, and nothing stops them.
    NoBaseCase,
    /// A call for no disks moves one, or a call for one disk moves none.
    WrongBaseCase,
    /// A call is for too few disks.
    SkipsSize,
    /// The function is right, and is asked for the wrong thing.
    FirstCall,
    /// A call is given the wrong pegs.
    WrongCall,
    WrongMove,
    /// A call or a move is missing, comes too early, or is one too many.
    WrongOrder,
    WrongValue,
    WrongOutput,
}
