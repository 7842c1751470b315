//! Dave's columns in the words of the Digits table: a bit for each disk, and no subtraction.

use super::descent::{self, Level};
use crate::{
    puzzle::{Disks, Solver, Step},
    question::{answer::Answer, working::Column},
    text::pegs::PegNames,
};

/// The trips, as far as that of the disk that makes move `number`.
pub fn trips(disks: Disks, number: &Step, names: &PegNames) -> Vec<Column> {
    let levels = descent::levels(Solver::Dave, disks, number);
    let involved = levels.iter().take_while(|level| !level.made.is_zero());
    let column = |level: &Level| {
        let disk = level.disk;
        if level.rest.is_zero() {
            let reason = format!("Disk {disk} has the last 1, and its trip is the move.");
            let prompt = format!("Find the last 1. What is Dave's move {number}?");
            return column(level, prompt, (level.from, level.to).into(), reason);
        }
        let prompt = format!(
            "{} What is disk {}'s trip?",
            given(level, names),
            disk.index()
        );
        column(level, prompt, level.next.into(), next_trip(level, names))
    };
    involved.map(column).collect()
}

/// The peg of each disk at `step`.
pub fn pegs(disks: Disks, step: &Step, names: &PegNames) -> Vec<Column> {
    let column = |level: &Level| {
        let mut sentence = format!(
            "Disk {} has bit {}, so it is at the {} of its trip {}, on {}.",
            level.disk,
            level.digit,
            if level.digit == 0 { "start" } else { "end" },
            names.arrow(level.from, level.to),
            &names[level.peg]
        );
        if level.disk.index() > 0 {
            sentence = format!("{sentence} {}", next_trip(level, names));
        }
        let prompt = format!("{} Which peg is it on?", given(level, names));
        column(level, prompt, Answer::Peg(level.peg), sentence)
    };
    let levels = descent::levels(Solver::Dave, disks, step);
    levels.iter().map(column).collect()
}

const fn column(level: &Level, prompt: String, expected: Answer, sentence: String) -> Column {
    Column {
        disk: level.disk,
        solver: Solver::Dave,
        prompt,
        expected,
        sentence,
    }
}

fn given(level: &Level, names: &PegNames) -> String {
    let trip = names.arrow(level.from, level.to);
    format!(
        "Disk {}'s trip is {trip}, and its bit is {}.",
        level.disk, level.digit
    )
}

fn next_trip(level: &Level, names: &PegNames) -> String {
    let rule = match level.digit {
        0 => "from its start to the spare",
        _ => "from the spare to its end",
    };
    format!(
        "After {} with a {}, the next trip is {rule}: {}.",
        names.arrow(level.from, level.to),
        level.digit,
        names.arrow(level.next.0, level.next.1)
    )
}
