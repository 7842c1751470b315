//! Runs the textbook recursion with each usual mistake in it, to find the one that a student made.

use super::Task;
use crate::{
    grade::read::{Unreadable, tape::Tape},
    puzzle::{Peg, Rules},
};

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
const MISTAKES: [(&[Line], &str); 5] = [
    (
        &[PRINT, FIRST, SECOND],
        "the move is made before both recursive calls, and belongs between them",
    ),
    (
        &[FIRST, SECOND, PRINT],
        "the move is made after both recursive calls, and belongs between them",
    ),
    (&[FIRST, PRINT], "the second recursive call is missing"),
    (&[PRINT, SECOND], "the first recursive call is missing"),
    (
        &[FIRST, Line::Print(2), SECOND],
        "the base case returns without moving disk 1",
    ),
];

pub fn mistake(tape: &mut Tape, task: &Task) -> Result<Option<String>, Unreadable> {
    let disks = task.start.disks().count();
    let is_comparable =
        task.rules == Rules::Any && (2..=MOST_COMPARED).contains(&disks) && tape.len() < 1 << disks;
    let Some(source) = task.start.tower_peg().filter(|_| is_comparable) else {
        return Ok(None);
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
    if let Some((_, words)) = MISTAKES
        .iter()
        .find(|(body, _)| disks > 2 && is_students(body, true))
    {
        return Ok(Some((*words).to_owned()));
    }
    let wrong = |calls: &[[usize; 3]; 2]| {
        (0..2)
            .filter(|&call| calls[call] != RIGHT_CALLS[call])
            .collect::<Vec<_>>()
    };
    let every = ORDERS
        .into_iter()
        .flat_map(|first| ORDERS.map(|second| [first, second]));
    let found = every
        .filter(|&[first, second]| {
            is_students(&[Line::Call(first), PRINT, Line::Call(second)], false)
        })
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
            wrong(&calls)
                .into_iter()
                .map(describe)
                .collect::<Vec<_>>()
                .join("; ")
        )
    }))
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
