//! What became of a submission.

use super::cause::Cause;
use crate::{
    check::Slip,
    puzzle::Disks,
    text::{pegs::PegNames, safe::printable},
};

#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// One for each size, or none if it could not be marked through no fault of the program's.
    pub runs: Vec<RunMark>,
    /// The one mistake that explains the runs. It has no words where the first failure says it all.
    pub slip: Option<Slip>,
    /// The failed run that shows the mistake best, with its names for source, spare and target.
    pub to_replay: Option<(Disks, PegNames)>,
    /// What the teacher should know besides, such as why there is no mark.
    pub notes: Vec<String>,
    /// Whether something that the teacher asked for could not be done.
    pub had_trouble: bool,
}

#[derive(Clone, Debug)]
pub struct RunMark {
    pub disks: Disks,
    pub verdict: RunVerdict,
    /// What happened, and then what more there is to say of it.
    pub reasons: Vec<String>,
    /// An optimal run has none.
    pub cause: Option<Cause>,
    /// The moves may be right although they earn nothing, as when they could not be read.
    pub is_doubtful: bool,
}

/// A verdict of `check`, or what kept the run from getting one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum RunVerdict {
    Optimal,
    Solved,
    Unfinished,
    Illegal,
    Unreadable,
    Crashed,
    Timeout,
}

impl RunMark {
    pub(super) fn new(
        disks: Disks,
        verdict: RunVerdict,
        cause: Option<Cause>,
        why: String,
    ) -> Self {
        Self {
            disks,
            verdict,
            reasons: vec![why],
            cause,
            is_doubtful: false,
        }
    }

    pub fn is_optimal(&self) -> bool {
        self.verdict == RunVerdict::Optimal
    }

    /// The reasons in one line, as `check` joins them.
    pub fn detail(&self) -> String {
        self.reasons.join(". ")
    }
}

impl Marks {
    pub(super) fn unmarked(cause: &str) -> Self {
        let mut marks = Self::default();
        marks.note_trouble(printable(cause));
        marks
    }

    pub fn is_marked(&self) -> bool {
        !self.runs.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.is_marked() && self.runs.iter().all(RunMark::is_optimal)
    }

    /// Whether the teacher might mark it higher than the program has.
    pub fn is_doubtful(&self) -> bool {
        self.runs.iter().any(|run| run.is_doubtful)
    }

    pub fn slip_name(&self) -> Option<&'static str> {
        self.slip.as_ref().map(|slip| slip.name)
    }

    pub fn failures(&self) -> impl Iterator<Item = &RunMark> + Clone {
        self.runs.iter().filter(|run| !run.is_optimal())
    }

    pub fn optimal_runs(&self) -> usize {
        self.runs.iter().filter(|run| run.is_optimal()).count()
    }

    pub(super) fn note_trouble(&mut self, note: String) {
        self.notes.push(note);
        self.had_trouble = true;
    }
}
