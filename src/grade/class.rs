//! Marks several submissions at once, reports them in the order given, and stops when asked to.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, RwLock, mpsc},
    thread,
};

use super::{
    marking,
    marks::Marks,
    plan::{Plan, Submission},
    sandbox::Sandbox,
};
use crate::text::{BadInput, refuse};

/// What all the jobs share.
pub struct Marker {
    pub plan: Plan,
    /// Shared by the commands in progress, so that one can wait to have the machine to itself.
    pub(super) machine: RwLock<()>,
    pub(super) sandbox: Sandbox,
}

impl Marker {
    pub fn new(plan: Plan, class: &[Submission], is_trusted: bool) -> Result<Self, BadInput> {
        let paths = Vec::from_iter(class.iter().map(|one| one.path.as_path()));
        Ok(Self {
            plan,
            machine: RwLock::default(),
            sandbox: Sandbox::new(&paths, is_trusted)?,
        })
    }

    /// Ends early when stopped, at an error from `report`, or when a command proves to be wrong.
    pub fn mark_class<'a, E: From<BadInput>>(
        &self,
        submissions: &'a [Submission],
        mut report: impl FnMut(&'a Submission, Marks) -> Result<(), E>,
    ) -> Result<(), E> {
        // Each submission has a channel of its own, so marks that come early wait for their turn.
        let channels = submissions.iter().map(|_| mpsc::channel());
        let (senders, receivers): (Vec<_>, Vec<_>) = channels.unzip();
        let queue = Mutex::new(submissions.iter().zip(senders));
        let next = || queue.lock().ok()?.next();
        let job = || {
            while let Some((submission, sender)) = next() {
                if let Some(marks) = self.mark(submission)
                    && sender.send(marks).is_err()
                {
                    break;
                }
            }
        };
        let result = thread::scope(|scope| {
            for _ in 0..self.plan.jobs {
                if let Err(error) = thread::Builder::new().spawn_scoped(scope, job) {
                    refuse!("cannot start {} jobs: {error}", self.plan.jobs);
                }
            }
            for (submission, receiver) in submissions.iter().zip(receivers) {
                let Ok(marks) = receiver.recv() else { break };
                report(submission, marks?)?;
            }
            Ok(())
        });
        // Whoever listens for Ctrl-C keeps the marker, so it is never dropped.
        self.sandbox.clear();
        result
    }

    /// `None` once stopped, since that may have cut a run short.
    fn mark(&self, submission: &Submission) -> Option<Result<Marks, BadInput>> {
        if self.is_stopped() {
            return None;
        }
        // A bug of ours that one student's output sets off must not cost the others their marks.
        let marks = panic::catch_unwind(AssertUnwindSafe(|| marking::mark(submission, self)))
            .unwrap_or_else(|_| Ok(Marks::unmarked("hanoi itself failed")));
        (!self.is_stopped()).then_some(marks)
    }

    /// Ends every run, and returns once no process or folder is left.
    pub fn stop(&self) {
        self.sandbox.stop();
    }

    pub fn is_stopped(&self) -> bool {
        self.sandbox.is_stopped()
    }
}
