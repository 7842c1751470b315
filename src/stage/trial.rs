//! A written procedure on the board, where it can be stepped through like a solver's.

use std::sync::Arc;

use super::{cursor::Cursor, timeline::Timeline};
use crate::puzzle::{
    CallStack, Disks, Move, Position, Step,
    procedure::{Carry, LineIndex, Run},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    User,
    /// It is the page's answer.
    Lesson,
    /// It is the commonest wrong answer to the teacher's question.
    Class,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub run: Arc<Run>,
    pub author: Author,
    /// The line to mend, if it is wrong.
    pub blamed: Option<LineIndex>,
    step: Step,
}

impl Trial {
    pub const fn new(run: Arc<Run>, author: Author, blamed: Option<LineIndex>) -> Self {
        Self {
            run,
            author,
            blamed,
            step: Step::ZERO,
        }
    }

    /// The carry that breaks a rule, once the board has got to it.
    pub fn refused(&self) -> Option<Carry> {
        self.run.refused().filter(|_| self.step == self.run.steps())
    }
}

/// It has one lane.
impl Timeline for Trial {
    type Lane = ();

    fn disks(&self) -> Disks {
        Disks::capped(self.run.tower.disks)
    }

    fn focus(&self) {}

    fn leader(&self) {}

    fn step(&self, (): ()) -> &Step {
        &self.step
    }

    fn total(&self, (): ()) -> Step {
        self.run.steps()
    }

    fn position_at(&self, (): (), step: &Step) -> Position {
        self.run.position(step.index())
    }

    fn last_move(&self, (): (), step: &Step) -> Option<Move> {
        self.run.moves.get(step.index().checked_sub(1)?).copied()
    }

    fn lead_to(&mut self, step: Step) {
        self.step = step.min(self.run.steps());
    }

    fn cursor(&self) -> Option<Cursor> {
        Some(CallStack::at_step_of_run(&self.run, &self.step).into())
    }
}
