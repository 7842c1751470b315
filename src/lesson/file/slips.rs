//! What a word processor or LaTeX leaves in a lesson file, in a teacher's words.
//!
//! TOML's own messages name what its grammar expected. And some slips are no error to it at all:
//! `"\times"` is a tab followed by `imes`.

use super::source::{Mistake, Version};

const CURLY_QUOTES: [char; 9] = ['“', '”', '„', '‘', '’', '‚', '«', '»', '＂'];
/// The LaTeX commands that start like a tab or a line break, which version 1 files may also hold.
/// `\ne` and `\nu` are left out, since a new line may well begin with "e.g." or "u".
const LIKE_WHITESPACE: [&str; 20] = [
    "times",
    "text",
    "textbf",
    "textit",
    "textrm",
    "texttt",
    "to",
    "theta",
    "tau",
    "tfrac",
    "top",
    "tilde",
    "neq",
    "not",
    "notin",
    "right",
    "rightarrow",
    "rfloor",
    "rceil",
    "rho",
];

pub struct Slip {
    /// Its first byte in the file.
    offset: usize,
    kind: Kind,
}

enum Kind {
    CurlyQuote(char),
    /// Any other character from beyond ASCII that is not in quotes.
    Stray(char),
    /// A backslash in double quotes, with the word after it.
    Backslash(String),
    /// An opening quote that nothing closes.
    Unclosed,
    /// A number such as `1,024` that is not in quotes.
    Grouped,
    /// The backticks around a lesson that was copied from a web page or a chat.
    Fence,
}

pub fn find(text: &str) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut offset = 0;
    let mut open_lists = 0;
    while let Some(c) = text[offset..].chars().next() {
        let rest = &text[offset..];
        let mut length = c.len_utf8();
        let mut note = |kind| slips.push(Slip { offset, kind });
        match c {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' => length = skip_string(text, offset, &mut slips),
            '[' => open_lists += 1,
            ']' => open_lists -= 1,
            '\u{feff}' if offset == 0 => {}
            '`' if rest.starts_with("```") => note(Kind::Fence),
            _ if CURLY_QUOTES.contains(&c) => note(Kind::CurlyQuote(c)),
            _ if !c.is_ascii() && !c.is_alphabetic() => note(Kind::Stray(c)),
            _ if open_lists == 0 && is_grouped(rest) => note(Kind::Grouped),
            _ => {}
        }
        offset += length;
    }
    slips
}

/// Whether `text` starts with a digit, a comma or a space, and three more digits.
fn is_grouped(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', b',' | b' ', group @ ..]
        if group.get(..3).is_some_and(|group| group.iter().all(u8::is_ascii_digit)))
}

/// Notes the slips in the string that opens at `start`, and gives its length.
fn skip_string(text: &str, start: usize, slips: &mut Vec<Slip>) -> usize {
    let string = &text[start..];
    let quote = &string[..1];
    let is_long = string.starts_with(&quote.repeat(3));
    let closing = quote.repeat(if is_long { 3 } else { 1 });
    let mut last_curly = None;
    let mut length = string.len();
    let mut chars = string.char_indices().skip(closing.len());
    while let Some((at, c)) = chars.next() {
        let (offset, rest) = (start + at, &string[at..]);
        if rest.starts_with(&closing) {
            // A long string may end with a quote of its own, just before the closing three.
            let run = rest.len() - rest.trim_start_matches(quote).len();
            return at + if is_long { run } else { 1 };
        } else if c == '\n' && !is_long {
            length = at;
            break;
        } else if CURLY_QUOTES.contains(&c) {
            last_curly = Some((offset, Kind::CurlyQuote(c)));
        } else if c == '\\' && quote == "\"" {
            let kind = stray_backslash(&rest[1..]).map(Kind::Backslash);
            slips.extend(kind.map(|kind| Slip { offset, kind }));
            chars.next();
        }
    }
    let (offset, kind) = last_curly
        .filter(|_| !is_long)
        .unwrap_or((start, Kind::Unclosed));
    slips.push(Slip { offset, kind });
    length
}

