//! Runs the textbook recursion with each usual mistake in it, to find the one that a student made.

use super::{
    read::{Unreadable, tape::Tape},
    task::Task,
};
use crate::puzzle::{Peg, Rules};

/// The largest puzzle that is compared with each faulty recursion.
const MOST_COMPARED: usize = 12;
const ROLES: [&str; 3] = ["source", "spare", "target"];
/// The ways to pass three pegs on, as places in [`ROLES`].
const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];
const RIGHT_CALLS: [[usize; 3]; 2] = [[0, 2, 1], [1, 0, 2]];

/// A statement of the procedure.
#[derive(Clone, Copy)]
enum Line {
    Call([usize; 3]),
    /// Prints the move of this disk or a larger one.
    Print(usize),
}

const FIRST: Line = Line::Call(RIGHT_CALLS[0]);
const SECOND: Line = Line::Call(RIGHT_CALLS[1]);
const PRINT: Line = Line::Print(1);
/// Each with its name and its words.
const MISTAKES: [(&[Line], &str, &str); 5] = [
    (
        &[PRINT, FIRST, SECOND],
        "move not between the calls",
        "the move is made before both recursive calls, and belongs between them",
    ),
    (
        &[FIRST, SECOND, PRINT],
        "move not between the calls",
        "the move is made after both recursive calls, and belongs between them",
    ),
    (
        &[FIRST, PRINT],
        "a call missing",
        "the second recursive call is missing",
    ),
    (
        &[PRINT, SECOND],
        "a call missing",
        "the first recursive call is missing",
    ),
    (
        &[FIRST, Line::Print(2), SECOND],
        "base case moves no disk",
        "the base case returns without moving disk 1",
    ),
];

/// The name and the words of every mistake that gives this list.
pub fn mistakes(tape: &mut Tape, task: &Task) -> Result<Vec<(&'static str, String)>, Unreadable> {
    let disks = task.start.disks().count();
    let is_comparable =
        task.rules == Rules::Any && (2..=MOST_COMPARED).contains(&disks) && tape.len() < 1 << disks;
    let Some(source) = task.start.tower_peg().filter(|_| is_comparable) else {
        return Ok(Vec::new());
    };
    let mut listed = Vec::new();
    tape.find_map(|entry| {
        listed.push(entry);
        None::<()>
    })?;
    let is_students = |body: &[Line], checks_disks: bool| {
        Peg::ALL
            .into_iter()
            .filter(|&target| target != source)
            .any(|target| {
                let mut moves = Vec::new();
                run(
                    body,
                    disks,
                    [source, source.third(target), target],
                    &mut moves,
                );
                moves.len() == listed.len()
                    && moves.iter().zip(&listed).all(|(&(disk, from, to), entry)| {
                        (from, to) == (entry.from, entry.to)
                            && (!checks_disks
                                || entry.disk.is_none_or(|named| named as usize == disk))
                    })
            })
    };
    // With two disks, most of these are just a list that stops early.
    let misplaced = MISTAKES
        .iter()
        .filter(|(body, ..)| disks > 2 && is_students(body, true));
    let misplaced = misplaced.map(|&(_, name, words)| (name, words.to_owned()));
    let every = ORDERS
        .into_iter()
        .flat_map(|first| ORDERS.map(|second| [first, second]));
    let swapped = every.filter(|&calls| {
        calls != RIGHT_CALLS
            && is_students(&[Line::Call(calls[0]), PRINT, Line::Call(calls[1])], false)
    });
    let swapped = swapped.map(|calls| ("pegs swapped in a call", swapped_pegs(calls)));
    Ok(misplaced.chain(swapped).collect())
}

fn swapped_pegs(calls: [[usize; 3]; 2]) -> String {
    let trip = |order: [usize; 3]| format!("from {} to {}", ROLES[order[0]], ROLES[order[2]]);
    let describe = |call: usize| {
        let (goes, should) = (trip(calls[call]), trip(RIGHT_CALLS[call]));
        format!(
            "the {} recursive call goes {goes}, and should go {should}",
            ["first", "second"][call]
        )
    };
    let wrong = (0..2).filter(|&call| calls[call] != RIGHT_CALLS[call]);
    format!(
        "two pegs swapped: {}",
        wrong.map(describe).collect::<Vec<_>>().join("; ")
    )
}

fn run(body: &[Line], disks: usize, pegs: [Peg; 3], moves: &mut Vec<(usize, Peg, Peg)>) {
    for &line in body {
        match line {
            Line::Call(roles) if disks > 1 => {
                run(body, disks - 1, roles.map(|role| pegs[role]), moves)
            }
            Line::Print(smallest) if disks >= smallest => moves.push((disks, pegs[0], pegs[2])),
            _ => {}
        }
    }
}
