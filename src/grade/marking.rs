//! One submission: copy it, build it, and run it for each number of disks.

use std::{path::Path, time::Duration};

use super::{
    class::Marker,
    clock::Overrun,
    command::{Template, fill},
    diagnosis::Evidence,
    error_line,
    judge::{self, Outcome},
    keep,
    language::{self, Method},
    marks::{Marks, RunMark},
    plan::Submission,
    record::{self, Mode},
    run::{Ending, Ran},
    verdict,
    workspace::{Workspace, cannot_copy},
};
use crate::{
    puzzle::Disks,
    text::{BadInput, safe::printable},
};

/// For recording all the small towers, whatever `--timeout` is.
const RECORDING_TIME: Duration = Duration::from_secs(3);
const CLOSING_ENTERS: &str = "\n\n";

enum Obstacle {
    /// No submission can be marked.
    Class(BadInput),
    /// This submission cannot be marked.
    Submission(String),
}

impl From<BadInput> for Obstacle {
    fn from(why: BadInput) -> Self {
        Self::Submission(why.0)
    }
}

pub fn mark(submission: &Submission, marker: &Marker) -> Result<Marks, BadInput> {
    match build_and_run(submission, marker) {
        Ok(marks) => Ok(marks),
        Err(Obstacle::Class(mistake)) => Err(mistake),
        Err(Obstacle::Submission(cause)) => Ok(Marks::unmarked(&cause)),
    }
}

fn build_and_run(submission: &Submission, marker: &Marker) -> Result<Marks, Obstacle> {
    let plan = &marker.plan;
    if let Some(folder) = &submission.keep {
        keep::forget(folder, &plan.sizes);
    }
    let mut workspace = Workspace::new(&submission.path, &marker.sandbox).map_err(cannot_copy)?;
    workspace.modules.clone_from(&submission.modules);
    let commands = language::commands_for(&submission.path, plan, &marker.sandbox)?;
    let mut marking = Marking {
        submission,
        marker,
        workspace,
        marks: Marks::default(),
        after_number: "",
    };
    if let Some(build) = &commands.build {
        let ran = marking.execute(build, None)?;
        verdict::of_build(&ran, marker, &mut marking.marks);
        // Only a build that failed gives marks.
        if marking.marks.is_marked() {
            return Ok(marking.finish());
        }
        marking.workspace.save_build().map_err(cannot_copy)?;
    }
    let mut runs = marking.run_every_size(&commands.run)?;
    let mut outcomes = marking.judge(&runs);
    if matches!(plan.method, Method::Function) && !marking.marks.is_full() {
        if let Some(whole) = marking.right_as_it_is()? {
            runs = whole;
            outcomes = marking.judge(&runs);
        } else if let Some(why) = runs
            .iter()
            .find_map(|it| error_line::of_resizing(&it.errors))
        {
            return Err(Obstacle::Submission(why.into()));
        }
    }
    marking.diagnose(&runs, &outcomes);
    Ok(marking.finish())
}

/// For runs with the largest of the plan's sizes, or with all of them.
fn marks_of(runs: &[Ran], marker: &Marker) -> (Vec<RunMark>, Vec<Outcome>) {
    let sizes = &marker.plan.sizes[marker.plan.sizes.len() - runs.len()..];
    let outputs = runs.iter().map(|ran| &ran.output[..]);
    let lists = Vec::from_iter(sizes.iter().copied().zip(outputs));
    let outcomes = judge::judge(&lists, &marker.plan.stated);
    let each = runs.iter().zip(sizes).zip(&outcomes);
    let marks = each.map(|((ran, &disks), outcome)| verdict::of_run(ran, disks, outcome, marker));
    (marks.collect(), outcomes)
}

struct Marking<'a> {
    submission: &'a Submission,
    marker: &'a Marker,
    workspace: Workspace<'a>,
    marks: Marks,
    /// What is typed after the number of disks and its Enter.
    after_number: &'static str,
}

