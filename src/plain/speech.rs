//! Turns a sentence that was written for the screen into one that can be read aloud, and that names
//! words in place of keys.

use crate::stage::labels::PegLabels;

/// At each place in a sentence, the first that fits is replaced. A key that is one character needs
/// no entry, since typing it on a line does the same.
const SPOKEN: &[(&str, &str)] = &[
    ("Press Enter", "Press Enter"),
    ("Press →", "Type next"),
    ("press →", "type next"),
    ("Press ←", "Type back"),
    ("Press space", "Type play"),
    ("Press Space", "Type play"),
    ("Space lets", "play lets"),
    ("Press Home", "Type start"),
    ("Press End", "Type end"),
    ("Press ", "Type "),
    ("presses of the right arrow key", "moves"),
    ("← ", "back "),
    ("Home goes", "start goes"),
    ("Tab ", "switch "),
    ("Esc ", "leave "),
    ("Ctrl-R", "run"),
    ("Above is the answer.", "The answer follows."),
    ("with ]", "with skip"),
    ("? lists the keys", "help lists the words"),
    (") → ", ") returned "),
    (" → ", " to "),
    ("→", " to "),
    ("√ ", ""),
    (" × ", " times "),
    ("× ", "Wrong. "),
    ("×", " times "),
    (" − ", " minus "),
    ("−", " minus "),
    ("^", " to the power "),
    (" · ", "; "),
    ("…", "..."),
    ("–", "-"),
    ("—", "-"),
    ("“", "\""),
    ("”", "\""),
    ("‘", "'"),
    ("’", "'"),
];

pub fn spoken(text: &str) -> String {
    let (mut said, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let same = &rest[..first.len_utf8()];
        let entry = SPOKEN.iter().find(|(written, _)| rest.starts_with(written));
        let (written, words) = entry.copied().unwrap_or((same, same));
        said += words;
        rest = &rest[written.len()..];
    }
    said
}

/// Writes the position `CAB` as `C.A.B`, which is read letter by letter and not as a word.
pub fn spell_positions(text: &str, pegs: &PegLabels<'_>) -> String {
    let letters = pegs.letters();
    let is_peg = |it: char| it.is_uppercase() && letters.iter().any(|peg| peg.starts_with(it));
    let mut said = String::new();
    for piece in text.split_inclusive(|it: char| !it.is_alphanumeric()) {
        let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
        if word.chars().all(is_peg) {
            said += &Vec::from_iter(word.chars().map(String::from)).join(".");
            said += &piece[word.len()..];
        } else {
            said += piece;
        }
    }
    said
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::pegs::PegNames;

    #[test]
    fn symbols_become_words_and_positions_are_spelled() {
        let names = PegNames::letters();
        for (written, said) in [
            ("√ Right: A→C.", "Right: A to C."),
            ("2×3 is 2^3 − 2", "2 times 3 is 2 to the power 3 minus 2"),
            ("× 2 × 3 is not A → B", "Wrong. 2 times 3 is not A to B"),
            ("fib(2) → 1", "fib(2) returned 1"),
            (
                "Press → or Press s. Press Enter",
                "Type next or Type s. Press Enter",
            ),
            (
                "CAB, AA and A, not Cab or CABLE",
                "C.A.B, A.A and A, not Cab or CABLE",
            ),
        ] {
            let spoken = spell_positions(&spoken(written), &PegLabels::new(&names));
            assert_eq!(spoken, said);
        }
    }
}
