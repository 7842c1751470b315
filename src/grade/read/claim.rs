//! What a title or a closing line says about the list.

use super::{
    token::Record,
    words::{Sense, mentions, sense},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Moves,
    Disks,
    /// A lone number.
    Either,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub line: u64,
    pub subject: Subject,
    /// It holds if any of these does, as in `2^3 - 1 = 7 moves`. The last is the likeliest.
    pub numbers: Vec<u64>,
}

pub fn claims(record: &Record) -> Vec<Claim> {
    let text = record.text();
    // `1,023` is one number here, though `1,2` is two in a move.
    let bytes = text.as_bytes();
    let is_digits = |range: std::ops::Range<usize>| {
        bytes
            .get(range)
            .is_some_and(|part| part.iter().all(u8::is_ascii_digit))
    };
    let is_grouping = |at: usize| {
        at > 0 && is_digits(at - 1..at) && is_digits(at + 1..at + 4) && !is_digits(at + 4..at + 5)
    };
    let joined: String = text
        .char_indices()
        .filter(|&(at, c)| !(matches!(c, ',' | '.') && is_grouping(at)))
        .map(|(_, c)| c)
        .collect();
    let (line, record) = (record.line, Record::of(&joined));

    let is_disk_word = |at: usize| {
        record
            .tokens
            .get(at)
            .is_some_and(|token| sense(&record, token) == Some(Sense::Disks))
    };
    let is_total_word = |at: usize| {
        record
            .tokens
            .get(at)
            .is_some_and(|token| sense(&record, token) == Some(Sense::Total))
    };
    let counts_disks = |at: usize| {
        is_disk_word(at + 1)
            || (at > 0
                && is_disk_word(at - 1)
                && !mentions(&record, Sense::Total)
                && !is_total_word(at + 1))
    };
    // `n - 1 disks` and `total: 3 ms` count neither.
    let is_other = |at: usize| {
        let is_after_n = at > 0
            && record
                .spelling(&record.tokens[at - 1])
                .eq_ignore_ascii_case("n");
        is_after_n
            || record.tokens[at..]
                .iter()
                .find(|token| token.is_word)
                .is_some_and(|unit| sense(&record, unit) == Some(Sense::Time))
    };
    let numbers = record
        .tokens
        .iter()
        .enumerate()
        .filter(|&(at, token)| !token.is_word && !is_other(at));
    let (disks, others): (Vec<_>, Vec<_>) = numbers.partition(|&(at, _)| counts_disks(at));
    let claim = |subject, tokens: Vec<(usize, &super::token::Token)>| {
        let numbers: Vec<u64> = tokens
            .iter()
            .filter_map(|(_, token)| token.number)
            .map(u64::from)
            .collect();
        (!numbers.is_empty()).then_some(Claim {
            line,
            subject,
            numbers,
        })
    };
    let is_formula = joined.contains('^') && !joined.contains('=');
    let total = match record.tokens.len() {
        1 => claim(Subject::Either, others),
        _ if mentions(&record, Sense::Total) && !is_formula => claim(Subject::Moves, others),
        _ => None,
    };
    // `disks (1-10)` is a prompt's range.
    let is_stated = disks.len() == 1 && !joined.contains('(');
    total
        .into_iter()
        .chain(claim(Subject::Disks, disks).filter(|_| is_stated))
        .collect()
}
