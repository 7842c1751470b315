//! A page's `goal`, with its choices and replies.

use std::ops::RangeInclusive;

use toml::Value;

use super::source::{MAX_REMARK, flowed, items, typed};
use crate::{
    lesson::page::{Goal, Page},
    puzzle::{CallStack, Disks, Peg, Position, Solver, Step, earl},
    question::{Answer, Ask, Form, Kind, Method, Question, Script},
    stage::{
        action::{PlayAction, Way},
        cursor::Cursor,
        part::Part,
        race::Race,
        timeline::Timeline,
        view::View,
    },
    text::{BadInput, number, pegs::PegNames, position, refuse, safe::quoted},
};

const GOALS: [&str; 14] = [
    "number", "move", "position", "reach", "solve", "peg", "call", "choice", "press", "worked",
    "blanks", "fresh", "write", "function",
];
/// A wider working no longer fits the Digits table, or anyone's patience.
const MOST_COLUMNS: usize = 12;
/// The numbers of a larger question would not fit its page.
const MOST_FRESH_DISKS: usize = 20;

/// A goal's name and its value, from `{ number = 32 }`.
pub fn split(goal: &Value) -> Result<(&'static str, Value), BadInput> {
    let table = goal.as_table().filter(|table| table.len() == 1);
    let entry = |name| Some((name, table?.get(name)?.clone()));
    match GOALS.into_iter().find_map(entry) {
        Some(entry) => Ok(entry),
        None => refuse!(
            "a goal is one of {}, written like {{ number = 32 }}",
            GOALS.join(", ")
        ),
    }
}

/// Whether a goal of this name words its own questions, and so needs no `task`.
pub fn is_generated(name: &str) -> bool {
    matches!(name, "worked" | "blanks" | "fresh")
}

/// A step at which the page's solver can stand in the page's mode.
pub fn reachable(text: &str, race: &Race) -> Result<Step, BadInput> {
    let step = number::step(text, race.focus, race.disks())?;
    let mut trial = race.clone();
    trial.seek(step.clone());
    if *trial.step(race.focus) != step {
        refuse!(
            "in match mode Earl is never at step {}, since Dave never has that position",
            step.brief()
        );
    }
    Ok(step)
}

/// The calls after some presses of `s` and `o`, from where the page stands.
pub fn after_keys(keys: &str, page: &Page) -> Result<Cursor, BadInput> {
    let race = &page.race;
    let at_step = || CallStack::at_step(race.focus, race.disks(), race.step(race.focus)).into();
    let mut calls = page.moment.clone().unwrap_or_else(at_step);
    for key in keys.chars().filter(|key| !key.is_whitespace()) {
        let before = calls.clone();
        match key {
            's' => calls.step_into(),
            'o' => calls.step_over(),
            _ => refuse!("give the keys s and o, one letter for each press, like \"sss\""),
        }
        if calls == before {
            refuse!("the program has ended before the last key");
        }
    }
    Ok(calls)
}

pub fn choices(value: &Value) -> Result<Vec<String>, BadInput> {
    let texts = items(value)?;
    if !(2..=6).contains(&texts.len()) {
        refuse!("give 2 to 6 choices, like [\"yes\", \"no\"]");
    }
    texts.iter().map(|text| flowed(text, MAX_REMARK)).collect()
}

/// The question of a page whose answer is given in the file, or none for any other goal.
pub fn script(
    (name, value): (&str, &Value),
    choices: Vec<String>,
    page: &Page,
    pegs: &PegNames,
) -> Result<Option<Script>, BadInput> {
    let text = &typed(value)?;
    let answer = match name {
        "number" => Form::Number.read(text, pegs)?,
        "move" => Form::Move.read(text, pegs)?,
        "peg" => Form::Peg.read(text, pegs)?,
        "call" => Form::Call.read(text, pegs)?,
        "choice" => choice(text, &choices)?,
        "position" => match position::read_named(text, pegs)? {
            empty if empty.pegs().is_empty() => refuse!("a position has at least one disk"),
            position => position.into(),
        },
        _ => return Ok(None),
    };
    Ok(Some(Script {
        choices,
        hint: page.hint.clone(),
        ..Script::new(page.task.clone(), answer, page.explain.clone())
    }))
}

/// In a file a choice always goes by its place in the list.
fn choice(text: &str, choices: &[String]) -> Result<Answer, BadInput> {
    match text.trim().parse::<u64>() {
        Ok(place) if (1..=choices.len() as u64).contains(&place) => Ok(Step::from(place).into()),
        _ => refuse!(
            "{} is no choice: give its place in the list, from 1 to {}",
            quoted(text),
            choices.len()
        ),
    }
}

/// The answer that a reply is written for.
pub fn wrong_answer(text: &str, script: &Script, pegs: &PegNames) -> Result<Answer, BadInput> {
    let wrong = match script.choices.is_empty() {
        true => script.answer.form().read(text, pegs)?,
        false => choice(text, &script.choices)?,
    };
    if script.answer.accepts(&wrong) {
        refuse!(
            "{} is the right answer. Replies are for wrong ones, and `explain` for the right one",
            quoted(text)
        );
    }
    Ok(wrong)
}

