//! A list's lines, whatever ends them, without colour codes.

use std::io::{self, BufRead};

use crate::check::read::Unreadable;

const MAX_LINE: usize = 64 << 20;

/// Shows `visit` each line with its number, until it says to stop.
pub fn each(
    mut source: impl BufRead,
    mut visit: impl FnMut(u64, &str) -> Result<bool, Unreadable>,
) -> Result<(), Unreadable> {
    let mut line = Vec::new();
    let mut number = 0;
    while read_line(&mut source, &mut line)? {
        number += 1;
        if line.len() > MAX_LINE {
            let cause = "the line is too long: the limit is 64 MiB";
            return Err(Unreadable::at(number, cause));
        }
        if memchr::memchr2(0, 0x1b, &line).is_some() {
            if line.contains(&0) {
                return Err(Unreadable::at(number, "this is a binary file, not text"));
            }
            line = anstream::adapter::strip_bytes(&line).into_vec();
        }
        // The lossy conversion is several times slower, even where it has nothing to do.
        let goes_on = match str::from_utf8(&line) {
            Ok(text) => visit(number, text)?,
            Err(_) => visit(number, &String::from_utf8_lossy(&line))?,
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
}

/// Reads up to an LF, a CR or both, or to just past the limit. Says whether there was a line.
fn read_line(source: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    loop {
        let chunk = source.fill_buf()?;
        if chunk.is_empty() || line.len() > MAX_LINE {
            return Ok(!line.is_empty());
        }
        let length = memchr::memchr2(b'\n', b'\r', chunk).unwrap_or(chunk.len());
        let ending = chunk.get(length).copied();
        line.extend_from_slice(&chunk[..length]);
        source.consume(length + usize::from(ending.is_some()));
        if ending == Some(b'\r') && source.fill_buf()?.starts_with(b"\n") {
            source.consume(1);
        }
        if ending.is_some() {
            return Ok(true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_however_the_bytes_arrive() {
        let text = b"a\r\n\x1b[1mb\x1b[0m\r\rc\xc3\xa9\nd";
        for size in 1..=text.len() {
            let mut found = Vec::new();
            let keep = |number, line: &str| {
                found.push(format!("{number}:{line}"));
                Ok(true)
            };
            each(std::io::BufReader::with_capacity(size, &text[..]), keep).unwrap();
            assert_eq!(found, ["1:a", "2:b", "3:", "4:cé", "5:d"]);
        }
    }
}
