//! How lines of Python are indented as they are typed or pasted.

use crate::{python, text::safe::printable};

pub const STEP: usize = 4;

pub fn of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

pub fn is_empty(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn opens_block(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default();
    code.trim_end().ends_with(':')
}

fn first_word(line: &str) -> &str {
    let mut words = line
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}

/// The line that opens the block which a line below `lines`, indented so far, would be in.
pub fn header(lines: &[String], indent: usize) -> Option<&String> {
    lines
        .iter()
        .rfind(|line| !is_empty(line) && of(line) < indent)
}

/// For a new line below `lines`: further in after a colon, and back out after a `return`.
pub fn next(lines: &[String]) -> usize {
    let Some(last) = lines.last() else { return 0 };
    match first_word(last) {
        _ if opens_block(last) => of(last) + STEP,
        "return" | "pass" => header(lines, of(last)).map_or(0, |line| of(line)),
        _ => of(last),
    }
}

/// If `line` is an `else` or an `elif`, the indentation of the nearest `if` that it can belong to.
pub fn of_its_if(above: &[String], line: &str) -> Option<usize> {
    if !matches!(first_word(line), "else" | "elif") {
        return None;
    }
    let mut limit = of(line) + 1;
    for earlier in above.iter().rev() {
        if !is_empty(earlier) && of(earlier) < limit {
            limit = of(earlier);
            if matches!(first_word(earlier), "if" | "elif") {
                return Some(limit);
            }
        }
    }
    None
}

/// Text from anywhere as lines that start at the margin. A body that has no `def` gets this one.
pub fn whole_function(text: &str, def: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\t', &" ".repeat(STEP));
    // Web pages indent with spaces that do not break.
    let text = text.replace('\u{a0}', " ");
    let lines = text.trim_end().split(['\n', '\r']).map(printable);
    let mut lines: Vec<_> = lines.collect();
    let first = lines.iter().position(|line| !is_empty(line)).unwrap_or(0);
    let whole = at_margin(&lines, first, def);
    // A selection often starts after the first line's indentation.
    if python::check(&whole.join("\n")).is_err() {
        let least = least(&lines[first + 1..]);
        lines[first] = " ".repeat(least) + lines[first].trim_start();
        let mended = at_margin(&lines, first, def);
        if python::check(&mended.join("\n")).is_ok() {
            return mended;
        }
    }
    whole
}

fn least(lines: &[String]) -> usize {
    let filled = lines.iter().filter(|line| !is_empty(line));
    filled.map(|line| of(line)).min().unwrap_or(0)
}

/// The first line that is not empty is at `first`.
fn at_margin(lines: &[String], first: usize, def: &str) -> Vec<String> {
    let least = least(lines);
    let moved = lines.iter().map(|line| &line[least.min(of(line))..]);
    if lines
        .iter()
        .any(|line| first_word(line) == "def" && of(line) == least)
    {
        return moved.skip(first).map(str::to_owned).collect();
    }
    let body = moved.map(|line| " ".repeat(STEP) + line);
    std::iter::once(def.to_owned()).chain(body).collect()
}
