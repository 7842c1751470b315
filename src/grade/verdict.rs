//! From what one command did to its verdict, in words.

use super::{
    cause::Cause,
    class::Marker,
    error_line,
    judge::Outcome,
    marks::{Marks, RunMark, RunVerdict},
    plan::Limits,
    run::{Ending, Ran},
    sandbox::Sandbox,
};
use crate::{
    check::Verdict,
    platform::process::{self, Exit},
    puzzle::Disks,
    text::safe::shortened,
};

const LONGEST_ERROR: usize = 240;

/// Marks every size, if the build failed.
pub fn of_build(ran: &Ran, marker: &Marker, marks: &mut Marks) {
    // Some compilers report on standard output.
    let report = format!("{}\n{}", String::from_utf8_lossy(&ran.output), ran.errors);
    let error = error_line::of_build(&report);
    if let Some((verdict, _, why)) = mishap(ran, error, marker, None) {
        let why = format!("the build failed: {why}");
        let mark = |&disks| RunMark::new(disks, verdict, Some(Cause::Build), why.clone());
        marks.runs = marker.plan.sizes.iter().map(mark).collect();
        marks.diagnosis = Some(Cause::Build.diagnosis());
    }
}

/// The verdict, cause and reason of a command that earns nothing, whatever it printed. `error` is
/// the line to show from its error report.
fn mishap(
    ran: &Ran,
    error: Option<&str>,
    marker: &Marker,
    disks: Option<Disks>,
) -> Option<(RunVerdict, Cause, String)> {
    let limits = marker.plan.limits(disks);
    Some(match &ran.ending {
        Ending::Exited(status) if status.success() => return None,
        Ending::Exited(status) => {
            let exit = process::exit_of(*status);
            if let Some((cause, why)) = past_a_limit(ran, &exit, &marker.sandbox, limits) {
                return Some((RunVerdict::Crashed, cause, why));
            }
            let why = match error {
                Some(error) => format!("{} ({exit})", shortened(error, LONGEST_ERROR)),
                None => exit.to_string(),
            };
            let cause = error.and_then(error_line::cause_of).unwrap_or(match exit {
                Exit::StackOverflow => Cause::EndlessRecursion,
                Exit::SegmentationFault => Cause::SegmentationFault,
                Exit::FileTooLarge | Exit::Status(_) | Exit::Other(_) => Cause::Crash,
            });
            (RunVerdict::Crashed, cause, why)
        }
        Ending::NotStarted(why) => (RunVerdict::Crashed, Cause::NothingToRun, why.clone()),
        Ending::OutOfMemory => {
            let why = format!("stopped at {} GiB of memory", limits.memory_gib);
            (RunVerdict::Crashed, Cause::Memory, why)
        }
        Ending::OutOfTime(_) => {
            let why = format!("still running after {} s", limits.time.as_secs_f64());
            (RunVerdict::Timeout, Cause::Time, why)
        }
        Ending::Flooded => {
            let why = format!("still printing after {} MiB", limits.output_bytes >> 20);
            (RunVerdict::Timeout, Cause::Flood, why)
        }
    })
}

/// A crash that comes of being confined.
fn past_a_limit(
    ran: &Ran,
    exit: &Exit,
    sandbox: &Sandbox,
    limits: Limits,
) -> Option<(Cause, String)> {
    let is_too_large =
        matches!(exit, Exit::FileTooLarge) || error_line::of_large_file(&ran.errors).is_some();
    if is_too_large && !sandbox.is_trusted() {
        let why = format!("stopped at a file of {} MiB", limits.file_bytes >> 20);
        return Some((Cause::FileTooLarge, why));
    }
    let error = shortened(error_line::of_refusal(&ran.errors)?, LONGEST_ERROR);
    let why = format!("{error} (a program is confined to its own folder, unless --trust is given)");
    sandbox.is_confining().then_some((Cause::Refused, why))
}

pub fn of_run(ran: &Ran, disks: Disks, outcome: &Outcome, marker: &Marker) -> RunMark {
    let listed = mark_list(disks, &ran.output, outcome);
    let error = error_line::of_crash(&ran.errors);
    let Some((verdict, cause, mut why)) = mishap(ran, error, marker, Some(disks)) else {
        return listed;
    };
    if let Some(place) = error_line::place_of_crash(&ran.errors) {
        why = format!("{}: {why}", shortened(&place, LONGEST_ERROR));
    }
    // The program may have printed its error among its moves, so this line may be either.
    if error.is_none()
        && matches!(ran.ending, Ending::Exited(_))
        && let Some(line) = error_line::of_crash(&String::from_utf8_lossy(&ran.output))
    {
        why += &format!(" after printing '{}'", shortened(line, LONGEST_ERROR));
    }
    if listed.is_optimal() {
        why += "; the list before that is optimal";
    }
    RunMark {
        may_be_right: listed.is_optimal(),
        ..RunMark::new(disks, verdict, Some(cause), why)
    }
}

fn mark_list(disks: Disks, output: &[u8], outcome: &Outcome) -> RunMark {
    let unreadable = |cause, why| RunMark::new(disks, RunVerdict::Unreadable, Some(cause), why);
    let grade = match outcome {
        Ok(grade) => grade,
        Err(_) if output.trim_ascii().is_empty() => {
            return unreadable(Cause::NoOutput, "it printed nothing".into());
        }
        Err(error) => {
            let place = error.line.map(|line| format!("output line {line}: "));
            let why = place.unwrap_or_default() + &error.cause;
            return RunMark {
                may_be_right: true,
                ..unreadable(Cause::Unreadable, why)
            };
        }
    };
    let (verdict, cause) = match grade.verdict {
        Verdict::Optimal => (RunVerdict::Optimal, None),
        Verdict::Solved { .. } => (RunVerdict::Solved, Some(Cause::ExtraMoves)),
        Verdict::Unfinished { .. } => (RunVerdict::Unfinished, Some(Cause::StopsShort)),
        Verdict::Illegal(_) => (RunVerdict::Illegal, Some(Cause::IllegalMove)),
    };
    // `fails at move 2 on line 2` would send a student to line 2 of their program.
    let summary = grade.summary().replace(" on line ", " on output line ");
    let mut mark = RunMark::new(disks, verdict, cause, summary);
    mark.reasons.extend(grade.facts());
    mark
}
