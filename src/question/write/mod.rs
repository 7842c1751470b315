//! Judges code that a student has typed. It is run into a trace, and blamed as any trace is.

#[cfg(test)]
mod tests;

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use crate::{
    puzzle::{Disks, Peg, Tower},
    python::{Budget, Fingerprint, Program, Refusal, Towers},
    trace::{
        Blame, Builder, Call, Cause, Event, Expected, Line, Moves, Recording, Trace,
        sizes_that_work,
    },
};

/// A procedure is right if it gives a shortest solution for 1 disk up to this many.
pub const MOST_DISKS: usize = 6;

const UNEXPLAINED: &str = "It goes wrong, but no one line is to blame.";
const NO_RECURSION: &str =
    "Its results are right, but it never calls itself. Let a smaller call do most of the work.";
const PRINT_IS_NO_MOVE: &str = "Here print moves no disk: that takes carry(DISK, FROM, TO).";

/// What a page asks to be written.
#[derive(Debug, PartialEq, Eq)]
pub struct Exercise {
    /// The page's `def` line.
    pub def: String,
    /// Functions that the code may call.
    pub given: String,
    pub answer: String,
    pub demand: Demand,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Demand {
    /// A shortest solution. A right one is then shown with so many disks.
    Tower(Towers, Disks),
    /// What the answer returns and prints, for each of these calls. A right one is shown with the last.
    Function(Vec<(String, Expected)>),
}

/// Code with its verdict. Two are equal if only their spacing and comments differ.
#[derive(Debug)]
pub struct Judged {
    pub exercise: Arc<Exercise>,
    /// The first run that fails, or else the one that shows it working.
    pub recording: Arc<Recording>,
    fingerprint: Fingerprint,
}

impl Exercise {
    /// A refusal is no wrong answer: the code could not be tried.
    pub fn judge(self: &Arc<Self>, code: &str) -> Result<Judged, Refusal> {
        let towers = match &self.demand {
            Demand::Tower(towers, _) => Some(towers.clone()),
            Demand::Function(_) => None,
        };
        let mut program = Program::read(code, &self.given, towers)?;
        let recording = match &self.demand {
            Demand::Tower(towers, shown) => self.try_towers(&mut program, towers, *shown)?,
            Demand::Function(calls) => self.try_calls(&mut program, calls)?,
        };
        Ok(Judged {
            exercise: self.clone(),
            recording: Arc::new(recording),
            fingerprint: program.fingerprint,
        })
    }

    /// What is on the board until the code is run.
    pub fn before_running(&self) -> Recording {
        let moves = match &self.demand {
            Demand::Tower(Towers { rules, names }, disks) => {
                Some(Moves::new(Tower::usual(*disks), *rules, names.clone(), []))
            }
            Demand::Function(_) => None,
        };
        Recording {
            trace: Builder::new("").finish(),
            moves,
            blame: None,
        }
    }

    fn try_towers(
        &self,
        program: &mut Program,
        Towers { rules, names }: &Towers,
        shown: Disks,
    ) -> Result<Recording, Refusal> {
        let budget = &mut Budget::default();
        let pegs = [Peg::Source, Peg::Target, Peg::Spare].map(|peg| format!("{:?}", &names[peg]));
        let (mut right, mut has_recursed) = (self.before_running(), false);
        for disks in (1..=MOST_DISKS).map(Disks::capped) {
            let call = format!("move({}, {})", disks.count(), pegs.join(", "));
            let trace = self.run(program, &call, budget)?;
            let moves = Moves::carried(&trace, Tower::usual(disks), *rules, names.clone());
            // Any code that makes the right moves is right, whatever else its calls do.
            let blame = match moves.is_shortest() && has_finished(&trace) {
                true => None,
                false => Some(blame_tower(&trace, &moves)?),
            };
            has_recursed |= recurses(&trace);
            let moves = Some(moves);
            if blame.is_some() {
                return Ok(Recording {
                    trace,
                    moves,
                    blame,
                });
            } else if disks == shown {
                right = Recording {
                    trace,
                    moves,
                    blame,
                };
            }
        }
        Ok(unless_flat(right, has_recursed))
    }

    fn try_calls(
        &self,
        program: &mut Program,
        calls: &[(String, Expected)],
    ) -> Result<Recording, Refusal> {
        let budget = &mut Budget::default();
        let (mut last, mut has_recursed) = (self.before_running(), false);
        for (call, expected) in calls {
            last.trace = self.run(program, call, budget)?;
            if outcome(&last.trace).as_ref() != Some(expected) {
                last.blame = Some(self.blame_values(&last.trace, expected, budget)?);
                return Ok(last);
            }
            has_recursed |= recurses(&last.trace);
        }
        Ok(unless_flat(last, has_recursed))
    }

