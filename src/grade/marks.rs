//! What became of a submission.

use super::cause::Cause;
use crate::{
    puzzle::Disks,
    text::{pegs::PegNames, safe::printable},
};

#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// One for each size, or none if it could not be marked through no fault of the program's.
    pub runs: Vec<RunMark>,
    pub diagnosis: Option<Diagnosis>,
    /// Whether the teacher might mark it higher than the program has.
    pub(super) is_doubtful: bool,
    /// The flags with which `hanoi trace` shows it going wrong, if it can.
    pub to_trace: Option<Vec<String>>,
    /// The smallest run with a wrong list, with its names for source, spare and target.
    pub to_replay: Option<(Disks, PegNames)>,
    /// What the teacher should know besides, such as why there is no mark.
    pub notes: Vec<String>,
    /// Whether something that the teacher asked for could not be done.
    pub had_trouble: bool,
}

/// The one mistake that explains the runs.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// A few words that are the same for every program with this mistake, so a class can be tallied.
    pub name: &'static str,
    /// Whole sentences, or none where the first failure says it all.
    pub words: String,
    /// The line of the student's file, where one is sure.
    pub line: Option<u32>,
    /// That line, after its number.
    pub quoted: Option<String>,
}

impl Diagnosis {
    pub(super) const fn new(name: &'static str, words: String) -> Self {
        Self {
            name,
            words,
            line: None,
            quoted: None,
        }
    }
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
    pub may_be_right: bool,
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
            may_be_right: false,
        }
    }

    pub fn is_optimal(&self) -> bool {
        self.verdict == RunVerdict::Optimal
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

    pub const fn is_doubtful(&self) -> bool {
        self.is_doubtful
    }

    pub fn slip_name(&self) -> Option<&'static str> {
        self.diagnosis.as_ref().map(|it| it.name)
    }

    pub fn line(&self) -> Option<u32> {
        self.diagnosis.as_ref()?.line
    }

    /// A run's reasons in one line. Those of the first that failed start with the diagnosis.
    pub fn detail(&self, run: &RunMark) -> String {
        let reasons = run.reasons.join(". ");
        let is_first = self
            .failures()
            .next()
            .is_some_and(|it| it.disks == run.disks);
        match &self.diagnosis {
            Some(it) if is_first && !it.words.is_empty() => format!("{} {reasons}", it.words),
            _ => reasons,
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &RunMark> + Clone {
        self.runs.iter().filter(|run| !run.is_optimal())
    }

    pub fn optimal_runs(&self) -> usize {
        self.runs.iter().filter(|run| run.is_optimal()).count()
    }

    /// The runs of these sizes that could not be read have proved to make no move.
    pub(super) fn found_no_move_with(&mut self, is_known: impl Fn(Disks) -> bool) {
        for run in &mut self.runs {
            if run.cause == Some(Cause::Unreadable) && is_known(run.disks) {
                run.reasons = vec!["it printed no move".into()];
                self.is_doubtful = false;
            }
        }
    }

    pub(super) fn note_trouble(&mut self, note: String) {
        self.notes.push(note);
        self.had_trouble = true;
    }
}
