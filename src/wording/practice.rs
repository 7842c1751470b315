//! How an attempt is going.

use super::Stress;
use crate::{
    app::scene::{Guide, Scene},
    puzzle::{Move, Peg, Rules},
    stage::{
        advice::{Advice, Waste},
        attempt::{Attempt, Remark, Turn},
        labels::PegLabels,
    },
    text::numeral::counted,
};

pub const fn verdict_on(turn: &Turn) -> (&'static str, Stress) {
    match turn.waste {
        Some(_) => ("wasted", Stress::Bad),
        None => ("good", Stress::Good),
    }
}

/// What has just happened, if there is anything to say of it.
pub fn remark(scene: &Scene, attempt: &Attempt) -> Option<(String, Stress)> {
    let pegs = &PegLabels::new(scene.names());
    Some(match (attempt.remark, attempt.held) {
        _ if attempt.is_solved() => (solved(scene, attempt), Stress::Good),
        (Some(Remark::Foul(foul)), _) => {
            let why = pegs.names.explain(foul);
            (format!("Not allowed, as {why}."), Stress::Bad)
        }
        (Some(Remark::Hint(advice)), _) => (hint(advice, attempt.rules, pegs), Stress::Strong),
        (None, Some(peg)) => {
            let (disk, peg) = (attempt.position.top(peg)?, pegs.word(peg));
            let words = format!(
                "Disk {disk} is lifted. Pick the peg to put it on, or peg {peg} to put it back."
            );
            (words, Stress::None)
        }
        (None, None) => {
            let turn = attempt.history.back()?;
            let words = why_wasted(turn.made, turn.waste?, pegs) + " u takes it back.";
            (words, Stress::None)
        }
    })
}

fn solved(scene: &Scene, attempt: &Attempt) -> String {
    let (moves, fewest) = (counted(attempt.moves, "move"), &attempt.fewest);
    let again = match scene.guide {
        Guide::Free => " x deals a new start.",
        Guide::Challenge(_) => " C tries it again.",
        Guide::Lesson(_) | Guide::Question(_) => "",
    };
    if *fewest == attempt.moves.into() {
        format!("Solved in {moves}, the fewest possible!{again}")
    } else {
        format!("Solved in {moves}; the fewest possible is {fewest}.{again}")
    }
}

fn hint(advice: Advice, rules: Rules, pegs: &PegLabels<'_>) -> String {
    let (largest, goal) = (advice.largest, pegs.word(Peg::Target));
    let hint = format!("Hint: move {}.", pegs.in_full(advice.best));
    let Some(Move { disk, from, to }) = advice.makes_way_for else {
        return format!("{hint} It is the largest disk not yet on {goal}, and its way is clear.");
    };
    let (way, third) = (pegs.trip(from, to), pegs.word(from.third(to)));
    let why = if rules != Rules::Any {
        // On its way the disk may well stand where the larger one has to go.
        format!(
            "Every smaller disk has to reach {third}, a peg at a time, before disk {disk} can go"
        )
    } else if disk < largest {
        format!("Disk {largest} has to get to {goal}, and this makes way for disk {disk} to go")
    } else {
        format!("It makes way for disk {disk}, the largest not yet on {goal}, to go")
    };
    format!("{hint} {why} {way}.")
}

fn why_wasted(made: Move, waste: Waste, pegs: &PegLabels<'_>) -> String {
    let (disk, goal) = (made.disk, pegs.word(Peg::Target));
    match waste {
        Waste::Reversal => format!("That put disk {disk} back where it had just been."),
        Waste::Backward => {
            "With next-door moves there is only one way on, and that was the way back.".into()
        }
        Waste::Blocks(larger) => format!(
            "Disk {} has to go {}, and on {} disk {disk} is in its way.",
            larger.disk,
            pegs.trip(larger.from, larger.to),
            pegs.word(made.to)
        ),
        Waste::Detour => format!("Disk {disk} could have gone straight to {goal}."),
        Waste::OtherDisk(other) => {
            format!("Disk {other} had to move next, and moving disk {disk} did not help it.")
        }
    }
}
