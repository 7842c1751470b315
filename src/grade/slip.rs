//! The mistake in a program that would explain its list. A slip is named only if it fits.

use super::{
    Grade, Part, Verdict,
    replay::{Breach, play},
};
use crate::{
    puzzle::{Board, Peg, Route, Rules},
    text::list::{
        Unreadable,
        tape::{Entry, Tape},
    },
};

/// The largest puzzle that is compared with each faulty recursion.
const MOST_COMPARED: usize = 12;
const ROLES: [&str; 3] = ["source", "spare", "target"];
/// The ways to pass three pegs on, as places in [`ROLES`].
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const RIGHT_CALLS: [[usize; 3]; 2] = [[0, 2, 1], [1, 0, 2]];

pub fn likely(tape: &mut Tape, grade: &Grade) -> Result<Option<String>, Unreadable> {
    let (task, names) = (&grade.task, &grade.task.names);
    let fault = match grade.verdict {
        Verdict::Illegal(fault) => Some(fault),
        Verdict::Unfinished { .. } => None,
        Verdict::Optimal | Verdict::Solved { .. } => return Ok(None),
    };
    if let Some(fault) = fault {
        if matches!(fault.breach, Breach::WrongDisk { .. })
            && solves_with(tape, grade, |entry| Entry { disk: None, ..entry })?
        {
            return Ok(Some(
                "a wrong disk is named: the pegs alone solve the puzzle, so check the number that is printed"
                    .into(),
            ));
        }
        if solves_with(tape, grade, |entry| Entry { from: entry.to, to: entry.from, ..entry })? {
            return Ok(Some(
                "the two pegs are swapped in every move: read the other way round, the list is a solution"
                    .into(),
            ));
        }
        if let Some(slip) = swapped_arguments(tape, grade)? {
            return Ok(Some(slip));
        }
        if grade.position == task.goal && grade.moves > 0 && task.inferred.is_empty() {
            return Ok(Some("the puzzle was already solved, and the list goes on".into()));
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
    let (first, best) = (tape.first, Route::between(&task.start, &task.goal, task.rules).next());
    let is_target_fixed = !task.inferred.contains(&Part::Target) && task.start.tower_peg().is_some();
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

/// Whether the list would carry a tower across if each move were amended.
fn solves_with(tape: &mut Tape, grade: &Grade, amend: impl Fn(Entry) -> Entry) -> Result<bool, Unreadable> {
    let Some(first) = tape.first.map(&amend) else { return Ok(false) };
    let start = match grade.task.start.tower_peg() {
        Some(_) => crate::puzzle::Position::tower(grade.task.start.disks(), first.from),
        None => grade.task.start.clone(),
    };
    let mut board = Board::new(&start, grade.task.rules);
    let is_legal = tape.find_map(|entry| play(&mut board, amend(entry)).err())?.is_none();
    Ok(is_legal && board.position().tower_peg().is_some_and(|peg| peg != first.from))
}

/// Runs the textbook recursion with the pegs passed on in every order, to find the student's.
fn swapped_arguments(tape: &mut Tape, grade: &Grade) -> Result<Option<String>, Unreadable> {
    let disks = grade.task.start.disks().count();
    let is_comparable = grade.task.rules == Rules::Any
        && (2..=MOST_COMPARED).contains(&disks)
        && tape.len() == (1 << disks) - 1;
    let Some(source) = grade.task.start.tower_peg().filter(|_| is_comparable) else { return Ok(None) };
    let mut listed = Vec::new();
    tape.find_map(|entry| {
        listed.push((entry.from, entry.to));
        None::<()>
    })?;
    let (_, target) = listed[listed.len() / 2];
    let is_students = |calls: &[[usize; 3]; 2]| {
        let mut moves = Vec::new();
        recurse(disks, [source, source.third(target), target], calls, &mut moves);
        moves == listed
    };
    let wrong =
        |calls: &[[usize; 3]; 2]| (0..2).filter(|&call| calls[call] != RIGHT_CALLS[call]).collect::<Vec<_>>();
    let every = ORDERS.into_iter().flat_map(|first| ORDERS.map(|second| [first, second]));
    let found = every
        .filter(is_students)
        .min_by_key(|calls| wrong(calls).len())
        .filter(|calls| *calls != RIGHT_CALLS);
    Ok(found.map(|calls| {
        let trip = |order: [usize; 3]| format!("from {} to {}", ROLES[order[0]], ROLES[order[2]]);
        let describe = |call: usize| {
            format!(
                "the {} recursive call goes {}, and should go {}",
                ["first", "second"][call],
                trip(calls[call]),
                trip(RIGHT_CALLS[call])
            )
        };
        format!(
            "two pegs swapped: {}",
            wrong(&calls).into_iter().map(describe).collect::<Vec<_>>().join("; ")
        )
    }))
}

fn recurse(disks: usize, pegs: [Peg; 3], calls: &[[usize; 3]; 2], moves: &mut Vec<(Peg, Peg)>) {
    if disks > 0 {
        recurse(disks - 1, calls[0].map(|role| pegs[role]), calls, moves);
        moves.push((pegs[0], pegs[2]));
        recurse(disks - 1, calls[1].map(|role| pegs[role]), calls, moves);
    }
}
