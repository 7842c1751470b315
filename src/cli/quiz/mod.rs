//! `quiz`.
//!
//! | File | Its job |
//! |---|---|
//! | `class` | the students, and a seed that gives them different sheets |
//! | `markdown` | the handout and its key |
//! | `rows` | CSV and JSON |
//! | `gift` | a question bank for Moodle |

mod class;
mod gift;
mod markdown;
mod rows;

use std::io::{BufWriter, Write};

use self::class::Class;
use super::{
    args::quiz::{Quiz, QuizFormat},
    failure::{Failure, Status},
    output::{Format, Output},
};
use crate::platform;

pub fn run(args: &Quiz) -> Result<Status, Failure> {
    let class = Class::new(args)?;
    let names = &args.pegs;
    let mut out = BufWriter::new(platform::stdout()?);
    match args.format {
        QuizFormat::Text => markdown::write(&mut out, &class, args)?,
        QuizFormat::Gift => gift::write(&mut out, &class, names)?,
        QuizFormat::Csv => rows::write(Output::new(Format::Csv, args.bom)?, &class, names)?,
        QuizFormat::Json => rows::write(Output::new(Format::Json, args.bom)?, &class, names)?,
    }
    out.flush()?;
    Ok(Status::Done)
}
