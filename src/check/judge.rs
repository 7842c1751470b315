//! From a text to its grade: reads it, settles the task, and weighs the replay.

use std::io::Read;

use super::{
    read::{self, Account, Entry, Listing, Tape, Unreadable, claim, endless::Endless},
    recursion::MOST_COMPARED,
    replay::{Navigator, is_earls_route},
    settle::settle,
    slip,
    task::{Part, Stated, Task},
    verdict::{Grade, Verdict},
};
use crate::puzzle::{Rules, Step};

pub fn grade(source: impl Read, stated: &Stated) -> Result<Grade, Unreadable> {
    explained(source, stated, &mut Account::default())
}

/// Grades a list, and writes down what each line was taken for, as far as it could be read.
pub fn explained(
    source: impl Read,
    stated: &Stated,
    account: &mut Account,
) -> Result<Grade, Unreadable> {
    judge(&mut read::read(source, &stated.given, account)?, stated)
}

pub fn judge(listing: &mut Listing, stated: &Stated) -> Result<Grade, Unreadable> {
    let (task, replay) = settle(listing, stated)?;

    let shortest = task.route_from(&task.start);
    let is_loop = listing.tape.watch.endless == Some(Endless::Loop);
    let verdict = match replay.fault {
        Some(fault) => Verdict::Illegal(fault),
        None if replay.position != task.goal || is_loop => Verdict::Unfinished {
            is_loop,
            left: task.route_from(&replay.position).length().clone(),
        },
        None if *shortest.length() == replay.moves.into() => Verdict::Optimal,
        None => Verdict::Solved {
            extra: Step::from(replay.moves).minus(shortest.length()),
        },
    };
    let kept = if stated.keeps_every_move {
        usize::MAX
    } else {
        MOST_COMPARED
    };
    let mut grade = Grade {
        task,
        moves: replay.moves,
        position: replay.position,
        verdict,
        other_size: None,
        names_wrong_disks: false,
        first_moves: listing.tape.entries().take(kept).collect(),
        pattern: listing.pattern.take(),
        notes: Vec::new(),
    };
    if !is_loop {
        grade.other_size = slip::other_size(&mut listing.tape, &grade.task);
    }
    grade.names_wrong_disks = slip::names_wrong_disks(&mut listing.tape, &grade);
    if let Verdict::Solved { .. } = grade.verdict {
        grade.notes = notes_on_waste(&mut listing.tape, &grade.task);
    }
    let (moves, disks) = (listing.tape.len(), grade.task.start.disks());
    for remark in &listing.remarks {
        grade
            .notes
            .extend(claim::disagreements(remark, moves, disks));
    }
    grade.notes.append(&mut listing.notes);
    listing.tape.confirm()?;
    Ok(grade)
}

/// What there is to say of a solution with too many moves.
fn notes_on_waste(tape: &mut Tape, task: &Task) -> Vec<String> {
    let mut notes = Vec::new();
    let mut navigator = Navigator::new(&task.start, task);
    let first_wasted = tape
        .entries()
        .find(|it| navigator.is_wasted(it.from, it.to));
    if let Some(Entry { number, line, .. }) = first_wasted {
        notes.push(format!(
            "the first wasted move is move {number}, on line {line}"
        ));
    }
    if task.rules == Rules::Any && is_earls_route(tape, task) {
        notes.push("this is Earl's route, which is optimal under --rules adjacent".into());
    }
    let larger = task.start.disks().count() + 1;
    if task.inferred.contains(&Part::Disks) && slip::lacks_one_move(tape, larger) {
        notes.push(format!(
            "it could also be {larger} disks, of which the largest never moves: if that is the task, give --disks {larger}"
        ));
    }
    notes
}
