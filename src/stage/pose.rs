//! A set of pegs as they look at one instant.

use crate::puzzle::{Disk, Move, Peg, Position, Tower};

#[derive(Clone, Debug)]
pub struct Pose {
    pub position: Position,
    /// The move that led here.
    pub last: Option<Move>,
    pub carried: Option<Carried>,
    pub held: Option<Held>,
    /// A disk that a faulty move names, but that cannot even be lifted.
    pub stuck: Option<Disk>,
}

/// A peg's top disk, lifted and kept still.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    pub from: Peg,
    pub over: Peg,
    /// It cannot land where it hovers.
    pub is_refused: bool,
}

/// The top disks of a peg, in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    /// One disk, unless a whole call is being run at once.
    pub block: Tower,
    /// From 0 on leaving to 1 on landing.
    pub progress: f32,
}

impl Pose {
    /// Shows a faulty move: as a disk that cannot land, or else as one that cannot be lifted.
    pub fn refuse(&mut self, disk: Option<Disk>, pegs: Option<(Peg, Peg)>) {
        match pegs {
            Some((from, over)) if self.position.top(from) == disk => {
                self.held = Some(Held {
                    from,
                    over,
                    is_refused: true,
                });
            }
            _ => self.stuck = disk,
        }
    }

    pub const fn still(position: Position) -> Self {
        Self {
            position,
            last: None,
            carried: None,
            held: None,
            stuck: None,
        }
    }
}
