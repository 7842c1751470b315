//! Marks a submission's runs, and finds the one mistake that explains them all.

use super::{
    cause::Cause,
    class::Marker,
    judge::{self, Outcome},
    marks::{Marks, RunMark, RunVerdict},
    run::Ran,
    verdict,
};
use crate::check::{self, MOST_COMPARED, Printed, Slip};

/// Takes a run for each of the plan's sizes.
pub fn of_runs(runs: &[Ran], marker: &Marker, marks: &mut Marks) {
    let plan = &marker.plan;
    let outputs = runs.iter().map(|ran| &ran.output[..]);
    let lists: Vec<_> = plan.sizes.iter().copied().zip(outputs).collect();
    let outcomes = judge::judge(&lists, &plan.stated);
    for ((ran, &disks), outcome) in runs.iter().zip(&plan.sizes).zip(&outcomes) {
        marks
            .runs
            .push(verdict::of_run(ran, disks, outcome, marker));
    }
    let mut failed: Vec<_> = (0..runs.len()).collect();
    failed.retain(|&index| !marks.runs[index].is_optimal());
    let Some(cause) = marks.runs.iter().find_map(|run| run.cause) else {
        return;
    };
    let first = failed[0];

    // What one list suggests is only a candidate, since the next list may rule it out.
    let suggested = |index: usize| outcomes[index].as_ref().ok()?.slip.as_ref();
    let name_of = |index: usize| suggested(index).map(|slip| slip.name);
    let is_agreed = failed.iter().all(|&index| name_of(index) == name_of(first));
    let prints_no_move = prints_no_move(runs, &marks.runs);
    let slip = if let Some(slip) = in_the_recursion(&marks.runs, &outcomes) {
        slip
    } else if prints_no_move {
        let words = "the function is never called, or returns before it prints";
        Slip::new("no move is printed", words)
    } else if let Some(slip) = across_sizes(runs, &marks.runs) {
        slip
    } else if is_agreed && let Some(slip) = suggested(first) {
        slip.clone()
    } else {
        cause.slip()
    };

    // `replay` sees one list, and the smallest may be too short to show the slip.
    let shows_it = |own: &Slip| own.flawed == slip.flawed;
    failed.sort_by_key(|&index| !suggested(index).is_some_and(shows_it));
    marks.to_replay = failed.iter().find_map(|&index| {
        let pegs = judge::roles(&outcomes[index].as_ref().ok()?.task)?;
        Some((plan.sizes[index], pegs))
    });
    // With these slips, the runs that could not be read make no move, so a prompt hides none.
    if slip.flawed.is_some() || prints_no_move {
        for run in &mut marks.runs {
            run.is_doubtful = false;
            if run.verdict == RunVerdict::Unreadable {
                run.reasons = vec!["it printed no move".into()];
            }
        }
    }
    if !slip.words.is_empty() {
        let reason = format!("likely slip: {}", slip.words);
        marks.runs[first].reasons.push(reason);
    }
    if marks.is_doubtful() {
        let note = "check it by hand: its moves may be right";
        marks.notes.push(note.into());
    }
    marks.slip = Some(slip);
}

/// The slip of the one procedure that gives every list.
fn in_the_recursion(runs: &[RunMark], outcomes: &[Outcome]) -> Option<Slip> {
    let largest = outcomes.iter().flatten().next_back()?;
    let mut lists = Vec::new();
    for (run, outcome) in runs.iter().zip(outcomes) {
        let overflowed = run.cause == Some(Cause::EndlessRecursion);
        if matches!(run.verdict, RunVerdict::Crashed | RunVerdict::Timeout) && !overflowed {
            return None;
        }
        let grade = outcome.as_ref().ok();
        let moves = grade.map_or(&[][..], |grade| &grade.first_moves);
        if moves.len() < MOST_COMPARED || overflowed {
            lists.push(Printed {
                disks: run.disks,
                task: &grade.unwrap_or(largest).task,
                moves,
                overflowed,
            });
        }
    }
    let [slip] = check::slips_behind(&lists).try_into().ok()?;
    Some(slip)
}

/// Whether every run prints one and the same line, such as a prompt, and no more.
fn prints_no_move(runs: &[Ran], marks: &[RunMark]) -> bool {
    let is_unreadable = marks.iter().all(|it| it.verdict == RunVerdict::Unreadable);
    let is_one_line = !runs[0].output.trim_ascii().contains(&b'\n');
    is_always_same(runs) && is_unreadable && is_one_line
}

fn is_always_same(runs: &[Ran]) -> bool {
    runs.len() > 1 && runs.iter().all(|ran| ran.output == runs[0].output)
}

/// A slip that no single list can show.
fn across_sizes(runs: &[Ran], marks: &[RunMark]) -> Option<Slip> {
    let passed: Vec<_> = marks.iter().filter(|mark| mark.is_optimal()).collect();
    let disks = passed.first()?.disks;
    if passed.len() == 1 && is_always_same(runs) {
        let words = format!("it always solves {disks}: read the number from the input");
        return Some(Slip::new("the same list for every number of disks", words));
    }
    let parity = disks.get() % 2;
    let goes_by_parity = |mark: &RunMark| mark.is_optimal() == (mark.disks.get() % 2 == parity);
    if passed.len() < 2 || marks.len() - passed.len() < 2 || !marks.iter().all(goes_by_parity) {
        return None;
    }
    Some(match parity {
        0 => Slip::new("right only for even numbers of disks", ""),
        _ => Slip::new("right only for odd numbers of disks", ""),
    })
}
