//! A working as blanks to fill in, so that an error is caught in the column where it is made.

use super::{
    Answer, Ask, Question, Script,
    columns::{Level, Need, count_up, disks_above},
    digits::Digit,
    generated::Wanted,
};
use crate::{
    puzzle::{Disk, Disks, Solver, Step},
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
};

#[derive(Debug, PartialEq, Eq)]
pub struct Blank {
    pub ask: Ask,
    /// The disk in whose column the answer goes.
    pub disk: Disk,
    /// How many columns, from the largest disk's, are known before it is filled in.
    pub known: usize,
}

/// How a student learns whether a disk has moved in its call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// It is read from Dave's bits in the Digits table.
    Digits,
    Subtraction,
}

/// A blank's disk and its words. It can be answered from the blanks before it.
type DiskScript = (Disk, Script);

impl Question {
    /// None for a `call`, which has no columns. Those of an `earl` start from Dave's position, since
    /// finding that is a `state` question.
    pub fn blanks(&self, method: Method, names: &PegNames) -> Vec<Blank> {
        let levels = self.levels().into_iter();
        let mut columns: Vec<_> = match self.wanted {
            Wanted::Call(_) => Vec::new(),
            Wanted::Count => (1..=self.disks.count())
                .map(|size| count(self.solver, size))
                .collect(),
            Wanted::Move => levels
                .map(|it| self.next_call(&it, method, names))
                .collect(),
            Wanted::State => levels.map(|it| peg(&it, method, names)).collect(),
            Wanted::Earl => self
                .digits(Solver::Earl)
                .map(|it| times_moved(it, names))
                .collect(),
            Wanted::Left => self.needs().into_iter().map(|it| cost(it, names)).collect(),
        };
        columns.extend(self.total(names));
        // The largest disk's call is given, so a move's first blank is in the second column.
        let given = usize::from(self.wanted == Wanted::Move);
        let mut blanks = Vec::new();
        for (known, (disk, script)) in (given..).zip(columns) {
            let ask = Ask::written(script, names);
            blanks.push(Blank { ask, disk, known });
        }
        blanks
    }

    /// Asks for the call of the next disk down, or at the disk that moves, for the move.
    fn next_call(&self, level: &Level, method: Method, names: &PegNames) -> DiskScript {
        if level.rest.is_zero() {
            return self.last_call(level, method, names);
        }
        let (digit, disk) = (level.digit, level.digit.call.disk);
        let (given, why) = match method {
            Method::Digits => {
                let given = digit.given(names);
                let why = format!("{given}.{}", digit.next_call(names));
                (format!("{given}. The next call is that of"), why)
            }
            Method::Subtraction => {
                let (timetable, wanted) = (level.timetable(names), brief(&level.made));
                let given = format!("{timetable}. Move {wanted} belongs to a call for");
                (given, level.find_move(names))
            }
        };
        let wording = format!("{given} {}: from which peg to which?", disks_above(disk));
        let script = Script::new(wording, digit.next().into(), why);
        (Disk::above(disk.index() - 1), script)
    }

    fn last_call(&self, level: &Level, method: Method, names: &PegNames) -> DiskScript {
        let (disk, made) = (level.digit.call.disk, brief(&level.made));
        let (given, reason) = match method {
            Method::Digits => (
                "Find the last 1".to_owned(),
                format!("{}: the last 1.", level.digit.given(names)),
            ),
            Method::Subtraction => (
                format!("At move {made} of its call, disk {disk} moves"),
                level.find_move(names),
            ),
        };
        let wanted = format!("{}'s move {}", self.solver, brief(&self.step));
        let wording = format!("{given}. So what is {wanted}?");
        let why = format!("{reason} So {wanted} is {}.", self.answer().show(names));
        (disk, Script::new(wording, self.full_answer(), why))
    }

    /// The last blank of a sum, which is the question itself.
    fn total(&self, names: &PegNames) -> Option<DiskScript> {
        let hint = match self.wanted {
            Wanted::Earl => "Multiply each disk's digit by its place, and add up.",
            Wanted::Left => "Add up the numbers that you have found so far.",
            _ => return None,
        };
        let mut script = self.script(names).with_hint(hint);
        script.wording = "Add up the moves of all the disks. What is the total?".to_owned();
        Some((Disk::above(0), script))
    }
}

fn count(solver: Solver, size: usize) -> DiskScript {
    let (tower, smaller) = (Disks::capped(size), Disks::capped(size - 1));
    let before = brief(&solver.total(smaller));
    let (often, own) = match solver {
        Solver::Dave => ("twice", 1),
        Solver::Earl => ("three times", 2),
    };
    let hint = format!(
        "The count for {smaller} is {before}. Take that {often}, and add {own} for disk {size}."
    );
    let wording = format!("How many moves for {tower}?");
    let script = Script::new(wording, solver.total(tower).into(), count_up(solver, size));
    (Disk::above(size - 1), script.with_hint(&hint))
}

fn peg(level: &Level, method: Method, names: &PegNames) -> DiskScript {
    let (given, why) = match method {
        Method::Digits => (level.digit.given(names), level.digit.explained(names)),
        Method::Subtraction => {
            let made = counted(level.made.clone(), "move");
            let given = format!("{}, which has made {made}", level.timetable(names));
            (given, level.find_peg(names))
        }
    };
    let wording = format!("{given}. Which peg is the disk on?");
    let script = Script::new(wording, Answer::Peg(level.digit.peg()), why);
    (level.digit.call.disk, script)
}

fn times_moved(digit: Digit, names: &PegNames) -> DiskScript {
    let (disk, peg) = (digit.call.disk, &names[digit.peg()]);
    // A page's hint is about the way that a disk goes, which makes no difference here.
    let hint = match digit.value {
        1 => "The middle peg is halfway, whichever way the disk goes.",
        _ => "",
    };
    let wording =
        format!("Disk {disk} is on {peg}. How many times has it moved in its call: 0, 1 or 2?");
    let times = Step::from(u64::from(digit.value));
    let script = Script::new(wording, times.into(), digit.explained(names));
    (disk, script.with_hint(hint))
}

fn cost(need: Need, names: &PegNames) -> DiskScript {
    let (disk, peg) = (need.disk, &names[need.peg]);
    let wording = format!("Disk {disk} is on peg {peg}. How many moves does it add?");
    let script = Script::new(wording, need.cost().into(), need.sentence(names));
    (disk, script)
}
