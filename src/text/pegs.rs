//! What the pegs are called, and the rules in words.

use std::{ops::Index, str::FromStr};

use unicode_width::UnicodeWidthChar;

use super::{BadInput, number::ascii_width, refuse, safe::quoted};
use crate::puzzle::{Foul, Move, Peg};

pub const LONGEST_NAME: usize = 32;
/// What anyone may call the pegs, whatever their names.
const USUAL_NAMES: [[&str; 3]; 2] = [["1", "2", "3"], ["a", "b", "c"]];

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

    /// One narrow character for each peg, for where a name has no room: `left,middle,right` go by
    /// L, M and R, and `peg1,peg2,peg3` by 1, 2 and 3. `src,aux,dst` go by A, B and C, since an
    /// `A` for the second peg could not be typed back.
    pub fn initials(&self) -> Self {
        let is_narrow = |letter: &char| letter.width() == Some(1);
        let is_letter = |name: &String| name.chars().count() == 1;
        let firsts = self.0.each_ref().map(|name| name.chars().next());
        if self.0.iter().all(is_letter) && firsts.iter().flatten().all(is_narrow) {
            return self.clone();
        }
        let capitals = firsts.map(|first| first.map(|letter| letter.to_ascii_uppercase()));
        let lasts = self.0.each_ref().map(|name| name.chars().next_back());
        for letters in [capitals, lasts] {
            let letters = letters.map(|letter| String::from_iter(letter.filter(is_narrow)));
            if let Ok(letters) = letters.join(",").parse::<Self>()
                && USUAL_NAMES.iter().all(|usual| letters.agrees_with(usual))
            {
                return letters;
            }
        }
        Self::letters()
    }

    /// Whether no name of ours is, among these, that of another peg.
    fn agrees_with(&self, usual: &[&str; 3]) -> bool {
        self.0.iter().enumerate().all(|(index, name)| {
            let place = usual.iter().position(|it| it.eq_ignore_ascii_case(name));
            place.is_none_or(|place| place == index)
        })
    }

    /// The peg that a word names, as [`Self::pegs_in`] reads it.
    pub fn peg(&self, word: &str) -> Option<Peg> {
        find(&self.spellings(), word)
    }

    /// The one reader of pegs: `left, right` or `aba`, in any case and width. A peg goes by its name
    /// or its initial. `1 2 3` and `a b c` work too, unless they could mislead: with the names
    /// 0, 1, 2, a `3` is no peg. The error is the first character that is none.
    pub fn pegs_in(&self, text: &str) -> Result<Vec<Peg>, char> {
        let spellings = self.spellings();
        let mut pegs = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == '，') {
            if let Some(peg) = find(&spellings, word) {
                pegs.push(peg);
                continue;
            }
            for letter in word.chars() {
                pegs.push(find(&spellings, letter.encode_utf8(&mut [0; 4])).ok_or(letter)?);
            }
        }
        Ok(pegs)
    }

    /// Each way to call the three pegs, their own names first.
    fn spellings(&self) -> Vec<[String; 3]> {
        let own = [self, &self.initials()].map(|names| names.0.each_ref().map(|name| folded(name)));
        let usual = USUAL_NAMES.iter().filter(|usual| self.agrees_with(usual));
        own.into_iter()
            .chain(usual.map(|usual| usual.map(String::from)))
            .collect()
    }

    /// `A→C`.
    pub fn arrow(&self, from: Peg, to: Peg) -> String {
        format!("{}→{}", &self[from], &self[to])
    }

    /// `Move disk 2 from 1 to 3`.
    pub fn sentence(&self, made: Move) -> String {
        let (from, to) = (&self[made.from], &self[made.to]);
        format!("Move disk {} from {from} to {to}", made.disk)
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
            Foul::Anticlockwise { from, to } => format!(
                "{} to {} is not clockwise: from {0} a disk goes to {}",
                &self[from],
                &self[to],
                &self[from.third(to)]
            ),
            Foul::LargerOnSmaller { larger, smaller } => {
                format!(
                    "disk {larger} cannot go on disk {smaller}: a larger disk never goes on a smaller one"
                )
            }
        }
    }
}

fn folded(word: &str) -> String {
    ascii_width(word).to_lowercase()
}

fn find(spellings: &[[String; 3]], word: &str) -> Option<Peg> {
    let word = folded(word);
    let place = |names: &[String; 3]| names.iter().position(|name| *name == word);
    Some(Peg::ALL[spellings.iter().find_map(place)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_three_names_get_initials_that_can_be_typed_back() {
        for (names, expected) in [
            ("a,b,c", "abc"),
            ("C,B,A", "CBA"),
            ("left,middle,right", "LMR"),
            ("peg1,peg2,peg3", "123"),
            ("peg0,peg1,peg2", "ABC"),
            ("src,aux,dst", "ABC"),
            ("左,中,右", "ABC"),
        ] {
            let names: PegNames = names.parse().unwrap();
            let initials = names.initials().0.concat();
            assert_eq!(initials, expected);
            assert_eq!(names.pegs_in(&initials), Ok(Peg::ALL.into()), "{names:?}");
        }
    }
}
