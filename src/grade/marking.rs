//! One submission: copy it, build it, and run it for each number of disks.

use std::path::Path;

use super::{
    class::Marker,
    clock::Overrun,
    command::{Template, fill},
    diagnosis, keep,
    language::{self, Method},
    marks::Marks,
    plan::Submission,
    run::{Ending, Ran},
    verdict,
    workspace::{Workspace, cannot_copy},
};
use crate::{
    puzzle::Disks,
    text::{BadInput, safe::printable},
};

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
    let mut runs = Vec::new();
    for &disks in &plan.sizes {
        runs.push(marking.execute(&commands.run, Some(disks))?);
    }
    diagnosis::of_runs(&runs, marker, &mut marking.marks);
    Ok(marking.finish())
}

struct Marking<'a> {
    submission: &'a Submission,
    marker: &'a Marker,
    workspace: Workspace<'a>,
    marks: Marks,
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

    /// Runs the build, or with `disks` the program, and does what both need afterwards.
    fn execute(&mut self, template: &Template, disks: Option<Disks>) -> Result<Ran, Obstacle> {
        let among_others = self.marker.machine.read();
        let mut ran = self.attempt(template, disks)?;
        drop(among_others);
        let may_have_been_crowded = matches!(ran.ending, Ending::OutOfTime(Overrun::Unmeasured));
        if may_have_been_crowded && self.marker.plan.jobs > 1 {
            let _alone = self.marker.machine.write();
            ran = self.attempt(template, disks)?;
        }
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
        let input = disks.map_or(String::new(), |disks| format!("{}\n", disks.get()));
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
