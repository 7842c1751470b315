//! The mistake in a program that would explain its list. A slip is named only if it fits.

use super::{
    Grade, Part, Task, Verdict, recursion,
    replay::{Breach, play},
};
use crate::{
    grade::read::{
        Unreadable,
        tape::{Entry, Tape},
    },
    puzzle::{Board, Disks, Peg, Position, Route},
};

/// A mistake in a program that would explain its list.
#[derive(Clone, Debug)]
pub struct Slip {
    /// A few words that are the same for every list with this slip, so a class can be tallied.
    pub name: &'static str,
    /// The slip as it shows in this list.
    pub words: String,
}

pub fn likely(tape: &mut Tape, grade: &Grade) -> Result<Option<Slip>, Unreadable> {
    let names = [
        ("whole solution for", "wrong number of disks"),
        ("in every move", "from and to swapped"),
        ("two pegs swapped", "pegs swapped in a call"),
        ("both recursive calls", "move not between the calls"),
        ("call is missing", "a call missing"),
        ("base case", "base case moves no disk"),
        ("wrong disk", "wrong disk named"),
        ("already solved", "goes on after the end"),
        ("of this move", "one move backward"),
    ];
    Ok(describe(tape, grade)?.map(|words| Slip {
        name: names
            .iter()
            .find(|(part, _)| words.contains(part))
            .map_or("wrong first direction", |found| found.1),
        words,
    }))
}

fn describe(tape: &mut Tape, grade: &Grade) -> Result<Option<String>, Unreadable> {
    let (task, names) = (&grade.task, &grade.task.names);
    let fault = match grade.verdict {
        Verdict::Illegal(fault) => Some(fault),
        Verdict::Unfinished { .. } => None,
        Verdict::Optimal | Verdict::Solved { .. } => return Ok(None),
    };
    if let Some(disks) = other_size(tape, task)? {
        return Ok(Some(format!(
            "the list is a whole solution for {disks}, so the program may have been given the wrong number"
        )));
    }
    if fault.is_some() && solves_with(tape, task, backward)? {
        return Ok(Some(
            "the two pegs are swapped in every move: read the other way round, the list is a solution".into(),
        ));
    }
    if let Some(mistake) = recursion::mistake(tape, task)? {
        return Ok(Some(mistake));
    }
    if let Some(fault) = fault {
        if matches!(fault.breach, Breach::WrongDisk { .. })
            && solves_with(tape, task, |entry| Entry {
                disk: None,
                ..entry
            })?
        {
            return Ok(Some(
                "a wrong disk is named: the pegs alone solve the puzzle, so check the number that is printed"
                    .into(),
            ));
        }
        if grade.position == task.goal && grade.moves > 0 && !task.inferred.contains(&Part::Disks) {
            return Ok(Some(
                "the puzzle was already solved, and the list goes on".into(),
            ));
        }
        let best = Route::between(&grade.position, &task.goal, task.rules).next();
        if let (Breach::Rule { from, to, .. } | Breach::WrongDisk { from, to, .. }, Some(best)) =
            (fault.breach, best)
        {
            if (best.to, best.from) == (from, to) {
                return Ok(Some(format!(
                    "the two pegs of this move are swapped: {} to {} is the right move",
                    &names[to], &names[from]
                )));
            } else if (best.from, best.to) == (from, to) {
                return Ok(Some(format!(
                    "a wrong disk is named: the pegs are right, and this is disk {}'s move",
                    best.disk
                )));
            }
        }
    }
    let (first, best) = (
        tape.first,
        Route::between(&task.start, &task.goal, task.rules).next(),
    );
    let is_target_fixed =
        !task.inferred.contains(&Part::Target) && task.start.tower_peg().is_some();
    Ok(first
        .zip(best)
        .filter(|(first, best)| {
            is_target_fixed && grade.moves > 0 && first.from == best.from && first.to != best.to
        })
        .map(|(first, best)| {
            let (disks, went, should) = (task.start.disks(), &names[first.to], &names[best.to]);
            let cause = if grade.position.tower_peg()
                == Some(first.from.third(task.goal.tower_peg().unwrap_or(Peg::Target)))
            {
                "; the tower ends on the spare, as if spare and target were swapped"
            } else {
                ""
            };
            format!("wrong first direction: with {disks} the first move goes to {should}, not {went}{cause}")
        }))
}

/// The number of disks that the list solves, if that is not the task's.
fn other_size(tape: &mut Tape, task: &Task) -> Result<Option<Disks>, Unreadable> {
    let Some(source) = task.start.tower_peg() else {
        return Ok(None);
    };
    let disks = Disks::capped(tape.taken_from(source) as usize);
    let resized = Task {
        start: Position::tower(disks, source),
        ..task.clone()
    };
    // Any list that stops after one move solves one disk.
    Ok((disks.count() > 1
        && disks != task.start.disks()
        && solves_with(tape, &resized, |entry| entry)?)
    .then_some(disks))
}

const fn backward(entry: Entry) -> Entry {
    Entry {
        from: entry.to,
        to: entry.from,
        ..entry
    }
}

/// Whether several moves are all legal if each names its destination first.
pub fn is_legal_backward(tape: &mut Tape, task: &Task) -> Result<bool, Unreadable> {
    Ok(tape.len() > 2 && end_with(tape, task, backward)?.is_some())
}

/// Whether the list would carry a tower across if each move were amended.
fn solves_with(
    tape: &mut Tape,
    task: &Task,
    amend: fn(Entry) -> Entry,
) -> Result<bool, Unreadable> {
    let source = tape.first.map(|first| amend(first).from);
    Ok(end_with(tape, task, amend)?
        .and_then(|end| end.tower_peg())
        .is_some_and(|peg| Some(peg) != source))
}

/// Where the amended moves lead, if they are legal.
fn end_with(
    tape: &mut Tape,
    task: &Task,
    amend: fn(Entry) -> Entry,
) -> Result<Option<Position>, Unreadable> {
    let Some(first) = tape.first.map(amend) else {
        return Ok(None);
    };
    let start = match task.start.tower_peg() {
        Some(_) => Position::tower(task.start.disks(), first.from),
        None => task.start.clone(),
    };
    let mut board = Board::new(&start, task.rules);
    let is_legal = tape
        .find_map(|entry| play(&mut board, amend(entry)).err())?
        .is_none();
    Ok(is_legal.then(|| board.position()))
}
