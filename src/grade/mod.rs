//! Replays a move list and gives the verdict. A verdict holds for a task, and always states it.

pub mod read;
mod recursion;
mod replay;
mod slip;
mod task;
#[cfg(test)]
mod tests;
mod transcript;
mod wording;

use std::io::Read;

pub use read::{
    Account, Unreadable,
    pattern::{Pattern, Patterns},
};
pub use slip::Slip;
pub use task::{Part, Stated, Task};
pub use transcript::{FaultyMove, SourceLine, Transcript};

use self::{
    read::{Listing, claim::Subject, endless::Endless},
    replay::{Fault, Replay},
};
use crate::{
    puzzle::{Position, Route, Rules, Step},
    text::numeral::counted,
};

/// What became of a list that could be read.
pub struct Grade {
    pub task: Task,
    /// The legal moves made, and where they led.
    pub moves: u64,
    pub position: Position,
    pub verdict: Verdict,
    pub slip: Option<Slip>,
    /// How the moves were read, as `--pattern` would say it. A list of positions has no pattern.
    pub patterns: Vec<Pattern>,
    /// Whatever else a teacher would point out.
    pub notes: Vec<String>,
}

pub enum Verdict {
    Optimal,
    Solved {
        extra: Step,
        first_wasted: Option<Place>,
        is_earls: bool,
    },
    Unfinished {
        left: Step,
        /// The list goes round and round, and was not read to its end.
        is_loop: bool,
    },
    Illegal(Fault),
}

/// A move's number and its line.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub number: u64,
    pub line: u64,
}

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

/// Grades a list and keeps it, move by move, for the screen.
pub fn transcript(source: impl Read, stated: &Stated) -> Result<Transcript, Unreadable> {
    let text = transcript::whole_text(source)?;
    let mut listing = read::read(&text[..], &stated.given, &mut Account::default())?;
    let grade = judge(&mut listing, stated)?;
    Transcript::new(grade, &mut listing.tape, &text)
}

fn judge(listing: &mut Listing, stated: &Stated) -> Result<Grade, Unreadable> {
    let (
        task,
        Replay {
            moves,
            position,
            fault,
        },
    ) = task::settle(listing, stated)?;
    let shortest = Route::between(&task.start, &task.goal, task.rules);
    let is_loop = listing.tape.watch.endless == Some(Endless::Loop);
    let verdict = match fault {
        Some(fault) => Verdict::Illegal(fault),
        None if position != task.goal || is_loop => Verdict::Unfinished {
            is_loop,
            left: Route::between(&position, &task.goal, task.rules)
                .length()
                .clone(),
        },
        None if *shortest.length() == moves.into() => Verdict::Optimal,
        None => Verdict::Solved {
            extra: Step::from(moves).minus(shortest.length()),
            first_wasted: replay::first_wasted(&mut listing.tape, &task)?,
            is_earls: task.rules == Rules::Any && replay::is_earls_route(&mut listing.tape, &task)?,
        },
    };
    let mut grade = Grade {
        task,
        moves,
        position,
        verdict,
        slip: None,
        patterns: std::mem::take(&mut listing.patterns),
        notes: Vec::new(),
    };
    grade.slip = slip::likely(&mut listing.tape, &grade)?;
    if grade.slip.is_none()
        && !is_loop
        && let Some(disks) = slip::other_size(&mut listing.tape, &grade.task)?
    {
        grade
            .notes
            .push(format!("the list is a whole solution for {disks}"));
    }
    grade.notes.extend(disagreements(listing, &grade.task));
    grade.notes.append(&mut listing.notes);
    Ok(grade)
}

/// Where the text around the list says something else than the list does.
fn disagreements(listing: &Listing, task: &Task) -> Vec<String> {
    let (moves, disks) = (listing.tape.len(), task.start.disks());
    let note = |claim: &read::claim::Claim| {
        let (line, said) = (claim.line, *claim.numbers.last()?);
        let (fits_moves, fits_disks) = (
            claim.numbers.contains(&moves),
            claim.numbers.contains(&disks.get().into()),
        );
        let listed = counted(moves, "move");
        match claim.subject {
            Subject::Moves if !fits_moves => Some(format!(
                "line {line} states a total of {said}, but the list has {listed}"
            )),
            Subject::Disks if !fits_disks => Some(format!(
                "line {line} speaks of {said} disks: if that is the task, give --disks {said}"
            )),
            Subject::Either if !fits_moves && !fits_disks => Some(format!(
                "line {line} states {said}, but the list has {listed} with {disks}"
            )),
            _ => None,
        }
    };
    listing.claims.iter().filter_map(note).collect()
}
