//! One `[[page]]` of a lesson file: its words and its scene.

use std::{ops::RangeInclusive, sync::Arc};

use strum::VariantArray;
use strum::VariantNames;
use toml::{Spanned, Value};

use super::{
    code::{self, COLUMNS},
    goal::{self, reachable},
    keys::FilePage,
    source::{MAX_REMARK, Mistake, Source, Version, choose, items, typed},
};
use crate::{
    lesson::page::{Goal, Page},
    puzzle::{Disks, Rules, Solver},
    question::{Answer, Script},
    stage::{
        attempt::Attempt,
        cursor::Cursor,
        part::Part,
        race::{Mode, Race, typed_disks},
        timeline::Timeline,
        view::View,
    },
    text::{BadInput, number, pegs::PegNames, position, refuse, safe::quoted},
};

/// In characters.
const MAX_TEXT: usize = 400;
/// What a page's frame holds at 80×24, when no room is left for the scene.
const ROWS: usize = 20;

pub fn read(
    source: Source<'_>,
    spanned: &Spanned<FilePage>,
    pegs: &PegNames,
) -> Result<Page, Mistake> {
    let file = spanned.get_ref();
    let goal = source.value(file.goal.as_ref(), goal::split)?;
    let name = goal.as_ref().map(|(name, _)| *name);
    check_keys(file, name, source.version)
        .and_then(|()| code::check_keys(file, name))
        .map_err(|error| source.mistake(spanned.span(), &error.0))?;

    let disks = source.value(file.disks.as_ref(), |it| disks(it, name == Some("fresh")))?;
    let disks = disks.unwrap_or(Disks::capped(3)..=Disks::capped(3));
    let view = |text: &str| choose(text, &View::SINGLE, View::name);
    let mut page = Page {
        race: race(source, file, *disks.start(), pegs)?,
        text: source.prose(Some(&file.text), MAX_TEXT)?,
        code: code::lines(source, file.code.as_ref())?,
        task: source.prose(file.task.as_ref(), MAX_REMARK)?,
        hint: source.prose(file.hint.as_ref(), MAX_REMARK)?,
        explain: source.prose(file.explain.as_ref(), MAX_REMARK)?,
        view: source.field(file.view.as_ref(), "towers", view)?,
        hidden: source.value(file.hide.as_ref(), parts)?.unwrap_or_default(),
        omitted: source.value(file.omit.as_ref(), parts)?.unwrap_or_default(),
        template: None,
        run: None,
        save: source.value(file.save.as_ref(), code::file_name)?,
        moment: None,
        goal: None,
        is_live: source.version == Version::One && name == Some("number"),
        sequel: None,
    };
    if source.version == Version::Two {
        page.omitted.push(Part::Views);
    }
    if name != Some("function") {
        code::run(source, file, &mut page)?;
    }
    let pressed = source.value(file.pressed.as_ref(), |it| {
        goal::after_keys(&typed(it)?, &page)
    })?;
    page.moment = pressed.or(page.moment);
    if let Some(Cursor::Solver(moment)) = &page.moment {
        page.race.focus_on_procedure();
        page.race.seek(moment.step());
    }
    if let Some((name, value)) = &goal {
        set_goal(source, file, (name, value), disks, &mut page, pegs)?;
    }
    if let Some(end) = source.value(file.then.as_ref(), |it| reachable(&typed(it)?, &page.race))? {
        page.sequel = Some((page.race.step(page.race.focus).clone(), end));
    }
    if source.version == Version::Two && rows(&page) > ROWS {
        let cause = "this page has more lines than an 80×24 terminal shows: make it two pages";
        return Err(source.mistake(spanned.span(), cause));
    }
    Ok(page)
}

/// Refuses a key that would do nothing with this goal, which is surely not what was meant.
fn check_keys(file: &FilePage, goal: Option<&str>, version: Version) -> Result<(), BadInput> {
    let sets_scene = file.step.is_some() || file.position.is_some() || file.pressed.is_some();
    let is_generated = goal.is_some_and(goal::is_generated);
    let is_task = matches!(
        goal,
        Some("reach" | "press" | "solve" | "write" | "function")
    );
    let is_written = goal.is_some() && !is_generated && !is_task;
    if matches!(goal, Some("blanks" | "fresh")) && file.task.is_some() {
        refuse!("`blanks` and `fresh` word their own questions: move the `task` into the `text`");
    } else if goal.is_none() && file.task.is_some() {
        refuse!("this page has a `task` but no `goal`: add one, like goal = {{ number = 32 }}");
    } else if !is_generated && goal.is_some() && file.task.is_none() {
        refuse!("this page has a `goal` but no `task`: add one that says what to do or answer");
    } else if (file.limit.is_some() || file.rules.is_some()) && goal != Some("solve") {
        refuse!("`rules` or `limit` goes with a goal like {{ solve = \"AAA\" }}");
    } else if file.choices.is_some() != (goal == Some("choice")) {
        refuse!("`choices` and a goal like {{ choice = 2 }} go together");
    } else if sets_scene
        && matches!(goal, Some("solve" | "fresh" | "write" | "function"))
        && version == Version::Two
    {
        refuse!("this goal sets the board itself: leave out `step`, `position` and `pressed`");
    } else if !is_written && (!file.replies.is_empty() || file.then.is_some()) {
        refuse!("`replies` and `then` go with a goal that gives its answer, like {{ number = 7 }}");
    } else if file.step.is_some() && file.position.is_some() {
        refuse!("a page has a `step` or a `position`, not both");
    }
    Ok(())
}

