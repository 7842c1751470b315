//! From a text to its grade: reads it, settles the task, and weighs the replay.

use std::io::Read;

use super::{
    read::{
        self, Account, Listing, Unreadable,
        claim::{Claim, Subject},
        endless::Endless,
    },
    replay,
    settle::settle,
    slip,
    task::{Part, Stated, Task},
    verdict::{Grade, Verdict},
};
use crate::{
    puzzle::{Rules, Step},
    text::numeral::counted,
};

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
            first_wasted: replay::first_wasted(&mut listing.tape, &task)?,
            is_earls: task.rules == Rules::Any && replay::is_earls_route(&mut listing.tape, &task)?,
        },
    };
    let mut grade = Grade {
        task,
        moves: replay.moves,
        position: replay.position,
        verdict,
        slip: None,
        first_moves: slip::first_moves(&mut listing.tape)?,
        patterns: std::mem::take(&mut listing.patterns),
        notes: Vec::new(),
    };
    grade.slip = slip::likely(&mut listing.tape, &grade)?;
    if grade.slip.is_none()
        && !is_loop
        && let Some(disks) = slip::other_size(&mut listing.tape, &grade.task)?
    {
        let note = format!("the list is a whole solution for {disks}");
        grade.notes.push(note);
    }
    let larger = grade.task.start.disks().count() + 1;
    if matches!(grade.verdict, Verdict::Solved { .. })
        && grade.task.inferred.contains(&Part::Disks)
        && slip::lacks_one_move(&listing.tape, larger)
    {
        grade.notes.push(format!(
"it could also be {larger} disks, of which the largest never moves: if that is the task, give --disks {larger}"
));
    }
    grade.notes.extend(disagreements(listing, &grade.task));
    grade.notes.append(&mut listing.notes);
    Ok(grade)
}

/// Where the text around the list says something else than the list does.
fn disagreements(listing: &Listing, task: &Task) -> Vec<String> {
    let (moves, disks) = (listing.tape.len(), task.start.disks());
    let note = |claim: &Claim| {
        let (line, said) = (claim.line, *claim.numbers.last()?);
        let fits_moves = claim.numbers.contains(&moves);
        let fits_disks = claim.numbers.contains(&disks.get().into());
        let (listed, claimed) = (counted(moves, "move"), counted(said, "disk"));
        let words = match claim.subject {
            Subject::Moves if !fits_moves => {
                format!("states a total of {said}, but the list has {listed}")
            }
            Subject::Disks if !fits_disks => {
                format!("speaks of {claimed}: if that is the task, give --disks {said}")
            }
            Subject::Either if !fits_moves && !fits_disks => {
                format!("states {said}, but the list has {listed} with {disks}")
            }
            _ => return None,
        };
        Some(format!("line {line} {words}"))
    };
    listing.claims.iter().filter_map(note).collect()
}
