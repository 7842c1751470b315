//! Finds the line at fault, by trusting each call that does what it is asked.
//!
//! The call at fault is the first that is wrong although the calls that it made were right. Its
//! line at fault is the one that it was on when it went wrong. The words use the student's own
//! names, and show no code that is not theirs.
//!
//! | File | What it blames |
//! |---|---|
//! | `tower`, `suspect` | moves that are not the shortest solution: find the step, by the board; word it |
//! | `sizes` | before those, a call for the wrong number of disks, and a wrong base case |
//! | `values` | a wrong value or output, by a right answer |
//! | `ending` | a crash, and calls that never end, in any program |

mod ending;
mod sizes;
mod suspect;
#[cfg(test)]
mod tests;
mod tower;
mod values;

pub use self::values::Expected;
use super::{Call, CallId, Line, Moment, Trace};
use crate::text::safe::shortened;

/// A longer call or value is cut, so that the words still fit on a screen.
const LONGEST_QUOTE: usize = 60;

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
    /// It prints no move at all, or does nothing.
    NoMoves,
    WrongValue,
    WrongOutput,
}

impl Cause {
    /// Whether the calls are for the wrong numbers of disks, whatever their pegs.
    pub const fn is_of_sizes(self) -> bool {
        matches!(
            self,
            Self::NoSmaller | Self::NoBaseCase | Self::WrongBaseCase | Self::SkipsSize
        )
    }
}

impl Blame {
    /// `Line 4 ` and then `words`.
    fn on(line: Option<Line>, call: Call, moment: Moment, cause: Cause, words: &str) -> Self {
        let subject = line.map_or("It".to_owned(), |line| format!("Line {line}"));
        Self::new(line, call, moment, cause, format!("{subject} {words}"))
    }

    const fn new(
        line: Option<Line>,
        call: Call,
        moment: Moment,
        cause: Cause,
        words: String,
    ) -> Self {
        Self {
            moment,
            call: call.id(),
            line,
            cause,
            words,
        }
    }

    /// The line at fault with its number: `6 | shift(k, rest, there, here)`.
    pub fn quoted(&self, trace: &Trace) -> Option<String> {
        let line = self.line?;
        let code = trace.source_line(line)?.trim();
        Some(format!("{line} | {}", shortened(code, 2 * LONGEST_QUOTE)))
    }
}

/// What comes before the blame, where `disks` is the smallest tower that fails.
pub fn sizes_that_work(disks: usize) -> String {
    match disks {
        0 | 1 => "1 disk does not work.".to_owned(),
        2 => "1 disk works. 2 disks do not.".to_owned(),
        _ => format!("Up to {} disks work. {disks} disks do not.", disks - 1),
    }
}

fn brief(text: impl ToString) -> String {
    shortened(&text.to_string(), LONGEST_QUOTE)
}
