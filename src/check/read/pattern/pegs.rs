//! What a list calls its pegs: the candidates, and how a name is found in a record.

use std::collections::BTreeMap;

use crate::{
    check::read::{
        infer::names::varying_names,
        split::{
            token::{self, Kind, Token, is_unspaced, strip_prefix},
            words::peg_row,
        },
    },
    puzzle::Peg,
    text::pegs::PegNames,
};

/// The name of a peg that a list never uses, if the others do not suggest one.
pub const UNUSED: &str = "(unused)";
/// How many sets of names from the text itself are tried.
const MOST_FOUND: usize = 6;

#[derive(Clone, Debug)]
pub struct Pegs {
    pub names: PegNames,
    /// The names themselves say which peg is left, middle and right.
    pub is_ordered: bool,
    /// Words that this list joins to a peg's name, as `outof` in `outofa`.
    stems: Vec<String>,
    /// Most records are two characters, so `13` is two pegs and no total.
    is_terse: bool,
}

impl Pegs {
    pub fn given(names: &PegNames) -> Self {
        Self {
            names: names.clone(),
            is_ordered: true,
            stems: Vec::new(),
            is_terse: false,
        }
    }

    /// From one to three names in use.
    pub fn using(names: &[&str]) -> Self {
        let usual = peg_row(names);
        let as_found = || [0, 1, 2].map(|at| names.get(at).unwrap_or(&UNUSED).to_string());
        Self {
            is_ordered: usual.is_some(),
            ..Self::given(&PegNames(usual.unwrap_or_else(as_found)))
        }
    }

    /// The names worth trying on these records, the likeliest first.
    /// `are_lines` says that no record is a piece of a line.
    pub fn candidates(records: &[&str], are_lines: bool, given: Option<&PegNames>) -> Vec<Self> {
        let usual = [
            ["A", "B", "C"],
            ["1", "2", "3"],
            ["0", "1", "2"],
            ["左", "中", "右"],
        ];
        let occurs = |name: &str| {
            let lower = name.to_lowercase();
            (records.iter()).any(|record| record.contains(name) || record.contains(&lower))
        };
        let usual = usual
            .iter()
            .filter(|row| occurs(row[0]))
            .map(|row| row.to_vec());

        let mut all: Vec<Self> = given.map(Self::given).into_iter().collect();
        let mut add = |names: Vec<&str>, limit: usize| {
            let is_covered = |pegs: &Self| names.iter().all(|name| pegs.named(name).is_some());
            if all.len() < limit && !all.iter().any(is_covered) {
                all.push(Self::using(&names));
            }
        };
        varying_names(records)
            .into_iter()
            .for_each(|names| add(names, MOST_FOUND));
        usual.for_each(|names| add(names, usize::MAX));
        let terse = records.iter().filter(|record| record.len() == 2).count();
        for pegs in &mut all {
            pegs.is_terse = are_lines && terse > 2 && 2 * terse > records.len();
            pegs.stems = pegs.stems_in(records);
        }
        all
    }

    pub fn are_numbers(&self) -> bool {
        token::is_number(&self.names[Peg::Source])
    }

    pub fn named(&self, word: &str) -> Option<Peg> {
        let (peg, rest) = self.strip_name(word)?;
        rest.is_empty().then_some(peg)
    }

    pub fn is_named_by(&self, token: &Token) -> bool {
        token.is_slot() && self.named(token.text).is_some()
    }

