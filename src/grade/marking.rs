//! One submission: copy it, build it, and run it for each number of disks.

use std::{io, path::Path, sync::RwLock};

use super::{
    cancel::Cancel,
    clock::Overrun,
    command::Template,
    diagnosis::{self, Mishap},
    keep,
    marks::Marks,
    plan::{Limits, Plan, Submission},
    run::{self, Ending, Ran},
    workspace::Workspace,
};
use crate::{
    puzzle::Disks,
    text::{BadInput, safe::printable},
};

/// What all the jobs share.
pub struct Shared<'a> {
    pub plan: &'a Plan,
    pub cancel: &'a Cancel,
    /// Shared by the commands in progress, so that one can wait to have the machine to itself.
    pub machine: RwLock<()>,
}

enum Obstacle {
    /// No submission can be marked.
    Command(BadInput),
    /// This submission cannot be marked.
    Machine(String),
}

pub fn mark(submission: &Submission, shared: &Shared) -> Result<Marks, BadInput> {
    let marking = Workspace::new(&submission.path).map(|workspace| Marking {
        submission,
        shared,
        workspace,
        marks: Marks::default(),
    });
    match marking
        .map_err(cannot_copy)
        .and_then(Marking::build_and_run)
    {
        Ok(marks) => Ok(marks),
        Err(Obstacle::Command(mistake)) => Err(mistake),
        Err(Obstacle::Machine(cause)) => Ok(Marks::unmarked(&cause)),
    }
}

fn cannot_copy(error: io::Error) -> Obstacle {
    Obstacle::Machine(format!("cannot copy it: {error}"))
}

struct Marking<'a> {
    submission: &'a Submission,
    shared: &'a Shared<'a>,
    workspace: Workspace,
    marks: Marks,
}

impl Marking<'_> {
    fn build_and_run(mut self) -> Result<Marks, Obstacle> {
        let plan = self.shared.plan;
        if let Some(folder) = &self.submission.keep {
            keep::forget(folder, &plan.sizes);
        }
        if let Some(mishap) = self.build()? {
            let marks = &mut self.marks;
            marks.runs = plan.sizes.iter().map(|&disks| mishap.mark(disks)).collect();
            marks.slip = marks.runs.first().and_then(|run| run.slip);
        } else {
            let mut runs = Vec::new();
            for &disks in &plan.sizes {
                runs.push(self.execute(&plan.run, Some(disks), plan.run_limits(disks))?);
            }
            let marks = &mut self.marks;
            marks.runs = diagnosis::mark_runs(&runs, plan);
            marks.slip = diagnosis::main_slip(&runs, &marks.runs);
            if marks.is_doubtful() {
                let note = "check it by hand: its moves may be right";
                marks.notes.push(note.into());
            }
        }

        self.note_links();
        Ok(self.marks)
    }

    fn note_links(&mut self) {
        // `class/*` names a student's link to a classmate's file just as it names a file.
        if let Ok(target) = self.submission.path.read_link() {
            let note = format!("it is a link to {}", printable(&target.to_string_lossy()));
            self.marks.notes.push(note);
        }
        if let [first, rest @ ..] = &self.workspace.left_out[..] {
            let more = match rest.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            self.marks.notes.push(format!(
                "not copied: {}{more} (a link out of the submission, or a special file)",
                printable(&first.to_string_lossy())
            ));
        }
    }

    /// Why the build failed, if it did.
    fn build(&mut self) -> Result<Option<Mishap>, Obstacle> {
        let plan = self.shared.plan;
        let Some(template) = &plan.build else {
            return Ok(None);
        };
        let ran = self.execute(template, None, plan.build_limits())?;
        if ran.is_success() {
            self.workspace.save_build().map_err(cannot_copy)?;
        }
        Ok(Mishap::of_build(&ran, plan.build_limits()))
    }

    /// Runs the build, or with `disks` the program, and does what both need afterwards.
    fn execute(
        &mut self,
        template: &Template,
        disks: Option<Disks>,
        limits: Limits,
    ) -> Result<Ran, Obstacle> {
        let among_others = self.shared.machine.read();
        let mut ran = self.attempt(template, disks, limits)?;
        drop(among_others);
        let may_have_been_crowded = matches!(ran.ending, Ending::OutOfTime(Overrun::Unmeasured));
        if may_have_been_crowded && self.shared.plan.jobs > 1 {
            let _alone = self.shared.machine.write();
            ran = self.attempt(template, disks, limits)?;
        }
        ran.errors = self.workspace.without_path(&ran.errors);

        match &ran.ending {
            Ending::NotStarted(cause) if !template.is_students_program() => {
                return Err(Obstacle::Command(BadInput(format!(
                    "{}\nFor a program in the submission, write ./ before its name.",
                    printable(cause)
                ))));
            }
            Ending::OutOfTime(Overrun::Starved) => {
                return Err(Obstacle::Machine(
                    "the machine was too busy to run it".into(),
                ));
            }
            _ => {}
        }
        self.keep(&ran, disks);
        // A flood is not graded, and one for each size would add up in memory.
        if matches!(ran.ending, Ending::Flooded) {
            ran.output = Vec::new();
        }
        Ok(ran)
    }

    fn attempt(
        &mut self,
        template: &Template,
        disks: Option<Disks>,
        limits: Limits,
    ) -> Result<Ran, Obstacle> {
        let command = self
            .workspace
            .prepare(template, disks)
            .map_err(cannot_copy)?;
        let is_missing = !Path::new(command.get_program()).exists();
        let input = disks.map_or(String::new(), |disks| format!("{}\n", disks.get()));
        let mut ran = run::run(command, &input, limits, self.shared.cancel)
            .map_err(|error| Obstacle::Machine(format!("the machine could not run it: {error}")))?;
        if let Ending::NotStarted(cause) = &mut ran.ending {
            let program = printable(&template.program_for(self.workspace.name(), disks));
            if is_missing && template.is_in_teachers_folder() {
                return Err(Obstacle::Command(BadInput(format!(
                    "'{program}' is in your folder, but commands run in a copy of the submission: give its full path.\n\
                     If each submission should have its own, move yours away."
                ))));
            }
            *cause = format!("cannot start '{program}': {cause}");
        }
        Ok(ran)
    }

    fn keep(&mut self, ran: &Ran, disks: Option<Disks>) {
        let marks = &mut self.marks;
        if let Some(folder) = &self.submission.keep
            && let Err(error) = keep::save(folder, disks, &ran.output, &ran.errors)
            && !marks.had_trouble
        {
            marks.note_trouble(format!("cannot keep its outputs: {error}"));
        }
    }
}
