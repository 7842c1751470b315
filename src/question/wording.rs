//! What a generated question asks. A seed always prints the same handout, so no wording may change.

use super::{Answer, Question, generated::Wanted};
use crate::{
    puzzle::Solver,
    text::{
        numeral::{brief, counted, grouped, plural},
        pegs::PegNames,
        position,
    },
};

impl Question {
    /// A few words for a menu.
    pub fn title(&self) -> String {
        let moves = counted(self.step.clone(), "move");
        match self.wanted {
            Wanted::Count => format!("How many moves {} needs", self.solver),
            Wanted::Call(which) => format!("The {which} call that a call makes"),
            Wanted::Move if self.shown.is_some() => "The next move".to_owned(),
            Wanted::Move => format!("Move {}", brief(&self.step)),
            Wanted::State => format!("The position after {moves}"),
            Wanted::Earl => format!("The Earl-equivalent after {moves}"),
            Wanted::Left => "The fewest moves left".to_owned(),
        }
    }

    /// The whole question in one paragraph. It can be answered without a picture.
    pub fn wording(&self, names: &PegNames) -> String {
        let ([a, b, c], disks) = (&names.0, self.disks);
        let task = match self.solver {
            Solver::Dave => {
                format!("Dave moves {disks} from peg {a} to peg {c} in the fewest moves.")
            }
            Solver::Earl => format!(
                "Earl moves {disks} from peg {a} to peg {c}, but only ever to or from the middle peg, {b}."
            ),
        };
        // With every digit however many there are, since a question must be answerable.
        let number = grouped(&self.step);
        let moves = format!("{number} move{}", plural(&self.step));
        match (self.wanted, &self.shown) {
            (Wanted::Count, _) => format!("{task} How many moves does he make?"),
            (Wanted::Call(which), _) => format!(
                "move(n, src, dst, spare) moves n disks from src to dst, and calls itself twice. \
                 What is the {which} call that {} makes?",
                Answer::from(self.caller()).write(names)
            ),
            (Wanted::Move, Some(shown)) => {
                let made = counted(shown.clone(), "move");
                format!("{task} He has made {made}. What is his next move?")
            }
            (Wanted::Move, None) => format!("{task} What is his move number {number}?"),
            (Wanted::State, Some(shown)) if !shown.is_zero() => {
                let made = brief(shown);
                format!(
                    "{task} He has made {made} so far. Where is each disk after {moves} in all?"
                )
            }
            (Wanted::State, _) => format!("{task} Where is each disk after {moves}?"),
            (Wanted::Earl, _) => format!(
                "{task} Earl does the same job, but only ever moves a disk to or from the middle peg, {b}. \
                 How many moves does Earl need to reach the position that Dave has after {moves}?"
            ),
            (Wanted::Left, _) => format!(
                "From the bottom up, {}. What are the fewest moves that bring every disk to peg {c}?",
                position::in_words(&self.position(), names)
            ),
        }
    }
}
