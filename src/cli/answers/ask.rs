//! `move`, `state`, `earl` and `dave`: one answer for each `N K`, from the arguments or from
//! standard input.

use std::io;

use super::{input::Input, questions::Questions};
use crate::{
    cli::{
        args::answers::{Dave, Earl, MoveOrState, StepArgs},
        failure::{Failure, Status, warn},
        output::{Fields, Format, Output, Progress},
    },
    puzzle::{Disks, Position, Solver, Step, dave, earl},
    question::Question,
    text::{BadInput, number, numeral::moves_in_full, pegs::PegNames, position, safe::quoted},
};

#[derive(Clone, Copy)]
enum Command {
    Move(Solver),
    State(Solver),
    Earl,
    Dave,
}

impl Command {
    /// Whose moves K counts. `earl` is given Dave's step, and `dave` is given Earl's.
    const fn counted_solver(self) -> Solver {
        match self {
            Self::Move(solver) | Self::State(solver) => solver,
            Self::Earl => Solver::Dave,
            Self::Dave => Solver::Earl,
        }
    }

    /// K's field in CSV and JSON, and so the column to read it from in a table that has several.
    const fn step_field(self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::State(_) => "step",
            Self::Earl => "dave",
            Self::Dave => "earl",
        }
    }
}

pub fn nth_move(args: &MoveOrState) -> Result<Status, Failure> {
    let command = Command::Move(args.solver.solver);
    run(command, &args.step, &args.pegs, args.working.explain)
}

pub fn state(args: &MoveOrState) -> Result<Status, Failure> {
    let command = Command::State(args.solver.solver);
    run(command, &args.step, &args.pegs, args.working.explain)
}

pub fn earl(args: &Earl) -> Result<Status, Failure> {
    run(Command::Earl, &args.step, &args.pegs, args.working.explain)
}

pub fn dave(args: &Dave) -> Result<Status, Failure> {
    run(Command::Dave, &args.step, &None, false)
}

fn run(
    command: Command,
    args: &StepArgs,
    pegs: &Option<PegNames>,
    explain: bool,
) -> Result<Status, Failure> {
    let mut answerer = Answerer {
        command,
        names: pegs.clone().unwrap_or_default(),
        working_names: explain.then(|| pegs.clone().unwrap_or_else(PegNames::letters)),
        output: Output::new(args.output.format, args.output.bom)?,
        line: None,
        has_explained: false,
    };
    let status = match args.disks.as_ref().zip(args.step.as_ref()) {
        Some((disks, step)) => {
            let disks = number::disks(disks)?;
            answerer.answer(disks, number::place(step, command.counted_solver(), disks)?)
        }
        None => answerer.answer_stdin(),
    };
    answerer.output.flush()?;
    status
}

struct Answerer {
    command: Command,
    names: PegNames,
    /// What the working calls the pegs, if `--explain` asked for one. Unless the user has named
    /// them they are letters, since a working is full of numerals that mean disks and counts.
    working_names: Option<PegNames>,
    output: Output,
    /// The line of standard input being answered, if that is where the questions come from.
    line: Option<u64>,
    has_explained: bool,
}

impl Answerer {
    /// A bad line is reported, and the rest are still answered.
    fn answer_stdin(&mut self) -> Result<Status, Failure> {
        let questions = Questions {
            solver: self.command.counted_solver(),
            step_heading: self.command.step_field(),
        };
        let mut input = Input::from_stdin(questions, "N and K on each line")?;
        let progress = Progress::new(None, "questions");
        let mut worst = Status::Done;
        while let Some(line) = self.output.flushing(|flush| input.next(flush))?? {
            self.line = Some(line.number);
            let answered = line.content.map_err(Failure::from).and_then(|asked| {
                if looks_rounded(&asked.spelling) {
                    let note = format!(
                        "a spreadsheet may have rounded {}: keep long steps in cells of text",
                        quoted(&asked.spelling)
                    );
                    self.output.warn_of_line(line.number, note)?;
                }
                self.answer(asked.disks, asked.step)
            });
            worst = worst.max(self.output.report_bad_line(line.number, answered)?);
            progress.advance(1);
        }
        Ok(worst)
    }

    fn answer(&mut self, disks: Disks, step: Step) -> Result<Status, Failure> {
        match self.command {
            Command::Move(solver) => self.write_move(solver, disks, &step)?,
            Command::State(solver) => self.write_state(solver, disks, &step)?,
            Command::Earl => self.write_earls_step(disks, &step)?,
            Command::Dave => return self.write_daves_step(disks, &step),
        }
        Ok(Status::Done)
    }

