//! What a title or a closing line says about the list, where that is not so.

use super::{Kind, Record, Sense, Token, mentions, sense, token};
use crate::{puzzle::Disks, text::numeral::counted};

/// A note for each count that is not the list's own. `3 disks took 7 moves` states two.
pub fn disagreements(Record { line, text }: &Record, moves: u64, disks: Disks) -> Vec<String> {
    let mut tokens: Vec<_> = token::tokens(text).collect();
    tokens.retain(|token| token.kind != Kind::Mark);
    let is_total = mentions(&tokens, &[Sense::Total]);
    let says_disks = |at: usize| tokens.get(at).and_then(sense) == Some(Sense::Disks);
    let (mut of_disks, mut others) = (Vec::new(), Vec::new());
    for at in (0..tokens.len()).filter(|&at| is_count(&tokens, at)) {
        let number = token::value(tokens[at].text);
        if says_disks(at + 1) || (at > 0 && says_disks(at - 1) && !is_total) {
            of_disks.push(number);
        } else {
            others.push(number);
        }
    }
    let mut notes = Vec::new();
    // A total holds if any of its numbers does, as in `2^3 - 1 = 7 moves`.
    if let Some(&said) = others.last().filter(|_| !others.contains(&moves)) {
        let has = format!("but the list has {}", counted(moves, "move"));
        // `2^n - 1 moves`
        let is_formula = text.contains('^') && !text.contains('=');
        // A lone `3` may count either.
        if tokens.len() == 1 && said != u64::from(disks.get()) {
            notes.push(format!("line {line} states {said}, {has} with {disks}"));
        } else if is_total && !is_formula {
            notes.push(format!("line {line} states a total of {said}, {has}"));
        }
    }
    // `disks (1-10)` is a prompt's range.
    if let [said] = of_disks[..]
        && said != u64::from(disks.get())
        && !text.contains('(')
    {
        let claimed = counted(said, "disk");
        notes.push(format!(
            "line {line} speaks of {claimed}: if that is the task, give --disks {said}"
        ));
    }
    notes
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
            ("3 disks took 7 moves", &["total of 7", "--disks 3"][..]),
            ("2 disks took 2^2 - 1 = 3 moves", &[]),
            ("15", &["states 15"]),
            ("2", &[]),
            ("total: 4 ms", &[]),
            ("disks (1-10)", &[]),
            ("2^n - 1 moves", &[]),
        ] {
            let notes = disagreements(&Record::new(1, text), 3, Disks::capped(2));
            assert_eq!(notes.len(), expected.len(), "{text}");
            for (note, part) in notes.iter().zip(expected) {
                assert!(note.contains(part), "{note}");
            }
        }
    }
}
