//! Splits a record into words and numbers. Of the punctuation, only a few marks are kept.

use std::borrow::Cow;

use crate::text::decode;

/// No move takes this many words, so the rest of a longer record is not looked at.
pub const MAX_TOKENS: usize = 40;

/// A set of the punctuation marks that say something about a record.
pub type Marks = u8;
pub const RIGHT: Marks = 1;
pub const LEFT: Marks = 2;
pub const COLON: Marks = 4;
pub const BAR: Marks = 8;
const COMMENT: Marks = 16;
const OPEN: Marks = 32;
const CLOSE: Marks = 64;
/// On a record, these two come only as a pair: a lone bracket belongs to the list around it.
pub const BRACKETS: Marks = OPEN | CLOSE;

/// A hash of a token that ignores case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    const EMPTY: Self = Self(0);

    const fn then(self, letter: u32) -> Self {
        Self((self.0.rotate_left(9) ^ letter as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub key: Key,
    /// The value of its digits, also in a word such as `d3` or `1st`.
    pub number: Option<u32>,
    /// It has a letter.
    pub is_word: bool,
    /// The marks since the token before.
    pub lead: Marks,
    start: u32,
    end: u32,
}

/// The first token and the number of tokens, which the output of one print statement shares.
pub type Outline = (Key, usize);

/// A line, or the part of a line that might be one move.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub line: u64,
    pub marks: Marks,
    pub tokens: Vec<Token>,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Gap(Marks),
    Letter(u32),
    /// Of a script that puts no spaces between words, so that it ends a word of any other.
    Unspaced(u32),
}

/// A table, since classifying is most of the work of reading a list.
const ASCII: [Class; 128] = {
    let mut table = [Class::Gap(0); 128];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => {
                Class::Letter(byte.to_ascii_lowercase() as u32)
            }
            b'>' => Class::Gap(RIGHT),
            b'<' => Class::Gap(LEFT),
            b':' | b'?' => Class::Gap(COLON),
            b'|' => Class::Gap(BAR),
            b'#' | b'/' => Class::Gap(COMMENT),
            b'[' | b'(' | b'{' => Class::Gap(OPEN),
            b']' | b')' | b'}' => Class::Gap(CLOSE),
            _ => Class::Gap(0),
        };
        byte += 1;
    }
    table
};

/// What the character at the start of `bytes` is, and its length.
#[inline]
fn classify(bytes: &[u8]) -> (Class, usize) {
    ASCII
        .get(usize::from(bytes[0]))
        .map_or_else(|| classify_wide(bytes), |&class| (class, 1))
}

#[cold]
fn classify_wide(bytes: &[u8]) -> (Class, usize) {
    let valid = bytes[..bytes.len().min(4)]
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    // What is not UTF-8 is most likely Latin-1.
    let (c, length) = valid.map_or((char::from(bytes[0]), 1), |c| (c, c.len_utf8()));
    let class = match c {
        '←' | '⇐' | '⟵' => Class::Gap(LEFT),
        '→' | '⇒' | '⇨' | '⟶' | '⟹' | '»' | '▶' | '►' | '＞' | '\u{2794}'..='\u{27be}' => {
            Class::Gap(RIGHT)
        }
        '：' | '？' => Class::Gap(COLON),
        '│' | '┃' => Class::Gap(BAR),
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '０'..='９' => {
            Class::Letter((u32::from(c) - 0xfee0) | 0x20)
        }
        '\u{300}'..='\u{36f}' => Class::Letter(c.into()),
        _ if !c.is_alphanumeric() => Class::Gap(0),
        '\u{e00}'..='\u{eff}' | '\u{2e80}'.. => Class::Unspaced(c.into()),
        _ => Class::Letter(c.to_lowercase().next().unwrap_or(c).into()),
    };
    (class, length)
}

impl Record {
    pub fn of(text: &str) -> Self {
        let mut record = Self::default();
        record.fill(0, text.as_bytes(), false);
        record
    }

    /// Reuses this record for new text. With `by_character`, `AC` and each ideograph are split up.
    pub fn fill(&mut self, line: u64, bytes: &[u8], by_character: bool) {
        self.tokens.clear();
        let (mut at, mut lead, mut marks) = (0, 0, 0);
        let by_letter = by_character && bytes.trim_ascii().len() == 2;
        while at < bytes.len() && self.tokens.len() <= MAX_TOKENS {
            let (class, length) = classify(&bytes[at..]);
            if let Class::Gap(mark) = class {
                (lead, marks, at) = (lead | mark, marks | mark, at + length);
                continue;
            }
            let is_unspaced = matches!(class, Class::Unspaced(_));
            let end = if by_letter || (by_character && is_unspaced) {
                at + length
            } else {
                bytes.len()
            };
            let token = token(&bytes[..end], at, is_unspaced, std::mem::take(&mut lead));
            at = token.end as usize;
            self.tokens.push(token);
        }
        self.line = line;
        self.marks = if marks & BRACKETS == BRACKETS {
            marks
        } else {
            marks & !BRACKETS
        };
        self.bytes.clear();
        self.bytes.extend_from_slice(&bytes[..at]);
    }

    pub fn outline(&self) -> Option<Outline> {
        self.tokens
            .first()
            .map(|first| (first.key, self.tokens.len()))
    }

    pub fn is_comment(&self) -> bool {
        self.tokens
            .first()
            .is_some_and(|token| token.lead & COMMENT != 0)
    }

    /// Too long for a title or a total, and to be kept.
    pub const fn is_long(&self) -> bool {
        self.bytes.len() > 4096
    }

    pub fn text(&self) -> Cow<'_, str> {
        decode::text(&self.bytes)
    }

    /// A token as it is written.
    pub fn spelling(&self, token: &Token) -> Cow<'_, str> {
        decode::text(&self.bytes[token.start as usize..token.end as usize])
    }
}

fn token(bytes: &[u8], start: usize, is_unspaced: bool, lead: Marks) -> Token {
    let mut token = Token {
        key: Key::EMPTY,
        number: None,
        is_word: false,
        lead,
        start: start as u32,
        end: 0,
    };
    let mut at = start;
    while at < bytes.len() {
        let (letter, length) = match classify(&bytes[at..]) {
            (Class::Letter(letter), length) if !is_unspaced => (letter, length),
            (Class::Unspaced(letter), length) if is_unspaced => (letter, length),
            _ => break,
        };
        token.key = token.key.then(letter);
        match letter.wrapping_sub('0'.into()) {
            digit @ 0..=9 => {
                token.number = Some(
                    token
                        .number
                        .unwrap_or(0)
                        .saturating_mul(10)
                        .saturating_add(digit),
                )
            }
            _ => token.is_word = true,
        }
        at += length;
    }
    if !token.is_word {
        // `0 -1` names no peg 1, though `0-1` does. And a spreadsheet may write 2 as 2.0.
        if matches!(bytes[..start], [.., b' ' | b',' | b'[' | b'(', b'-']) {
            (token.key, token.start) = (token.key.then('-'.into()), token.start - 1);
        }
        if matches!(
            bytes[at..],
            [b'.', b'0'] | [b'.', b'0', b',' | b';' | b'\t' | b']' | b'"', ..]
        ) {
            at += 2;
        }
    }
    Token {
        end: at as u32,
        ..token
    }
}
