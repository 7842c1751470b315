//! The calls that are open at one moment, in the form that the Recursion view draws and that plain
//! text says. A solver's digits give them, and so does a trace.
//!
//! | File | Its job |
//! |---|---|
//! | `solver`, `traced/` | the frames of Dave and Earl; those of a recorded program |
//! | `tree` | chooses the rows of the tree of calls that fit a pane |

pub mod solver;
pub mod traced;
pub mod tree;

use std::{borrow::Cow, fmt};

use super::cursor::Cursor;
use crate::puzzle::{CallStack, Disk};

/// Level 1 is the outermost open call, and level [`Frames::depth`] is the running one. Level 0 is
/// whatever made the outermost call.
pub trait Frames {
    /// How many calls are open.
    fn depth(&self) -> usize;

    /// The open call at a level from 1, as an item of the level above it.
    fn open_call(&self, level: usize) -> Item;

    /// What a level has done, does now and is known to do later. If that is more than `most`
    /// items, it may be only the latest `most`.
    fn items(&self, level: usize, most: usize) -> Vec<Item>;

    /// The same for a call that has returned. It is empty if the call is better left folded.
    fn items_inside(&self, call: Item, most: usize) -> Vec<Item>;

    /// `move 2 disks A→C`, or `fib(3) → 2`.
    fn words(&self, item: Item) -> Phrase;

    /// How many moves an item takes, if that is known beforehand.
    fn moves(&self, _item: Item) -> Option<String> {
        None
    }

    /// The moment at which an item has just begun.
    fn cursor(&self, item: Item) -> Cursor;

    /// Whether an item has been seen to go wrong.
    fn is_wrong(&self, _item: Item) -> bool {
        false
    }

    fn listing(&self) -> Listing<'_>;

    /// The arguments of the open call at a level, as a row under [`Listing::stack_heading`].
    fn stack_row(&self, level: usize) -> Phrase;

    /// Whether the running call can go no further.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Which call is running, what it does next, and who waits for it, as in [`HEADINGS`].
    fn narration(&self) -> [Sentence; 3];

    /// The tower as the running call sees it, if it is asked to move one.
    fn sight(&self) -> Option<Sight>;

    /// Only a solver's calls are known before they are made.
    fn call_stack(&self) -> Option<&CallStack> {
        None
    }
}

/// What stands before each sentence of the narration.
pub const HEADINGS: [&str; 3] = ["Running", "Next", "Waiting"];

/// One thing that a level does: a call, a move or a printed line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub level: usize,
    /// It has a meaning only to the frames that gave it.
    pub index: usize,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Done,
    Waiting,
    Running,
    Next,
    ToCome,
}

impl State {
    /// That of the open call at `level`.
    const fn of_open(level: usize, depth: usize) -> Self {
        if level == depth {
            Self::Running
        } else {
            Self::Waiting
        }
    }
}

/// Words that are safe to print, in the colour of a disk or in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    pub colour: Option<Disk>,
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            colour: None,
        }
    }
}

/// It prints as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub phrases: Vec<Phrase>,
    /// A second sentence, which is left out where there is no room.
    pub more: String,
}

impl Sentence {
    fn plain(text: impl Into<String>) -> Self {
        Self {
            phrases: vec![Phrase::from(text)],
            more: String::new(),
        }
    }

    /// A call or a disk, in its colour, between plain words.
    fn quoting(before: &str, quoted: Phrase, after: &str) -> Self {
        Self {
            phrases: vec![before.into(), quoted, after.into()],
            more: String::new(),
        }
    }

    fn and(self, more: impl Into<String>) -> Self {
        let more = more.into();
        Self { more, ..self }
    }

    /// `caller` waits at `place` for the running call, with so many more calls above it.
    fn waiting(caller: Phrase, place: &str, above: usize) -> Self {
        let waits = format!(" waits{place} for it to return.");
        Self::quoting("", caller, &waits).and(match above {
            0 => String::new(),
            1 => "1 more call waits above.".into(),
            count => format!("{count} more calls wait above."),
        })
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for phrase in &self.phrases {
            f.write_str(&phrase.text)?;
        }
        if !self.more.is_empty() {
            write!(f, " {}", self.more)?;
        }
        Ok(())
    }
}

/// The code, and where the running call is in it. Its lines are counted from 0.
#[derive(Clone, Debug, Default)]
pub struct Listing<'a> {
    pub lines: Cow<'a, [String]>,
    /// Whether sentences speak of its lines by number.
    pub is_numbered: bool,
    /// The running call's `def`.
    pub def: usize,
    /// The line to keep in sight.
    pub focus: usize,
    /// The running call's arguments: `n=2 src=C dst=B spare=A`.
    pub arguments: String,
    pub notes: Vec<Note>,
    /// The line to mend.
    pub blamed: Option<usize>,
    pub stack_heading: &'static str,
}

/// What the running call does on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: usize,
    pub state: State,
    /// The line's calls, with their real arguments.
    pub comment: Option<Phrase>,
}

/// The disks that a call has to do with, and its own name for each peg.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub disks: usize,
    pub roles: [String; 3],
}
