//! A page's Python: the code to write, the call to step, and the program to save.

use std::sync::Arc;

use strum::VariantArray;
use toml::{Spanned, Value};
use unicode_width::UnicodeWidthStr;

use super::{
    keys::FilePage,
    source::{Mistake, Source, choose, items, typed},
};
use crate::{
    lesson::{draft::Template, page::Page},
    puzzle::{Procedure, Rules, procedure::DEF},
    python::{self, Budget, Program, Refusal, Towers},
    question::write::{self, Demand, Exercise, Judged, MOST_DISKS},
    stage::{cursor::Cursor, part::Part, timeline::Timeline, view::View},
    text::{
        BadInput,
        pegs::PegNames,
        refuse,
        safe::{printable, quoted},
    },
    trace::{Blame, Cause, Expected, Moment, Recording},
};

/// What a page's frame holds at 80×24.
pub const COLUMNS: usize = 74;

const NO_CALL: &str = "give one call that fits the page's def, like \"total(3)\"";
const TOO_LONG: &str = "this takes too long: a page's calls may make about 5,000 calls in all";

type Key<'a> = Option<&'a Spanned<String>>;

pub fn lines(source: Source<'_>, code: Key<'_>) -> Result<Vec<String>, Mistake> {
    let Some(code) = code else {
        return Ok(Vec::new());
    };
    let text = source.with_backslashes(code.get_ref(), code.span())?;
    let lines = text.trim_end().lines();
    let lines = lines.map(|line| printable(line.trim_end().replace('\t', "    ").as_str()));
    let lines: Vec<_> = lines.collect();
    match lines.iter().find(|line| line.width() > COLUMNS) {
        Some(line) => {
            let cause = format!(
                "{} is wider than the {COLUMNS} columns that code has",
                quoted(line)
            );
            Err(source.mistake(code.span(), &cause))
        }
        None => Ok(lines),
    }
}

/// Refuses a key that would do nothing on this page, or the lack of one that it needs.
pub fn check_keys(file: &FilePage, goal: Option<&str>) -> Result<(), BadInput> {
    let is_typed = matches!(goal, Some("write" | "function"));
    let can_run = matches!(
        goal,
        None | Some("function" | "press" | "number" | "choice")
    );
    let sets_board = [&file.step, &file.position, &file.then]
        .iter()
        .any(|it| it.is_some());
    if goal == Some("function") && file.answer.is_none() {
        refuse!("`function` needs an `answer`: a right function, which says what each call gives");
    } else if file.answer.is_some() && !is_typed {
        refuse!("`answer` goes with a goal like {{ function = [\"total(3)\"] }}");
    } else if file.given.is_some() && !is_typed && file.run.is_none() {
        refuse!("`given` goes with `run`, or with a goal like {{ function = [\"total(3)\"] }}");
    } else if (file.run.is_some() || file.save.is_some()) && file.code.is_none() {
        refuse!("`run` and `save` need `code`");
    } else if file.run.is_some() && !can_run {
        refuse!("`run` goes with no goal, or with `function`, `press`, `number` or `choice`");
    } else if file.run.is_some() && sets_board {
        refuse!("a page with `run` has no tower: leave out `step`, `position` and `then`");
    } else if file.save.is_some() && (goal.is_some() || file.run.is_some()) {
        refuse!("a page with `save` has no `goal` and no `run`");
    }
    Ok(())
}

/// A lesson may name a file in the student's folder, and no other.
pub fn file_name(value: &Value) -> Result<String, BadInput> {
    let name = typed(value)?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    match name.strip_suffix(".py") {
        Some(stem) if stem.starts_with(char::is_alphabetic) && stem.chars().all(is_plain) => {
            Ok(name)
        }
        _ => refuse!("`save` takes a plain name for a Python file, like \"my.py\""),
    }
}

/// Puts the page's `run` on the board, in place of its `code`.
pub fn run(source: Source<'_>, file: &FilePage, page: &mut Page) -> Result<(), Mistake> {
    let Some(call) = &file.run else {
        return Ok(());
    };
    let code = std::mem::take(&mut page.code).join("\n");
    let mut program = Program::read(&code, &given(source, file)?, None)
        .map_err(|refusal| refused(source, file.code.as_ref(), refusal))?;
    let at_call = |cause: &str| source.mistake(call.span(), cause);
    let trace = (program.run(call.get_ref(), &mut Budget::default()))
        .map_err(|refusal| refused(source, file.code.as_ref(), refusal))?;
    // A crash, or calls that never end, may be what the page is about.
    let blame = Blame::of_ending(&trace);
    match &blame {
        _ if trace.calls().next().is_none() => return Err(at_call(NO_CALL)),
        Some(blame) if blame.cause == Cause::Stopped => return Err(at_call(TOO_LONG)),
        _ => {}
    }
    let moves = None;
    let recording = Arc::new(Recording {
        trace,
        moves,
        blame,
    });
    // It opens as a solver does, with the first call just made.
    page.moment = Some(Cursor::Trace(recording.clone(), Moment(1)));
    page.run = Some(recording);
    page.view = View::Recursion;
    Ok(())
}

