//! Standard output in the four formats, and progress beside it.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    time::Duration,
};

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::Value;

use super::failure::warn;
use crate::{
    platform,
    text::safe::{csv_line, printable_json},
};

/// A pipe's reader can take one write of this size while the next is being made. Larger ones fill
/// the pipe, and the two then only take turns.
pub const WRITE_SIZE: usize = 8 << 10;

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

#[derive(Args)]
pub struct FormatArgs {
    /// How to print
    #[arg(long, default_value = "plain", ignore_case = true)]
    pub format: Format,
    /// Start CSV with a byte-order mark, which Excel needs to read accents
    #[arg(long)]
    pub bom: bool,
}

/// Writes answers of one kind. Nothing is sure to be out, or to have failed, before a flush.
pub struct Output {
    pub format: Format,
    pub writer: BufWriter<platform::Stdout>,
    /// The line of standard input that is being answered, if the questions come from there.
    pub input_line: Option<u64>,
    has_header: bool,
}

impl Output {
    pub fn new(&FormatArgs { format, bom }: &FormatArgs) -> io::Result<Self> {
        let mut writer = BufWriter::with_capacity(WRITE_SIZE, platform::stdout()?);
        if bom && format == Format::Csv {
            writer.write_all("\u{feff}".as_bytes())?;
        }
        Ok(Self {
            format,
            writer,
            input_line: None,
            has_header: false,
        })
    }

    /// Only the form that is needed is made, since a number can take long to write out.
    pub fn write<Name: AsRef<str> + Into<String>>(
        &mut self,
        plain: impl FnOnce() -> String,
        text: impl FnOnce() -> String,
        fields: impl FnOnce() -> Vec<(Name, Value)>,
    ) -> io::Result<()> {
        match self.format {
            Format::Plain => writeln!(self.writer, "{}", plain()),
            Format::Text => writeln!(self.writer, "{}", text()),
            Format::Csv | Format::Json => self.row(fields()),
        }
    }

    /// A line of JSON if that is the format, and otherwise a row of CSV.
    pub fn row<Name: AsRef<str> + Into<String>>(
        &mut self,
        fields: Vec<(Name, Value)>,
    ) -> io::Result<()> {
        if self.format == Format::Json {
            let object = Value::from_iter(fields);
            return writeln!(self.writer, "{}", printable_json(&object.to_string()));
        }
        if !self.has_header {
            let header = csv_line(fields.iter().map(|(name, _)| name.as_ref()))?;
            self.writer.write_all(&header)?;
            self.has_header = true;
        }
        let row = csv_line(fields.iter().map(|(_, value)| cell(value)))?;
        self.writer.write_all(&row)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Writes to standard error about the question in hand, after the answers that came before it.
    pub fn warn(&mut self, message: impl Display) -> io::Result<()> {
        self.flush()?;
        match self.input_line {
            Some(number) => warn(format_args!("line {number}: {message}")),
            None => warn(message),
        }
        Ok(())
    }
}

/// For a command whose exit status is a verdict: with nobody reading, it still has to judge all.
pub fn even_if_unread(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if platform::is_closed_pipe(&error) => Ok(()),
        written => written,
    }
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
