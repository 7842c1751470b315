//! The handout and its key, as Markdown that also reads well as it is.

use std::io::{self, Write};

use super::{class::Class, given};
use crate::{
    cli::failure::Failure,
    question::{Question, Scene},
    text::{pegs::PegNames, position},
};

/// A position with more disks is not drawn, and the wording lists it anyway.
const MOST_DISKS_DRAWN: u32 = 10;

pub fn write(
    out: &mut impl Write,
    class: &Class,
    names: &PegNames,
    is_key: bool,
) -> Result<(), Failure> {
    let title = if is_key {
        "Tower of Hanoi, key"
    } else {
        "Tower of Hanoi"
    };
    let rules = prose(&given::rules(names));
    for (place, sheet) in class.sheets().enumerate() {
        let sheet = sheet?;
        if place > 0 {
            writeln!(out)?;
        }
        match sheet.student {
            Some(student) => writeln!(out, "# {title}: {}", literal(student))?,
            None => writeln!(out, "# {title}")?,
        }
        writeln!(out, "\n{rules} (Seed: {})", literal(&class.seed))?;
        for (number, question) in (1..).zip(&sheet.questions) {
            writeln!(out, "\n## Question {number}\n")?;
            write_question(out, question, names)?;
            if is_key {
                write_working(out, question, names)?;
            } else {
                writeln!(out, "{}", prose(&question.form().how_to_type(names)))?;
            }
        }
    }
    Ok(())
}

fn write_question(out: &mut impl Write, question: &Question, names: &PegNames) -> io::Result<()> {
    writeln!(out, "{}\n", prose(&question.wording(names)))?;
    if let Some(code) = given::code(question) {
        writeln!(out, "```python\n{code}\n```\n")?;
    }
    match question.scene() {
        Scene::Position(shown) if shown.disks().get() <= MOST_DISKS_DRAWN => {
            writeln!(out, "```\n{}\n```\n", position::picture(&shown, names))
        }
        _ => Ok(()),
    }
}

fn write_working(out: &mut impl Write, question: &Question, names: &PegNames) -> io::Result<()> {
    let mut lines = question.working(names);
    let answer = prose(&lines.pop().unwrap_or_default());
    let steps: Vec<_> = lines
        .iter()
        .map(|line| format!("- {}", prose(line)))
        .collect();
    writeln!(out, "**Answer: {answer}**\n\n{} {answer}", steps.join("\n"))
}

/// Our own sentences, where only a peg's name can hold something that Markdown would act on.
fn prose(text: &str) -> String {
    text.replace('_', "\\_")
}

/// Someone's text, which must not become emphasis, a link or HTML. The punctuation of ordinary
/// names is left alone, as in `O'Neil-Lee, Ann J.`, but `www.example.org` would be a link.
fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let is_harmless = match c {
            '\'' | ',' | '-' => true,
            '.' => !text[at + 1..].starts_with(char::is_alphanumeric),
            _ => !c.is_ascii_punctuation(),
        };
        if !is_harmless {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