    fn write_move(&mut self, solver: Solver, disks: Disks, number: &Step) -> Result<(), Failure> {
        let made = solver.nth_move(disks, number)?;
        let working = self.explain(|| Question::nth_move(solver, disks, number))?;
        let from = &self.names[made.from];
        let to = &self.names[made.to];
        let fields = || {
            let answer = vec![
                ("disk", made.disk.number().into()),
                ("from", from.into()),
                ("to", to.into()),
            ];
            [
                question_fields(self.command, disks, number),
                answer,
                working,
            ]
            .concat()
        };
        let text = || self.names.sentence(made);
        Ok(self.output.write(|| format!("{from} {to}"), text, fields)?)
    }

    fn write_state(&mut self, solver: Solver, disks: Disks, step: &Step) -> Result<(), Failure> {
        let found = solver.position(disks, step)?;
        let working = self.explain(|| Question::state(solver, disks, step))?;
        let plain = || position::write(&found, &self.names);
        let text = || position::picture(&found, &self.names);
        let fields = || {
            let answer = vec![("position", plain().into())];
            [question_fields(self.command, disks, step), answer, working].concat()
        };
        Ok(self.output.write(plain, text, fields)?)
    }

    fn write_earls_step(&mut self, disks: Disks, step: &Step) -> Result<(), Failure> {
        let found = earl::step_of(&Solver::Dave.position(disks, step)?);
        let working = self.explain(|| Question::earl(disks, step))?;
        let text = || {
            let moves = moves_in_full(&found);
            format!("Earl needs {moves} to reach Dave's step {step} of {disks}")
        };
        let fields = || [step_fields(disks, Some(step), &found), working].concat();
        Ok(self.output.write(|| found.to_string(), text, fields)?)
    }

    fn write_daves_step(&mut self, disks: Disks, step: &Step) -> Result<Status, Failure> {
        let position = Solver::Earl.position(disks, step)?;
        let Some(found) = Solver::Dave.step_of(&position) else {
            self.write_never(&position, step)?;
            return Ok(Status::No);
        };
        let text = || {
            let moves = moves_in_full(&found);
            format!("Dave needs {moves} to reach Earl's step {step} of {disks}")
        };
        let fields = || [step_fields(disks, Some(&found), step), side_fields(None)].concat();
        self.output.write(|| found.to_string(), text, fields)?;
        Ok(Status::Done)
    }

    /// Says which of Dave's steps lie on either side of a position that only Earl has.
    fn write_never(&mut self, position: &Position, earls_step: &Step) -> io::Result<()> {
        let disks = position.disks();
        let before = dave::last_step_before(position);
        let after = before.plus(&Step::ONE);
        let as_earls = |step| earl::step_of(&Solver::Dave.position_at(disks, step)).brief();
        let sentence = format!(
            "Dave never has that position: it lies between his steps {} and {}, which are Earl's {} and {}",
            before.brief(),
            after.brief(),
            as_earls(&before),
            as_earls(&after),
        );
        let is_plain = self.output.format == Format::Plain;
        if is_plain && self.line.is_none() {
            warn(sentence);
            return Ok(());
        }
        // Among other answers, `never` keeps each of them on its question's line.
        let fields = || {
            let sides = side_fields(Some([&before, &after]));
            [step_fields(disks, None, earls_step), sides].concat()
        };
        self.output
            .write(|| "never".to_owned(), || sentence.clone(), fields)?;
        match self.line {
            Some(line) if is_plain => self.output.warn_of_line(line, sentence),
            _ => Ok(()),
        }
    }

    /// Does what `--explain` asks. For people, it prints the question and the working, leading up to
    /// the answer that the caller prints next. For CSV and JSON, it gives the field to add.
    fn explain(
        &mut self,
        question: impl FnOnce() -> Result<Question, BadInput>,
    ) -> Result<Fields, Failure> {
        let Some(names) = &self.working_names else {
            return Ok(Fields::new());
        };
        let question = question()?;
        let mut lines = question.working(names);
        match self.output.format {
            Format::Json => return Ok(vec![("working", lines.join("\n").into())]),
            // With no line break in a cell, each answer still has one line.
            Format::Csv => return Ok(vec![("working", lines.join(" ").into())]),
            Format::Plain | Format::Text => {}
        }
        // The working's last line is the answer, but perhaps with other names for the pegs.
        if lines.last() == Some(&question.answer().write(&self.names)) {
            lines.pop();
        } else {
            lines.push("With pegs A, B and C numbered 1, 2 and 3:".to_owned());
        }
        if std::mem::replace(&mut self.has_explained, true) {
            self.output.write_line("")?;
        }
        self.output.write_line(&question.wording(names))?;
        for line in &lines {
            self.output.write_line(line)?;
        }
        Ok(Fields::new())
    }
}

/// Excel saves 123456789012 as `1.23457E+11`. People type `1.5e11`.
fn looks_rounded(step: &str) -> bool {
    step.contains("E+")
}

/// What `move` or `state` was asked.
fn question_fields(command: Command, disks: Disks, step: &Step) -> Fields {
    vec![
        ("disks", disks.get().into()),
        ("solver", command.counted_solver().key().into()),
        (command.step_field(), step.to_string().into()),
    ]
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
