//! Blames a run that does not end by itself. This needs no knowledge of what the program is for.

use super::{Blame, Cause, brief};
use crate::trace::{
    Call, Error, Event, Limit, Line, Moment, Trace,
    source::{Body, Statement},
};

/// A run that we stop with this many calls open was never going to end.
const ENDLESS_DEPTH: usize = 50;
/// So many calls past the fault, the student can see that the stack grows.
const GROWTH_SHOWN: usize = 2;

impl Blame {
    /// A file that only defines its functions shows nothing.
    pub fn of_no_call(trace: &Trace) -> Option<Self> {
        let has_function = trace
            .source()
            .iter()
            .any(|line| line.trim_start().starts_with("def "));
        let words = "The file never calls its function, so nothing runs. Add a call at its end, not indented.";
        let blame = Self::new(
            None,
            trace.top_level(),
            trace.end(),
            Cause::NoMoves,
            words.into(),
        );
        (has_function && trace.end() == Moment(1) && trace.top_level().end().is_some())
            .then_some(blame)
    }

    /// None if the run ended by itself.
    pub fn of_ending(trace: &Trace) -> Option<Self> {
        if never_ends(trace)
            && let Some(blame) = endless(trace)
        {
            return Some(blame);
        }
        let (moment, call) = (trace.end(), trace.call_at(trace.end()));
        let limit = match trace.event(moment) {
            Event::Error(error) => return Some(crash(call, error)),
            Event::Stopped(limit) => limit,
            _ => return None,
        };
        let place = trace.line(moment).map(|line| format!(", on line {line}"));
        let place = place.unwrap_or_default();
        let words = match limit {
            Limit::Events => "The run is too long to keep, so it was stopped here.".to_owned(),
            Limit::Time => {
                format!("It was still running{place}, so it was stopped. Does a loop never end?")
            }
            Limit::Memory => format!("It used too much memory{place}, so it was stopped."),
        };
        Some(Self::new(None, call, moment, Cause::Stopped, words))
    }
}

pub fn never_ends(trace: &Trace) -> bool {
    match trace.event(trace.end()) {
        Event::Error(error) => error.kind == "RecursionError",
        Event::Stopped(_) => trace.call_at(trace.end()).depth() >= ENDLESS_DEPTH,
        _ => false,
    }
}

/// The start of a call, or if it never ends, of one a little further in.
pub fn moment_to_show(call: Call) -> Moment {
    let trace = call.trace();
    let mut open = trace.call_at(trace.end()).stack();
    match open.find(|it| it.depth() <= call.depth() + GROWTH_SHOWN) {
        Some(inner) if call.end().is_none() && never_ends(trace) => inner.start(),
        _ => call.start(),
    }
}

fn crash(call: Call, error: &Error) -> Blame {
    let trace = call.trace();
    let (moment, line) = (trace.end(), trace.line(trace.end()));
    if matches!(
        error.kind.as_str(),
        "SyntaxError" | "IndentationError" | "TabError"
    ) {
        let place = line.map_or("the file".to_owned(), |line| format!("line {line}"));
        let words = format!(
            "Python cannot read {place}: {}.",
            error.message.trim_end_matches('.')
        );
        return Blame::new(line, call, moment, Cause::Syntax, words);
    }
    // The line that uses a None is seldom the one that forgot to return something else.
    let gave_none = |inner: &Call| {
        let last = trace.line(inner.last()).map(|it| Statement::at(trace, it));
        let has_forgotten = !last.is_some_and(|it| it.returns_a_value());
        inner.value() == Some("None") && inner.line() == line && has_forgotten
    };
    if error.message.contains("NoneType")
        && let (Some(inner), Some(line)) = (call.children().find(gave_none), line)
    {
        let words = format!(
            "{} Then line {line} fails with {error}.",
            ends_without_value(inner)
        );
        return Blame::new(
            trace.line(inner.last()),
            inner,
            inner.last(),
            Cause::WrongValue,
            words,
        );
    }
    let within = call.parent().map(|_| format!("in {} ", brief(call)));
    let words = match error.kind.as_str() {
        "EOFError" => "asks for more input, but the program is given only one number.".to_owned(),
        _ => format!("fails {}with {error}", within.unwrap_or_default()),
    };
    let stop = if words.ends_with(['.', '?']) { "" } else { "." };
    Blame::on(line, call, moment, Cause::Crash, &(words + stop))
}

/// For a call that returned None.
pub fn ends_without_value(call: Call) -> String {
    let place = call
        .trace()
        .line(call.last())
        .map(|line| format!(" on line {line}"));
    let (call, place) = (brief(call), place.unwrap_or_default());
    format!("{call} ends{place} without returning a value, so it gives None.")
}

pub fn no_smaller(outer: Call, inner: Call) -> Blame {
    let words = format!(
        "calls {} from {}. That is no smaller, so the calls never end.",
        brief(inner),
        brief(outer)
    );
    Blame::on(
        inner.line(),
        outer,
        moment_to_show(inner),
        Cause::NoSmaller,
        &words,
    )
}

