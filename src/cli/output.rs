//! Standard output in the four formats, and progress beside it.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    time::Duration,
};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::Value;

use super::failure::{Failure, Status, warn};
use crate::{
    platform,
    text::{
        BadInput,
        safe::{csv_line, printable_json},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The bare answer
    Plain,
    /// A sentence, or a picture of a position
    Text,
    /// A header, then one row an answer
    Csv,
    /// One object a line, with step counts as strings
    Json,
}

/// An answer's columns, in order.
pub type Fields = Vec<(&'static str, Value)>;

/// Standard output, after a byte-order mark if `--bom` asked for one and the format is CSV.
pub fn open(format: Format, bom: bool) -> io::Result<platform::Stdout> {
    let mut stdout = platform::stdout()?;
    if bom && format == Format::Csv {
        stdout.write_all("\u{feff}".as_bytes())?;
    }
    Ok(stdout)
}

/// Writes answers of one kind. Nothing is sure to be out, or to have failed, before a flush.
pub struct Output {
    pub format: Format,
    writer: BufWriter<platform::Stdout>,
    has_header: bool,
}

impl Output {
    pub fn new(format: Format, bom: bool) -> io::Result<Self> {
        Ok(Self {
            format,
            writer: BufWriter::new(open(format, bom)?),
            has_header: false,
        })
    }

    /// Only the form that is needed is made, since a number can take long to write out.
    pub fn write<Name: AsRef<str> + Display>(
        &mut self,
        plain: impl FnOnce() -> String,
        text: impl FnOnce() -> String,
        fields: impl FnOnce() -> Vec<(Name, Value)>,
    ) -> io::Result<()> {
        match self.format {
            Format::Plain => writeln!(self.writer, "{}", plain()),
            Format::Text => writeln!(self.writer, "{}", text()),
            Format::Json => {
                let pairs: Vec<_> = fields()
                    .iter()
                    .map(|(name, value)| format!("\"{name}\":{value}"))
                    .collect();
                writeln!(self.writer, "{{{}}}", printable_json(&pairs.join(",")))
            }
            Format::Csv => {
                let fields = fields();
                if !self.has_header {
                    let header = csv_line(fields.iter().map(|(name, _)| name))?;
                    self.writer.write_all(&header)?;
                    self.has_header = true;
                }
                let row = csv_line(fields.iter().map(|(_, value)| cell(value)))?;
                self.writer.write_all(&row)
            }
        }
    }

    /// A line for people, outside any answer.
    pub fn write_line(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.writer, "{line}")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes to standard error about a line of standard input, after the answers that came before it.
    pub fn warn_of_line(&mut self, number: u64, message: impl Display) -> io::Result<()> {
        self.flush()?;
        warn(format_args!("line {number}: {message}"));
        Ok(())
    }

    /// Turns bad input on one line into a warning and a status, so that later lines are still read.
    pub fn report_bad_line(
        &mut self,
        number: u64,
        answered: Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let Err(Failure::Input(error)) = answered else {
            return answered;
        };
        self.warn_of_line(number, error)?;
        Ok(Status::Trouble)
    }

    /// Runs `read` with a function to call before it waits for input. That function flushes, since
    /// a script may be waiting for our answers before it asks more.
    pub fn flushing<T>(&mut self, read: impl FnOnce(&mut dyn FnMut()) -> T) -> io::Result<T> {
        let mut flushed = Ok(());
        let found = read(&mut || flushed = self.flush());
        flushed.map(|()| found)
    }
}

pub fn cannot_read(error: io::Error) -> BadInput {
    BadInput(format!("cannot read standard input: {error}"))
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// Shows on a terminal how far long work has got, unless the output goes there too.
pub struct Progress {
    bar: ProgressBar,
    is_wanted: bool,
}

impl Progress {
    /// Work that ends sooner than this shows nothing.
    const QUIET: Duration = Duration::from_millis(500);

    pub fn new(total: Option<u64>, unit: &str) -> Self {
        let template = match total {
            Some(_) => format!("{{human_pos}} of {{human_len}} {unit}, {{eta}} left {{wide_bar}}"),
            None => format!("{{human_pos}} {unit}"),
        };
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("#-"));
        let is_wanted = io::stderr().is_terminal() && !io::stdout().is_terminal();
        Self { bar, is_wanted }
    }

    pub fn advance(&self, amount: u64) {
        if self.is_wanted {
            if self.bar.is_hidden() && self.bar.elapsed() > Self::QUIET {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(amount);
        }
    }
}
