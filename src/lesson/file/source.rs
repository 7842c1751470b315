//! Reads one value of a lesson file, and names the line of a mistake.

use std::ops::Range;

use toml::{Spanned, Value};

use crate::text::{
    BadInput,
    number::ascii_width,
    refuse,
    safe::{printable, quoted},
};

/// In characters: a task, a hint, an explanation, a reply or a choice.
pub const MAX_REMARK: usize = 140;
const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];
/// The letters that TOML reads after a backslash, and what it makes of each.
const ESCAPES: [(char, char); 6] = [
    ('b', '\x08'),
    ('e', '\x1b'),
    ('f', '\x0c'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
];
/// The LaTeX commands that start like a tab or a line break, which version 1 files may also hold.
/// `\ne` and `\nu` are left out, since a new line may well begin with "e.g." or "u".
const LIKE_WHITESPACE: &str = "times text textbf textit textrm texttt to theta tau tfrac top tilde \
                               neq not notin right rightarrow rfloor rceil rho";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One,
    Two,
}

/// What is wrong with a lesson file, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    line: usize,
    cause: String,
}

impl Mistake {
    /// At a byte of the file's text.
    pub fn at(text: &str, offset: usize, cause: &str) -> Self {
        let before = text.bytes().take(offset);
        Self {
            line: 1 + before.filter(|&byte| byte == b'\n').count(),
            cause: printable(&cause.replace('\n', "; ")),
        }
    }

    /// TOML's own complaint, with a hint if its line has what a word processor, a web page or LaTeX
    /// leaves behind.
    pub fn in_toml(text: &str, error: &toml::de::Error) -> Self {
        let mut mistake = Self::at(
            text,
            error.span().unwrap_or_default().start,
            error.message(),
        );
        let line = text.lines().nth(mistake.line - 1).unwrap_or_default();
        if line.contains(CURLY_QUOTES) {
            mistake.cause += ". Text goes between straight quotes, like \"this\", not curly ones";
        } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            mistake.cause += ". This line has a non-breaking or wide space: type a plain one";
        } else if line.starts_with("```") {
            mistake.cause =
                "``` is no part of a lesson: delete each line that starts with it".into();
        } else if line.contains('\\') {
            mistake.cause += ". A lesson has no LaTeX: write \\\\ to show a backslash";
        }
        mistake
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub version: Version,
}

impl Source<'_> {
    pub fn mistake(self, span: Range<usize>, cause: &str) -> Mistake {
        Mistake::at(self.text, span.start, cause)
    }

    /// As [`flowed`], or empty if the key is absent.
    pub fn prose(self, text: Option<&Spanned<String>>, limit: usize) -> Result<String, Mistake> {
        let Some(text) = text else {
            return Ok(String::new());
        };
        let in_text = |error: BadInput| self.mistake(text.span(), &error.0);
        // The limit is on the text as TOML read it, so that no version 1 file outgrows it.
        flowed(text.get_ref(), limit).map_err(in_text)?;
        flowed(
            &self.with_backslashes(text.get_ref(), text.span())?,
            usize::MAX,
        )
        .map_err(in_text)
    }

    /// Deals with the backslashes that TOML swallowed in reading `span` as `value`: to it,
    /// `"\times"` is a tab and `imes`. Version 2 refuses them, and version 1 shows LaTeX as typed.
    pub fn with_backslashes(self, value: &str, span: Range<usize>) -> Result<String, Mistake> {
        let written = &self.text[span.clone()];
        let mut shown = value.to_owned();
        for (at, _) in written.match_indices('\\') {
            let after = &written[at + 1..];
            let word: String = after
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect();
            let command = format!("\\{word}");
            let escape = ESCAPES.iter().find(|(letter, _)| word.starts_with(*letter));
            let Some(&(_, control)) = escape.filter(|_| !value.contains(&command)) else {
                continue;
            };
            if self.version == Version::Two {
                let cause = format!(
                    "{command} would not be shown as typed: a lesson has no LaTeX or line breaks. Type the sign itself, such as ×, or write \\{command} to show the backslash"
                );
                return Err(Mistake::at(self.text, span.start + at, &cause));
            }
            let is_whitespace = matches!(control, '\n' | '\r' | '\t')
                && !LIKE_WHITESPACE.split(' ').any(|latex| latex == word);
            if !is_whitespace {
                shown = shown.replace(&format!("{control}{}", &word[1..]), &command);
            }
        }
        Ok(shown)
    }

    /// Reads a key's value, if the key is there.
    pub fn value<T>(
        self,
        value: Option<&Spanned<Value>>,
        read: impl FnOnce(&Value) -> Result<T, BadInput>,
    ) -> Result<Option<T>, Mistake> {
        let read = |value: &Spanned<Value>| {
            read(value.get_ref()).map_err(|error| self.mistake(value.span(), &error.0))
        };
        value.map(read).transpose()
    }

    /// Reads a value as if it had been typed, or `default` if the key is absent.
    pub fn field<T>(
        self,
        value: Option<&Spanned<Value>>,
        default: &str,
        read: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<T, Mistake> {
        let text = value.map_or_else(|| Ok(default.to_owned()), |value| typed(value.get_ref()));
        text.and_then(|text| read(&text))
            .map_err(|error| self.mistake(value.map_or(0..0, Spanned::span), &error.0))
    }
}

/// One flowing paragraph that cannot send control codes.
pub fn flowed(text: &str, limit: usize) -> Result<String, BadInput> {
    let words: Vec<_> = text.split_whitespace().collect();
    let flowed = printable(&words.join(" "));
    match flowed.chars().count() {
        length if length <= limit => Ok(flowed),
        length => refuse!("this text has {length} characters; the limit is {limit}"),
    }
}

pub fn typed(value: &Value) -> Result<String, BadInput> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(_) => refuse!("write a whole number, with no point in it, like 1024"),
        Value::Array(_) => refuse!("this takes one value, not a list"),
        _ => refuse!("write a whole number here, or text in quotes"),
    }
}

/// The items of a list. One value counts as a list of one.
pub fn items(value: &Value) -> Result<Vec<String>, BadInput> {
    match value {
        Value::Array(items) => items.iter().map(typed).collect(),
        _ => Ok(vec![typed(value)?]),
    }
}

pub fn choose<T: Copy>(
    text: &str,
    values: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, BadInput> {
    let word = ascii_width(text);
    let is_named = |value: &&T| name(**value).eq_ignore_ascii_case(word.trim());
    match values.iter().find(is_named) {
        Some(&value) => Ok(value),
        None => {
            let names: Vec<_> = values.iter().copied().map(name).collect();
            refuse!("{} is not one of {}", quoted(text), names.join(", "))
        }
    }
}
