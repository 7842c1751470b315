//! What the Digits and Map views say of a position.

use crate::{
    app::scene::Scene,
    puzzle::{Disk, Move, Peg, Position, Route, Solver, Step},
    question::{explain_digit, rule_of_digits},
    stage::part::Part,
};

/// With more disks, a position's name is too long to read.
pub const MOST_SPELLED: usize = 9;
/// With more, the moves left would fit no pane, and are not worked out.
const MOST_COUNTED: usize = 64;

/// A disk's digit in sentences or, where that would give an answer away, the rule for finding it.
pub fn column(scene: &Scene, position: &Position, solver: Solver, disk: Disk) -> String {
    let answer = match solver {
        Solver::Dave => Part::Move,
        Solver::Earl => Part::Equivalent,
    };
    match scene.shows(Part::Position) && scene.shows(answer) {
        true => explain_digit(solver, position, disk, &scene.names().initials()),
        false => rule_of_digits(solver).to_owned(),
    }
}

pub struct OpenMove {
    pub made: Move,
    pub leads_to: Position,
    /// The fewest moves from there, if they may be told.
    pub left: Option<Step>,
}

pub fn open_moves(scene: &Scene, position: &Position) -> Vec<OpenMove> {
    let rules = scene.stage.rules();
    // In an attempt, the counts would name the best move.
    let shows_counts = position.disks().count() <= MOST_COUNTED
        && scene.shows(Part::Counts)
        && scene.shows(Part::Views)
        && scene.stage.attempt().is_none();
    let mut moves = Vec::new();
    for from in Peg::ALL {
        for to in Peg::ALL {
            let Ok(made) = rules.judge(from, to, |peg| position.top(peg)) else {
                continue;
            };
            let mut leads_to = position.clone();
            leads_to.apply(made);
            let route = || Route::between(&leads_to, &scene.stage.goal(), rules);
            let left = shows_counts.then(|| route().length().clone());
            moves.push(OpenMove {
                made,
                leads_to,
                left,
            });
        }
    }
    moves
}
