//! Splits text into words, numbers and marks. Spaces and quotes only separate them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::puzzle::Peg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// One character of punctuation.
    Mark,
    /// The `<` or `>` of `<A>`, which is no arrow.
    Quote,
    /// A word that names a peg. A numbered peg stays a number, since it could as well be a disk.
    Peg(Peg),
    /// The stacks that a program shows beside a move: `[3, 2] [] [1]`.
    Stacks,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it stands in its record, in bytes.
    pub start: usize,
}

impl Token<'_> {
    /// Whether one print statement may fill it in differently each time.
    pub const fn is_slot(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Peg(_))
    }

    pub const fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is this word or mark, in either case.
    pub fn is(&self, text: &str) -> bool {
        strip_prefix(self.text, text) == Some("")
    }

    pub const fn is_peg(&self) -> bool {
        matches!(self.kind, Kind::Peg(_))
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_one_of(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(self.text)
    }

    /// A web page writes `>` as `&gt;`.
    pub fn points_right(&self) -> bool {
        self.text.eq_ignore_ascii_case("gt")
            || self.is_one_of(">→⇒⇨⟶⟹»▶►↦⭢")
            || self.text.starts_with(|c| ('➔'..='➾').contains(&c))
    }

    pub fn points_left(&self) -> bool {
        self.is_one_of("<←⇐⟵«")
    }
}

pub const fn is_filler(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b'\'' | 0x7f)
}

pub fn skip_filler(text: &str) -> &str {
    &text[text.bytes().take_while(|&byte| is_filler(byte)).count()..]
}

/// Of a script that puts no spaces between words, so that it ends a word of any other.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..)
}

/// Whether a character would be part of a word that ends before it, as the `a` of `Cat` is.
pub fn goes_on(c: char) -> bool {
    c.is_alphanumeric() && !is_unspaced(c)
}

/// The length of the run of letters, all spaced or all not, that `text` starts with.
fn word_length(text: &str) -> usize {
    let starts_unspaced = text.starts_with(is_unspaced);
    let belongs = |c: char| c.is_alphabetic() && is_unspaced(c) == starts_unspaced;
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// The length of the number that `text` starts with: `7`, `-1`, `1,023`, `2.0` or `0.25`.
/// `1,2` and `1.2` are two numbers, as in a move.
pub fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits = |at: usize| {
        let rest = bytes[at..].iter();
        rest.take_while(|byte| byte.is_ascii_digit()).count()
    };
    let sign = usize::from(text.starts_with('-'));
    let mut end = sign + digits(sign);
    if end == sign {
        return 0;
    }
    while let Some(&mark @ (b',' | b'.' | b'\'')) = bytes.get(end) {
        let more = digits(end + 1);
        let is_fraction = mark == b'.' && (more > 1 || bytes.get(end + 1) == Some(&b'0'));
        if more != 3 && !is_fraction {
            break;
        }
        end += 1 + more;
    }
    end
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && number_length(text) == text.len()
}

/// A number's value. One that is negative or too large is `u64::MAX`, which counts nothing.
pub fn value(number: &str) -> u64 {
    if number.starts_with('-') {
        return u64::MAX;
    }
    let digits = whole(number).chars().filter_map(|c| c.to_digit(10));
    digits.fold(0, |value: u64, digit| {
        value.saturating_mul(10).saturating_add(digit.into())
    })
}

/// A spreadsheet may write 2 as `2.0`.
pub fn whole(word: &str) -> &str {
    word.strip_suffix(".0").unwrap_or(word)
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = skip_filler(&text[at..]);
        let first = rest.chars().next()?;
        let start = text.len() - rest.len();
        let number = number_length(rest);
        // `0 -1` names no peg 1, though `0-1` and `A -1-> C` do.
        let is_dash = first == '-'
            && (rest[number..].starts_with('-')
                || (start > 0 && !text[..start].ends_with([' ', ',', '[', '(', '='])));
        let (kind, length) = match word_length(rest) {
            0 if number > 0 && !is_dash => (Kind::Number, number),
            0 => (Kind::Mark, first.len_utf8()),
            length => (Kind::Word, length),
        };
        at = start + length;
        let text = &rest[..length];
        Some(Token { kind, text, start })
    })
}

/// The same text with ASCII for full-width signs and eastern digits, and a space for what is unseen.
pub fn plain(text: &str) -> Cow<'_, str> {
    let simple = |c: char| match u32::from(c) {
        ..0x80 => c,
        wide @ 0xff01..=0xff5e => char::from((wide - 0xfee0) as u8),
        digit @ (0x660..=0x669 | 0x6f0..=0x6f9) => char::from(b'0' + (digit % 16) as u8),
        0x2018..=0x201f => '"',
        0x80..=0xa0 | 0x2000..=0x200f | 0x2028..=0x202f | 0x2066..=0x2069 | 0x3000 | 0xfeff => ' ',
        _ => c,
    };
    // macOS writes `é` as an `e` and an accent.
    let is_loose = |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{1100}'..='\u{11ff}' | '\u{3099}');
    if text.is_ascii() || text.chars().all(|c| simple(c) == c && !is_loose(c)) {
        Cow::Borrowed(text)
    } else {
        text.nfc().map(simple).collect()
    }
}

/// What follows `prefix` in `text`, in either case.
#[inline(always)]
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let start = text.as_bytes().get(..prefix.len())?;
    let mut pairs = start.iter().zip(prefix.bytes());
    match pairs.find(|(ours, theirs)| !(*ours == theirs || ours.eq_ignore_ascii_case(theirs))) {
        Some((ours, theirs)) if ours.is_ascii() || theirs.is_ascii() => None,
        Some(_) if !is_same_in_lower_case(text.get(..prefix.len())?, prefix) => None,
        _ => text.get(prefix.len()..),
    }
}

#[cold]
fn is_same_in_lower_case(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| text.chars().flat_map(char::to_lowercase));
    one.eq(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_sign_and_grouping() {
        for (text, expected) in [
            ("Step 1,000: disk2", "Step|1,000|:|disk|2"),
            ("1,2,3", "1|,|2|,|3"),
            ("0 -1 0-1 2.0", "0|-1|0|-|1|2.0"),
            ("'A' -1-> C", "A|-|1|-|>|C"),
            ("从A移到C", "从|A|移到|C"),
        ] {
            let split: Vec<_> = tokens(text).map(|token| token.text).collect();
            assert_eq!(split.join("|"), expected);
        }
        assert_eq!(["1,000", "2.0", "-1"].map(value), [1000, 2, u64::MAX]);
        assert_eq!(plain("Ａ\u{a0}＞\u{200f}٣"), "A > 3");
    }
}
