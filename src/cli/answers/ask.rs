//! `move`, `state`, `earl` and `dave`: one answer for each `N K`, from the arguments or from
//! standard input.

use std::io::{self, Write};

use super::{input::Input, questions::Questions};
use crate::{
    cli::{
        args::answers::{StepArgs, WorkingArgs},
        failure::{Failure, Status},
        output::{Fields, Format, Output},
    },
    puzzle::{Disks, Solver, Step, dave, earl},
    question::Question,
    text::{BadInput, number, numeral::moves_in_full, pegs::PegNames, position, safe::quoted},
};

#[derive(Clone, Copy)]
pub enum Ask {
    Move(Solver),
    State(Solver),
    Earl,
    Dave,
}

impl Ask {
    pub fn run(self, args: &StepArgs, working: WorkingArgs) -> Result<Status, Failure> {
        // Whose moves K counts, and its field in CSV and JSON. `earl` is given Dave's step.
        let (solver, step_heading) = match self {
            Self::Move(solver) => (solver, "move"),
            Self::State(solver) => (solver, "step"),
            Self::Earl => (Solver::Dave, "dave"),
            Self::Dave => (Solver::Earl, "earl"),
        };
        let mut output = Output::new(&args.output)?;
        let mut answerer = Answerer {
            ask: self,
            working,
            has_explained: false,
        };
        if let (Some(disks), Some(step)) = (&args.disks, &args.step) {
            let disks = number::disks(disks)?;
            let step = number::place(step, solver, disks)?;
            let status = answerer.answer(disks, &step, &mut output)?;
            output.flush()?;
            return Ok(status);
        }
        let input = Input::from_stdin(Questions {
            solver,
            step_heading,
        })?;
        let worst = input.answer_each(output, |asked, output| {
            // Excel saves 123456789012 as `1.23457E+11`. People type `1.5e11`.
            if asked.spelling.contains("E+") {
                output.warn(format_args!(
                    "a spreadsheet may have rounded {}: keep long steps in cells of text",
                    quoted(&asked.spelling)
                ))?;
            }
            answerer.answer(asked.disks, &asked.step, output)
        })?;
        Ok(worst.unwrap_or(Status::Done))
    }
}

struct Answerer {
    ask: Ask,
    working: WorkingArgs,
    has_explained: bool,
}

impl Answerer {
    fn answer(&mut self, disks: Disks, step: &Step, out: &mut Output) -> Result<Status, Failure> {
        let names = &self.working.pegs.clone().unwrap_or_default();
        let asked = |solver: Solver, step_heading| -> Fields {
            vec![
                ("disks", disks.get().into()),
                ("solver", solver.key().into()),
                (step_heading, step.to_string().into()),
            ]
        };
        match self.ask {
            Ask::Move(solver) => {
                let made = solver.nth_move(disks, step)?;
                let working = self.explain(|| Question::nth_move(solver, disks, step), out)?;
                let (from, to) = (&names[made.from], &names[made.to]);
                let fields = || {
                    let answer = vec![
                        ("disk", made.disk.number().into()),
                        ("from", from.into()),
                        ("to", to.into()),
                    ];
                    [asked(solver, "move"), answer, working].concat()
                };
                out.write(|| format!("{from} {to}"), || names.sentence(made), fields)?;
            }
            Ask::State(solver) => {
                let found = solver.position(disks, step)?;
                let working = self.explain(|| Question::state(solver, disks, step), out)?;
                let plain = || position::write(&found, names);
                let answer = || vec![("position", plain().into())];
                let fields = || [asked(solver, "step"), answer(), working].concat();
                out.write(plain, || position::picture(&found, names), fields)?;
            }
            Ask::Earl => {
                let found = earl::step_of(&Solver::Dave.position(disks, step)?);
                let working = self.explain(|| Question::earl(disks, step), out)?;
                let text = || {
                    let moves = moves_in_full(&found);
                    format!("Earl needs {moves} to reach Dave's step {step} of {disks}")
                };
                let fields = || [step_fields(disks, Some(step), &found), working].concat();
                out.write(|| found.to_string(), text, fields)?;
            }
            Ask::Dave => return write_daves_step(disks, step, out),
        }
        Ok(Status::Done)
    }

