//! One submission: copy it, build it, and run it for each number of disks.

use std::{io, sync::RwLock};

use super::{
    clock::Overrun,
    command::Template,
    diagnosis::{self, Mishap},
    keep,
    marks::Marks,
    plan::{Limits, Plan, Submission},
    run::{self, Ending, Ran},
    stop::Stop,
    workspace::Workspace,
};
use crate::{
    puzzle::Disks,
    text::{BadInput, safe::printable},
};

/// What a shell, `env` and `timeout` exit with when they cannot find a program.
const NOT_FOUND: i32 = 127;

/// What all the jobs share.
pub struct Shared<'a> {
    pub plan: &'a Plan,
    pub stop: &'a Stop,
    /// Shared by the commands in progress, so that one can wait to have the machine to itself.
    pub machine: RwLock<()>,
}

/// Whether the program got as far as running. If nobody's does, the command is wrong.
#[derive(Default)]
pub enum Launch {
    #[default]
    NotTried,
    Failed(String),
    Started,
}

#[derive(Default)]
pub struct Marked {
    pub marks: Marks,
    pub launch: Launch,
}

enum Obstacle {
    /// No submission can be marked.
    Command(BadInput),
    /// This submission cannot be marked.
    Machine(String),
}

pub fn mark(submission: &Submission, shared: &Shared) -> Result<Marked, BadInput> {
    let mut marked = Marked::default();
    let result = Workspace::new(&submission.path)
        .map_err(cannot_copy)
        .and_then(|workspace| {
            let mut marking = Marking {
                submission,
                shared,
                workspace,
                marked: &mut marked,
            };
            marking.build_and_run()
        });
    match result {
        Ok(()) => {}
        Err(Obstacle::Command(mistake)) => return Err(mistake),
        Err(Obstacle::Machine(cause)) => marked.marks.note_trouble(printable(&cause)),
    }
    Ok(marked)
}

fn cannot_copy(error: io::Error) -> Obstacle {
    Obstacle::Machine(format!("cannot copy it: {error}"))
}

struct Marking<'a> {
    submission: &'a Submission,
    shared: &'a Shared<'a>,
    workspace: Workspace,
    marked: &'a mut Marked,
}

impl Marking<'_> {
    fn build_and_run(&mut self) -> Result<(), Obstacle> {
        let plan = self.shared.plan;
        if let Some(folder) = &self.submission.keep {
            keep::forget(folder, &plan.sizes);
        }
        if let Some(mishap) = self.build()? {
            let marks = &mut self.marked.marks;
            marks.runs = plan.sizes.iter().map(|&disks| mishap.mark(disks)).collect();
            marks.slip = marks.runs.first().and_then(|run| run.slip);
        } else {
            let mut runs = Vec::new();
            for &disks in &plan.sizes {
                runs.push(self.execute(&plan.run, Some(disks), plan.run_limits(disks))?);
            }
            let marks = &mut self.marked.marks;
            marks.runs = diagnosis::mark_runs(&runs, plan);
            marks.slip = diagnosis::main_slip(&runs, &marks.runs);
        }

        self.note_links();
        Ok(())
    }

    fn note_links(&mut self) {
        // `class/*` names a student's link to a classmate's file just as it names a file.
        if let Ok(target) = self.submission.path.read_link() {
            let note = format!("it is a link to {}", printable(&target.to_string_lossy()));
            self.marked.marks.notes.push(note);
        }
        if let [first, rest @ ..] = &self.workspace.left_out[..] {
            let more = match rest.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            self.marked.marks.notes.push(format!(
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
                    "{}\nNothing is marked. For a program in the submission, write ./ before its name.",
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
        self.note_launch(&ran, disks.is_some(), limits);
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
        let input = disks.map_or(String::new(), |disks| format!("{}\n", disks.get()));
        let mut ran = run::run(command, &input, limits, self.shared.stop)
            .map_err(|error| Obstacle::Machine(format!("the machine could not run it: {error}")))?;
        if let Ending::NotStarted(cause) = &mut ran.ending {
            *cause = format!("cannot start '{}': {cause}", template.program());
        }
        Ok(ran)
    }

    fn note_launch(&mut self, ran: &Ran, is_program: bool, limits: Limits) {
        let is_missing = match &ran.ending {
            Ending::NotStarted(_) => true,
            Ending::Exited(status) => status.code() == Some(NOT_FOUND) && ran.output.is_empty(),
            _ => false,
        };
        let launch = &mut self.marked.launch;
        if !is_missing && is_program {
            *launch = Launch::Started;
        } else if is_missing
            && matches!(launch, Launch::NotTried)
            && let Some(mishap) = Mishap::of_run(ran, limits)
        {
            *launch = Launch::Failed(mishap.detail);
        }
    }

    fn keep(&mut self, ran: &Ran, disks: Option<Disks>) {
        let marks = &mut self.marked.marks;
        if let Some(folder) = &self.submission.keep
            && let Err(error) = keep::save(folder, disks, &ran.output, &ran.errors)
            && !marks.had_trouble
        {
            marks.note_trouble(format!("cannot keep its outputs: {error}"));
        }
    }
}
