//! Finds the one mistake that explains a submission's runs. It asks in this order:
//!
//! 1. Is the list the same for every size?
//! 2. For Python, which line does a recording of the program blame?
//! 3. Which usual slip would print these lists?

use super::{
    cause::Cause,
    judge::{self, Outcome},
    language::Method,
    marks::{Diagnosis, Marks, RunMark, RunVerdict},
    plan::Plan,
    record::Mode,
    run::Ran,
};
use crate::{
    check::{self, MOST_COMPARED, Printed, Slip, Verdict},
    puzzle::{Peg, Rules},
    trace::{self, Recording, Trace},
};

const SAME_LIST: &str = "the same list for every number of disks";
const NEVER_PRINTS: &str = "the function is never called, or returns before it prints";

/// A run for each of the plan's sizes, and what its output was read as.
pub struct Evidence<'a> {
    pub plan: &'a Plan,
    pub runs: &'a [Ran],
    pub outcomes: &'a [Outcome],
    pub is_python: bool,
}

impl Evidence<'_> {
    /// Completes marks that have their runs. `record` runs a Python file again, to see it fail.
    pub fn diagnose(&self, marks: &mut Marks, record: impl FnOnce(Mode) -> Option<Recording>) {
        let Some(cause) = marks.runs.iter().find_map(|run| run.cause) else {
            return;
        };
        let mut sizes = marks.runs.iter().zip(self.outcomes);
        marks.to_replay = sizes.find_map(|(run, outcome)| {
            let pegs = judge::roles(&outcome.as_ref().ok()?.task)?;
            (!run.is_optimal()).then_some((run.disks, pegs))
        });
        // One run that is surely wrong leaves no doubt about the program.
        marks.is_doubtful = marks
            .runs
            .iter()
            .all(|it| it.is_optimal() || it.may_be_right);

        let is_same_list = self.is_same_list();
        let diagnosis = if is_same_list && let Some(words) = self.fixed_tower() {
            marks.is_doubtful = false;
            Diagnosis::new(SAME_LIST, words)
        } else {
            let mode = match self.plan.method {
                Method::Function => Mode::Function,
                _ if is_same_list => Mode::Resized,
                _ => Mode::AsIs,
            };
            let mut found = None;
            if self.is_python && cause.may_have_a_line() {
                found = record(mode).and_then(|it| self.of_recording(&it, cause, marks));
            }
            let mut found = found.unwrap_or_else(|| self.of_the_lists(cause, marks));
            if is_same_list {
                let first = "It prints the same moves, whatever number of disks it is given.";
                found.name = SAME_LIST;
                found.words = format!("{first} {}", found.words).trim_end().into();
            }
            found
        };
        if marks.is_doubtful {
            let is_unreadable = |run: &RunMark| run.verdict == RunVerdict::Unreadable;
            let why = match marks.failures().any(is_unreadable) {
                true => "its moves may be right",
                false => "it printed the right moves before it failed",
            };
            marks.notes.push(format!("check it by hand: {why}"));
        }
        marks.diagnosis = Some(diagnosis);
    }

    fn is_same_output(&self) -> bool {
        let first = &self.runs[0].output;
        self.runs.len() > 1 && self.runs.iter().all(|ran| ran.output == *first)
    }

    /// Whether every run ends well with the same moves. The text may differ, by a time or an echo.
    fn is_same_list(&self) -> bool {
        if self.runs.len() < 2 || !self.runs.iter().all(Ran::has_succeeded) {
            return false;
        }
        let pegs_of = |ran: &Ran| -> Option<Vec<(Peg, Peg)>> {
            let grade = judge::by_itself(&ran.output, &self.plan.stated).ok()?;
            Some(Vec::from_iter(
                grade.first_moves.iter().map(|it| (it.from, it.to)),
            ))
        };
        let Some(first) = pegs_of(&self.runs[0]).filter(|moves| !moves.is_empty()) else {
            return false;
        };
        let is_as_first = |ran| pegs_of(ran).as_ref() == Some(&first);
        self.is_same_output() || self.runs[1..].iter().all(is_as_first)
    }

    /// What to say if that one list is a whole solution. A single move may be any mistake's.
    fn fixed_tower(&self) -> Option<String> {
        let own = judge::by_itself(&self.runs[0].output, &self.plan.stated).ok()?;
        if !matches!(own.verdict, Verdict::Optimal) || own.moves < 2 {
            return None;
        }
        let (disks, end) = (own.task.start.disks(), own.task.name_of(&own.task.goal));
        let mut words = format!("It always solves {disks}. Read the number from the input.");
        let asked = self.outcomes.iter().flatten().next_back();
        if own.task.is_ordered
            && let Some(target) = asked.map(|it| it.task.name_of(&it.task.goal))
            && target != end
        {
            words += &format!(" Its tower also ends on {end}, and has to end on {target}.");
        } else if self.is_python && matches!(self.plan.method, Method::Program) {
            words += " Or add --function, which marks it whatever number it has.";
        }
        Some(words)
    }

    /// `cause` is that of the smallest run that failed.
    fn of_recording(
        &self,
        recording: &Recording,
        cause: Cause,
        marks: &mut Marks,
    ) -> Option<Diagnosis> {
        let (trace, blame) = (&recording.trace, recording.blame.as_ref()?);
        let moves = recording.moves.as_ref()?;
        let mut words = blame.words.clone();
        let name = match blame.cause {
            trace::Cause::Stopped if cause.is_a_limit() => cause.into(),
            // Recording is slow, so a busy machine can stop a run that would have ended.
            trace::Cause::Stopped => return None,
            trace::Cause::NoMoves if self.may_hide_moves() => return None,
            trace::Cause::NoMoves if blame.line.is_none() => {
                words += &format!(" If a line does that already, {NEVER_PRINTS}.");
                name_of(blame.cause)
            }
            other if blame.line.is_none() => by_parity(&marks.runs).unwrap_or(name_of(other)),
            other => name_of(other),
        };
        if moves.get(0).is_none() && moves.refused.is_none() {
            let is_never = blame.cause == trace::Cause::NoMoves;
            marks.found_no_move_with(|disks| is_never || disks.count() == moves.tower.disks);
        }
        marks.to_trace = Some(trace_flags(trace, moves.rules));
        marks.is_doubtful &= moves.is_shortest();
        Some(Diagnosis {
            name,
            words,
            line: blame.line.map(|line| line.0),
            quoted: blame.quoted(trace),
        })
    }

    /// Whether the output grows enough to hold every move, in some form that we cannot read.
    fn may_hide_moves(&self) -> bool {
        let last = self.runs.len() - 1;
        let [fewest, most] = [0, last].map(|at| self.plan.moves(self.plan.sizes[at]));
        let [shortest, longest] = [0, last].map(|at| self.runs[at].output.len() as u64);
        longest > 0 && longest >= shortest + (most - fewest)
    }

    /// All that the lists show, for a program that we cannot look into.
    fn of_the_lists(&self, cause: Cause, marks: &mut Marks) -> Diagnosis {
        let sure = self.in_the_recursion(&marks.runs);
        let slip = if let Some(slip) = sure.or_else(|| self.no_move(&marks.runs)) {
            // With these slips, the runs that could not be read make no move.
            marks.found_no_move_with(|_| true);
            slip
        } else if let Some(name) = by_parity(&marks.runs) {
            return Diagnosis::new(name, String::new());
        } else if let Some(slip) = self.agreed(&marks.runs) {
            slip
        } else {
            return cause.diagnosis();
        };
        Diagnosis::new(slip.name, format!("Likely slip: {}.", slip.words))
    }

    /// The slip of the one procedure that gives every list.
    fn in_the_recursion(&self, runs: &[RunMark]) -> Option<Slip> {
        let largest = self.outcomes.iter().flatten().next_back()?;
        let mut lists = Vec::new();
        for (run, outcome) in runs.iter().zip(self.outcomes) {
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

    /// Every run prints one and the same line, such as a prompt, and no more.
    fn no_move(&self, runs: &[RunMark]) -> Option<Slip> {
        let is_unreadable = runs.iter().all(|it| it.verdict == RunVerdict::Unreadable);
        let is_one_line = !self.runs[0].output.trim_ascii().contains(&b'\n');
        let is_it = self.is_same_output() && is_unreadable && is_one_line;
        is_it.then(|| Slip::new(name_of(trace::Cause::NoMoves), NEVER_PRINTS))
    }

    /// What one list suggests counts only if every wrong list suggests it.
    fn agreed(&self, runs: &[RunMark]) -> Option<Slip> {
        let failed = runs.iter().zip(self.outcomes);
        let mut slips = failed
            .filter(|(run, _)| !run.is_optimal())
            .map(|(_, outcome)| check::slip_outside_the_recursion(outcome.as_ref().ok()?));
        let first = slips.next()??;
        let is_agreed = slips.all(|slip| slip.is_some_and(|it| it.name == first.name));
        is_agreed.then_some(first)
    }
}

fn trace_flags(trace: &Trace, rules: Rules) -> Vec<String> {
    let mut flags = Vec::new();
    if rules != Rules::default() {
        flags.extend(["--rules".into(), rules.name().into()]);
    }
    // The file never calls its function, so we did.
    if let Some(call) = trace
        .calls()
        .find(|it| it.depth() == 1 && it.line().is_none())
    {
        flags.extend(["--call".into(), call.to_string()]);
    }
    flags
}

const fn name_of(cause: trace::Cause) -> &'static str {
    use trace::Cause::*;
    match cause {
        Syntax => "a syntax error",
        Crash | Stopped => "a crash",
        NoSmaller => "a call that is no smaller",
        NoBaseCase => "no base case",
        WrongBaseCase => "a wrong base case",
        SkipsSize => "a call that skips a size",
        FirstCall => "a wrong first call",
        WrongCall => "wrong pegs in a call",
        WrongMove => "a wrong move",
        WrongOrder => "a call or a move missing, or out of turn",
        NoMoves => "no move is printed",
        WrongValue => "a wrong return value",
        WrongOutput => "wrong output",
    }
}

/// The name of a slip that shows with every other size, as a loop's does.
fn by_parity(runs: &[RunMark]) -> Option<&'static str> {
    let passed: Vec<_> = runs.iter().filter(|run| run.is_optimal()).collect();
    let parity = passed.first()?.disks.get() % 2;
    let goes_by_parity = |run: &RunMark| run.is_optimal() == (run.disks.get() % 2 == parity);
    if passed.len() < 2 || runs.len() - passed.len() < 2 || !runs.iter().all(goes_by_parity) {
        return None;
    }
    Some(match parity {
        0 => "right only for even numbers of disks",
        _ => "right only for odd numbers of disks",
    })
}
