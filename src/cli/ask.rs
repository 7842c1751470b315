//! `move`, `earl`, `dave` and `state`: one answer for each `N K`, from the arguments or from
//! standard input.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use serde_json::Value;

use super::{
    args::answers::{Question, SolverQuestion},
    failure::{Failure, Status, warn},
    output::{Format, Output, Progress},
};
use crate::{
    puzzle::{Disks, Solver, Step, dave, earl},
    text::{
        BadInput, decode, number, numeral::counted, pegs::PegNames, position, refuse, safe::quoted,
    },
};

const MAX_QUESTION: u64 = 4 << 20;

#[derive(Clone, Copy)]
enum Kind {
    Move(Solver),
    State(Solver),
    Earl,
    Dave,
}

struct Asker<'a> {
    kind: Kind,
    names: &'a PegNames,
    output: Output,
    /// The line of standard input being answered, if that is where the questions come from.
    line: Option<u64>,
}

pub fn nth_move(args: &SolverQuestion) -> Result<Status, Failure> {
    run(
        Kind::Move(args.solver.solver),
        &args.question,
        &args.names.pegs,
    )
}

pub fn state(args: &SolverQuestion) -> Result<Status, Failure> {
    run(
        Kind::State(args.solver.solver),
        &args.question,
        &args.names.pegs,
    )
}

pub fn earl(question: &Question) -> Result<Status, Failure> {
    run(Kind::Earl, question, &PegNames::default())
}

pub fn dave(question: &Question) -> Result<Status, Failure> {
    run(Kind::Dave, question, &PegNames::default())
}

fn run(kind: Kind, question: &Question, names: &PegNames) -> Result<Status, Failure> {
    let mut asker = Asker {
        kind,
        names,
        output: Output::new(question.output.format, question.output.bom)?,
        line: None,
    };
    let status = match question.disks.as_ref().zip(question.step.as_ref()) {
        Some((disks, step)) => asker.answer(disks, step),
        None => asker.answer_lines(),
    };
    asker.output.flush()?;
    status
}