impl Marking<'_> {
    /// The marks, with a note of any link.
    fn finish(mut self) -> Marks {
        // `class/*` names a student's link to a classmate's file just as it names a file.
        if let Ok(target) = self.submission.path.read_link() {
            let note = format!("it is a link to {}", printable(&target.to_string_lossy()));
            self.marks.notes.push(note);
        }
        if let Some(first) = self.workspace.left_out.first() {
            let first = printable(&first.to_string_lossy());
            let more = match self.workspace.left_out.len() {
                1 => String::new(),
                count => format!(" and {} more", count - 1),
            };
            let why = "a link out of the submission, or a special file";
            let note = format!("not copied: {first}{more} ({why})");
            self.marks.notes.push(note);
        }
        self.marks
    }

    fn run_every_size(&mut self, template: &Template) -> Result<Vec<Ran>, Obstacle> {
        let plan = &self.marker.plan;
        let ignores_status = matches!(plan.method, Method::Program)
            && language::has_no_exit_status(&self.submission.path);
        let mut runs: Vec<Ran> = Vec::new();
        for &disks in &plan.sizes {
            let mut ran = self.execute(template, Some(disks))?;
            if ignores_status {
                ran.forgive_status();
            }
            // It may have asked to "press Enter", and found the input at its end. Not everyone
            // gets that Enter, since a program that reads to the end would take it for a number.
            if runs.is_empty() && !ran.has_succeeded() && !ran.output.is_empty() {
                self.after_number = CLOSING_ENTERS;
                let again = self.attempt(template, Some(disks))?;
                if again.has_succeeded() {
                    ran = self.finish_run(again, Some(disks))?;
                } else {
                    self.after_number = "";
                }
            }
            runs.push(ran);
        }
        Ok(runs)
    }

    /// Under `--function`, the runs of a file that recurses and is right without our help.
    fn right_as_it_is(&mut self) -> Result<Option<Vec<Ran>>, Obstacle> {
        let plan = &self.marker.plan;
        let task = record::task_argument(&plan.stated);
        let mut runs = Vec::new();
        // Nearly every such file is simply wrong, which its largest size shows at once.
        for &disks in plan.sizes.iter().rev() {
            let number = disks.get().to_string();
            let arguments = [Mode::AsIs.into(), number.as_str(), &task];
            let limits = plan.limits(Some(disks));
            runs.insert(
                0,
                self.workspace
                    .run_python("record.py", &arguments, "", limits)?,
            );
            if !marks_of(&runs, self.marker)
                .0
                .iter()
                .all(RunMark::is_optimal)
            {
                return Ok(None);
            }
        }
        let runs = runs.into_iter().zip(&plan.sizes);
        let kept = runs.map(|(ran, &disks)| self.finish_run(ran, Some(disks)));
        kept.collect::<Result<_, _>>().map(Some)
    }

    fn judge(&mut self, runs: &[Ran]) -> Vec<Outcome> {
        let (marks, outcomes) = marks_of(runs, self.marker);
        self.marks.runs = marks;
        outcomes
    }

    fn diagnose(&mut self, runs: &[Ran], outcomes: &[Outcome]) {
        let (plan, path) = (&self.marker.plan, &self.submission.path);
        let is_python = language::is_python(path, plan);
        let evidence = Evidence {
            plan,
            runs,
            outcomes,
            is_python,
        };
        let largest = plan.sizes[plan.sizes.len() - 1];
        evidence.diagnose(&mut self.marks, |mode| {
            let (workspace, stated) = (&mut self.workspace, &plan.stated);
            // The marks stand without it.
            record::first_failure(workspace, path, mode, largest, stated, RECORDING_TIME).ok()?
        });
    }

    /// Runs the build, or with `disks` the program.
    fn execute(&mut self, template: &Template, disks: Option<Disks>) -> Result<Ran, Obstacle> {
        let among_others = self.marker.machine.read();
        let mut ran = self.attempt(template, disks)?;
        drop(among_others);
        let may_have_been_crowded = matches!(ran.ending, Ending::OutOfTime(Overrun::Unmeasured));
        if may_have_been_crowded && self.marker.plan.jobs > 1 {
            let _alone = self.marker.machine.write();
            ran = self.attempt(template, disks)?;
        }
        self.finish_run(ran, disks)
    }

    /// Makes sure that the machine is not to blame, and keeps the outputs.
    fn finish_run(&mut self, mut ran: Ran, disks: Option<Disks>) -> Result<Ran, Obstacle> {
        if matches!(ran.ending, Ending::OutOfTime(Overrun::Starved)) {
            let cause = "the machine was too busy to run it";
            return Err(Obstacle::Submission(cause.into()));
        }

        // Another student's program may have filled it, and may have been cleared away since.
        if !ran.has_succeeded()
            && (ran.errors.contains("No space left") || self.workspace.is_full())
        {
            let cause = "the temporary folder was full when it ran";
            return Err(Obstacle::Submission(cause.into()));
        }

        if let Some(folder) = &self.submission.keep
            && let Err(error) = keep::save(folder, disks, &ran)
            && !self.marks.had_trouble
        {
            let note = format!("cannot keep its outputs: {error}");
            self.marks.note_trouble(note);
        }
        // A flood is not graded, and one for each size would add up in memory.
        if matches!(ran.ending, Ending::Flooded) {
            ran.output = Vec::new();
        }
        Ok(ran)
    }

    fn attempt(&mut self, template: &Template, disks: Option<Disks>) -> Result<Ran, Obstacle> {
        let input = disks.map_or(String::new(), |disks| {
            format!("{}\n{}", disks.get(), self.after_number)
        });
        let limits = self.marker.plan.limits(disks);
        let mut ran = self.workspace.run(template, disks, &[], &input, limits)?;
        let Ending::NotStarted(cause) = &mut ran.ending else {
            return Ok(ran);
        };
        // The submission's name stands in for the path of its copy.
        let program = fill(template.program(), self.workspace.name.as_ref(), disks);
        *cause = printable(&format!("cannot start '{}': {cause}", program.display()));
        // The commands are ours, and the rest of a mixed class may not need this one.
        if !matches!(self.marker.plan.method, Method::Given(_)) {
            return Err(Obstacle::Submission(cause.clone()));
        }
        let is_missing = !self.workspace.folder().join(&program).exists();
        let advice = if !template.is_students_program() {
            "For a program in the submission, write ./ before its name."
        } else if is_missing && Path::new(template.program()).is_file() {
            "It is in your folder, but commands run in a copy of the submission: give its full path. \
             If each submission should have its own, move yours away."
        } else {
            return Ok(ran);
        };
        Err(Obstacle::Class(BadInput(format!("{cause}\n{advice}"))))
    }
}