    /// Does what `--explain` asks. For people, it prints the question and the working, leading up to
    /// the answer that the caller prints next. For CSV and JSON, it gives the field to add.
    fn explain(
        &mut self,
        question: impl FnOnce() -> Result<Question, BadInput>,
        out: &mut Output,
    ) -> Result<Fields, Failure> {
        if !self.working.explain {
            return Ok(Fields::new());
        }
        // A working is full of numerals that mean disks and counts, so its pegs are letters.
        let pegs = &self.working.pegs;
        let names = &pegs.clone().unwrap_or_else(PegNames::letters);
        let question = question()?;
        let mut lines = question.working(names);
        match out.format {
            Format::Json => return Ok(vec![("working", lines.join("\n").into())]),
            // With no line break in a cell, each answer still has one line.
            Format::Csv => return Ok(vec![("working", lines.join(" ").into())]),
            Format::Plain | Format::Text => {}
        }
        // The working's last line is the answer, but perhaps with other names for the pegs.
        if lines.last() == Some(&question.answer().write(&pegs.clone().unwrap_or_default())) {
            lines.pop();
        } else {
            lines.push("With pegs A, B and C numbered 1, 2 and 3:".to_owned());
        }
        if self.has_explained {
            writeln!(out.writer)?;
        }
        self.has_explained = true;
        lines.insert(0, question.wording(names));
        writeln!(out.writer, "{}", lines.join("\n"))?;
        Ok(Fields::new())
    }
}

fn write_daves_step(disks: Disks, step: &Step, out: &mut Output) -> Result<Status, Failure> {
    let position = Solver::Earl.position(disks, step)?;
    let Some(found) = Solver::Dave.step_of(&position) else {
        write_never(disks, step, &dave::last_step_before(&position), out)?;
        return Ok(Status::No);
    };
    let text = || {
        let moves = moves_in_full(&found);
        format!("Dave needs {moves} to reach Earl's step {step} of {disks}")
    };
    let fields = || [step_fields(disks, Some(&found), step), side_fields(None)].concat();
    out.write(|| found.to_string(), text, fields)?;
    Ok(Status::Done)
}

/// Says which of Dave's steps lie on either side of a position that only Earl has, at `step`.
fn write_never(disks: Disks, step: &Step, before: &Step, out: &mut Output) -> io::Result<()> {
    let sides = [before, &before.plus(&Step::ONE)];
    let as_earls = |step| earl::step_of(&Solver::Dave.position_at(disks, step)).brief();
    let daves = sides.map(Step::brief).join(" and ");
    let earls = sides.map(as_earls).join(" and ");
    let sentence = format!(
        "Dave never has that position: it lies between his steps {daves}, which are Earl's {earls}"
    );
    // Among other answers, `never` keeps each of them on its question's line.
    if out.format != Format::Plain || out.input_line.is_some() {
        let fields = || [step_fields(disks, None, step), side_fields(Some(sides))].concat();
        out.write(|| "never".to_owned(), || sentence.clone(), fields)?;
    }
    if out.format == Format::Plain {
        out.warn(sentence)?;
    }
    Ok(())
}

/// One position, as a step of each solver who has it.
fn step_fields(disks: Disks, dave: Option<&Step>, earl: &Step) -> Fields {
    vec![
        ("disks", disks.get().into()),
        ("dave", dave.map(Step::to_string).into()),
        ("earl", earl.to_string().into()),
    ]
}

/// Dave's steps on either side of a position that he never has. Both are empty if he has it.
fn side_fields(sides: Option<[&Step; 2]>) -> Fields {
    vec![
        ("before", sides.map(|[before, _]| before.to_string()).into()),
        ("after", sides.map(|[_, after]| after.to_string()).into()),
    ]
}
