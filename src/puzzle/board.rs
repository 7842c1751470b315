//! The rules, and a board that enforces them move by move.

use strum::{IntoStaticStr, VariantArray};

use super::{Disk, Move, Peg, Position};

/// Which pegs a disk may move between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Rules {
    #[default]
    Any,
    Adjacent,
    /// Clockwise: from peg 1 to 2, from 2 to 3, and from 3 to 1.
    Cyclic,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foul {
    EmptyPeg(Peg),
    SamePeg(Peg),
    Jump { from: Peg, to: Peg },
    Anticlockwise { from: Peg, to: Peg },
    LargerOnSmaller { larger: Disk, smaller: Disk },
}

impl Rules {
    /// Cyclic lengths have no closed form in integers, so they are kept in a table of this size.
    pub const MOST_CYCLIC_DISKS: usize = 1000;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a disk may go straight from one peg to another.
    pub fn allows(self, from: Peg, to: Peg) -> bool {
        match self {
            Self::Any => from != to,
            Self::Adjacent => from.index().abs_diff(to.index()) == 1,
            Self::Cyclic => (from.index() + 1) % 3 == to.index(),
        }
    }

    /// The move from one peg to another, given a way to see the top disk of a peg.
    pub fn judge(
        self,
        from: Peg,
        to: Peg,
        top: impl Fn(Peg) -> Option<Disk>,
    ) -> Result<Move, Foul> {
        let disk = top(from).ok_or(Foul::EmptyPeg(from))?;
        if from == to {
            return Err(Foul::SamePeg(from));
        }
        match self {
            _ if self.allows(from, to) => {}
            Self::Cyclic => return Err(Foul::Anticlockwise { from, to }),
            _ => return Err(Foul::Jump { from, to }),
        }
        match top(to) {
            Some(smaller) if smaller < disk => Err(Foul::LargerOnSmaller {
                larger: disk,
                smaller,
            }),
            _ => Ok(Move { disk, from, to }),
        }
    }
}

/// A position kept as three stacks, so that a move costs the same with any number of disks.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    stacks: [Vec<Disk>; 3],
    rules: Rules,
}

impl Board {
    pub fn new(position: &Position, rules: Rules) -> Self {
        Self {
            stacks: position.stacks(),
            rules,
        }
    }

    /// Bottom to top.
    pub fn stack(&self, peg: Peg) -> &[Disk] {
        &self.stacks[peg.index()]
    }

    pub fn judge(&self, from: Peg, to: Peg) -> Result<Move, Foul> {
        self.rules
            .judge(from, to, |peg| self.stack(peg).last().copied())
    }

    /// Makes a move that [`Self::judge`] has allowed.
    pub fn apply(&mut self, made: Move) {
        self.stacks[made.from.index()].pop();
        self.stacks[made.to.index()].push(made.disk);
    }

    pub fn position(&self) -> Position {
        let mut pegs = vec![Peg::Source; self.stacks.iter().map(Vec::len).sum()];
        for peg in Peg::ALL {
            for disk in self.stack(peg) {
                pegs[disk.index()] = peg;
            }
        }
        Position::from_pegs(pegs.into_iter().rev())
    }
}
