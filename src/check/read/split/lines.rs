//! A list's lines, whatever ends them, without colour codes.

use std::io::BufRead;

use crate::check::read::unreadable::Unreadable;

const MAX_LINE: usize = 64 << 20;

/// Shows `visit` each line with its number, counting on from `lines_before`, until it says to stop.
pub fn each(
    mut source: impl BufRead,
    lines_before: u64,
    mut visit: impl FnMut(u64, &str) -> Result<bool, Unreadable>,
) -> Result<(), Unreadable> {
    let (mut number, mut begun, mut after_return) = (lines_before + 1, Vec::new(), false);
    let mut visit = |number: u64, line: &[u8]| visit(number, &String::from_utf8_lossy(line));
    let mut show = |number: u64, line: &[u8], may_be_odd: bool| match line {
        _ if !may_be_odd => visit(number, line),
        _ if line.contains(&0) => Err(Unreadable::at(number, "this is a binary file, not text")),
        _ if line.contains(&0x1b) => {
            visit(number, &anstream::adapter::strip_bytes(line).into_vec())
        }
        _ => visit(number, line),
    };
    loop {
        let chunk = source.fill_buf()?;
        if chunk.is_empty() {
            return match begun.is_empty() {
                true => Ok(()),
                false => show(number, &begun, true).map(drop),
            };
        }
        let (may_be_odd, mut start) = (memchr::memchr2(0, 0x1b, chunk).is_some(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let piece = &chunk[std::mem::replace(&mut start, end + 1)..end];
            let ends_crlf =
                after_return && chunk[end] == b'\n' && piece.is_empty() && begun.is_empty();
            after_return = chunk[end] == b'\r';
            if ends_crlf {
                continue;
            }
            let goes_on = if begun.is_empty() {
                show(number, piece, may_be_odd)?
            } else {
                extend(&mut begun, piece, number)?;
                show(number, &std::mem::take(&mut begun), true)?
            };
            if !goes_on {
                return Ok(());
            }
            number += 1;
        }
        extend(&mut begun, &chunk[start..], number)?;
        let length = chunk.len();
        source.consume(length);
    }
}

fn extend(line: &mut Vec<u8>, more: &[u8], number: u64) -> Result<(), Unreadable> {
    if line.len() + more.len() > MAX_LINE {
        return Err(Unreadable::at(
            number,
            "the line is too long: the limit is 64 MiB",
        ));
    }
    line.extend_from_slice(more);
    Ok(())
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
            each(std::io::BufReader::with_capacity(size, &text[..]), 4, keep).unwrap();
            assert_eq!(found, ["5:a", "6:b", "7:", "8:cé", "9:d"]);
        }
    }
}
