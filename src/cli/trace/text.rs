//! The tree of calls as indented text.

use std::io::{self, BufWriter, Write};

use crate::{
    cli::output::WRITE_SIZE,
    platform,
    stage::frames::traced::words::shown_value,
    trace::{Event, Moment, Recording},
};

/// A deeper line has its depth in brackets, or calls that never end would fill a disk with spaces.
const DEEPEST_INDENT: usize = 40;

/// Each call is a line with its value, and what it did is indented under it. The fault comes last.
pub fn print(Recording { trace, blame, .. }: &Recording) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(WRITE_SIZE, platform::stdout()?);
    let spaces = "  ".repeat(DEEPEST_INDENT);
    let indent = |out: &mut BufWriter<_>, depth: usize| match spaces.get(..2 * depth) {
        Some(spaces) => out.write_all(spaces.as_bytes()),
        None => write!(out, "{spaces}[{depth}] "),
    };
    for moment in (1..=trace.end().0).map(Moment) {
        match trace.event(moment) {
            Event::Call(call) => {
                indent(&mut out, call.depth() - 1)?;
                match shown_value(call) {
                    None => writeln!(out, "{call}")?,
                    Some(value) => writeln!(out, "{call} -> {value}")?,
                }
            }
            Event::Print(text) => {
                indent(&mut out, trace.call_at(moment).depth())?;
                writeln!(out, "prints {text}")?;
            }
            _ => {}
        }
    }
    if let Some(blame) = blame {
        if trace.end().0 > 1 {
            writeln!(out)?;
        }
        writeln!(out, "{}", blame.words)?;
        if let Some(line) = blame.quoted(trace) {
            writeln!(out, "  {line}")?;
        }
    }
    out.flush()
}
