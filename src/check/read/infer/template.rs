//! Groups records by the print statement that made them: the same text, but for numbers and pegs.

use std::collections::HashMap;

use super::fit::Pair;
use crate::check::read::{
    pattern::Pegs,
    split::{Kind, Record, Sense, Token, mentions, sense, stacks},
};

pub struct Row<'a> {
    /// Its place among the sample's records.
    pub index: usize,
    pub record: &'a Record,
    pub tokens: Vec<Token<'a>>,
}

impl Row<'_> {
    /// The move that two of its tokens make, if both are pegs.
    pub fn pair(&self, from: usize, to: usize, pegs: &Pegs) -> Option<Pair> {
        let [from, to] = [from, to].map(|at| pegs.named(self.tokens[at].text));
        from.zip(to)
    }
}

/// Rows whose tokens differ only in their *slots*, which are their numbers and pegs.
pub struct Template<'a> {
    pub key: String,
    pub rows: Vec<Row<'a>>,
}

/// The templates with two slots or more, in order of their first rows.
pub fn group<'a>(records: &'a [Record], pegs: &Pegs) -> Vec<Template<'a>> {
    let mut templates: Vec<Template> = Vec::new();
    let mut by_key = HashMap::new();
    for (index, record) in records.iter().enumerate() {
        let tokens = masked(&record.text, pegs);
        if tokens.iter().filter(|token| token.is_slot()).count() < 2 {
            continue;
        }
        let at = *by_key.entry(key(&tokens)).or_insert_with_key(|key| {
            let (key, rows) = (key.clone(), Vec::new());
            templates.push(Template { key, rows });
            templates.len() - 1
        });
        let row = Row {
            index,
            record,
            tokens,
        };
        templates[at].rows.push(row);
    }
    templates
}

/// What all the rows of a template have in common: `move disk 0 from 1 to 1`.
pub fn key(tokens: &[Token]) -> String {
    let mut key = String::new();
    for token in tokens {
        key += match token.kind {
            Kind::Number => "0",
            Kind::Peg(_) => "1",
            Kind::Stacks => "2",
            Kind::Word | Kind::Mark | Kind::Quote => token.text,
        };
        key.push(' ');
    }
    key.to_lowercase()
}

/// A key without its last numbers, since a line such as `Peg 1 -> 3 2` grows and shrinks.
pub fn stem(key: &str) -> &str {
    let stem = key.trim_end_matches("0 ");
    let has_words = stem.contains(char::is_alphabetic);
    if has_words { stem } else { key }
}

/// A record's tokens, with any stacks as one token, and a name as no peg where it is a word of the sentence.
pub fn masked<'a>(text: &'a str, pegs: &Pegs) -> Vec<Token<'a>> {
    let mut tokens = pegs.tokens(text);
    if let Some(span) = stacks::span(text) {
        let at = tokens.partition_point(|token| token.start < span.start);
        tokens.retain(|token| !span.contains(&token.start));
        let (kind, start, text) = (Kind::Stacks, span.start, &text[span]);
        tokens.insert(at, Token { kind, text, start });
    }
    for at in 0..tokens.len() {
        if let [open, inside, close, ..] = &mut tokens[at..]
            && (open.text, close.text) == ("<", ">")
            && inside.is_slot()
        {
            (open.kind, close.kind) = (Kind::Quote, Kind::Quote);
        }
        if is_article(&tokens, at) || is_preposition(&tokens, at) {
            tokens[at].kind = Kind::Word;
        }
    }
    tokens
}

/// Whether a name is the word before a name: the first `to` of `from via to to`, the `в` of `из А в В`.
fn is_preposition(tokens: &[Token], at: usize) -> bool {
    let follows_one = at > 0 && matches!(sense(&tokens[at - 1]), Some(Sense::From | Sense::To));
    ["from", "to", "в", "с"].contains(&&*tokens[at].text.to_lowercase())
        && !follows_one
        && tokens.get(at + 1).is_some_and(Token::is_peg)
        && tokens.iter().filter(|token| token.is_peg()).count() > 2
}

/// Whether an `a` is the article of `a disk`, or the "to" of `de A a C`.
fn is_article(tokens: &[Token], at: usize) -> bool {
    if !tokens[at].is("a") {
        return false;
    }
    let (before, after) = (&tokens[..at], &tokens[at + 1..]);
    let is_capital = |token: &Token| token.is_peg() && token.text.starts_with(char::is_uppercase);
    let follows_from = before.last().and_then(sense) == Some(Sense::From);
    (tokens[at].text == "a" && tokens.iter().any(is_capital))
        || (after.first().and_then(sense) == Some(Sense::Disk) && !follows_from)
        || (before.last().is_some_and(Token::is_peg)
            && after.iter().any(Token::is_peg)
            && mentions(before, &[Sense::MaybeFrom, Sense::From])
            && !mentions(tokens, &[Sense::To]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::split::Cut;

    #[test]
    fn slots_stacks_case_and_spaces_do_not_part_rows() {
        let text =
            "Move a disk 1: a to c [2] [] [1]\nhanoi(2, a, b)\nMOVE A DISK 12:A TO B [] [2] [1]";
        let records = Cut::Lines.sample(text.as_bytes()).unwrap();
        let templates = group(&records, &Pegs::using(&["a", "b"]));
        let found: Vec<_> = templates
            .iter()
            .map(|t| (t.key.trim(), t.rows.len()))
            .collect();
        assert_eq!(
            found,
            [("move a disk 0 : 1 to 1 2", 2), ("hanoi ( 0 , 1 , 1 )", 1)]
        );
    }
}