/// A number of disks, or for fresh questions the fewest and the most.
fn disks(value: &Value, may_vary: bool) -> Result<RangeInclusive<Disks>, BadInput> {
    let counts = items(value)?.into_iter().map(|text| typed_disks(&text));
    match counts.collect::<Result<Vec<_>, _>>()?[..] {
        [only] => Ok(only..=only),
        [fewest, most] if may_vary && fewest <= most => Ok(fewest..=most),
        _ => refuse!("give one number of disks. Only `fresh` takes a range, like [4, 9]"),
    }
}

fn race(
    source: Source<'_>,
    file: &FilePage,
    disks: Disks,
    pegs: &PegNames,
) -> Result<Race, Mistake> {
    let mode = |text: &str| choose(text, Mode::VARIANTS, Mode::name);
    let solver = |text: &str| choose(text, &Solver::BOTH, Solver::key);
    let mut race = Race::new(
        disks,
        source.field(file.mode.as_ref(), "race", mode)?,
        source.field(file.solver.as_ref(), "dave", solver)?,
    );
    // A mode ties two solvers together, so a page that names none is about one.
    race.set_solo(source.version == Version::Two && file.mode.is_none());
    let at_position = source.value(file.position.as_ref(), |value| {
        let position = position::read_named(&typed(value)?, pegs)?;
        goal::check_disks(&position, disks)?;
        match race.focus.step_of(&position) {
            Some(step) => reachable(&step.to_string(), &race),
            None => refuse!("Dave never has this position. Earl does: add solver = \"earl\""),
        }
    })?;
    let at_step = source.field(file.step.as_ref(), "0", |text| reachable(text, &race))?;
    race.seek(at_position.unwrap_or(at_step));
    Ok(race)
}

fn parts(value: &Value) -> Result<Vec<Part>, BadInput> {
    let part = |name: &String| match name.trim().parse() {
        Ok(part) => Ok(part),
        Err(_) => refuse!(
            "{} is not one of {}",
            quoted(name),
            Part::VARIANTS.join(", ")
        ),
    };
    items(value)?.iter().map(part).collect()
}

fn set_goal(
    source: Source<'_>,
    file: &FilePage,
    (name, value): (&str, &Value),
    disks: RangeInclusive<Disks>,
    page: &mut Page,
    pegs: &PegNames,
) -> Result<(), Mistake> {
    let span = file.goal.as_ref().map_or(0..0, Spanned::span);
    let in_goal = |error: BadInput| source.mistake(span.clone(), &error.0);
    if matches!(name, "write" | "function") {
        let answer = Answer::Procedure(Arc::new(code::exercise(
            source,
            file,
            (name, value),
            page,
            pegs,
        )?));
        goal::ask(
            Script::new(page.task.clone(), answer, page.explain.clone()),
            page,
            pegs,
        );
        return Ok(());
    }
    let choices = source.value(file.choices.as_ref(), goal::choices)?;
    if let (Some(choices), Some(written)) = (&choices, &file.choices) {
        source.with_backslashes(&choices.concat(), written.span())?;
    }
    let script = goal::script((name, value), choices.unwrap_or_default(), page, pegs);
    if let Some(mut script) = script.map_err(in_goal)? {
        if let (Answer::Position(position), Version::Two) = (&script.answer, source.version) {
            goal::check_disks(position, page.race.disks()).map_err(in_goal)?;
        }
        for (wrong, reply) in &file.replies {
            let wrong = goal::wrong_answer(wrong, &script, pegs)
                .map_err(|error| source.mistake(reply.span(), &error.0))?;
            script
                .replies
                .push((wrong, source.prose(Some(reply), MAX_REMARK)?));
        }
        goal::ask(script, page, pegs);
        return Ok(());
    }
    let text = typed(value).map_err(in_goal)?;
    if goal::is_generated(name) {
        let kind = text.parse().map_err(in_goal)?;
        if name != "fresh" {
            return goal::columns(kind, name == "worked", page, pegs).map_err(in_goal);
        }
        page.goal = Some(goal::fresh(kind, disks, page).map_err(in_goal)?);
        return Ok(());
    }
    let mut goal = goal::task(name, &text, page, pegs).map_err(in_goal)?;
    if let Goal::Solve {
        start,
        rules,
        limit,
    } = &mut goal
    {
        let named = |text: &str| choose(text, Rules::VARIANTS, Rules::name);
        *rules = source.field(file.rules.as_ref(), rules.name(), named)?;
        let fewest = Attempt::new(start.clone(), *rules).fewest;
        *limit = source.value(file.limit.as_ref(), |value| {
            let limit = number::SCREEN.count(&typed(value)?)?;
            if limit < fewest {
                refuse!(
                    "nobody can keep this limit: the fewest moves are {}",
                    fewest.brief()
                );
            }
            Ok(limit.to_u64().unwrap_or(u64::MAX))
        })?;
    }
    page.goal = Some(goal);
    Ok(())
}

/// The most rows that the page's words can take at 80 columns.
fn rows(page: &Page) -> usize {
    /// A generated question, or the longest feedback.
    const LONG_REMARK: usize = 4;
    let wrapped = |text: &str| textwrap::wrap(text, COLUMNS).len();
    let asking = match &page.goal {
        None if page.save.is_some() => wrapped(&page.explain),
        None => 0,
        Some(Goal::Answer(ask)) => {
            let choices: usize = ask.choices().iter().map(|choice| wrapped(choice)).sum();
            wrapped(&page.task) + choices + LONG_REMARK
        }
        Some(Goal::Columns { .. } | Goal::Fresh { .. }) => 2 * LONG_REMARK + wrapped(&page.explain),
        Some(_) => wrapped(&page.task) + LONG_REMARK,
    };
    wrapped(&page.text) + page.code.len() + asking
}