/// Makes the page's `code` the start of what it asks for, and gives its answer.
pub fn exercise(
    source: Source<'_>,
    file: &FilePage,
    (name, value): (&str, &Value),
    page: &mut Page,
    pegs: &PegNames,
) -> Result<Judged, Mistake> {
    let span = file.goal.as_ref().map_or(0..0, Spanned::span);
    let in_goal = |error: BadInput| source.mistake(span.clone(), &error.0);
    let code = std::mem::take(&mut page.code);
    let given = given(source, file)?;
    let mut answer = lines(source, file.answer.as_ref())?.join("\n");
    let mut least_lines = 0;
    let demand = if name == "write" {
        let towers = towers(value, &code, page, pegs).map_err(in_goal)?;
        let usual = Procedure::shortest(towers.rules).to_string();
        least_lines = usual.lines().count();
        if file.answer.is_none() {
            answer = usual;
        }
        Demand::Tower(towers, page.race.disks())
    } else {
        let mut calls = items(value).map_err(in_goal)?;
        calls.extend(file.run.as_ref().map(|call| call.get_ref().clone()));
        Demand::Function(expected(source, file, &answer, &given, calls)?)
    };
    let template = Template::read(&code, least_lines).map_err(in_goal)?;
    let def = code[0].trim().to_owned();
    let name = |def: &str| def.split('(').next().map(|it| it.replace(' ', ""));
    let in_answer = |refusal| refused(source, file.answer.as_ref(), refusal);
    if !answer.lines().any(|line| name(line) == name(&def)) {
        let cause = format!("The `answer` needs the same def as the `code`: {def}");
        return Err(in_answer(Refusal { line: None, cause }));
    }
    let exercise = Arc::new(Exercise {
        def,
        given,
        answer,
        demand,
    });
    let judged = exercise.judge(&exercise.answer).map_err(in_answer)?;
    if !judged.is_right() {
        let cause = format!("The `answer` is not right. {}", judged.verdict());
        return Err(in_answer(Refusal {
            line: judged.line_at_fault(),
            cause,
        }));
    }
    page.template = Some(Arc::new(template));
    page.view = View::Recursion;
    page.omitted.push(Part::Status);
    Ok(judged)
}

fn towers(
    value: &Value,
    code: &[String],
    page: &Page,
    pegs: &PegNames,
) -> Result<Towers, BadInput> {
    let rules = choose(&typed(value)?, Rules::VARIANTS, Rules::name)?;
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    if page.race.disks().count() > MOST_DISKS {
        refuse!("a procedure is shown with at most {MOST_DISKS} disks");
    } else if code
        .first()
        .is_none_or(|def| squeezed(def) != squeezed(DEF))
    {
        refuse!("`write` needs `code` whose first line is {DEF}");
    }
    let names = pegs.clone();
    Ok(Towers { rules, names })
}

/// What the answer does for each call.
fn expected(
    source: Source<'_>,
    file: &FilePage,
    answer: &str,
    given: &str,
    calls: Vec<String>,
) -> Result<Vec<(String, Expected)>, Mistake> {
    let in_answer = |refusal| refused(source, file.answer.as_ref(), refusal);
    let in_goal =
        |cause: &str| source.mistake(file.goal.as_ref().map_or(0..0, Spanned::span), cause);
    if calls.is_empty() {
        return Err(in_goal(NO_CALL));
    }
    let mut program = Program::read(answer, given, None).map_err(in_answer)?;
    let budget = &mut Budget::default();
    let mut expected = Vec::new();
    for call in calls {
        let in_call = |cause: &str| in_goal(&format!("{}: {cause}", quoted(&call)));
        python::check(&call).map_err(|refusal| in_call(&refusal.cause))?;
        let trace = program.run(&call, budget).map_err(in_answer)?;
        match (write::outcome(&trace), Blame::of_ending(&trace)) {
            (Some(outcome), _) => expected.push((call, outcome)),
            (
                _,
                Some(Blame {
                    cause: Cause::Stopped,
                    ..
                }),
            ) => return Err(in_call(TOO_LONG)),
            (_, Some(Blame { line, words, .. })) if line.is_some() => {
                let cause = format!("The `answer` fails on {}. {words}", quoted(&call));
                return Err(in_answer(Refusal { line, cause }));
            }
            _ => return Err(in_call(NO_CALL)),
        }
    }
    Ok(expected)
}

fn given(source: Source<'_>, file: &FilePage) -> Result<String, Mistake> {
    let given = lines(source, file.given.as_ref())?.join("\n");
    python::check(&given).map_err(|refusal| refused(source, file.given.as_ref(), refusal))?;
    Ok(given)
}

/// Names the line of the file that holds the refused line of this key's code.
fn refused(source: Source<'_>, code: Key<'_>, Refusal { line, cause }: Refusal) -> Mistake {
    let span = code.map_or(0..0, Spanned::span);
    let mut rows = source.text[span.clone()].split_inclusive('\n').peekable();
    // TOML drops a line break that follows the opening quotes.
    let quotes = rows.next_if(|row| matches!(*row, "'''\n" | "\"\"\"\n"));
    let above = rows.take(line.map_or(0, |line| line.0 as usize - 1));
    let skipped: usize = quotes.into_iter().chain(above).map(str::len).sum();
    Mistake::at(source.text, span.start + skipped, &cause)
}
