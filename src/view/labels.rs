//! What the pegs are called in a sentence, and where there is room for one character.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{puzzle::Peg, text::pegs::PegNames};

/// A longer name would push the numbers out of a line.
const LONGEST_WORD: usize = 8;

pub struct PegLabels<'a> {
    names: &'a PegNames,
    letters: [char; 3],
}

impl<'a> PegLabels<'a> {
    /// `left,middle,right` go by L, M and R, and `peg1,peg2,peg3` by 1, 2 and 3.
    pub fn new(names: &'a PegNames) -> Self {
        let initials = names.0.each_ref().map(|name| {
            let initial = name.chars().next().unwrap_or('?');
            if name.len() > 1 {
                initial.to_ascii_uppercase()
            } else {
                initial
            }
        });
        let endings = names
            .0
            .each_ref()
            .map(|name| name.chars().next_back().unwrap_or('?'));
        let is_usable = |letters: &[char; 3]| {
            let [a, b, c] = letters;
            a != b && a != c && b != c && letters.iter().all(|letter| letter.width() == Some(1))
        };
        let letters = [initials, endings]
            .into_iter()
            .find(is_usable)
            .unwrap_or(['A', 'B', 'C']);
        Self { names, letters }
    }

    pub const fn names(&self) -> &'a PegNames {
        self.names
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

    /// `from A to C`.
    pub fn trip(&self, from: Peg, to: Peg) -> String {
        format!("from {} to {}", self.word(from), self.word(to))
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