    /// The longest name that `text` starts with, and what follows. A spreadsheet may write 2 as 2.0.
    #[inline]
    pub fn strip_name<'a>(&self, text: &'a str) -> Option<(Peg, &'a str)> {
        let mut longest: Option<(Peg, &str)> = None;
        for (peg, name) in Peg::ALL.into_iter().zip(&self.names.0) {
            if let Some(rest) = strip_prefix(text, name)
                && longest.is_none_or(|(_, other)| rest.len() < other.len())
            {
                longest = Some((peg, rest));
            }
        }
        let (peg, rest) = longest?;
        Some((peg, rest.strip_prefix(".0").unwrap_or(rest)))
    }

    /// The words of three letters or more that occur joined to two names. `moves` and `moved` are
    /// no sign of the pegs `s` and `d`.
    fn stems_in(&self, records: &[&str]) -> Vec<String> {
        let mut seen = BTreeMap::<&str, [bool; 3]>::new();
        let words = records.iter().take(64).flat_map(|text| token::tokens(text));
        for word in words.filter(|token| token.kind == Kind::Word && token.text.is_ascii()) {
            for peg in Peg::ALL {
                let name = &self.names[peg];
                let stem = word
                    .text
                    .strip_suffix(name)
                    .or(word.text.strip_prefix(name));
                if let Some(stem) = stem.filter(|stem| stem.len() > 2 && name != "s") {
                    seen.entry(stem).or_default()[peg.index()] = true;
                }
            }
        }
        seen.retain(|_, pegs| pegs.iter().filter(|&&is_seen| is_seen).count() > 1);
        seen.into_keys().map(String::from).collect()
    }

    /// The tokens of a record, with the pegs' names picked out of them.
    pub fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let mut all: Vec<Token> = Vec::new();
        for token in token::tokens(text).take(200) {
            if all.last().is_some_and(|last| last.end() > token.start) {
                continue;
            }
            let whole = self.strip_name(&text[token.start..]).filter(|(_, rest)| {
                let end = text.len() - rest.len();
                let goes_on = |c: char| c.is_alphanumeric() && !is_unspaced(c);
                end >= token.end() && !rest.starts_with(goes_on) && !self.are_numbers()
            });
            match whole {
                Some((peg, rest)) => all.push(Token {
                    kind: Kind::Peg(peg),
                    text: &text[token.start..text.len() - rest.len()],
                    ..token
                }),
                None => match self.split(token, text) {
                    Some(parts) => all.extend(parts),
                    None => all.push(token),
                },
            }
        }
        all
    }

    /// Takes apart a word that holds a name: `fromAtoC`, `TowerA`, `AC`, `从左到右`.
    fn split<'a>(&self, token: Token<'a>, record: &str) -> Option<Vec<Token<'a>>> {
        const STEMS: [&str; 9] = [
            "from", "off", "onto", "tower", "to", "peg", "rod", "pole", "stack",
        ];
        let is_run = token.text.starts_with(is_unspaced);
        let is_pair = match token.kind {
            // `the top disk` does not go to peg P.
            Kind::Word if token.text.eq_ignore_ascii_case("top") && token.end() < record.len() => {
                return None;
            }
            Kind::Word => {
                let mut words = token::tokens(record).filter(|other| other.kind == Kind::Word);
                token.text.len() == 2 && words.nth(1).is_none()
            }
            Kind::Number if self.is_terse && record.len() == 2 => true,
            _ => return None,
        };
        let mut parts: Vec<Token> = Vec::new();
        let mut rest = token.text;
        while let Some(first) = rest.chars().next() {
            let mut stems = self.stems.iter().map(String::as_str).chain(STEMS);
            let may_be_peg = is_pair || is_run || parts.last().is_none_or(|last| !last.is_slot());
            let name = self.strip_name(rest).filter(|_| may_be_peg && rest != "s");
            let (kind, after) = match (stems.find_map(|stem| strip_prefix(rest, stem)), name) {
                (Some(after), _) => (Kind::Word, after),
                (_, Some((_, after))) if token.kind == Kind::Number => (Kind::Number, after),
                (_, Some((peg, after))) => (Kind::Peg(peg), after),
                _ if is_run => (Kind::Word, &rest[first.len_utf8()..]),
                _ => return None,
            };
            let mut start = token.end() - rest.len();
            if is_run && kind == Kind::Word {
                let before = parts.pop_if(|last| last.kind == Kind::Word);
                start = before.map_or(start, |before| before.start);
            }
            let text = &token.text[start - token.start..token.text.len() - after.len()];
            parts.push(Token { kind, text, start });
            rest = after;
        }
        parts.iter().any(Token::is_slot).then_some(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_words_that_fill_two_columns_are_the_first_candidate() {
        let records = ["Two discs", "heb fir yew", "heb fir box", "heb yew box"];
        let mut names = Pegs::candidates(&records, true, None).remove(0).names.0;
        names.sort();
        assert_eq!(names, ["box", "fir", "yew"]);
    }

    #[test]
    fn a_name_is_found_inside_a_word() {
        let records = [
            "lift outofa intoC",
            "lift outofb",
            "fromAtoC",
            "BA",
            "a cab",
        ];
        let pegs = &Pegs::candidates(&records, true, "a,b,c".parse().ok().as_ref())[0];
        let found = records.map(|record| {
            let slots = pegs.tokens(record).into_iter().filter(Token::is_slot);
            slots.map(|token| token.text).collect::<String>()
        });
        assert_eq!(found, ["a", "b", "AC", "BA", "a"]);
    }
}