    /// A misspelt name is like a syntax error, and so is a `def` that the page's call does not fit.
    fn run(
        &self,
        program: &mut Program,
        call: &str,
        budget: &mut Budget,
    ) -> Result<Trace, Refusal> {
        let trace = program.run(call, budget)?;
        let line = trace.line(trace.end());
        let cause = match (trace.error(), line) {
            (Some(_), None) => format!("The function has to start with {}", self.def),
            (Some(error), _) if error.kind == "NameError" => format!("The {}.", error.message),
            _ => return Ok(trace),
        };
        Err(Refusal { line, cause })
    }

    /// The answer says what each of the smaller calls should have given.
    fn blame_values(
        &self,
        trace: &Trace,
        expected: &Expected,
        budget: &mut Budget,
    ) -> Result<Blame, Refusal> {
        let mut answer = Program::read(&self.answer, &self.given, None)?;
        let expected_of = |call: Call<'_>| match call.depth() {
            1 => Some(expected.clone()),
            _ => outcome(&answer.run(&call.to_string(), budget).ok()?),
        };
        let found = Blame::of_values(trace, expected_of);
        Ok(found.unwrap_or_else(|| unexplained(trace, Cause::WrongValue, UNEXPLAINED)))
    }
}

/// What the one call of a run returned and printed. None if it failed, or made no call or several.
pub fn outcome(trace: &Trace) -> Option<Expected> {
    let [call] = Vec::from_iter(trace.top_level().children())[..] else {
        return None;
    };
    let value = call.value()?.to_owned();
    let printed = trace.output().map(str::to_owned).collect();
    has_finished(trace).then_some(Expected { value, printed })
}

fn has_finished(trace: &Trace) -> bool {
    trace.top_level().end().is_some()
}

fn recurses(trace: &Trace) -> bool {
    (trace.calls()).any(|call| call.stack().skip(1).any(|outer| outer.is_like(call)))
}

fn unless_flat(mut right: Recording, has_recursed: bool) -> Recording {
    if !has_recursed {
        right.blame = Some(unexplained(&right.trace, Cause::WrongOrder, NO_RECURSION));
    }
    right
}

/// A fault that no one line has.
fn unexplained(trace: &Trace, cause: Cause, words: &str) -> Blame {
    Blame {
        moment: trace.end(),
        call: trace.top_level().id(),
        line: None,
        cause,
        words: words.to_owned(),
    }
}

fn blame_tower(trace: &Trace, moves: &Moves) -> Result<Blame, Refusal> {
    // Whoever prints every move has the idea, and only lacks our word for it.
    let has_carry = trace.source().iter().any(|line| line.contains("carry"));
    if let (Some(print), false) = (trace.moment_of_printed(0), has_carry) {
        let (line, cause) = (trace.line(print), PRINT_IS_NO_MOVE.to_owned());
        return Err(Refusal { line, cause });
    }
    let found = Blame::of_tower(trace, moves);
    let mut blame = found.unwrap_or_else(|| unexplained(trace, Cause::WrongMove, UNEXPLAINED));
    let events = || trace.call(blame.call).steps().map(|step| trace.event(step));
    if blame.cause == Cause::NoMoves {
        // Those words are for a file, which prints its moves.
        "It never comes to a carry, so no disk moves.".clone_into(&mut blame.words);
    } else if events().any(|event| matches!(event, Event::Print(_)))
        && !events().any(|event| matches!(event, Event::Carry(_)))
    {
        blame.words += &format!(" {PRINT_IS_NO_MOVE}");
    }
    blame.words = format!("{} {}", sizes_that_work(moves.tower.disks), blame.words);
    Ok(blame)
}

impl Judged {
    pub fn is_right(&self) -> bool {
        self.recording.blame.is_none()
    }

    /// What is said to the author of a wrong one.
    pub fn verdict(&self) -> &str {
        self.recording.blame.as_ref().map_or("", |it| &it.words)
    }

    /// For when the code is no longer in sight.
    pub fn verdict_with_line(&self) -> String {
        match self.line_at_fault() {
            Some(_) => format!("{} Your {}", self.verdict(), self.label()),
            None => self.verdict().to_owned(),
        }
    }

    pub fn line_at_fault(&self) -> Option<Line> {
        self.recording.blame.as_ref()?.line
    }

    pub fn code(&self) -> String {
        self.recording.trace.source().join("\n")
    }

    /// What a tally calls it: a wrong one goes by the line at fault.
    pub fn label(&self) -> String {
        let Some(line) = self.line_at_fault() else {
            let kind = match self.verdict() {
                "" => "a right function",
                NO_RECURSION => "a function that never calls itself",
                _ => "a function with no one line at fault",
            };
            return kind.to_owned();
        };
        let code = self.recording.trace.source_line(line).unwrap_or_default();
        match code.split(" #").next().unwrap_or(code).trim() {
            "" => format!("line {line}: nothing"),
            code => format!("line {line}: {code}"),
        }
    }
}

impl PartialEq for Judged {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Judged {}

impl Hash for Judged {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}
