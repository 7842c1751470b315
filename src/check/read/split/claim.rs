//! What a title or a closing line says about the list.

use super::{
    cut::Record,
    token::{self, Kind},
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

pub fn claims(&Record { line, ref text }: &Record) -> Vec<Claim> {
    let tokens = token::tokens(text).filter(|token| token.kind != Kind::Mark);
    let tokens: Vec<_> = tokens.collect();
    let sense_at = |at: usize| tokens.get(at).and_then(sense);
    let is_total = mentions(&tokens, &[Sense::Total]);
    let counts_disks = |at: usize| {
        sense_at(at + 1) == Some(Sense::Disks)
            || (at > 0 && sense_at(at - 1) == Some(Sense::Disks) && !is_total)
    };
    // `n - 1 disks` and `total: 3 ms` count neither.
    let is_count = |&at: &usize| {
        let unit = tokens[at..].iter().find(|token| token.kind == Kind::Word);
        tokens[at].kind == Kind::Number
            && !(at > 0 && tokens[at - 1].text.eq_ignore_ascii_case("n"))
            && unit.and_then(sense) != Some(Sense::Time)
    };
    let counts = (0..tokens.len()).filter(is_count);
    let (disks, others): (Vec<_>, Vec<_>) = counts.partition(|&at| counts_disks(at));
    let claim = |subject, places: &[usize]| {
        let numbers: Vec<_> = places
            .iter()
            .map(|&at| token::value(tokens[at].text))
            .collect();
        (!numbers.is_empty()).then_some(Claim {
            line,
            subject,
            numbers,
        })
    };
    let is_formula = text.contains('^') && !text.contains('=');
    let total = match tokens.len() {
        1 => claim(Subject::Either, &others),
        _ if is_total && !is_formula => claim(Subject::Moves, &others),
        _ => None,
    };
    // `disks (1-10)` is a prompt's range.
    let is_stated = disks.len() == 1 && !text.contains('(');
    let disks = claim(Subject::Disks, &disks).filter(|_| is_stated);
    total.into_iter().chain(disks).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_claimed_for_what_its_words_count() {
        for (text, expected) in [
            (
                "3 disks took 7 moves",
                &[(Subject::Moves, 7), (Subject::Disks, 3)][..],
            ),
            ("15", &[(Subject::Either, 15)]),
            ("total: 4 ms", &[]),
            ("disks (1-10)", &[]),
            ("2^n - 1 moves", &[]),
        ] {
            let found = claims(&Record::new(1, text)).into_iter();
            let found: Vec<_> = found
                .map(|claim| (claim.subject, claim.numbers[0]))
                .collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}
