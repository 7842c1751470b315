//! Wording that several kinds use.

use crate::{
    puzzle::{Disks, Peg, Solver, Step},
    question::mistake::Mistake,
    text::{
        numeral::{Numeral, grouped},
        pegs::PegNames,
    },
};

/// `1,023`. A number too long to read is given by its two ends and its length.
pub fn number(value: &Step) -> String {
    Numeral::new(value).within(41)
}

/// `Dave moves 4 disks from peg A to peg C in the fewest moves.`
pub fn task(solver: Solver, disks: Disks, names: &PegNames) -> String {
    let [a, b, c] = &names.0;
    match solver {
        Solver::Dave => format!("Dave moves {disks} from peg {a} to peg {c} in the fewest moves."),
        Solver::Earl => format!(
            "Earl moves {disks} from peg {a} to peg {c}, but only ever to or from the middle peg, {b}."
        ),
    }
}

/// `the smaller disk` or `the 3 smaller disks`.
pub fn smaller_disks(count: usize) -> String {
    match count {
        1 => "the smaller disk".to_owned(),
        _ => format!("the {count} smaller disks"),
    }
}

/// A phrase for each of disks 2 to 4 that the puzzle has, made from the disk and what it is worth:
/// 2, 4 and 8 moves for Dave. They carry on a sentence that begins with disk 1.
pub fn first_worths(solver: Solver, disks: Disks, phrase: fn(usize, Step) -> String) -> String {
    (2..=disks.count().min(4))
        .map(|disk| phrase(disk, Step::power(solver.base(), disk - 1)))
        .collect()
}

/// `4 + 2 + 1`, or a few words if that would not fit on a line or two.
pub fn sum(terms: &[Step]) -> String {
    match terms.len() {
        2..=12 => terms.iter().map(number).collect::<Vec<_>>().join(" + "),
        _ => "the moves of all the disks".to_owned(),
    }
}

/// Joins the items. If they would not fit on a line or so, those in the middle give way.
pub fn list(mut items: Vec<String>, separator: &str) -> String {
    const ROOM: usize = 90;
    let width: usize = items
        .iter()
        .map(|item| item.chars().count() + separator.len())
        .sum();
    if width > ROOM && items.len() > 3 {
        items.splice(2..items.len() - 1, ["…".to_owned()]);
    }
    items.join(separator)
}

/// `A→B→C`: the way that Earl takes a disk from one end of the row to the other.
pub fn along_the_row(from: Peg, names: &PegNames) -> String {
    format!(
        "{}→{}",
        names.arrow(from, Peg::Spare),
        &names[from.mirrored()]
    )
}

/// What to say to someone whose route ends on the spare peg.
pub fn wrong_parity(disks: Disks, names: &PegNames) -> String {
    let [_, b, c] = &names.0;
    let (parity, first) = match disks.get() % 2 {
        0 => ("even", b),
        _ => ("odd", c),
    };
    format!(
        "That has {b} and {c} swapped, as if the tower were going to {b}. \
         With an {parity} number of disks, the first move goes to {first}."
    )
}

/// What to say to someone who takes each of Earl's disks from left to right.
pub fn not_reflected(names: &PegNames) -> String {
    format!(
        "That takes every disk {}. But each disk on peg {} turns the smaller disks round.",
        along_the_row(Peg::Source, names),
        &names[Peg::Spare]
    )
}

/// `1,023 moves`, with every digit however many there are, since a question must be answerable.
pub fn grouped_moves(count: &Step) -> String {
    let plural = if *count == Step::ONE { "" } else { "s" };
    format!("{} move{plural}", grouped(count))
}

/// The steps on either side of `step`, each with the mistake that leads there and some advice.
pub fn neighbouring_steps(step: &Step) -> [(Mistake, Step, &'static str); 2] {
    [
        (
            Mistake::OneMoveEarly,
            step.minus(&Step::ONE),
            "The start does not count as a move, so there is one more to make.",
        ),
        (
            Mistake::OneMoveLate,
            step.plus(&Step::ONE),
            "That is one too many: moves are counted from 1, not from 0.",
        ),
    ]
}