/// `outer` should have made no call, and made `inner`.
pub fn unstopped(outer: Call, inner: Call, parameter: &str) -> Blame {
    let body = Body::of(outer.trace(), outer.function());
    let test = inner
        .line()
        .and_then(|line| body.test_before(line, parameter));
    let (call, next) = (brief(outer), brief(inner));
    let words = match test {
        Some(_) => {
            format!("does not stop {call}, which goes on to call {next}. The calls never end.")
        }
        None => format!(
            "calls {next} from {call}, and so on without end. It needs a base case above it: a test of {parameter} that stops the calls."
        ),
    };
    let line = test.map(|test| test.line).or(inner.line());
    Blame::on(
        line,
        outer,
        moment_to_show(inner),
        Cause::NoBaseCase,
        &words,
    )
}

/// Follows the argument that should shrink down the stack, to where it stops doing so or passes zero.
fn endless(trace: &Trace) -> Option<Blame> {
    let innermost = trace.call_at(trace.end());
    // The innermost call may be of a helper, which is open only once.
    let repeated = innermost.stack().take(ENDLESS_DEPTH).find(|call| {
        let mut callers = call.stack().skip(1).take(ENDLESS_DEPTH);
        callers.any(|it| it.is_like(*call))
    })?;
    let mut calls = Vec::from_iter(repeated.stack().filter(|it| it.is_like(repeated)));
    calls.reverse();
    let (function, body) = (repeated.function(), Body::of(trace, repeated.function()));
    // The innermost calls may be ones that would have returned, so look halfway down.
    let halfway = [1, 0].map(|back| calls[calls.len() / 2 - back]);
    // In `binary(n, start + "0")`, it is the `n` that the base case tests, though `start` changes.
    let likelihood = |&index: &usize| {
        let test = |line| body.test_before(line, &function.parameters[index]);
        let changes = calls[0].arguments().nth(index) != halfway[1].arguments().nth(index);
        (repeated.line().and_then(test).is_some(), changes)
    };
    let likeliest = (0..function.parameters.len()).rev().max_by_key(likelihood);
    let index = body.counter().or(likeliest).unwrap_or(0);
    let Some(parameter) = function.parameters.get(index) else {
        return Some(no_smaller(calls[0], calls[1]));
    };
    let size = |call: Call| call.arguments().nth(index).map_or(0, size_of);
    let first_pair = |is_it: &dyn Fn(i64, i64) -> bool| {
        let pair = calls
            .windows(2)
            .find(|it| is_it(size(it[0]), size(it[1])))?;
        Some(described(pair))
    };
    let [before, last] = halfway.map(size);
    if last == before {
        // A search narrows by either of two arguments, so only a repeated call shows where it sticks.
        let repeat = calls
            .windows(2)
            .find(|it| it[0].arguments().eq(it[1].arguments()));
        let (outer, inner, line) = match repeat {
            Some(pair) => described(pair),
            None => first_pair(&|outer, inner| outer == inner && inner == last)?,
        };
        // `s[1:]` is no smaller than an empty `s`, but it is not that line's fault.
        let is_smallest = last <= 1 && !Statement::at(trace, line).passes(function, parameter);
        return Some(match is_smallest {
            true => unstopped(outer, inner, parameter),
            false => no_smaller(outer, inner),
        });
    }
    if last > before {
        let (outer, inner, line) = first_pair(&|outer, inner| outer < inner)?;
        // Counting up is no slip if there is a limit to reach.
        let test = body.test_before(line, parameter);
        let counts_down = test.is_some_and(|test| test.has("0") || test.has("1"));
        return Some(match counts_down {
            true => no_smaller(outer, inner),
            false => unstopped(outer, inner, parameter),
        });
    }
    let Some((outer, inner, line)) = first_pair(&|_, inner| inner < 0) else {
        // We stopped it for another reason.
        trace.error()?;
        let words = format!(
            "{} needs more than {} calls open at once, which is too many. Try a smaller {parameter}.",
            brief(calls[0]),
            calls.len()
        );
        return Some(Blame::new(
            None,
            calls[0],
            trace.end(),
            Cause::Stopped,
            words,
        ));
    };
    // Beside a call for `n - 1`, as in Fibonacci, one for `n - 2` is meant, and lacks a base case.
    let is_only_call = outer.children().filter(|it| it.is_like(outer)).count() == 1;
    if let Some(test) = body.test_before(line, parameter)
        && size(outer) > 0
        && is_only_call
    {
        let words = format!(
            "goes from {} to {}, and so jumps past the base case on line {}. The calls never end.",
            brief(outer),
            brief(inner),
            test.line
        );
        return Some(Blame::on(
            Some(line),
            outer,
            moment_to_show(inner),
            Cause::SkipsSize,
            &words,
        ));
    }
    Some(unstopped(outer, inner, parameter))
}

/// A caller, its call, and the line that makes it.
fn described<'a>(pair: &[Call<'a>]) -> (Call<'a>, Call<'a>, Line) {
    (pair[0], pair[1], pair[1].line().unwrap_or(Line(0)))
}

/// A number itself, or the length of a string or a list.
fn size_of(value: &str) -> i64 {
    let inside = value.chars().count().saturating_sub(2);
    value.parse().unwrap_or(match value.chars().next() {
        Some('[' | '(') if inside > 0 => value.split(", ").count() as i64,
        _ => inside as i64,
    })
}
