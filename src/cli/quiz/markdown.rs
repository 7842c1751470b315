//! The handout and its key, as Markdown that also reads well as it is.

use std::io::{self, Write};

use super::class::Class;
use crate::{
    cli::args::quiz::Quiz,
    puzzle::{Procedure, Rules},
    question::{Kind, Question, Scene},
    text::{pegs::PegNames, position},
};

/// A position with more disks is not drawn, and the wording lists it anyway.
const MOST_DISKS_DRAWN: u32 = 10;

/// Paper and Moodle must state what the screen would show.
pub fn rules(names: &PegNames) -> String {
    let [a, b, c] = &names.0;
    format!(
        "The pegs are {a}, {b} and {c}, from left to right, and disk 1 is the smallest. A move \
         takes the top disk of a peg to another peg, never onto a smaller disk. Moves are counted \
         from 1."
    )
}

/// The code that a question is about, if any.
pub fn code_of(question: &Question) -> Option<String> {
    (question.kind() == Kind::Call).then(|| Procedure::shortest(Rules::Any).to_string())
}

pub fn write(out: &mut impl Write, class: &Class, args: &Quiz) -> io::Result<()> {
    let names = &args.pegs;
    let title = format!("Tower of Hanoi{}", if args.key { ", key" } else { "" });
    let rules = prose(&rules(names));
    for (place, (student, questions)) in class.sheets().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        match student {
            Some(student) => writeln!(out, "# {title}: {}", literal(student))?,
            None => writeln!(out, "# {title}")?,
        }
        writeln!(out, "\n{rules} (Seed: {})", literal(&class.seed))?;
        for (number, question) in (1..).zip(&questions) {
            writeln!(out, "\n## Question {number}\n")?;
            write_question(out, question, names)?;
            if args.key {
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
    if let Some(code) = code_of(question) {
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
    let lines = prose(&lines.join("\n- "));
    writeln!(out, "**Answer: {answer}**\n\n- {lines} {answer}")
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
