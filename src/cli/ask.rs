//! `move`, `earl`, `dave` and `state`: one answer for each `N K`.

use std::io::{self, Write};

use super::{
    args::Question,
    failure::{Failure, Status, warn},
};
use crate::{
    puzzle::{Solver, Step, dave, earl},
    text::number,
};

#[derive(Clone, Copy)]
pub enum Kind {
    Move(Solver),
    State(Solver),
    Earl,
    Dave,
}

pub fn run(kind: Kind, question: &Question) -> Result<Status, Failure> {
    let disks = number::disks(&question.disks)?;
    let solver = match kind {
        Kind::Move(solver) | Kind::State(solver) => solver,
        Kind::Earl => Solver::Dave,
        Kind::Dave => Solver::Earl,
    };
    let step = number::place(&question.step, solver, disks)?;
    let answer = match kind {
        Kind::Move(_) => solver.nth_move(disks, &step)?.to_string(),
        Kind::State(_) => solver.position(disks, &step)?.to_string(),
        Kind::Earl => earl::step_of(&solver.position(disks, &step)?).to_string(),
        Kind::Dave => {
            let position = solver.position(disks, &step)?;
            let Some(found) = Solver::Dave.step_of(&position) else {
                let before = dave::last_step_before(&position);
                let after = before.plus(&Step::ONE);
                warn(format!("Dave never has that position: it lies between his steps {before} and {after}"));
                return Ok(Status::No);
            };
            found.to_string()
        }
    };
    writeln!(io::stdout(), "{answer}")?;
    Ok(Status::Done)
}
