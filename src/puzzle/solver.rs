//! The questions that both solvers answer.

use dashu_int::UBig;

use super::{Disks, Error, Move, Position, Rules, Step, dave, earl};

/// A way to carry the tower from peg 1 to peg 3. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Solver {
    /// Takes the fewest moves, 2^N − 1.
    Dave,
    /// Moves only between neighbouring pegs, and so visits every position once, in 3^N − 1 moves.
    Earl,
}

impl Solver {
    pub(crate) const BOTH: [Self; 2] = [Self::Dave, Self::Earl];

    /// The length of the whole route.
    pub fn total(self, disks: Disks) -> Step {
        match self {
            Self::Dave => Step(UBig::ones(disks.count())),
            Self::Earl => Step::power(3, disks.count()).minus(&Step::ONE),
        }
    }

    /// The position after `step` moves.
    ///
    /// # Errors
    /// [`Error::NoSuchStep`] past the end of the route.
    pub fn position(self, disks: Disks, step: &Step) -> Result<Position, Error> {
        self.check_step(disks, step)?;
        Ok(self.position_at(disks, step))
    }

    /// Move `number`, counted from 1.
    ///
    /// # Errors
    /// [`Error::NoSuchMove`] for move 0 and past the end of the route.
    pub fn nth_move(self, disks: Disks, number: &Step) -> Result<Move, Error> {
        let found = (*number <= self.total(disks)).then(|| self.last_move(disks, number));
        found.flatten().ok_or_else(|| Error::NoSuchMove {
            solver: self,
            disks,
            number: number.clone(),
        })
    }

    pub(crate) fn check_step(self, disks: Disks, step: &Step) -> Result<(), Error> {
        if *step > self.total(disks) {
            return Err(Error::NoSuchStep {
                solver: self,
                disks,
                step: step.clone(),
            });
        }
        Ok(())
    }

    /// The step at which this solver has `position`. Earl has them all; Dave has 2^N of them.
    pub fn step_of(self, position: &Position) -> Option<Step> {
        match self {
            Self::Dave => dave::step_of(position),
            Self::Earl => Some(earl::step_of(position)),
        }
    }

    /// [`Self::position`] for a step that is known to exist.
    pub(crate) fn position_at(self, disks: Disks, step: &Step) -> Position {
        match self {
            Self::Dave => dave::position(disks, step),
            Self::Earl => earl::position(disks, step),
        }
    }

    /// Every position of a short route, in order.
    pub(crate) fn positions(self, disks: Disks) -> impl Iterator<Item = Position> {
        let steps = 0..u64::from(self.base()).pow(disks.get());
        steps.map(move |step| self.position_at(disks, &step.into()))
    }

    /// The move that led to a step that is known to exist; none at the start.
    pub(crate) fn last_move(self, disks: Disks, step: &Step) -> Option<Move> {
        match self {
            Self::Dave => dave::last_move(disks, step),
            Self::Earl => earl::last_move(disks, step),
        }
    }

    /// The rules under which this solver's route is the shortest.
    pub(crate) const fn rules(self) -> Rules {
        match self {
            Self::Dave => Rules::Any,
            Self::Earl => Rules::Adjacent,
        }
    }

    /// The solver whose route is the shortest under these rules. Cyclic rules have none.
    pub(crate) fn whose(rules: Rules) -> Option<Self> {
        Self::BOTH
            .into_iter()
            .find(|solver| solver.rules() == rules)
    }

    /// The solver whom the views explain under these rules: Dave, where the rules are nobody's.
    pub(crate) fn under(rules: Rules) -> Self {
        Self::whose(rules).unwrap_or(Self::Dave)
    }

    /// The name in flags, files and machine-readable output.
    pub(crate) const fn key(self) -> &'static str {
        match self {
            Self::Dave => "dave",
            Self::Earl => "earl",
        }
    }

    pub(crate) const fn base(self) -> u8 {
        match self {
            Self::Dave => 2,
            Self::Earl => 3,
        }
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::Dave => Self::Earl,
            Self::Earl => Self::Dave,
        }
    }
}
