//! A stream's records: its lines, sorted into those that say something and those that do not, and
//! joined where a table's cell has line breaks in it.

use std::io::{self, Read};

use super::{
    lines::{Line, Lines, too_long},
    row::{self, Row},
};
use crate::text::{BadInput, number::ascii_width};

#[derive(Debug, PartialEq, Eq)]
pub enum Record {
    /// An empty line, or a row of empty cells.
    Empty,
    Comment(String),
    Text(String),
}

/// Reads records as they arrive.
pub struct Records<'a> {
    lines: Lines<'a>,
    max_mib: usize,
    separators: Vec<char>,
    /// The separator of a table whose cells may have line breaks in them.
    notes_separator: Option<char>,
}

impl<'a> Records<'a> {
    /// A record may hold `max_mib` MiB.
    pub fn new(source: impl Read + 'a, max_mib: usize, separators: &[char]) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::new(source, max_mib)?,
            max_mib,
            separators: separators.to_vec(),
            notes_separator: None,
        })
    }

    /// Those given at the start, or else the one that a line like `sep=;` has declared.
    pub fn separators(&self) -> &[char] {
        &self.separators
    }

    /// Says whether the rows to come have cells of notes, and with which separator. Only then does
    /// an open quote run on to the next line: elsewhere a stray one would swallow the questions below.
    pub fn expect_notes(&mut self, separator: Option<char>) {
        self.notes_separator = separator;
    }

    /// The next record or bad line. See [`Lines::next_line`] for `before_waiting`.
    pub fn next_record(
        &mut self,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<Option<Line<Record>>> {
        while let Some(Line { number, content }) = self.lines.next_line(before_waiting)? {
            let content = match content {
                Err(error) => Err(error),
                Ok(text) => {
                    let narrow = ascii_width(&text);
                    let bare = narrow.trim_matches(|c| is_gap(c) || c == '"');
                    if let Some(separator) = row::declared_separator(&narrow) {
                        self.separators = vec![separator];
                        continue;
                    } else if bare.is_empty() {
                        Ok(Record::Empty)
                    } else if is_comment(bare) {
                        Ok(Record::Comment(text))
                    } else {
                        self.finish_row(text, before_waiting)?.map(Record::Text)
                    }
                }
            };
            return Ok(Some(Line { number, content }));
        }
        Ok(None)
    }

    /// Adds the lines that belong to a cell whose quote is still open.
    fn finish_row(
        &mut self,
        mut text: String,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<Result<String, BadInput>> {
        let Some(separator) = self.notes_separator else {
            return Ok(Ok(text));
        };
        let is_open =
            |text: &str| text.contains('"') && Row::split(text, separator).is_unfinished();
        let mut goes_on = is_open(&text);
        while goes_on {
            match self
                .lines
                .next_line(before_waiting)?
                .map(|line| line.content)
            {
                Some(Ok(more)) if text.len() + more.len() < self.max_mib << 20 => {
                    goes_on = is_open(&format!("\"{more}"));
                    text.push('\n');
                    text.push_str(&more);
                }
                Some(_) => return Ok(Err(too_long(self.max_mib))),
                None => return Ok(Err(BadInput("a quote (\") is never closed".to_owned()))),
            }
        }
        Ok(Ok(text))
    }
}

/// A spreadsheet's errors, like `#N/A` and `#REF!`, are bad lines and not comments.
fn is_comment(line: &str) -> bool {
    let first_cell = line.split(is_gap).next().unwrap_or_default();
    let is_error = first_cell == "#N/A" || first_cell.ends_with(['!', '?']) && first_cell != "#!";
    row::is_remark(line) || (line.starts_with('#') && !is_error)
}

pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}
