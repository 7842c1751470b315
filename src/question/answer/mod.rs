//! Answers: what a student gives, a lesson file expects and the classroom tallies. This file has
//! [`Answer`], and how it is written.
//!
//! | File | Its job |
//! |---|---|
//! | `form` | [`Form`]: the shapes of answer, and how each is read and asked for |
//! | `phrase` | finds the pegs and the number in a typed move or call |

mod form;
mod phrase;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use form::Form;

use super::write::Judged;
use crate::{
    puzzle::{Disk, Move, Peg, Position, Step, Tower},
    text::{numeral::brief, pegs::PegNames, position},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    Number(Step),
    /// Two pegs say it all, so `disk` is there only if someone named it.
    Move {
        disk: Option<Disk>,
        from: Peg,
        to: Peg,
    },
    Position(Position),
    /// The arguments of `move(n, src, dst, spare)`.
    Call(Tower),
    /// Where one disk is: a blank in a working.
    Peg(Peg),
    /// Typed code.
    Procedure(Arc<Judged>),
}

impl Answer {
    /// Whether `given` is this answer. A move's disk counts only if both name one.
    pub fn accepts(&self, given: &Self) -> bool {
        match (self, given) {
            (Self::Move { disk: Some(_), .. }, Self::Move { disk: Some(_), .. }) => self == given,
            (Self::Procedure(_), Self::Procedure(given)) => given.is_right(),
            _ => self.without_disk() == given.without_disk(),
        }
    }

    /// The same answer, without the disk if it is a move.
    pub fn without_disk(&self) -> Self {
        match *self {
            Self::Move { from, to, .. } => (from, to).into(),
            _ => self.clone(),
        }
    }

    /// As the plain commands print it: `1023`, `C B`, `ABBA`, `move(3, A, B, C)`. It reads back.
    pub fn write(&self, names: &PegNames) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Move { disk, from, to } => {
                let disk = disk.map(|disk| format!("disk {disk} ")).unwrap_or_default();
                format!("{disk}{} {}", &names[*from], &names[*to])
            }
            Self::Position(position) => position::write(position, names),
            Self::Call(Tower { disks, from, to }) => {
                let [src, dst, spare] = [*from, *to, from.third(*to)].map(|peg| &names[peg]);
                format!("move({disks}, {src}, {dst}, {spare})")
            }
            Self::Peg(peg) => names[*peg].to_owned(),
            Self::Procedure(judged) => judged.code(),
        }
    }

    /// As a sentence shows it: `1,023`, `C→B`. A long number or position loses its middle.
    pub fn show(&self, names: &PegNames) -> String {
        const MOST_PEGS: usize = 64;
        match self {
            Self::Number(number) => brief(number),
            Self::Move { disk, from, to } => {
                let disk = disk.map(|disk| format!("disk {disk} ")).unwrap_or_default();
                format!("{disk}{}", names.arrow(*from, *to))
            }
            Self::Position(whole) if whole.pegs().len() > MOST_PEGS => {
                let pegs = whole.pegs();
                let [start, end] = [&pegs[..12], &pegs[pegs.len() - 12..]]
                    .map(|part| position::write(&Position::from_pegs(part.to_vec()), names));
                format!("{start}…{end}")
            }
            Self::Procedure(judged) => judged.label(),
            _ => self.write(names),
        }
    }
}

impl From<Step> for Answer {
    fn from(number: Step) -> Self {
        Self::Number(number)
    }
}

impl From<(Peg, Peg)> for Answer {
    fn from((from, to): (Peg, Peg)) -> Self {
        Self::Move {
            disk: None,
            from,
            to,
        }
    }
}

/// Keeps the pegs alone, so that it equals what most students type.
impl From<Move> for Answer {
    fn from(made: Move) -> Self {
        (made.from, made.to).into()
    }
}

impl From<Position> for Answer {
    fn from(position: Position) -> Self {
        Self::Position(position)
    }
}

impl From<Tower> for Answer {
    fn from(tower: Tower) -> Self {
        Self::Call(tower)
    }
}
