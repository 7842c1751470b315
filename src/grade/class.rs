//! Marks several submissions at once, and reports them in the order given.

use std::{
    collections::BTreeMap,
    panic::{self, AssertUnwindSafe},
    sync::{
        RwLock,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use super::{
    cancel::Cancel,
    marking::{self, Shared},
    marks::Marks,
    plan::{Plan, Submission},
};
use crate::text::{BadInput, refuse};

/// Ends early when cancelled, at an error from `report`, or when a command proves to be wrong.
pub fn mark_class<E: From<BadInput>>(
    submissions: &[Submission],
    plan: &Plan,
    cancel: &Cancel,
    mut report: impl FnMut(&Submission, Marks) -> Result<(), E>,
) -> Result<(), E> {
    let shared = &Shared {
        plan,
        cancel,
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
                    let marks = submissions.get(index).and_then(|submission| {
                        cancel.unless_requested(|| mark(submission, shared))
                    });
                    if marks.is_none_or(|marks| sender.send((index, marks)).is_err()) {
                        break;
                    }
                }
            };
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, job) {
                refuse!("cannot start {} jobs: {error}", plan.jobs);
            }
        }
        drop(sender);

        let mut waiting = BTreeMap::new();
        let mut reported = 0;
        for (index, marks) in finished {
            waiting.insert(index, marks?);
            while let Some(marks) = waiting.remove(&reported) {
                report(&submissions[reported], marks)?;
                reported += 1;
            }
        }
        Ok(())
    })
}

/// A bug of ours that one student's output sets off must not cost the others their marks.
fn mark(submission: &Submission, shared: &Shared) -> Result<Marks, BadInput> {
    panic::catch_unwind(AssertUnwindSafe(|| marking::mark(submission, shared)))
        .unwrap_or_else(|_| Ok(Marks::unmarked("hanoi itself failed")))
}
