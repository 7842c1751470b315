//! What the pegs are called in a sentence, and where there is room for one character.

use unicode_width::UnicodeWidthStr;

use crate::{
    puzzle::{Move, Peg},
    text::pegs::PegNames,
};

/// A longer name would push the numbers out of a line.
const LONGEST_WORD: usize = 8;

pub struct PegLabels<'a> {
    pub names: &'a PegNames,
    letters: [char; 3],
}

impl<'a> PegLabels<'a> {
    pub fn new(names: &'a PegNames) -> Self {
        let first = |initial: String| initial.chars().next().unwrap_or('?');
        let letters = names.initials().0.map(first);
        Self { names, letters }
    }

    pub const fn letter(&self, peg: Peg) -> char {
        self.letters[peg.index()]
    }

    /// Each peg's letter as text, for a table that borrows it many times.
    pub fn letters(&self) -> [String; 3] {
        self.letters.map(String::from)
    }

    /// The keys to offer for the pegs: their own names if those are digits or a, b and c, and
    /// otherwise a, b and c from left to right.
    pub fn keys(&self) -> [char; 3] {
        let keys = self.letters.map(|letter| letter.to_ascii_lowercase());
        let is_key = |key: &char| matches!(key, '0'..='9' | 'a'..='c');
        let are_names = self.names.0.iter().all(|name| name.len() == 1) && keys.iter().all(is_key);
        if are_names { keys } else { ['a', 'b', 'c'] }
    }

    /// For a sentence.
    pub fn word(&self, peg: Peg) -> String {
        if self.names.0.iter().all(|name| name.width() <= LONGEST_WORD) {
            self.names[peg].to_owned()
        } else {
            self.letter(peg).to_string()
        }
    }

    /// For under the peg: its name, and its letter if that is no part of the name.
    pub fn title(&self, peg: Peg) -> String {
        let (name, letter) = (&self.names[peg], self.letter(peg));
        if name.starts_with([letter, letter.to_ascii_lowercase()]) || name.ends_with(letter) {
            name.to_owned()
        } else {
            format!("{letter} {name}")
        }
    }

    /// `A→C`.
    pub fn arrow(&self, from: Peg, to: Peg) -> String {
        String::from_iter([self.letter(from), '→', self.letter(to)])
    }

    /// `disk 2 A→C`.
    pub fn brief(&self, made: Move) -> String {
        format!("disk {} {}", made.disk, self.arrow(made.from, made.to))
    }

    /// `from A to C`.
    pub fn trip(&self, from: Peg, to: Peg) -> String {
        format!("from {} to {}", self.word(from), self.word(to))
    }

    /// `disk 2 from A to C`.
    pub fn in_full(&self, made: Move) -> String {
        format!("disk {} {}", made.disk, self.trip(made.from, made.to))
    }

    /// `CBA`.
    pub fn spell(&self, pegs: &[Peg]) -> String {
        pegs.iter().map(|&peg| self.letter(peg)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_three_names_get_three_letters() {
        for (names, letters, title) in [
            ("a,b,c", "abc", "a"),
            ("left,middle,right", "LMR", "left"),
            ("peg1,peg2,peg3", "123", "peg1"),
            ("左,中,右", "ABC", "A 左"),
        ] {
            let names = names.parse().unwrap();
            let labels = PegLabels::new(&names);
            assert_eq!(labels.spell(&Peg::ALL), letters);
            assert_eq!(labels.title(Peg::Source), title);
        }
    }
}
