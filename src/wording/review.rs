//! A replayed list's moves, and what is wrong with them.

use super::Stress;
use crate::{
    puzzle::{Route, Step},
    stage::{
        labels::PegLabels,
        review::{Review, Side},
        timeline::Timeline,
    },
    text::numeral::{Numeral, grouped},
};

pub fn move_of(pegs: &PegLabels<'_>, review: &Review, side: Side) -> String {
    let step = review.step(side);
    let mut count = grouped(step);
    // A faulty list is played only as far as its fault, so "of 3" would understate a list of 7.
    if side == Side::Solver || review.submission.transcript.fault.is_none() {
        count += &format!(" of {}", Numeral::new(&review.total(side)).within(26));
    }
    match review.last_move(side, step) {
        Some(made) => format!("move {count}: {}", pegs.brief(made)),
        None if step.is_zero() => format!("step {count}: at the start"),
        None => format!("move {count}"),
    }
}

/// The fault if this move is one, else whether it was wasted, and at either end the verdict.
pub fn judgement(pegs: &PegLabels<'_>, review: &Review) -> (String, Stress) {
    let step = review.step(Side::Student);
    if let Some(fault) = review.fault() {
        return (format!("Illegal move, {}.", fault.why), Stress::Bad);
    }
    let route = |step: &Step| {
        let position = review.position_at(Side::Student, step);
        Route::between(&position, &review.submission.goal, review.rules())
    };
    let (mut before, after) = (route(&step.minus(&Step::ONE)), route(step));
    let is_nearer = after.length() < before.length();
    if step.is_zero() || is_nearer && *step == review.total(Side::Student) {
        return (review.submission.transcript.summary.clone(), Stress::None);
    }
    let (words, stress) = match before.next().map(|best| pegs.in_full(best)) {
        _ if is_nearer => ("That brings the goal nearer".into(), Stress::None),
        Some(best) => (format!("A wasted move: {best} was the way on"), Stress::Bad),
        None => (
            "A wasted move: the puzzle was already solved".into(),
            Stress::Bad,
        ),
    };
    let left = Numeral::new(after.length()).within(26);
    (format!("{words}. Fewest moves left: {left}."), stress)
}
