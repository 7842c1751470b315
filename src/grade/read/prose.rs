//! Where the answer stands in a text that is mostly commentary.

use std::ops::Range;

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
            match open.take() {
                Some(start) => blocks.push(start..at),
                None => {
                    open = Some(
                        at + line.len()
                            + usize::from(text[at + line.len() - 1..].starts_with(b"\r\n")),
                    )
                }
            }
        }
        at += line.len();
    }
    blocks.extend(open.map(|start| start..text.len()));
    blocks
}

/// A list that is never closed runs to the end.
fn assigned(text: &[u8]) -> Vec<Range<usize>> {
    let (mut lists, mut from) = (Vec::new(), 0);
    while let Some(start) = memchr::memchr(b'[', &text[from..]).map(|offset| from + offset) {
        let name = text[from..start]
            .trim_ascii_end()
            .strip_suffix(b"=")
            .map(<[u8]>::trim_ascii_end);
        from = start + 1;
        if name
            .is_some_and(|name| name[name.len().saturating_sub(5)..].eq_ignore_ascii_case(b"moves"))
        {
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
