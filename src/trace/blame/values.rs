//! Blames a function that returns or prints something else than a right answer does.

use super::{
    Blame, Cause, brief,
    ending::{ends_without_value, never_ends},
};
use crate::trace::{
    Call, Line, Trace,
    source::{Body, Statement},
};

/// What the right answer does for one call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected {
    /// As `repr` writes it.
    pub value: String,
    pub printed: Vec<String>,
}

impl Expected {
    fn is_met_by(&self, call: Call) -> bool {
        call.value() == Some(&self.value) && call.trace().printed(call.printed()).eq(&self.printed)
    }
}

impl Blame {
    /// Judges the top level's calls. `answer` gives None for a call that it cannot make.
    pub fn of_values(
        trace: &Trace,
        mut answer: impl FnMut(Call) -> Option<Expected>,
    ) -> Option<Self> {
        if never_ends(trace) {
            return Self::of_ending(trace);
        }
        let (mut call, mut expected) = (trace.top_level(), None);
        // The calls of `call` that are right, and those that the answer cannot judge.
        let (mut right, mut unjudged) = (Vec::new(), Vec::new());
        'deeper: loop {
            for inner in call.children() {
                match answer(inner) {
                    Some(due) if due.is_met_by(inner) => right.push(inner),
                    None => unjudged.push(inner),
                    due => {
                        (call, expected, right, unjudged) = (inner, due, Vec::new(), Vec::new());
                        continue 'deeper;
                    }
                }
            }
            break;
        }
        let (Some(expected), Some(value)) = (expected, call.value()) else {
            return Self::of_ending(trace);
        };
        let mut blame = match value == expected.value {
            true => wrong_output(call, &expected),
            false => wrong_value(call, value, &expected),
        };
        if let Some(&inner) = unjudged.first() {
            blame.line = None;
            if inner.is_like(call) {
                let body = Body::of(trace, call.function());
                let test = |name: &String| body.test_before(inner.line()?, name).map(|it| it.line);
                blame.line = call.function().parameters.iter().find_map(test);
                blame.words += &format!(
                    " It calls {}, which is past the smallest case.",
                    brief(inner)
                );
            }
            if let Some(line) = blame.line {
                blame.words += &format!(" Look at the base case, on line {line}.");
            }
        } else if let Some(line) = blame.line {
            right.retain(|inner| inner.is_like(call));
            blame.words += &trust(&right, line);
        }
        Some(blame)
    }
}

fn trust(right: &[Call], line: Line) -> String {
    match right {
        [] => format!(" It made no call of its own, so look at line {line}."),
        [one] => format!(
            " Its own call, {}, was right, so look at line {line}.",
            brief(one)
        ),
        [one, two] => format!(
            " Its own calls, {} and {}, were right, so look at line {line}.",
            brief(one),
            brief(two)
        ),
        _ => format!(" Its own calls were all right, so look at line {line}."),
    }
}

fn wrong_value(call: Call, value: &str, expected: &Expected) -> Blame {
    let (trace, due) = (call.trace(), brief(&expected.value));
    let line = trace.line(call.last());
    let has_return = line.is_some_and(|line| Statement::at(trace, line).has("return"));
    let mut words = match value {
        "None" if !has_return => format!("{} It should return {due}.", ends_without_value(call)),
        _ if expected.value == "None" => {
            format!(
                "{} returned {}, and should return nothing.",
                brief(call),
                brief(value)
            )
        }
        _ => format!(
            "{} returned {}, and should return {due}.",
            brief(call),
            brief(value)
        ),
    };
    if value == "None" && call.printed().len() > expected.printed.len() {
        words += " To print a value is not to return it.";
    } else if expected.value == "None" && call.printed().len() < expected.printed.len() {
        words += " To return a value is not to print it.";
    }
    Blame::new(line, call, call.last(), Cause::WrongValue, words)
}

fn wrong_output(call: Call, expected: &Expected) -> Blame {
    let trace = call.trace();
    let printed = Vec::from_iter(trace.printed(call.printed()));
    let pairs = printed.iter().zip(&expected.printed);
    let same = pairs.take_while(|(own, due)| own == due).count();
    let quote = |text: &str| format!("\"{}\"", brief(text));
    let due = expected.printed.get(same).map(|text| quote(text));
    let words = match (printed.get(same).map(|text| quote(text)), due) {
        (Some(own), Some(due)) => format!("printed {own} where it should print {due}."),
        (Some(own), None) if same == 0 => format!("printed {own}, and should print nothing."),
        (Some(own), None) => format!("printed {own} after all that it should print."),
        (None, due) => format!("ended without printing {}.", due.unwrap_or_default()),
    };
    // The step that printed that line may be a call, which was right but came at the wrong time.
    let first_wrong = trace.moment_of_printed(call.printed().start + same);
    let steps = call
        .steps()
        .take_while(|&step| first_wrong.is_none_or(|wrong| step <= wrong));
    let moment = steps.last().unwrap_or(call.last());
    let words = format!("{} {words}", brief(call));
    Blame::new(trace.line(moment), call, moment, Cause::WrongOutput, words)
}
