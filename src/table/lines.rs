//! A stream's lines, each given as soon as it ends, in any encoding and with any line ending.

use std::io::{self, BufRead, BufReader, Read};

use crate::text::{BadInput, decode};

/// What one line of a stream holds.
#[derive(Debug, PartialEq, Eq)]
pub struct Line<T = String> {
    /// Counted from 1.
    pub number: u64,
    /// A line that is refused does not stop those after it.
    pub content: Result<T, BadInput>,
}

/// Reads a stream's lines, without their line breaks.
pub struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    max_bytes: usize,
    number: u64,
    /// A line ends at `\r` without waiting to see whether `\n` follows.
    follows_return: bool,
    /// A long line is refused as soon as it passes the limit, and its rest is dropped afterwards.
    is_in_long_line: bool,
}

impl<'a> Lines<'a> {
    /// Waits for the first bytes, which show the encoding. A line may hold `max_mib` MiB.
    pub fn new(source: impl Read + 'a, max_mib: usize) -> io::Result<Self> {
        Ok(Self {
            source: BufReader::new(Box::new(decode::prompt_reader(source)?)),
            max_bytes: max_mib << 20,
            number: 0,
            follows_return: false,
            is_in_long_line: false,
        })
    }

    /// The next line. `before_waiting` is called before each read that may block: flush the answers
    /// there, since whoever asked may be waiting for them before asking more.
    pub fn next_line(&mut self, before_waiting: &mut dyn FnMut()) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            if self.source.buffer().is_empty() {
                before_waiting();
            }
            let chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if chunk.is_empty() {
                return Ok((!bytes.is_empty()).then(|| self.finish(&bytes)));
            }
            if std::mem::take(&mut self.follows_return) && chunk[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\r', b'\n', chunk);
            if !self.is_in_long_line {
                bytes.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            }
            self.follows_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.source.consume(used);
            if self.is_in_long_line {
                self.is_in_long_line = end.is_none();
            } else if end.is_some() || bytes.len() > self.max_bytes {
                self.is_in_long_line = end.is_none();
                return Ok(Some(self.finish(&bytes)));
            }
        }
    }

    fn finish(&mut self, bytes: &[u8]) -> Line {
        self.number += 1;
        let content = if bytes.len() > self.max_bytes {
            Err(too_long(self.max_bytes >> 20))
        } else {
            // Files that were joined with `cat` each bring their own byte-order mark.
            let text = String::from_utf8_lossy(bytes);
            Ok(text.trim_start_matches('\u{feff}').to_owned())
        };
        Line {
            number: self.number,
            content,
        }
    }
}

/// The refusal of a line that passes the limit.
pub fn too_long(max_mib: usize) -> BadInput {
    BadInput(format!("the line is too long: the limit is {max_mib} MiB"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_refused_and_the_rest_go_on() {
        let long = "1".repeat(1 << 20);
        let text = format!("a\r\n{long}{long}\r\nb\r\r{long}\nc");
        let mut lines = Lines::new(text.as_bytes(), 1).unwrap();
        let lengths: Vec<_> = std::iter::from_fn(|| lines.next_line(&mut || ()).unwrap())
            .map(|line| line.content.ok().map(|text| text.len()))
            .collect();
        let longest = Some(1 << 20);
        assert_eq!(lengths, [Some(1), None, Some(1), Some(0), longest, Some(1)]);
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let mut lines = Lines::new(io::repeat(b'1'), 1).unwrap();
        let line = lines.next_line(&mut || ()).unwrap().unwrap();
        assert_eq!(line.content, Err(too_long(1)));
    }
}
