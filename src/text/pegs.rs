//! What the pegs are called, and the rules in words.

use std::{ops::Index, str::FromStr};

use super::{BadInput, refuse, safe::quoted};
use crate::puzzle::{Foul, Move, Peg};

pub const LONGEST_NAME: usize = 32;

/// The names of source, spare and target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PegNames(pub [String; 3]);

impl Default for PegNames {
    fn default() -> Self {
        Self(Peg::ALL.map(|peg| peg.to_string()))
    }
}

impl Index<Peg> for PegNames {
    type Output = str;

    fn index(&self, peg: Peg) -> &str {
        &self.0[peg.index()]
    }
}

impl FromStr for PegNames {
    type Err = BadInput;

    /// A name is one word, so that any list written with it can be read back, and needs no
    /// quoting in CSV or JSON.
    fn from_str(text: &str) -> Result<Self, BadInput> {
        let names: Vec<String> = text.split(',').map(|name| name.trim().to_owned()).collect();
        let Ok(names) = <[String; 3]>::try_from(names) else {
            refuse!("name three pegs, as source,spare,target: A,B,C");
        };
        let is_word = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().count() <= LONGEST_NAME
                && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        if let Some(name) = names.iter().find(|name| !is_word(name)) {
            refuse!(
                "{} cannot name a peg: use one word of 1 to {LONGEST_NAME} letters or digits",
                quoted(name)
            );
        }
        let [a, b, c] = names.each_ref().map(|name| name.to_lowercase());
        if a == b || a == c || b == c {
            refuse!("the three pegs need different names");
        }
        Ok(Self(names))
    }
}

impl PegNames {
    /// `A`, `B` and `C`: the names that students see, so that a numeral is a disk or a count.
    pub fn letters() -> Self {
        Self(["A", "B", "C"].map(String::from))
    }

    /// The peg that a word names, in either case. `1 2 3` and `a b c` work too, unless they could
    /// mislead: with the names 0, 1, 2, a `3` is no peg.
    pub fn peg(&self, word: &str) -> Option<Peg> {
        let word = word.to_lowercase();
        let own = self.0.each_ref().map(|name| name.to_lowercase());
        let own = own.each_ref().map(String::as_str);
        let place = |row: [&str; 3], word: &str| row.iter().position(|name| *name == word);
        let agrees = |usual: &[&str; 3]| {
            (0..3).all(|index| place(*usual, own[index]).is_none_or(|found| found == index))
        };
        let usual = [["1", "2", "3"], ["a", "b", "c"]]
            .into_iter()
            .filter(agrees);
        let index = [own]
            .into_iter()
            .chain(usual)
            .find_map(|row| place(row, &word))?;
        Some(Peg::ALL[index])
    }

    /// The pegs in a text that holds only pegs and punctuation: `A, B, A` or `aba`.
    pub fn pegs_in(&self, text: &str) -> Option<Vec<Peg>> {
        let mut pegs = Vec::new();
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_') {
            if let Some(peg) = self.peg(word) {
                pegs.push(peg);
                continue;
            }
            for letter in word.chars() {
                pegs.push(self.peg(letter.encode_utf8(&mut [0; 4]))?);
            }
        }
        Some(pegs)
    }

    /// `A→C`.
    pub fn arrow(&self, from: Peg, to: Peg) -> String {
        format!("{}→{}", &self[from], &self[to])
    }

    /// `Move disk 2 from 1 to 3`.
    pub fn sentence(&self, made: Move) -> String {
        format!(
            "Move disk {} from {} to {}",
            made.disk, &self[made.from], &self[made.to]
        )
    }

    /// What went wrong, then the rule that forbids it.
    pub fn explain(&self, foul: Foul) -> String {
        match foul {
            Foul::EmptyPeg(peg) => format!(
                "peg {} is empty: a move takes the top disk of a peg",
                &self[peg]
            ),
            Foul::SamePeg(peg) => format!(
                "the disk stays on peg {}: a move goes to another peg",
                &self[peg]
            ),
            Foul::Jump { from, to } => format!(
                "pegs {} and {} are not neighbours: a disk may only move to the next peg",
                &self[from], &self[to]
            ),
            Foul::LargerOnSmaller { larger, smaller } => {
                format!(
                    "disk {larger} cannot go on disk {smaller}: a larger disk never goes on a smaller one"
                )
            }
        }
    }
}

/// A peg as `1`, `2`, `3` or `a`, `b`, `c`, in either case.
pub fn peg(symbol: char) -> Option<Peg> {
    let found = ["123", "abc"]
        .iter()
        .find_map(|row| row.find(symbol.to_ascii_lowercase()));
    found.map(|index| Peg::ALL[index])
}
