//! The mistake in a program that would explain its list. A slip is named only if it fits, and no
//! other known slip gives the same list.

use super::{
    read::{Entry, TALL_TOWER, Tape, Unreadable},
    recursion::{self, MOST_COMPARED, Printed},
    replay::{Breach, Fault, play},
    task::{Part, Task},
    verdict::{Grade, Slip, Verdict},
};
use crate::puzzle::{Board, Disks, Peg, Position, Route};

pub fn first_moves(tape: &mut Tape) -> Result<Vec<Entry>, Unreadable> {
    let mut moves = Vec::new();
    tape.find_map(|entry| {
        moves.push(entry);
        (moves.len() == MOST_COMPARED).then_some(())
    })?;
    Ok(moves)
}

pub fn likely(tape: &mut Tape, grade: &Grade) -> Result<Option<Slip>, Unreadable> {
    let fault = match grade.verdict {
        Verdict::Illegal(fault) => Some(fault),
        Verdict::Unfinished { is_loop: false, .. } => None,
        Verdict::Unfinished { is_loop: true, .. } => {
            let words = "an endless loop: the same position comes back again and again";
            return Ok(Some(Slip::new("an endless loop", words)));
        }
        Verdict::Optimal | Verdict::Solved { .. } => return Ok(None),
    };
    let mut slips = of_the_whole_list(tape, grade, fault)?;
    Ok(match slips.len() {
        0 => fault
            .and_then(|fault| of_one_move(grade, fault))
            .or_else(|| first_direction(tape, grade)),
        1 => slips.pop(),
        _ => None,
    })
}

/// Every known slip that gives this very list.
fn of_the_whole_list(
    tape: &mut Tape,
    grade: &Grade,
    fault: Option<Fault>,
) -> Result<Vec<Slip>, Unreadable> {
    let task = &grade.task;
    let mut slips = recursion::slips_behind(&[Printed {
        disks: task.start.disks(),
        task,
        moves: &grade.first_moves,
        overflowed: false,
    }]);
    if let Some(disks) = other_size(tape, task)? {
        // A base case that is out by one gives the list for a disk more or fewer.
        if let [slip] = &mut slips[..] {
            slip.name = "wrong base case or number of disks";
            slip.words += &format!(", or else the program was given {disks}");
        } else {
            let words = format!(
                "the list is a whole solution for {disks}, so the program may have been given the wrong number"
            );
            slips.push(Slip::new("wrong number of disks", words));
        }
    }
    if slips.is_empty() && fault.is_some() && solves_with(tape, task, backward)? {
        let words = "the two pegs are swapped in every move: read the other way round, the list is a solution";
        slips.push(Slip::new("from and to swapped", words));
    }
    let without_disk = |entry| Entry {
        disk: None,
        ..entry
    };
    let names_wrong_disk =
        fault.is_some_and(|fault| matches!(fault.breach, Breach::WrongDisk { .. }));
    if names_wrong_disk && solves_with(tape, task, without_disk)? {
        let words = "a wrong disk is named: the pegs alone solve the puzzle, so check the number that is printed";
        slips.push(Slip::new("wrong disk named", words));
    }
    Ok(slips)
}

fn of_one_move(grade: &Grade, fault: Fault) -> Option<Slip> {
    let (task, names) = (&grade.task, &grade.task.names);
    if grade.position == task.goal && grade.moves > 0 && !task.inferred.contains(&Part::Disks) {
        let words = "the puzzle was already solved, and the list goes on";
        return Some(Slip::new("goes on after the end", words));
    }
    let best = Route::between(&grade.position, &task.goal, task.rules).next()?;
    let (Breach::Rule { from, to, .. } | Breach::WrongDisk { from, to, .. }) = fault.breach else {
        return None;
    };
    if (best.to, best.from) == (from, to) {
        let (from, to) = (&names[from], &names[to]);
        let words =
            format!("the two pegs of this move are swapped: {to} to {from} is the right move");
        return Some(Slip::new("one move backward", words));
    }
    ((best.from, best.to) == (from, to)).then(|| {
        let disk = best.disk;
        let words =
            format!("a wrong disk is named: the pegs are right, and this is disk {disk}'s move");
        Slip::new("wrong disk named", words)
    })
}

fn first_direction(tape: &Tape, grade: &Grade) -> Option<Slip> {
    let (task, names) = (&grade.task, &grade.task.names);
    let first = tape.first?;
    let best = Route::between(&task.start, &task.goal, task.rules).next()?;
    let is_target_fixed =
        !task.inferred.contains(&Part::Target) && task.start.tower_peg().is_some();
    if !is_target_fixed || grade.moves == 0 || first.from != best.from || first.to == best.to {
        return None;
    }
    let (disks, went, should) = (task.start.disks(), &names[first.to], &names[best.to]);
    let mut words =
        format!("wrong first direction: with {disks} the first move goes to {should}, not {went}");
    let spare = first
        .from
        .third(task.goal.tower_peg().unwrap_or(Peg::Target));
    if grade.position.tower_peg() == Some(spare) {
        words += "; the tower ends on the spare, as if spare and target were swapped";
    }
    Some(Slip::new("wrong first direction", words))
}

/// Whether a list is one move short for so many disks. Without the move of the largest, it solves
/// one disk fewer twice over.
pub const fn lacks_one_move(tape: &Tape, disks: usize) -> bool {
    disks < TALL_TOWER && tape.len() + 2 == 1 << disks
}

/// The number of disks that the list solves, if that is not the task's.
pub fn other_size(tape: &mut Tape, task: &Task) -> Result<Option<Disks>, Unreadable> {
    let Some(source) = task.start.tower_peg() else {
        return Ok(None);
    };
    let disks = Disks::capped(TALL_TOWER.min(tape.taken_from(source) as usize));
    let resized = Task {
        start: Position::tower(disks, source),
        ..task.clone()
    };
    // Any list that stops after one move solves one disk.
    Ok((disks.count() > 1
        && disks != task.start.disks()
        && !lacks_one_move(tape, task.start.disks().count())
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
