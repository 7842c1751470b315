//! The one reader of tables, for a file and for standard input.
//!
//! The header is a row with a heading that the caller knows, and it settles the separator. Each row
//! is given as soon as it ends, since a script may wait for one answer before it asks again.

use std::io::{self, BufRead, BufReader, Read};

use super::row::{Row, Splitter, is_padding};
use crate::text::BadInput;

/// A row, or what was made of it.
pub struct Line<T = Row> {
    /// Counted from 1.
    pub number: u64,
    /// A line that is refused does not stop those after it.
    pub content: Result<T, BadInput>,
}

pub struct Reader<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    max_bytes: usize,
    /// One for each separator that a header may have.
    splitters: Vec<Splitter>,
    /// The header's, once there is one.
    chosen: Option<usize>,
    /// Whether a cell in quotes may go on over several lines. Where no column holds notes, a stray
    /// quote should spoil only its own line.
    pub has_notes: bool,
    /// Whether an empty row came just before the latest one.
    pub follows_gap: bool,
    /// Where the latest row starts in the source.
    pub(super) row_start: usize,
    bytes_read: usize,
    lines_read: u64,
    last_byte: u8,
}

impl<'a> Reader<'a> {
    /// `source` is in UTF-8, and a row may hold `max_mib` MiB.
    pub fn new(source: impl Read + 'a, max_mib: usize, separators: &[char]) -> Self {
        Self {
            source: BufReader::new(Box::new(source)),
            max_bytes: max_mib << 20,
            splitters: separators.iter().map(|&it| Splitter::new(it)).collect(),
            chosen: None,
            has_notes: false,
            follows_gap: false,
            row_start: 0,
            bytes_read: 0,
            lines_read: 0,
            last_byte: b'\n',
        }
    }

    /// The next row that holds something. `before_waiting` is called before each read that may
    /// block: flush the answers there.
    pub fn next_row(&mut self, before_waiting: &mut dyn FnMut()) -> io::Result<Option<Line>> {
        self.follows_gap = false;
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            let lines_before = self.lines_read;
            self.row_start = self.bytes_read;
            if !self.read_line(&mut bytes, before_waiting)? {
                return Ok(None);
            } else if self.lines_read == lines_before {
                continue;
            }
            let text = String::from_utf8_lossy(&bytes);
            let own_separator = self.splitters[self.chosen.unwrap_or(0)].separator;
            let is_empty = |c| is_padding(c) || c == own_separator || c == '\0';
            if let Some(separator) = declared_separator(&text) {
                self.splitters = vec![Splitter::new(separator)];
                self.chosen = None;
            } else if text.chars().all(is_empty) && bytes.len() <= self.max_bytes {
                self.follows_gap = true;
            } else {
                let number = self.lines_read;
                let content = self.finish_row(bytes, before_waiting)?;
                return Ok(Some(Line { number, content }));
            }
        }
    }

    /// Gives `row` as the header of the rows to come, if `is_header` holds of it. Of several
    /// separators that make it so, takes the one that gives the most columns.
    pub fn try_header(&mut self, row: &Row, is_header: impl Fn(&Row) -> bool) -> Option<Row> {
        let readings = self.splitters.iter_mut().map(|it| it.split(row.text()).0);
        let headers = readings.enumerate().filter(|(_, row)| is_header(row));
        let (index, header) = headers.rev().max_by_key(|(_, row)| row.width())?;
        self.chosen = Some(index);
        Some(header)
    }

    /// Adds the lines that belong to a cell whose quote is still open, and splits the row.
    fn finish_row(
        &mut self,
        mut bytes: Vec<u8>,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<Result<Row, BadInput>> {
        let mut is_open = self.has_notes && self.leaves_quote_open("", &bytes);
        while is_open && bytes.len() <= self.max_bytes {
            let known = bytes.len();
            if !self.read_line(&mut bytes, before_waiting)? {
                return Ok(Err(BadInput("a quote (\") is never closed".to_owned())));
            }
            is_open = self.leaves_quote_open("\"", &bytes[known..]);
        }
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_end_matches(['\r', '\n']);
        if is_open || text.len() > self.max_bytes {
            let mib = self.max_bytes >> 20;
            let refusal = format!("the line is too long: the limit is {mib} MiB");
            return Ok(Err(BadInput(refusal)));
        }
        Ok(Ok(self.splitters[self.chosen.unwrap_or(0)].split(text).0))
    }

    fn leaves_quote_open(&mut self, opening: &str, line: &[u8]) -> bool {
        let text = format!("{opening}{}", String::from_utf8_lossy(line));
        let splitters = match self.chosen {
            Some(index) => &mut self.splitters[index..=index],
            None => &mut self.splitters[..],
        };
        text.contains('"') && splitters.iter_mut().any(|it| it.split(&text).1)
    }

    /// Adds to `bytes` up to a `\r` or a `\n`, or until they pass the limit. False at the end.
    ///
    /// It never waits for the `\n` that may follow a `\r`. That byte, like the rest of a line that
    /// was too long, comes at the next call, and counts as no new line.
    fn read_line(
        &mut self,
        bytes: &mut Vec<u8>,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<bool> {
        let known = bytes.len();
        loop {
            if self.source.buffer().is_empty() {
                before_waiting();
            }
            let chunk = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', chunk);
            let used = end.map_or(chunk.len(), |end| end + 1);
            bytes.extend_from_slice(&chunk[..used]);
            self.source.consume(used);
            self.bytes_read += used;
            if used == 0 || end.is_some() || bytes.len() > self.max_bytes {
                break;
            }
        }
        let Some(&first) = bytes.get(known) else {
            return Ok(false);
        };
        if self.last_byte == b'\n' || (self.last_byte == b'\r' && first != b'\n') {
            self.lines_read += 1;
        }
        self.last_byte = bytes[bytes.len() - 1];
        Ok(true)
    }
}

/// The separator that a line like `sep=;` gives to Excel.
fn declared_separator(line: &str) -> Option<char> {
    let (word, rest) = line.trim_start_matches(is_padding).split_at_checked(4)?;
    let separator = rest.chars().next()?;
    let is_declared = word.eq_ignore_ascii_case("sep=")
        && (separator.is_ascii_punctuation() || separator == '\t')
        && separator != '"';
    is_declared.then_some(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_refused_and_the_rest_go_on() {
        let long = "1".repeat(1 << 20);
        let text = format!("a\r\n{long}{long}\r\nb\r\r{long}\nc");
        let mut reader = Reader::new(text.as_bytes(), 1, &[',']);
        let lengths: Vec<_> = std::iter::from_fn(|| reader.next_row(&mut || ()).unwrap())
            .map(|line| (line.number, line.content.map_or(0, |row| row.text().len())))
            .collect();
        assert_eq!(lengths, [(1, 1), (2, 0), (3, 1), (5, 1 << 20), (6, 1)]);
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        for byte in [b'1', b' ', 0] {
            let mut reader = Reader::new(io::repeat(byte), 1, &[',']);
            let line = reader.next_row(&mut || ()).unwrap().unwrap();
            assert!(line.content.unwrap_err().0.contains("1 MiB"));
        }
    }
}
