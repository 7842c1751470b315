//! What a title or a closing line says about the list.

use super::{Kind, Record, Sense, Token, mentions, sense, token};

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

/// `3 disks took 7 moves` makes two claims.
pub fn claims(&Record { line, ref text }: &Record) -> Vec<Claim> {
    let mut tokens: Vec<_> = token::tokens(text).collect();
    tokens.retain(|token| token.kind != Kind::Mark);
    let is_total = mentions(&tokens, &[Sense::Total]);
    let says_disks = |at: usize| tokens.get(at).and_then(sense) == Some(Sense::Disks);
    let (mut disks, mut others) = (Vec::new(), Vec::new());
    for at in (0..tokens.len()).filter(|&at| is_count(&tokens, at)) {
        let counts_disks = says_disks(at + 1) || (at > 0 && says_disks(at - 1) && !is_total);
        let numbers = if counts_disks {
            &mut disks
        } else {
            &mut others
        };
        numbers.push(token::value(tokens[at].text));
    }
    let mut claims = Vec::new();
    let mut claim = |subject, numbers| {
        claims.push(Claim {
            line,
            subject,
            numbers,
        })
    };
    // `2^n - 1 moves`
    let is_formula = text.contains('^') && !text.contains('=');
    if tokens.len() == 1 && !others.is_empty() {
        claim(Subject::Either, others);
    } else if is_total && !is_formula && !others.is_empty() {
        claim(Subject::Moves, others);
    }
    // `disks (1-10)` is a prompt's range.
    if disks.len() == 1 && !text.contains('(') {
        claim(Subject::Disks, disks);
    }
    claims
}

/// The numbers of `n - 1 disks` and `total: 3 ms` count neither disks nor moves.
fn is_count(tokens: &[Token], at: usize) -> bool {
    let unit = tokens[at..].iter().find(|token| token.is_word());
    let follows_n = at > 0 && tokens[at - 1].is("n");
    tokens[at].is_number() && !follows_n && unit.and_then(sense) != Some(Sense::Time)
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
