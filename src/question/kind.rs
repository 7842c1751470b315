//! The six kinds of question, by name.

use std::str::FromStr;

use crate::text::{BadInput, refuse, safe::quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// How many moves a solver needs.
    Count,
    /// The arguments of the first or second call that a call makes.
    Call,
    /// Move K.
    Move,
    /// The position after K moves.
    State,
    /// The Earl-equivalent of step K.
    Earl,
    /// The fewest moves left from a position.
    Left,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Count,
        Self::Call,
        Self::Move,
        Self::State,
        Self::Earl,
        Self::Left,
    ];

    /// The name in flags, files and machine-readable output.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Call => "call",
            Self::Move => "move",
            Self::State => "state",
            Self::Earl => "earl",
            Self::Left => "left",
        }
    }
}

impl FromStr for Kind {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let is_named = |kind: &Self| kind.key().eq_ignore_ascii_case(text.trim());
        match Self::ALL.into_iter().find(is_named) {
            Some(kind) => Ok(kind),
            None => refuse!(
                "{} is no kind of question: the kinds are {}",
                quoted(text),
                Self::ALL.map(Self::key).join(", ")
            ),
        }
    }
}
