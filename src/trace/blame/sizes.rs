//! Blames a tower's function for the number of disks in a call, whatever its pegs. A slip here
//! would otherwise show only later, at a line that is right.

use super::{
    Blame, Cause, brief,
    ending::{moment_to_show, never_ends, no_smaller, unstopped},
};
use crate::{
    puzzle::Disks,
    trace::{
        Call, Moves, Solver,
        solver::Deed,
        source::{Body, Statement},
    },
};

pub fn first_fault(solver: &Solver, moves: &Moves) -> Option<Blame> {
    solver.calls().find_map(|call| {
        let size = solver.size(call)?;
        let caller = call.stack().skip(1).find(|it| solver.owns(*it));
        if let Some(caller) = caller
            && let Some(blame) = wrong_size(solver, caller, call)
        {
            return Some(blame);
        }
        match size {
            ..=0 => goes_on(solver, moves, caller?, call),
            _ => stops_early(solver, moves, call, size),
        }
    })
}

fn wrong_size(solver: &Solver, caller: Call, call: Call) -> Option<Blame> {
    let (outer, inner) = (solver.size(caller)?, solver.size(call)?);
    let has_returned = call.end().is_some();
    if inner >= outer && !has_returned && call.is_like(caller) {
        // A call that is written for 1 disk counts on the base case.
        let name = solver.size_name();
        return Some(match Statement::at(call.trace(), call.line()?).has(name) {
            false if outer == 1 => unstopped(caller, call, name),
            _ => no_smaller(caller, call),
        });
    }
    // A call for 1 disk is a usual way to move the largest. A base case may take -1 for 0.
    if inner >= outer.saturating_sub(1) || inner == 1 || (outer <= 1 && has_returned) {
        return None;
    }
    let name = solver.size_name();
    let words = format!(
        "goes from {name} = {outer} to {name} = {inner}. That skips a size: a call moves only its largest disk itself, and leaves all the others to its own calls."
    );
    Some(Blame::on(
        call.line(),
        caller,
        moment_to_show(call),
        Cause::SkipsSize,
        &words,
    ))
}

/// A call for no disks has to do nothing.
fn goes_on<'a>(
    solver: &Solver<'a>,
    moves: &Moves,
    caller: Call<'a>,
    call: Call<'a>,
) -> Option<Blame> {
    let (trace, name, empty) = (call.trace(), solver.size_name(), brief(call));
    let step = *solver.steps(call, moves).first()?;
    let opening = *solver.steps(caller, moves).first()?;
    let own = Statement::at(trace, trace.line(step.own)?);
    let usual = Statement::at(trace, trace.line(opening.own)?);
    let body = Body::of(trace, call.function());
    let test = body.test_before(call.line()?, name);
    let (line, words) = match (step.deed, test) {
        (Deed::Error(None), _) => return None,
        _ if matches!(opening.deed, Deed::Carry(..))
            && test.is_none_or(|it| it.line <= usual.line) =>
        {
            let words = format!(
                "calls {empty} after line {} has moved the only disk. The base case has to end the call.",
                usual.line
            );
            (call.line(), words)
        }
        (Deed::Call(_), Some(test)) if (own.indent..usual.indent).contains(&test.indent) => {
            let words = format!(
                "is not under the test on line {}, so it runs even in {empty}.",
                test.line
            );
            (Some(own.line), words)
        }
        (Deed::Call(inner), _) if never_ends(trace) => return Some(unstopped(call, inner, name)),
        _ => {
            let words = format!(
                "lets {empty} go on to line {}. A call for no disks has to do nothing.",
                own.line
            );
            (test.map(|test| test.line), words)
        }
    };
    let moment = moment_to_show(call).max(step.moment);
    Some(Blame::on(line, call, moment, Cause::WrongBaseCase, &words))
}

/// A test keeps a call from a line with one of its own calls, and it has disks left to move.
fn stops_early<'a>(solver: &Solver<'a>, moves: &Moves, call: Call<'a>, size: i64) -> Option<Blame> {
    let (trace, end) = (call.trace(), call.end()?);
    let steps = solver.steps(call, moves);
    let calls = steps
        .iter()
        .filter(|it| matches!(it.deed, Deed::Call(_)))
        .count();
    // Where the moves are printed after the recursion, no step shows that one disk was moved.
    let is_printed_later = moves.carried_by(solver.first.last()) == 0
        && (!moves.carries.is_empty() || moves.tower.disks > 1);
    let has_acted = !steps.is_empty() || !call.printed().is_empty();
    if calls > 1 || (size == 1 && (is_printed_later || has_acted)) {
        return None;
    }
    let body = Body::of(trace, call.function());
    let has_run = |it: &&Statement| {
        steps
            .iter()
            .any(|step| trace.line(step.own) == Some(it.line))
    };
    let skipped = body.calls_of(call.function()).find(|it| !has_run(it))?.line;
    let last = Statement::at(trace, trace.line(end)?);
    if calls == 1 && last.has("return") && last.line < skipped {
        let words = format!(
            "returns from {}, so its call on line {skipped} is never made.",
            brief(call)
        );
        return Some(Blame::on(
            Some(last.line),
            call,
            end,
            Cause::WrongOrder,
            &words,
        ));
    }
    let test = match calls {
        0 => body.test_before(skipped.min(last.line), solver.size_name())?,
        // Only a test of that one line can have let the other call through.
        _ => body
            .test_before(skipped, solver.size_name())
            .filter(|it| it.line.0 + 1 >= skipped.0)?,
    };
    // A base case may write out all the moves of a small tower.
    let length = moves.carried_by(end) - moves.carried_by(call.start());
    if calls == 0 && length > size as usize {
        return None;
    }
    // Under an `else`, the base case is far from its test.
    let is_under_else = size == 1 && last.line > skipped && last.indent > test.indent;
    let line = if is_under_else { last.line } else { test.line };
    let (disks, call_text) = (Disks::capped(size as usize), brief(call));
    let words = match size {
        1 => {
            format!("treats {call_text} as the base case, and it returns without moving its disk.")
        }
        _ => format!(
            "keeps {call_text} from its call on line {skipped}, but it has {disks} to move."
        ),
    };
    Some(Blame::on(
        Some(line),
        call,
        end,
        Cause::WrongBaseCase,
        &words,
    ))
}
