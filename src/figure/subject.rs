//! What a figure is of.

use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step},
    text::{BadInput, refuse},
};

/// The place in the puzzle that a figure shows, starts from or marks.
#[derive(Clone, Debug)]
pub enum Place {
    /// A step that exists on the solver's route.
    Step(Step),
    /// A position with the subject's number of disks, on the route or off it.
    Position(Position),
}

#[derive(Clone, Debug)]
pub struct Subject {
    pub disks: Disks,
    /// If none is chosen, the map shows both routes, and all else is Dave's.
    pub chosen_solver: Option<Solver>,
    pub place: Option<Place>,
    /// The most moves that a strip shows.
    pub count: Option<Step>,
}

impl Subject {
    pub(super) fn solver(&self) -> Solver {
        self.chosen_solver.unwrap_or(Solver::Dave)
    }

    /// The position at the place, or the start if there is no place.
    pub(super) fn position(&self) -> Position {
        match &self.place {
            Some(Place::Step(step)) => self.solver().position_at(self.disks, step),
            Some(Place::Position(position)) => position.clone(),
            None => Position::tower(self.disks, Peg::Source),
        }
    }

    /// Refuses a number of disks that `figure`, such as "a map", cannot show.
    pub(super) fn check_disks(&self, figure: &str, fewest: u32, most: u32) -> Result<(), BadInput> {
        let disks = self.disks;
        if disks.get() < fewest {
            refuse!("{figure} of {disks} would be empty: give {fewest} to {most} disks");
        }
        if disks.get() > most {
            refuse!("{figure} of {disks} could not be read on paper: the limit is {most} disks");
        }
        Ok(())
    }
}
