//! Rows of CSV or lines of JSON: one for each question, or one for each student's answers.

use std::io;

use serde_json::json;

use super::class::Class;
use crate::{
    cli::output::{Fields, Format, Output},
    question::{Question, Scene},
    text::{pegs::PegNames, position},
};

pub fn write(mut output: Output, class: &Class, names: &PegNames) -> io::Result<()> {
    // A row of CSV is one line, so that `grep` and `sort` keep it whole.
    let is_csv = output.format == Format::Csv;
    let line_break = if is_csv { " " } else { "\n" };
    for (student, questions) in class.sheets() {
        for (number, question) in (1..).zip(&questions) {
            let mut fields = vec![("student", json!(student)), ("number", json!(number))];
            fields.extend(fields_of(question, names, line_break));
            output.row(fields)?;
        }
    }
    output.flush()
}

/// The short key, in the shape that `--mark` reads.
pub fn write_answers(mut output: Output, class: &Class, names: &PegNames) -> io::Result<()> {
    for (student, questions) in class.sheets() {
        let mut fields = vec![("name".to_owned(), json!(student))];
        for (number, question) in (1..).zip(&questions) {
            fields.push((number.to_string(), json!(question.answer().write(names))));
        }
        output.row(fields)?;
    }
    output.flush()
}

fn fields_of(question: &Question, names: &PegNames, line_break: &str) -> Fields {
    let given_position = match question.scene() {
        Scene::Position(given) => Some(position::write(&given, names)),
        Scene::Route { .. } => None,
    };
    let working = question.working(names).join(line_break);
    vec![
        ("kind", json!(question.kind().key())),
        ("disks", json!(question.size().get())),
        ("step", json!(question.step().map(ToString::to_string))),
        ("position", json!(given_position)),
        ("question", json!(question.wording(names))),
        ("answer", json!(question.answer().write(names))),
        ("working", json!(working)),
    ]
}