impl Asker<'_> {
    /// A bad line is reported and the rest are still answered.
    fn answer_lines(&mut self) -> Result<Status, Failure> {
        if io::stdin().is_terminal() {
            warn("type N and K on each line; Ctrl-D ends");
        }
        let cannot_read =
            |error: io::Error| BadInput(format!("cannot read standard input: {error}"));
        let mut input = BufReader::new(decode::reader(io::stdin()).map_err(cannot_read)?);
        let (mut worst, progress) = (Status::Done, Progress::new(None, "questions"));
        for number in 1.. {
            // Whoever asked may be waiting for the answers before they ask more.
            if !input.buffer().contains(&b'\n') {
                self.output.flush()?;
            }
            let mut line = Vec::new();
            if (&mut input)
                .take(MAX_QUESTION + 2)
                .read_until(b'\n', &mut line)
                .map_err(cannot_read)?
                == 0
            {
                break;
            } else if line.trim_ascii_end().len() as u64 > MAX_QUESTION
                || (line.len() as u64 > MAX_QUESTION && !line.ends_with(b"\n"))
            {
                refuse!("line {number} is too long: the limit is 4 MiB a question");
            }
            self.line = Some(number);
            for question in decode::text(&line).split('\r') {
                worst = worst.max(match self.answer_line(question) {
                    Err(Failure::Input(error)) => self.complain(&error.0, Status::Trouble)?,
                    other => other?,
                });
            }
            progress.advance(1);
        }
        Ok(worst)
    }

    fn answer_line(&mut self, line: &str) -> Result<Status, Failure> {
        let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
        let unquoted = line.replace('"', "");
        match unquoted.trim_matches(is_gap).split_once(is_gap) {
            Some((disks, step)) => self.answer(disks, step.trim_start_matches(is_gap)),
            None if unquoted.trim_matches(is_gap).is_empty() => Ok(Status::Done),
            None => refuse!("{} is not a question: give N and K, like 3 4", quoted(line)),
        }
    }

    fn complain(&mut self, message: &str, status: Status) -> io::Result<Status> {
        self.output.flush()?;
        warn(self.line.map_or_else(
            || message.to_owned(),
            |line| format!("line {line}: {message}"),
        ));
        Ok(status)
    }

    fn answer(&mut self, disks: &str, step: &str) -> Result<Status, Failure> {
        let solver = match self.kind {
            Kind::Move(solver) | Kind::State(solver) => solver,
            Kind::Earl => Solver::Dave,
            Kind::Dave => Solver::Earl,
        };
        let disks = number::disks(disks)?;
        let step = number::place(step, solver, disks)?;
        let names = self.names;
        let asked = |name| {
            vec![
                ("disks", disks.get().into()),
                ("solver", solver.key().into()),
                (name, step.to_string().into()),
            ]
        };
        match self.kind {
            Kind::Move(_) => {
                let made = solver.nth_move(disks, &step)?;
                let (from, to) = (&names[made.from], &names[made.to]);
                let answer = || {
                    vec![
                        ("disk", made.disk.number().into()),
                        ("from", from.into()),
                        ("to", to.into()),
                    ]
                };
                self.output.write(
                    || format!("{from} {to}"),
                    || names.sentence(made),
                    || [asked("move"), answer()].concat(),
                )?;
            }
            Kind::State(_) => {
                let found = solver.position(disks, &step)?;
                let written = || position::write(&found, names);
                let fields = || [asked("step"), vec![("position", written().into())]].concat();
                self.output
                    .write(written, || position::picture(&found, names), fields)?;
            }
            Kind::Earl => {
                let found = earl::step_of(&solver.position(disks, &step)?);
                let text = || {
                    format!(
                        "Earl needs {} to reach Dave's step {step} of {disks}",
                        moves(&found)
                    )
                };
                self.output.write(
                    || found.to_string(),
                    text,
                    || pair(disks, Some(&step), &found),
                )?;
            }
            Kind::Dave => return self.daves_step(disks, &step),
        }
        Ok(Status::Done)
    }

    fn daves_step(&mut self, disks: Disks, step: &Step) -> Result<Status, Failure> {
        let position = Solver::Earl.position(disks, step)?;
        let found = Solver::Dave.step_of(&position);
        let around = found
            .is_none()
            .then(|| dave::last_step_before(&position))
            .map(|before| [before.clone(), before.plus(&Step::ONE)]);
        let fields = || {
            let sides = ["before", "after"].into_iter().enumerate();
            let sides = sides.map(|(side, name)| {
                (
                    name,
                    around.as_ref().map(|steps| steps[side].to_string()).into(),
                )
            });
            pair(disks, found.as_ref(), step)
                .into_iter()
                .chain(sides)
                .collect()
        };
        let Some(steps) = &around else {
            let found = found.clone().unwrap_or_default();
            let text = || {
                format!(
                    "Dave needs {} to reach Earl's step {step} of {disks}",
                    moves(&found)
                )
            };
            self.output.write(|| found.to_string(), text, fields)?;
            return Ok(Status::Done);
        };
        let [before, after] = steps.each_ref().map(Step::brief);
        let [left, right] = steps
            .each_ref()
            .map(|step| earl::step_of(&Solver::Dave.position_at(disks, step)).brief());
        let never = format!(
            "Dave never has that position: it lies between his steps {before} and {after}, which are Earl's {left} and {right}"
        );
        // In a stream every question keeps its line.
        if self.line.is_some() || self.output.format != Format::Plain {
            self.output
                .write(|| "never".to_owned(), || never.clone(), fields)?;
        }
        Ok(if self.output.format == Format::Plain {
            self.complain(&never, Status::No)?
        } else {
            Status::No
        })
    }
}

/// Whole however long, unlike [`counted`].
fn moves(count: &Step) -> String {
    if *count == Step::ONE {
        counted(1, "move")
    } else {
        format!("{count} moves")
    }
}

fn pair(disks: Disks, dave: Option<&Step>, earl: &Step) -> Vec<(&'static str, Value)> {
    vec![
        ("disks", disks.get().into()),
        ("dave", dave.map(Step::to_string).into()),
        ("earl", earl.to_string().into()),
    ]
}
