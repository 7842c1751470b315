//! The lesson file format. Teachers keep these files, so version 1 must load in every release.

use std::ops::Range;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::page::{Answer, Goal, Lesson, Page};
use crate::{
    app::{
        prompt,
        race::{Mode, Race},
        timeline::Timeline,
        view::View,
    },
    puzzle::{Peg, Solver, Step},
    text::{
        BadInput, number, pegs, position, refuse,
        safe::{printable, quoted},
    },
};

const VERSION: i64 = 1;
/// In characters. With all at their limits, a page still fits 80×24.
const MAX_TITLE: usize = 50;
const MAX_TEXT: usize = 400;
const MAX_REMARK: usize = 140;

/// What is wrong with a lesson file, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    line: usize,
    cause: String,
}

/// Read first and alone, so that a newer file is refused for its version and not for its new keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Value,
    title: Spanned<String>,
    #[serde(default)]
    page: Vec<Spanned<FilePage>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FilePage {
    text: Spanned<String>,
    disks: Option<Spanned<Value>>,
    step: Option<Spanned<Value>>,
    solver: Option<Spanned<Value>>,
    mode: Option<Spanned<Value>>,
    view: Option<Spanned<Value>>,
    task: Option<Spanned<String>>,
    goal: Option<Spanned<Value>>,
    hint: Option<Spanned<String>>,
    explain: Option<Spanned<String>>,
}

pub fn read(text: &str) -> Result<Lesson, Mistake> {
    let source = Source(text);
    let toml_mistake = |error: toml::de::Error| {
        let cause = match error.message() {
            cause if cause.ends_with("expected a sequence") => {
                "each page starts with [[page]], in double brackets"
            }
            cause if cause.contains("must be quoted") => {
                "text goes in straight quotes, like \"this\""
            }
            cause => cause,
        };
        source.mistake(error.span().unwrap_or_default(), cause)
    };
    match toml::from_str::<Versioned>(text)
        .map_err(toml_mistake)?
        .version
    {
        Some(version) if version.get_ref().as_integer() == Some(VERSION) => {}
        Some(version) => {
            return Err(source.mistake(
                version.span(),
                "this hanoi reads only `version = 1` lessons",
            ));
        }
        None => return Err(source.mistake(0..0, "a lesson starts with `version = 1`")),
    }
    let file: File = toml::from_str(text).map_err(toml_mistake)?;
    if file.page.is_empty() {
        return Err(source.mistake(file.title.span(), "the lesson has no pages: add a [[page]]"));
    }
    Ok(Lesson {
        title: source.prose(Some(&file.title), MAX_TITLE)?,
        pages: file
            .page
            .iter()
            .map(|page| source.page(page))
            .collect::<Result<_, _>>()?,
    })
}

#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    fn mistake(self, span: Range<usize>, cause: &str) -> Mistake {
        let line = 1 + self
            .0
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count();
        Mistake {
            line,
            cause: printable(&cause.replace('\n', "; ")),
        }
    }

    /// One flowing paragraph that cannot send control codes.
    fn prose(self, text: Option<&Spanned<String>>, limit: usize) -> Result<String, Mistake> {
        let Some(text) = text else {
            return Ok(String::new());
        };
        let flowed = printable(
            &text
                .get_ref()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        );
        match flowed.chars().count() {
            length if length <= limit => Ok(flowed),
            length => Err(self.mistake(
                text.span(),
                &format!("this text has {length} characters; the limit is {limit}"),
            )),
        }
    }

    /// Reads a value as if it had been typed, or `default` if the key is absent.
    fn field<T>(
        self,
        value: Option<&Spanned<Value>>,
        default: &str,
        read: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<T, Mistake> {
        let text = value.map_or_else(|| Ok(default.to_owned()), |value| typed(value.get_ref()));
        text.and_then(|text| read(&text))
            .map_err(|error| self.mistake(value.map_or(0..0, Spanned::span), &error.0))
    }

    fn page(self, spanned: &Spanned<FilePage>) -> Result<Page, Mistake> {
        let page = spanned.get_ref();
        let mut race = Race::new(
            self.field(page.disks.as_ref(), "3", prompt::disks)?,
            self.field(page.mode.as_ref(), "race", |text| {
                choose(text, &Mode::ALL, Mode::name)
            })?,
            self.field(page.solver.as_ref(), "dave", |text| {
                choose(text, &Solver::BOTH, Solver::key)
            })?,
        );
        race.seek(self.field(page.step.as_ref(), "0", |text| reachable(text, &race))?);
        let goal = page.goal.as_ref().map(|spanned| {
            goal(spanned.get_ref(), &race).map_err(|error| self.mistake(spanned.span(), &error.0))
        });
        if goal.is_some() != page.task.is_some() {
            return Err(self.mistake(
                spanned.span(),
                "a page has both a `task` and a `goal`, or neither",
            ));
        }
        Ok(Page {
            text: self.prose(Some(&page.text), MAX_TEXT)?,
            task: self.prose(page.task.as_ref(), MAX_REMARK)?,
            hint: self.prose(page.hint.as_ref(), MAX_REMARK)?,
            explain: self.prose(page.explain.as_ref(), MAX_REMARK)?,
            view: self.field(page.view.as_ref(), "towers", |text| {
                choose(text, &View::ALL, View::name)
            })?,
            goal: goal.transpose()?,
            race,
        })
    }
}

fn typed(value: &Value) -> Result<String, BadInput> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        other => refuse!(
            "expected a whole number or text in quotes, not this {}",
            other.type_str()
        ),
    }
}

fn choose<T: Copy>(text: &str, values: &[T], name: fn(T) -> &'static str) -> Result<T, BadInput> {
    let found = values
        .iter()
        .copied()
        .find(|&value| name(value).eq_ignore_ascii_case(text.trim()));
    let names = || {
        values
            .iter()
            .copied()
            .map(name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    found.ok_or_else(|| BadInput(format!("{} is not one of {}", quoted(text), names())))
}

/// A step at which the page's solver can stand in the page's mode.
fn reachable(text: &str, race: &Race) -> Result<Step, BadInput> {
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

fn goal(goal: &Value, race: &Race) -> Result<Goal, BadInput> {
    let only_entry = goal
        .as_table()
        .filter(|table| table.len() == 1)
        .and_then(|table| table.iter().next());
    Ok(
        match only_entry.map(|(kind, value)| (kind.as_str(), value)) {
            Some(("number", value)) => {
                Goal::Answer(Answer::Number(number::SCREEN.count(&typed(value)?)?))
            }
            Some(("move", value)) => Goal::Answer(Answer::Move(pegs::pair(&typed(value)?)?)),
            Some(("position", value)) => match position::read(&typed(value)?)? {
                empty if empty.pegs().is_empty() => refuse!("a position has at least one disk"),
                position => Goal::Answer(Answer::Position(position)),
            },
            Some(("reach", value)) => Goal::Reach(reachable(&typed(value)?, race)?),
            Some(("solve", value)) => {
                let start = position::read(&typed(value)?)?;
                if start.disks() != race.disks() {
                    refuse!(
                        "this position has {}, but the page has {}",
                        start.disks(),
                        race.disks()
                    );
                } else if start.tower_peg() == Some(Peg::Target) {
                    refuse!("`solve` gives the start, and this one is already solved");
                }
                Goal::Solve(start)
            }
            _ => {
                refuse!(
                    "a goal is one of number, move, position, reach or solve, written like {{ number = 32 }}"
                )
            }
        },
    )
}
