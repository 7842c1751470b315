//! What the best move is from a position, and why another move was wasted.

use crate::puzzle::{Disk, Move, Peg, Position, Route, Rules};

/// The best move, and what it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub best: Move,
    /// The move of a larger disk that `best` makes way for.
    pub makes_way_for: Option<Move>,
    /// The largest disk that is not on the goal's peg.
    pub largest: Disk,
}

/// Why a move brought the goal no nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste {
    /// It took back the move before it.
    Reversal,
    /// Under Earl's rules the positions form one line, and the move went the wrong way along it.
    Backward,
    /// The right disk landed in the way of this move of a larger one.
    Blocks(Move),
    /// The right disk could have gone straight to the goal's peg.
    Detour,
    /// This disk had to move instead.
    OtherDisk(Disk),
}

/// A shortest route to the tower on the last peg.
pub fn route_home(position: &Position, rules: Rules) -> Route {
    Route::to_peg(position, Peg::Target, rules)
}

impl Advice {
    /// None at the goal.
    pub fn at(position: &Position, rules: Rules) -> Option<Self> {
        let mut route = route_home(position, rules);
        let best = route.next()?;
        let (largest, _) = position.iter().find(|&(_, peg)| peg != Peg::Target)?;
        Some(Self {
            best,
            makes_way_for: route.next_larger(best.disk),
            largest,
        })
    }

    /// What is wrong with making `made`, after `previous`, in place of the best move.
    pub fn fault_in(self, made: Move, previous: Option<Move>, rules: Rules) -> Option<Waste> {
        Some(match self.makes_way_for {
            _ if made == self.best => return None,
            _ if previous == Some(made.reversed()) => Waste::Reversal,
            _ if rules == Rules::Adjacent => Waste::Backward,
            _ if made.disk != self.best.disk => Waste::OtherDisk(self.best.disk),
            Some(larger) => Waste::Blocks(larger),
            None => Waste::Detour,
        })
    }
}
