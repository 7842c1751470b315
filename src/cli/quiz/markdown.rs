//! The handout and its key, as Markdown that also reads well as it is.

use std::io::{self, Write};

use super::{
    class::Class,
    wording::{code_of, picture_of, rules, title},
};
use crate::{cli::args::quiz::Quiz, question::Question, text::pegs::PegNames};

pub fn write(out: &mut impl Write, class: &Class, args: &Quiz) -> io::Result<()> {
    let names = &args.pegs;
    let title = title(args.key);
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
    if let Some(picture) = picture_of(question, names) {
        writeln!(out, "```\n{picture}\n```\n")?;
    }
    Ok(())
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
