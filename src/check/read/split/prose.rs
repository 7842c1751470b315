//! Where the answer stands in a text that has commentary around it.

use std::ops::Range;

/// Whether a record opens or closes an answer.
pub fn is_fence(text: &str) -> bool {
    text.starts_with("```") || (text.starts_with("moves") && text.contains('='))
}

pub const TOO_LONG: &str = "the answer would have to be picked out of prose, and the limit for that is 2 MiB: give the list a file of its own";

/// The fenced blocks and `moves = […]` lists of a text, the last first.
pub fn answers(text: &[u8]) -> Vec<Range<usize>> {
    let mut found: Vec<_> = fenced(text).into_iter().chain(assigned(text)).collect();
    found.sort_by_key(|range| std::cmp::Reverse(range.start));
    found
}

fn fenced(text: &[u8]) -> Vec<Range<usize>> {
    let (mut blocks, mut open, mut at) = (Vec::new(), None, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
        if line.trim_ascii_start().starts_with(b"```") {
            let end = at + line.len();
            match open.take() {
                Some(start) => blocks.push(start..at),
                None => open = Some(end + usize::from(text[end - 1..].starts_with(b"\r\n"))),
            }
        }
        at += line.len();
    }
    blocks.extend(open.map(|start| start..text.len()));
    blocks
}

/// The lists of `moves = [[1], [2]]`. One that is never closed runs to the end.
fn assigned(text: &[u8]) -> Vec<Range<usize>> {
    let (mut lists, mut from) = (Vec::new(), 0);
    while let Some(start) = memchr::memchr(b'[', &text[from..]).map(|offset| from + offset) {
        let name = text[from..start].trim_ascii_end().strip_suffix(b"=");
        let name = name.unwrap_or_default().trim_ascii_end();
        from = start + 1;
        if name[name.len().saturating_sub(5)..].eq_ignore_ascii_case(b"moves") {
            let mut depth = 0;
            let close = text[start..].iter().position(|&byte| {
                depth += i32::from(byte == b'[') - i32::from(byte == b']');
                depth == 0
            });
            from = close.map_or(text.len(), |close| start + close + 1);
            lists.push(start..from);
        }
    }
    lists
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_come_last_first_and_may_be_left_open() {
        let text = "Try\n```\none\n```\nSo moves = [[1], [2]] or\n```py\ntwo";
        let found: Vec<_> = answers(text.as_bytes())
            .into_iter()
            .map(|at| &text[at])
            .collect();
        assert_eq!(found, ["two", "[[1], [2]]", "one\n"]);
    }
}
