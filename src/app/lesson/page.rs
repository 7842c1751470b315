//! A lesson and its pages.

use crate::{
    app::{race::Race, view::View},
    puzzle::{Peg, Position, Step},
    text::{BadInput, number, numeral::grouped, pegs, position, refuse},
};

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    pub title: String,
    /// Never empty.
    pub pages: Vec<Page>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Page {
    pub text: String,
    pub task: String,
    pub hint: String,
    pub explain: String,
    pub race: Race,
    pub view: View,
    pub goal: Option<Goal>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Goal {
    Answer(Answer),
    /// Bring the page's solver to this step.
    Reach(Step),
    /// Solve the puzzle by hand from this position.
    Solve(Position),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Number(Step),
    Move((Peg, Peg)),
    Position(Position),
}

impl Answer {
    pub(super) fn matches(&self, typed: &str) -> Result<bool, BadInput> {
        Ok(match self {
            Self::Number(right) => number::SCREEN.count(typed)? == *right,
            Self::Move(right) => pegs::pair(typed)? == *right,
            Self::Position(right) => match position::read(typed)? {
                given if given.disks() == right.disks() => given == *right,
                given => refuse!(
                    "that gives {}, and the answer has {}",
                    given.disks(),
                    right.disks()
                ),
            },
        })
    }

    /// How to type it.
    pub const fn form(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Move(_) => "two pegs: from, then to",
            Self::Position(_) => "a peg for each disk, largest first",
        }
    }

    pub(super) fn written(&self) -> String {
        match self {
            Self::Number(number) => grouped(number),
            Self::Move((from, to)) => format!("{from} to {to}"),
            Self::Position(position) => position.to_string(),
        }
    }
}
