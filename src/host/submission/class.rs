//! Marks several submissions at once, and reports them in the order given.

use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{
        RwLock,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, Receiver},
    },
    thread,
};

use super::{
    marking::{self, Launch, Marked, Shared},
    marks::Marks,
    plan::{Plan, Submission},
    stop::Stop,
};
use crate::text::{BadInput, refuse};

type Finished = (usize, Result<Marked, BadInput>);

/// Ends early at a stop, at an error from `report`, or when a command proves to be wrong.
pub fn mark_class<E: From<BadInput>>(
    submissions: &[Submission],
    plan: &Plan,
    stop: &Stop,
    report: impl FnMut(&Submission, Marks) -> Result<(), E>,
) -> Result<(), E> {
    let shared = &Shared {
        plan,
        stop,
        machine: RwLock::new(()),
    };
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for _ in 0..plan.jobs.min(submissions.len()) {
            let sender = sender.clone();
            let job = move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let marked = submissions
                        .get(index)
                        .and_then(|submission| stop.unless_requested(|| mark(submission, shared)));
                    if marked.is_none_or(|marked| sender.send((index, marked)).is_err()) {
                        break;
                    }
                }
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, job) {
                refuse!("cannot start {} jobs: {error}", plan.jobs);
            }
        }
        drop(sender);
        report_in_order(finished, submissions, stop, report)
    })
}

/// A bug of ours that one student's output sets off must not cost the others their marks.
fn mark(submission: &Submission, shared: &Shared) -> Result<Marked, BadInput> {
    panic::catch_unwind(AssertUnwindSafe(|| marking::mark(submission, shared))).unwrap_or_else(
        |_| {
            let mut marked = Marked::default();
            marked.marks.note_trouble("hanoi itself failed".into());
            Ok(marked)
        },
    )
}

/// Holds the marks back until some program has started, so that a mistyped command gives an error
/// and not a column of zeros.
fn report_in_order<E: From<BadInput>>(
    finished: Receiver<Finished>,
    submissions: &[Submission],
    stop: &Stop,
    mut report: impl FnMut(&Submission, Marks) -> Result<(), E>,
) -> Result<(), E> {
    let mut waiting = BTreeMap::new();
    let mut reported = 0;
    let mut has_any_started = false;
    let mut failures = Vec::new();
    for (index, marked) in finished {
        let Marked { marks, launch } = marked?;
        waiting.insert(index, marks);
        match launch {
            Launch::Started => has_any_started = true,
            Launch::Failed(cause) => failures.push(cause),
            Launch::NotTried => {}
        }
        while has_any_started && let Some(marks) = waiting.remove(&reported) {
            report(&submissions[reported], marks)?;
            reported += 1;
        }
    }
    if stop.is_requested() {
        return Ok(());
    }
    // With a single failure, the student may as well have misnamed a file.
    if !has_any_started && let [cause, _, ..] = &failures[..] {
        refuse!(
            "no submission could be started: {cause}\nNothing is marked. Commands run in the copy, so give your own files by their full paths."
        );
    }
    waiting
        .into_iter()
        .try_for_each(|(index, marks)| report(&submissions[index], marks))
}
