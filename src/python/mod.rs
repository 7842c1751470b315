//! The Python that lessons offer. Typed code is never run by Python itself: it is evaluated here,
//! into a trace, within a [`Budget`]. Whatever is offered does what it does in CPython.
//!
//! | File | Its job |
//! |---|---|
//! | `machine/` | runs operations, and writes the trace |
//! | `compile/` | turns the parser's tree into operations, or refuses it |
//! | `syntax` | parses, and words a syntax error |
//! | `code` | the operations |
//! | `built_in`, `operators`, `number` | what functions and signs do |
//! | `value` | values, compared and written |
//! | `budget` | the limits on time and memory |

mod budget;
mod built_in;
mod code;
mod compile;
mod machine;
mod number;
mod operators;
mod syntax;
#[cfg(test)]
pub mod tests;
mod value;

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

pub use budget::Budget;
use budget::Stop;
use code::{Function, Names};
use machine::Machine;
use ruff_python_ast::comparable::ComparableModModule;
use ruff_text_size::Ranged;

use crate::{
    puzzle::Rules,
    text::{BadInput, pegs::PegNames, safe::printable},
    trace::{Limit, Line, Trace},
};

/// The steps that parsing and compiling take, for each byte of code.
const STEPS_PER_BYTE: usize = 16;

/// Why code cannot be run: it is no Python, or it needs something that is not offered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: Option<Line>,
    /// Whole sentences.
    pub cause: String,
}

/// What `carry` and `allowed` need to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Towers {
    pub rules: Rules,
    pub names: PegNames,
}

/// Equal for two programs that differ only in spacing, comments and needless brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

/// Whether code can be run, as far as that is known without running it.
pub fn check(source: &str) -> Result<Fingerprint, Refusal> {
    Ok(Program::read(source, "", None)?.fingerprint)
}

/// A program without the statements that do something when it is loaded, such as a call to try it.
pub fn definitions(source: &str) -> Result<String, Refusal> {
    let tree = syntax::parse(source)?;
    let kept = (tree.body.iter()).filter(|it| it.is_function_def_stmt() || it.is_assign_stmt());
    Ok(Vec::from_iter(kept.map(|it| &source[it.range()])).join("\n\n"))
}

pub struct Program {
    source: String,
    names: Names,
    /// The top levels of the given code and of the source.
    parts: [Rc<Function>; 2],
    towers: Option<Towers>,
    pub fingerprint: Fingerprint,
}

impl Program {
    /// `given` defines functions that the source may call. Like built-in ones, they are not traced.
    pub fn read(source: &str, given: &str, towers: Option<Towers>) -> Result<Self, Refusal> {
        let mut names = Names::default();
        let given = compile::top_level(&syntax::parse(given)?.body, None, &mut names)?;
        let tree = syntax::parse(source)?;
        let own = compile::top_level(&tree.body, Some(source), &mut names)?;
        let mut hasher = DefaultHasher::new();
        ComparableModModule::from(&tree).hash(&mut hasher);
        Ok(Self {
            source: source.to_owned(),
            names,
            parts: [given, own].map(Rc::new),
            towers,
            fingerprint: Fingerprint(hasher.finish()),
        })
    }

    /// Runs the program afresh, and then `call`, such as `total(3)`. The trace is that of the call
    /// alone, unless the program fails before it.
    pub fn run(&mut self, call: &str, budget: &mut Budget) -> Result<Trace, Refusal> {
        let cost = STEPS_PER_BYTE * call.len() + self.source.len() + 4 * self.names.texts.len();
        let mut ending = budget.spend(cost);
        let call = compile::top_level(&syntax::parse(call)?.body, None, &mut self.names)?;
        let mut machine = Machine::new(&self.source, &self.names, self.towers.as_ref(), budget);
        for part in &self.parts {
            ending = ending.and_then(|()| machine.run(part));
        }
        if ending.is_ok() {
            machine.restart_trace(&self.source);
            ending = machine.run(&Rc::new(call));
        }
        let (line, trace) = (machine.line(), machine.trace);
        match ending {
            Ok(()) => Ok(trace.finish()),
            Err(Stop::Error(kind, message)) => Ok(trace.fail(kind, &message, line)),
            Err(Stop::TooManySteps) => Ok(trace.stop(Limit::Time, line)),
            Err(Stop::TooLarge) => Ok(trace.stop(Limit::Memory, line)),
            Err(Stop::NotOffered(what)) => {
                let mut refusal = Refusal::not_offered(&what, line);
                // `2 ** (n-1)` is a right line, until a wrong call makes `n` 0.
                let trace = trace.stop(Limit::Time, line);
                let call = trace.call_at(trace.end());
                if let Some(caller) = call.line() {
                    refusal.cause += &format!(" It comes up in {call}, called on line {caller}.");
                }
                Err(refusal)
            }
        }
    }
}

impl Refusal {
    fn not_offered(what: &str, line: Option<Line>) -> Self {
        let cause = format!("{what} is not offered here.");
        Self { line, cause }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "Line {line} cannot be run. ")?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl From<Refusal> for BadInput {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.to_string())
    }
}
