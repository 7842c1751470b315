//! The handout and its key as one HTML file, which prints a page for each student.

use std::io::{self, Write};

use super::{
    class::Class,
    wording::{code_of, picture_of, rules, title},
};
use crate::{
    cli::args::quiz::Quiz,
    question::Question,
    text::{pegs::PegNames, safe::html},
};

const STYLE: &str = "\
@page { margin: 13mm }
body { font: 11pt/1.35 Times, serif; max-width: 46em; margin: auto; padding: 0 1em }
section + section { break-before: page }
h1 { font-size: 15pt }
ol > li { break-inside: avoid; margin-bottom: 0.9em }
p, pre, ul { margin: 0.3em 0; overflow-wrap: anywhere }
pre { font-size: 0.85em; line-height: 1.15 }
.blank { margin-top: 0.9em; border-bottom: 1px solid; width: 24em }
@media print {
  .key { font: 8pt/1.15 Times, serif; max-width: none }
  .key ol { columns: 2; column-gap: 2.5em; padding-left: 1.5em }
  .key ol > li { break-inside: auto }
  .key pre { display: none }
  .key ul { font-size: 7pt; padding-left: 1em }
}
@media screen { section + section { border-top: 1px dashed; margin-top: 2em } }";

pub fn write(out: &mut impl Write, class: &Class, args: &Quiz) -> io::Result<()> {
    let (title, names) = (title(args.key), &args.pegs);
    let (rules, seed) = (html(&rules(names)), html(&class.seed));
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">"
    )?;
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}\n</style>")?;
    writeln!(
        out,
        "<body class=\"{}\">",
        if args.key { "key" } else { "handout" }
    )?;
    for (student, questions) in class.sheets() {
        let owner = student.map(|name| format!(": {}", html(name)));
        writeln!(
            out,
            "<section>\n<h1>{title}{}</h1>",
            owner.unwrap_or_default()
        )?;
        writeln!(out, "<p>{rules} (Seed: {seed})</p>\n<ol>")?;
        for question in &questions {
            write_question(out, question, names, args.key)?;
        }
        writeln!(out, "</ol>\n</section>")?;
    }
    writeln!(out, "</html>")
}

fn write_question(
    out: &mut impl Write,
    question: &Question,
    names: &PegNames,
    is_key: bool,
) -> io::Result<()> {
    writeln!(out, "<li>\n<p>{}</p>", html(&question.wording(names)))?;
    for block in [code_of(question), picture_of(question, names)]
        .iter()
        .flatten()
    {
        writeln!(out, "<pre>{}</pre>", html(block))?;
    }
    if is_key {
        let mut lines = question.working(names);
        let answer = html(&lines.pop().unwrap_or_default());
        let working = html(&lines.join("\n")).replace('\n', "</li>\n<li>");
        writeln!(out, "<p><b>Answer: {answer}</b></p>")?;
        writeln!(out, "<ul>\n<li>{working} {answer}</li>\n</ul>")?;
    } else {
        writeln!(out, "<p>{}</p>", html(&question.form().how_to_type(names)))?;
        writeln!(out, "<p class=\"blank\">Answer:</p>")?;
    }
    writeln!(out, "</li>")
}
