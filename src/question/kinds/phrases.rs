//! Wording that several kinds use.

use crate::{
    puzzle::{Disks, Peg, Solver, Step},
    question::mistake::Mistake,
    text::{
        numeral::{brief, grouped, plural},
        pegs::PegNames,
    },
};

pub const ONE_TOO_MANY: &str = "That is one too many, as if the start were a move.";
pub const DAVES_COUNT: &str =
    "That is Dave's count. Earl cannot jump over the middle peg, so he needs more.";

/// A sentence for each disk. Past 64 disks, those in the middle give way.
pub fn folded(sentences: impl Iterator<Item = String>) -> Vec<String> {
    const KEPT_AT_EACH_END: usize = 5;
    let mut lines: Vec<_> = sentences.collect();
    if lines.len() > 64 {
        let middle = KEPT_AT_EACH_END..lines.len() - KEPT_AT_EACH_END;
        let note = format!("… and so on for {} more disks …", middle.len());
        lines.splice(middle, [note]);
    }
    lines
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

/// `Add up 4 + 2 + 1:`, with a few words for terms that would not fit on a line or two.
pub fn add_up(terms: impl Iterator<Item = Step>) -> String {
    let terms: Vec<_> = terms.map(|term| brief(&term)).collect();
    match terms.len() {
        2..=12 => format!("Add up {}:", terms.join(" + ")),
        _ => "Add up the moves of all the disks:".to_owned(),
    }
}

/// Joins the items. If they would not fit on a line or so, those in the middle give way.
pub fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    const ROOM: usize = 88;
    let mut items: Vec<_> = items.collect();
    if items.join(separator).chars().count() > ROOM && items.len() > 3 {
        items.splice(2..items.len() - 1, ["…".to_owned()]);
    }
    items.join(separator)
}

/// `A→B→C`: the way that Earl takes a disk from one end of the row to the other.
pub fn along_the_row(from: Peg, names: &PegNames) -> String {
    let first_move = names.arrow(from, Peg::Spare);
    format!("{first_move}→{}", &names[from.mirrored()])
}

/// Where a disk would be if Dave were taking the tower to the spare peg.
pub const fn with_wrong_parity(peg: Peg) -> Peg {
    [Peg::Source, Peg::Target, Peg::Spare][peg.index()]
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
    let [a, b, c] = &names.0;
    format!(
        "That takes every disk {a}→{b}→{c}. But each disk on peg {b} turns the smaller disks round."
    )
}

/// `1,023 moves`, with every digit however many there are, since a question must be answerable.
pub fn grouped_moves(count: &Step) -> String {
    format!("{} move{}", grouped(count), plural(count))
}

/// The steps on either side of `step`, each with the mistake that leads there and some advice.
pub fn neighbouring_steps(step: &Step) -> [(Mistake, Step, &'static str); 2] {
    let early = "The start does not count as a move, so there is one more to make.";
    let late = "That is one too many: moves are counted from 1, not from 0.";
    [
        (Mistake::OneMoveEarly, step.minus(&Step::ONE), early),
        (Mistake::OneMoveLate, step.plus(&Step::ONE), late),
    ]
}
