//! The usual ways to go wrong.

use super::answer::Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    /// 2^N for 2^N − 1, or any other count that takes the start for a move.
    CountedPositions,
    /// The count for one disk fewer.
    OneDiskShort,
    /// Two moves added for each disk, when each disk doubles the work.
    AddedForEachDisk,
    /// Dave's answer to a question about Earl.
    WrongSolver,
    /// The answer for K + 1, as when moves are counted from 0.
    OneMoveLate,
    /// The answer for K − 1.
    OneMoveEarly,
    /// The wrong parity: the route that ends on the spare peg.
    WrongParity,
    /// From and to exchanged.
    Backwards,
    /// The right pegs with the wrong disk.
    WrongDisk,
    /// A position written smallest disk first.
    SmallestFirst,
    /// The second call for the first, or the first for the second.
    OtherCall,
    /// A call with as many disks as its caller.
    NotSmaller,
    /// A call with the spare in the place of the target or of the source.
    SpareSwapped,
    /// Earl's digits read without turning round below a disk on the middle peg.
    NotReflected,
    /// Earl's base-3 digits given as if they were the number.
    DigitsNotAdded,
    /// Dave's binary digits given Earl's worths.
    DavesDigits,
    /// Every disk sent straight to the target, even one that must first make way.
    GoalNeverChanges,
    /// The moves that are behind, not those that are left.
    MovesMade,
}

/// A mistake, the answer that it leads to in one question, and what to tell the student.
pub struct WrongTurn {
    /// The tests make this mistake in a simulation, and so check `answer`.
    #[cfg_attr(not(test), expect(dead_code))]
    pub mistake: Mistake,
    pub answer: Answer,
    pub reply: String,
}

impl Mistake {
    pub(super) fn gives(self, answer: impl Into<Answer>, reply: impl Into<String>) -> WrongTurn {
        WrongTurn {
            mistake: self,
            answer: answer.into(),
            reply: reply.into(),
        }
    }
}
