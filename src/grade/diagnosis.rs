//! From what the runs did to their verdicts, in words.

use super::{
    error_line,
    judge::{self, Outcome},
    marks::{RunMark, RunVerdict},
    plan::{Limits, Plan},
    run::{Ending, Ran},
};
use crate::{
    check::{Unreadable, Verdict},
    platform::process,
    puzzle::Disks,
    text::safe::printable,
};

const LONGEST_ERROR: usize = 240;

/// Why a command earns nothing, whatever it printed.
pub struct Mishap {
    verdict: RunVerdict,
    slip: &'static str,
    pub detail: String,
}

impl Mishap {
    /// `None` if the command ended well. `error` is the line to show from its error report.
    fn of(ran: &Ran, error: Option<&str>, limits: Limits) -> Option<Self> {
        let (verdict, slip, detail) = match &ran.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(status) => {
                let exit = process::describe_exit(*status);
                let detail = match error {
                    Some(error) => format!("{} ({exit})", shortened(error)),
                    None => exit,
                };
                let slip = match error.is_some_and(error_line::is_stack_overflow) {
                    true => "recursion that never reaches a base case",
                    false => "a crash",
                };
                (RunVerdict::Crashed, slip, detail)
            }
            Ending::NotStarted(cause) => (RunVerdict::Crashed, "nothing to run", printable(cause)),
            Ending::OutOfMemory => {
                let detail = format!("stopped at {} GiB of memory", limits.memory_gib);
                (RunVerdict::Crashed, "too much memory", detail)
            }
            Ending::OutOfTime(_) => {
                let detail = format!("still running after {} s", limits.time.as_secs_f64());
                (RunVerdict::Timeout, "no end in time", detail)
            }
            Ending::Flooded => {
                let detail = format!("still printing after {} MiB", limits.output_bytes >> 20);
                (RunVerdict::Timeout, "endless output", detail)
            }
        };
        Some(Self {
            verdict,
            slip,
            detail,
        })
    }

    pub fn of_build(ran: &Ran, limits: Limits) -> Option<Self> {
        // Some compilers report on standard output.
        let report = [&ran.output[..], b"\n", &ran.errors].concat();
        let mishap = Self::of(
            ran,
            error_line::of_build(&String::from_utf8_lossy(&report)),
            limits,
        )?;
        Some(Self {
            verdict: mishap.verdict,
            slip: "the build fails",
            detail: format!("the build failed: {}", mishap.detail),
        })
    }

    pub fn of_run(ran: &Ran, limits: Limits) -> Option<Self> {
        let errors = String::from_utf8_lossy(&ran.errors);
        let error = error_line::of_crash(&errors);
        let mut mishap = Self::of(ran, error, limits)?;
        // The program may have printed its error among its moves, so this line may be either.
        if error.is_none()
            && matches!(ran.ending, Ending::Exited(_))
            && let Some(line) = error_line::of_crash(&String::from_utf8_lossy(&ran.output))
        {
            mishap.detail += &format!(" after printing '{}'", shortened(line));
        }
        Some(mishap)
    }

    pub fn mark(&self, disks: Disks) -> RunMark {
        RunMark {
            disks,
            verdict: self.verdict,
            reasons: vec![self.detail.clone()],
            slip: Some(self.slip),
            pegs: None,
            is_doubtful: false,
        }
    }
}

fn shortened(line: &str) -> String {
    match line.char_indices().nth(LONGEST_ERROR) {
        Some((end, _)) => printable(&line[..end]) + "...",
        None => printable(line),
    }
}

/// A mark for each of the plan's sizes.
pub fn mark_runs(runs: &[Ran], plan: &Plan) -> Vec<RunMark> {
    let outputs = runs.iter().map(|ran| &ran.output[..]);
    let lists: Vec<_> = plan.sizes.iter().copied().zip(outputs).collect();
    let outcomes = judge::judge(&lists, &plan.stated);
    let mut marks = Vec::new();
    for ((ran, &disks), outcome) in runs.iter().zip(&plan.sizes).zip(outcomes) {
        let listed = mark_list(disks, &ran.output, &outcome);
        marks.push(match Mishap::of_run(ran, plan.run_limits(disks)) {
            None => listed,
            Some(mut mishap) => {
                if listed.is_optimal() {
                    mishap.detail += "; the list before that is optimal";
                }
                RunMark {
                    is_doubtful: listed.is_optimal(),
                    ..mishap.mark(disks)
                }
            }
        });
    }
    marks
}

fn mark_list(disks: Disks, output: &[u8], outcome: &Outcome) -> RunMark {
    let (verdict, slip, reasons) = match outcome {
        Ok(grade) => {
            let (verdict, kind) = match grade.verdict {
                Verdict::Optimal => (RunVerdict::Optimal, None),
                Verdict::Solved { .. } => (RunVerdict::Solved, Some("too many moves")),
                Verdict::Unfinished { .. } => (
                    RunVerdict::Unfinished,
                    Some("the list stops short of the goal"),
                ),
                Verdict::Illegal(_) => (RunVerdict::Illegal, Some("an illegal move")),
            };
            let slip = grade.slip.as_ref().map(|slip| slip.name).or(kind);
            let reasons = [vec![grade.summary()], grade.details()].concat();
            (verdict, slip, reasons)
        }
        Err(_) if output.trim_ascii().is_empty() => {
            let reasons = vec!["it printed nothing".into()];
            (RunVerdict::Unreadable, Some("no output"), reasons)
        }
        Err(Unreadable { line, cause, .. }) => {
            let place = line.map(|line| format!("line {line}: "));
            let reasons = vec![place.unwrap_or_default() + cause];
            (
                RunVerdict::Unreadable,
                Some("output that cannot be read"),
                reasons,
            )
        }
    };
    RunMark {
        disks,
        verdict,
        reasons,
        slip,
        pegs: outcome
            .as_ref()
            .ok()
            .and_then(|grade| judge::roles(&grade.task)),
        is_doubtful: outcome.is_err() && !output.trim_ascii().is_empty(),
    }
}

/// A slip that shows only across the sizes, or else that of the largest size that failed, since
/// a longer list fits fewer slips.
pub fn main_slip(runs: &[Ran], marks: &[RunMark]) -> Option<&'static str> {
    let failed = marks.iter().rfind(|mark| !mark.is_optimal())?;
    let passes = marks.iter().filter(|mark| mark.is_optimal()).count();
    if passes == 1 && runs.windows(2).all(|pair| pair[0].output == pair[1].output) {
        return Some("the same list for every number of disks");
    }
    let has_failing_parity = |mark: &RunMark| mark.disks.get() % 2 == failed.disks.get() % 2;
    let goes_by_parity = marks
        .iter()
        .all(|mark| mark.is_optimal() != has_failing_parity(mark));
    if !goes_by_parity || passes < 2 || marks.len() - passes < 2 {
        failed.slip
    } else if failed.disks.get().is_multiple_of(2) {
        Some("right only for odd numbers of disks")
    } else {
        Some("right only for even numbers of disks")
    }
}
