//! The code that a page starts from.

use super::indent;
use crate::{
    python,
    text::{BadInput, refuse},
};

/// A line that the student has to type. Until then it does nothing, like an empty one.
pub const BLANK: &str = "___";
pub const MOST_LINES: usize = 30;

#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    /// The first is the `def`, and there is at least one more.
    pub(super) lines: Vec<String>,
    /// The page gives only the `def`, so the keys are those of any editor.
    pub is_plain: bool,
}

impl Template {
    /// A program to mend gets empty lines until it has `least_lines`.
    pub fn read(code: &[String], least_lines: usize) -> Result<Self, BadInput> {
        let Some((def, body)) = code.split_first() else {
            refuse!("this goal needs `code` that starts with the function's def line");
        };
        let def = def.trim();
        if !def.starts_with("def ") || !indent::opens_block(def) {
            refuse!("the first line of `code` has to be the function's def line");
        } else if code.len() > MOST_LINES {
            refuse!("code to be typed in has at most {MOST_LINES} lines");
        } else if body.iter().any(|it| it.contains(BLANK) && !is_blank(it)) {
            refuse!("a blank, {BLANK}, stands for a whole line");
        }
        // A body may be written level with its `def`.
        let mut lines = match body.first() {
            Some(first) if indent::of(first) > indent::of(&code[0]) => {
                indent::whole_function(&code.join("\n"), def)
            }
            _ => indent::whole_function(&body.join("\n"), def),
        };
        if !body.is_empty() {
            if let Err(refusal) = python::check(&runnable(&lines)) {
                refuse!("in the `code`: {refusal}");
            }
            let length = lines.len().max(least_lines.min(MOST_LINES));
            lines.resize(length, " ".repeat(indent::of(&lines[1])));
        }
        let is_plain = body.is_empty();
        Ok(Self { lines, is_plain })
    }
}

pub fn is_blank(line: &str) -> bool {
    line.trim() == BLANK
}

/// The lines as Python. A blank becomes an empty line, or a `pass` if its block would be empty.
pub fn runnable(lines: &[String]) -> String {
    let has_code = |line: &&String| !indent::is_empty(line) && !is_blank(line);
    let mut code = String::new();
    for (row, line) in lines.iter().enumerate() {
        if !is_blank(line) {
            code += line.trim_end();
        } else if row > 0 && indent::opens_block(&lines[row - 1]) {
            let next = lines[row..].iter().find(has_code);
            if next.is_none_or(|next| indent::of(next) < indent::of(line)) {
                code += &line.replace(BLANK, "pass");
            }
        }
        code.push('\n');
    }
    code.trim_end().to_owned()
}
