//! `quiz`.
//!
//! | File | Its job |
//! |---|---|
//! | `class` | the students, and a seed that gives them different sheets |
//! | `markdown`, `html`, `wording` | the handout and its key; what both say |
//! | `rows` | CSV and JSON: a row for each question, or the short key |
//! | `mark` | judges the students' answers, and prints the marks |
//! | `table`, `fit` | reads a table of answers; finds the sheet that they are to |
//! | `gift` | a question bank for Moodle |

mod class;
mod fit;
mod gift;
mod html;
mod mark;
mod markdown;
mod rows;
mod table;
mod wording;

use std::{
    io::{BufWriter, Write},
    path::Path,
};

use self::class::Class;
use super::{
    args::quiz::{Quiz, QuizFormat},
    failure::{Failure, Status},
    output::{Format, FormatArgs, Output},
};
use crate::{platform, text::refuse};

pub fn run(args: &Quiz) -> Result<Status, Failure> {
    let stdin = Some(Path::new("-"));
    if args.mark.as_deref() == stdin && args.students.as_deref() == stdin {
        refuse!("the class list and the answers cannot both come from standard input");
    }
    let class = Class::new(args)?;
    let names = &args.pegs;
    let format = match args.format {
        QuizFormat::Json => Format::Json,
        _ => Format::Csv,
    };
    let bom = args.bom;
    let table = || Output::new(&FormatArgs { format, bom });
    let mut out = BufWriter::new(platform::stdout()?);
    match (args.format, &args.mark) {
        (QuizFormat::Gift | QuizFormat::Html, _) if args.answers || args.mark.is_some() => {
            refuse!("--answers and --mark print CSV or JSON, and not GIFT or HTML")
        }
        (_, Some(path)) => mark::write(table, path, &class, args)?,
        _ if args.answers => rows::write_answers(table()?, &class, names)?,
        (QuizFormat::Text, _) => markdown::write(&mut out, &class, args)?,
        (QuizFormat::Html, _) => html::write(&mut out, &class, args)?,
        (QuizFormat::Gift, _) => gift::write(&mut out, &class, names)?,
        (QuizFormat::Csv | QuizFormat::Json, _) => rows::write(table()?, &class, names)?,
    }
    out.flush()?;
    Ok(Status::Done)
}