/// The word after a backslash, unless it is an escape that nobody types by accident.
fn stray_backslash(after: &str) -> Option<String> {
    let first = after.chars().next()?;
    let has_hex = |digits: usize| {
        let code = after.get(1..=digits);
        code.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let is_meant = match first {
        '\\' | '"' => true,
        'x' => has_hex(2),
        'u' => has_hex(4),
        'U' => has_hex(8),
        _ => after
            .trim_start_matches([' ', '\t'])
            .starts_with(['\r', '\n']),
    };
    let word: String = after
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .take(20)
        .collect();
    (!is_meant).then(|| if word.is_empty() { first.into() } else { word })
}

/// Whether the word after a backslash is more likely a line break or a tab than LaTeX.
fn is_whitespace(word: &str) -> bool {
    word.starts_with(['n', 'r', 't']) && !LIKE_WHITESPACE.contains(&word)
}

impl Slip {
    /// Whether TOML reads it without complaint.
    fn is_silent(&self) -> bool {
        matches!(&self.kind, Kind::Backslash(word) if word.starts_with(['b', 'e', 'f', 'n', 'r', 't']))
    }

    fn mistake(&self, text: &str) -> Mistake {
        let cause = match &self.kind {
            Kind::CurlyQuote(c) => format!(
                "{c} is a curly quote, as word processors type them. Text goes in straight quotes, like \"this\""
            ),
            Kind::Stray(c) if c.is_whitespace() => format!(
                "there is a non-breaking or wide space here (U+{:04X}). It looks like an ordinary space: delete it, and type one",
                u32::from(*c)
            ),
            Kind::Stray(c) if unicode_width::UnicodeWidthChar::width(*c).unwrap_or(0) == 0 => format!(
                "there is an invisible character here (U+{:04X}): type the line again",
                u32::from(*c)
            ),
            Kind::Stray(c) => format!(
                "{c} can stand only inside quotes. Outside them, type the plain sign of an English keyboard"
            ),
            Kind::Backslash(word) if is_whitespace(word) => format!(
                "\\{word} starts with a line break or a tab, which would show as a space. Type a space, or write \\\\{word} to show the backslash"
            ),
            Kind::Backslash(word) => format!(
                "\\{word} would not be shown as typed, and a lesson has no LaTeX. Type the sign itself, such as ×, or write \\\\{word} to show the backslash"
            ),
            Kind::Unclosed => "this text has no closing quote. Text of several lines goes in three quotes, like \"\"\"this\"\"\"".to_owned(),
            Kind::Fence => "``` is no part of a lesson: delete each line that starts with it".to_owned(),
            Kind::Grouped => "write a number without commas or spaces, like 1024, or in quotes, like \"1,024\"".to_owned(),
        };
        Mistake::at(text, self.offset, &cause)
    }
}

/// Deals with the backslashes that TOML would swallow. Version 2 refuses them. A version 1 file has
/// to keep opening, so there they are doubled, and shown as typed.
pub fn settle(text: &str, slips: &[Slip], version: Version) -> Result<String, Mistake> {
    let mut settled = String::new();
    let mut copied = 0;
    for slip in slips {
        let Kind::Backslash(word) = &slip.kind else {
            continue;
        };
        if version == Version::Two {
            return Err(slip.mistake(text));
        }
        if !is_whitespace(word) {
            settled += &text[copied..=slip.offset];
            copied = slip.offset;
        }
    }
    Ok(settled + &text[copied..])
}

/// The first slip, if it could be what TOML stumbled over, or else TOML's complaint reworded.
pub fn explain(error: &toml::de::Error, slips: &[Slip], text: &str) -> Mistake {
    let span = error.span().unwrap_or_default();
    let line_end = text.get(span.end..).and_then(|rest| rest.find('\n'));
    let line_end = line_end.map_or(text.len(), |length| span.end + length);
    let culprit = slips.iter().find(|slip| !slip.is_silent());
    if let Some(slip) = culprit.filter(|slip| slip.offset <= line_end) {
        return slip.mistake(text);
    }
    if let Some(cause) = lacks_quotes(text, span.start) {
        return Mistake::at(text, span.start, &cause);
    }
    let cause = match error.message() {
        cause if cause.starts_with("unknown field `pegs`") => {
            "`pegs` belongs at the top of the file, above the first [[page]]".to_owned()
        }
        cause if cause.ends_with("expected a sequence") => {
            "each page starts with [[page]], in double brackets".to_owned()
        }
        cause if cause.ends_with("expected a map") => {
            "replies are written like { \"8\" = \"That counts the start.\" }".to_owned()
        }
        cause if cause.contains("must be quoted") || cause.ends_with("expected a string") => {
            "text goes in straight quotes, like \"this\"".to_owned()
        }
        cause if !cause.contains("field") && (cause.contains("number") || cause.contains("integer")) => {
            "anything but a plain number goes in quotes, like \"2^70\" or \"1 3\"".to_owned()
        }
        "duplicate key" => {
            "this key is given twice. Does a [[page]] line belong above it?".to_owned()
        }
        cause if cause.starts_with("unexpected key or value") => {
            "something follows the value here. Put all of it in quotes, and write \\\" for a quote inside them".to_owned()
        }
        cause => cause
            .replace("unknown field", "there is no key")
            .replace(", expected one of", " here. The keys are")
            .replace("missing field", "this needs a"),
    };
    Mistake::at(text, span.start, &cause)
}

/// How to write the key or the value at `offset`, if it only lacks quotes: `replies.A B`, `2^5`.
fn lacks_quotes(text: &str, offset: usize) -> Option<String> {
    const LONGEST: usize = 40;
    let (before, after) = text.split_at_checked(offset)?;
    let (before, after) = (before.rsplit('\n').next()?, after.split('\n').next()?);
    let is_bare =
        |it: &str| (1..=LONGEST).contains(&it.len()) && !it.contains(['"', '\'', '[', '{']);
    let Some((_, begun)) = before.rsplit_once('=') else {
        let key = format!("{before}{}", after.split_once('=')?.0);
        let answer = key.trim().strip_prefix("replies.")?;
        let is_word = answer.chars().all(|c| c.is_ascii_alphanumeric());
        return (is_bare(answer) && !is_word)
            .then(|| format!("this answer goes in straight quotes: replies.\"{answer}\""));
    };
    let value = format!("{begun}{}", after.split(['}', '#']).next()?);
    let value = value.trim();
    (is_bare(value) && !value.contains('=') && value.parse::<toml::Value>().is_err())
        .then(|| format!("anything but a plain number goes in straight quotes: \"{value}\""))
}
