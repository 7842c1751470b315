//! Parses typed code, and says in a beginner's words why it is no Python.

use ruff_python_ast::{ModModule, PySourceType, token::TokenKind};
use ruff_python_parser::{LexicalErrorType, Mode, ParseError, ParseErrorType, Parsed, lexer::lex};
use ruff_text_size::{Ranged, TextSize};

use super::Refusal;
use crate::trace::Line;

/// In bytes. It is more than a page's editor holds.
const LONGEST_SOURCE: usize = 4000;
/// An expression is no deeper than its statement is long, so this bounds every walk over the tree,
/// the one that frees it included.
const MOST_TOKENS: usize = 200;

pub fn parse(source: &str) -> Result<ModModule, Refusal> {
    if source.len() > LONGEST_SOURCE || longest_statement(source) > MOST_TOKENS {
        let cause = format!(
            "The code is too long. A statement can have {MOST_TOKENS} names and signs. Is a bracket left open?"
        );
        return Err(Refusal { line: None, cause });
    }
    let parsed = ruff_python_parser::parse_unchecked_source(source, PySourceType::Python);
    let Some(error) = parsed.errors().first() else {
        return Ok(parsed.into_syntax());
    };
    // A bracket that is left open confuses the parser only on some later line.
    let (place, cause) = match open_bracket(&parsed) {
        Some((place, bracket))
            if place <= error.start() && !matches!(error.error, ParseErrorType::Lexical(_)) =>
        {
            (place, format!("Its {bracket} is never closed."))
        }
        _ => explained(source, error),
    };
    let line = Some(line_at(source, place));
    Err(Refusal { line, cause })
}

pub fn line_at(source: &str, place: TextSize) -> Line {
    let before = &source.as_bytes()[..place.to_usize().min(source.len())];
    Line(1 + memchr::memchr_iter(b'\n', before).count() as u32)
}

fn longest_statement(source: &str) -> usize {
    let mut lexer = lex(source, Mode::Module);
    let (mut longest, mut length) = (0, 0);
    loop {
        match lexer.next_token() {
            TokenKind::EndOfFile => return longest,
            TokenKind::Newline => length = 0,
            _ => length += 1,
        }
        longest = longest.max(length);
    }
}

fn open_bracket(parsed: &Parsed<ModModule>) -> Option<(TextSize, char)> {
    let mut open = Vec::new();
    for token in parsed.tokens() {
        match token.kind() {
            TokenKind::Lpar => open.push((token.start(), '(')),
            TokenKind::Lsqb => open.push((token.start(), '[')),
            TokenKind::Rpar | TokenKind::Rsqb => _ = open.pop(),
            _ => {}
        }
    }
    open.pop()
}

fn explained(source: &str, error: &ParseError) -> (TextSize, String) {
    let mut place = error.start();
    let cause = match &error.error {
        ParseErrorType::ExpectedToken { expected, found } => match (expected, found) {
            (TokenKind::Colon, TokenKind::Equal) => "A test for equality is ==, with two signs.",
            (TokenKind::Colon, TokenKind::Newline) => "It needs a colon at its end.",
            _ => return (place, format!("{}.", error.error)),
        },
        ParseErrorType::UnexpectedIndentation => "It is indented further than the line above.",
        ParseErrorType::Lexical(LexicalErrorType::IndentationError) => {
            "It is indented unlike any line above it."
        }
        ParseErrorType::Lexical(LexicalErrorType::UnclosedStringError) => {
            "A string has no closing quote."
        }
        ParseErrorType::Lexical(LexicalErrorType::UnrecognizedToken { tok }) => {
            return (place, format!("Python has no sign {tok}."));
        }
        ParseErrorType::ExpectedExpression => "A value is missing.",
        ParseErrorType::SimpleStatementsOnSameLine => {
            "Something is missing between two of its parts: a sign, a comma or brackets."
        }
        ParseErrorType::OtherError(text) if text.starts_with("Expected an indented block") => {
            // The parser points past the line with the colon.
            let before = source.get(..place.to_usize()).unwrap_or(source);
            place = TextSize::of(before.trim_end());
            "After its colon there has to be something to do, or an indented line below it."
        }
        ParseErrorType::OtherError(text) if text == "Expected a statement" => {
            match source.get(place.to_usize()..) {
                Some(rest) if rest.starts_with("else") || rest.starts_with("elif") => {
                    "It has to stand straight below its if, with only indented lines between them."
                }
                _ => "Python does not expect what stands there.",
            }
        }
        other => return (place, format!("{other}.")),
    };
    (place, cause.to_owned())
}