/// Makes `script` the page's goal. It hides what would give the answer away, and if the answer is
/// the next move or a later position, the board is to play it.
pub fn ask(mut script: Script, page: &mut Page, pegs: &PegNames) {
    let race = &page.race;
    let now = race.step(race.focus);
    let is_move_at = |step: &Step| {
        let made = race.focus.nth_move(race.disks(), step);
        made.is_ok_and(|made| script.answer.accepts(&made.into()))
    };
    page.hidden.extend([Part::Status, Part::Views]);
    let mut shown_at = None;
    match &script.answer {
        _ if !script.choices.is_empty() => {}
        Answer::Number(number) => {
            page.hidden.push(Part::Counts);
            if *number == race.equivalent() || number == race.step(Solver::Earl) {
                page.hidden.push(Part::Equivalent);
            }
            let shown = race.position(race.focus);
            let is_earls_sum = !number.is_zero() && *number == earl::step_of(&shown);
            if is_earls_sum && script.wording.contains("Earl") {
                script.earls_goal = Some(shown);
            }
        }
        Answer::Move { .. } => {
            page.hidden.extend([Part::Plan, Part::Arguments]);
            if is_move_at(now) {
                page.hidden.push(Part::Move);
            }
            shown_at = Some(now.plus(&Step::ONE)).filter(is_move_at);
        }
        Answer::Call(_) => page.hidden.push(Part::Arguments),
        Answer::Position(position) if position.disks() == race.disks() => {
            shown_at = race.focus.step_of(position).filter(|step| step > now);
        }
        Answer::Position(_) | Answer::Peg(_) | Answer::Procedure(_) => {}
    }
    page.sequel = shown_at.map(|step| (now.clone(), step));
    page.goal = Some(Goal::Answer(Ask::written(script, pegs)));
}

/// A goal that is met by moving along the route, or by moving disks.
pub fn task(name: &str, text: &str, page: &Page, pegs: &PegNames) -> Result<Goal, BadInput> {
    let race = &page.race;
    if name == "reach" {
        return Ok(Goal::Reach(reachable(text, race)?));
    }
    if name == "press" {
        let action = match (text.contains('s'), text.contains('o')) {
            // Where no disk moves, there is no smaller step than the usual one.
            (true, false) if page.run.is_some() => PlayAction::Step(Way::On),
            (true, false) => PlayAction::StepInto(Way::On),
            (false, true) => PlayAction::StepOver,
            _ => refuse!("`press` repeats one key, s or o, like \"sss\""),
        };
        let until = after_keys(text, page)?;
        return Ok(Goal::Press { action, until });
    }
    let start = position::read_named(text, pegs)?;
    check_disks(&start, race.disks())?;
    if start.tower_peg() == Some(Peg::Target) {
        refuse!("`solve` gives the start, and this one is already solved");
    }
    Ok(Goal::Solve {
        start,
        rules: race.focus.rules(),
        limit: None,
    })
}

pub fn check_disks(position: &Position, disks: Disks) -> Result<(), BadInput> {
    if position.disks() != disks {
        refuse!(
            "this position has {}, but the page has {disks}",
            position.disks()
        );
    }
    Ok(())
}

fn check_solver(kind: Kind, solver: Solver) -> Result<(), BadInput> {
    if solver == Solver::Earl && matches!(kind, Kind::Call | Kind::Earl) {
        refuse!(
            "`{}` questions are about Dave's route: leave out `solver`",
            kind.key()
        );
    }
    Ok(())
}

pub fn fresh(kind: Kind, disks: RangeInclusive<Disks>, page: &Page) -> Result<Goal, BadInput> {
    check_solver(kind, page.race.focus)?;
    if kind == Kind::Left && page.race.focus == Solver::Earl {
        refuse!("`left` questions are under Dave's rules: leave out `solver`");
    } else if disks.end().count() > MOST_FRESH_DISKS {
        refuse!("a fresh question has at most {MOST_FRESH_DISKS} disks");
    } else if kind == Kind::Count && disks.start() == disks.end() {
        refuse!("fresh counts differ only in their disks, so give a range, like disks = [4, 9]");
    }
    Ok(Goal::Fresh { kind, disks })
}

/// Makes the page go through the working of the question about its own step.
pub fn columns(
    kind: Kind,
    is_worked: bool,
    page: &mut Page,
    pegs: &PegNames,
) -> Result<(), BadInput> {
    let (solver, disks) = (page.race.focus, page.race.disks());
    let step = page.race.step(solver).clone();
    check_solver(kind, solver)?;
    if disks.count() > MOST_COLUMNS {
        refuse!("a working is gone through for at most {MOST_COLUMNS} disks");
    }
    let question = match kind {
        Kind::Call => refuse!("a call is found in one step, so it has no columns: use `fresh`"),
        Kind::Move if step.is_zero() => refuse!("give the number of the move as `step`"),
        Kind::Move => Question::nth_move(solver, disks, &step)?,
        Kind::Count => Question::count(solver, disks)?,
        Kind::State => Question::state(solver, disks, &step)?,
        Kind::Earl => Question::earl(disks, &step)?,
        Kind::Left => Question::left(page.race.position(solver))?,
    };
    let is_in_table = page.view == View::Digits && !matches!(kind, Kind::Count | Kind::Left);
    let method = match is_in_table && solver == Solver::Dave {
        true => Method::Digits,
        false => Method::Subtraction,
    };
    let blanks = question.blanks(method, pegs);
    if is_in_table {
        let (hidden, from, to): (&[_], _, _) = match kind {
            Kind::Move => (&[Part::Position, Part::Move], step.minus(&Step::ONE), step),
            Kind::Earl => (&[Part::Equivalent], Step::ZERO, page.race.equivalent()),
            _ => (&[Part::Position], Step::ZERO, step),
        };
        let solver = if kind == Kind::Earl {
            Solver::Earl
        } else {
            solver
        };
        page.race = Race::solo(disks, solver, to.clone());
        page.hidden.extend(hidden);
        page.hidden.push(Part::Status);
        page.sequel = Some((from, to));
    }
    page.goal = Some(Goal::Columns {
        blanks,
        is_worked,
        posed: (!is_in_table).then_some(question),
    });
    Ok(())
}
