//! What a list calls its pegs, and how a name is found in a record.

use std::collections::BTreeMap;

use crate::{
    check::read::split::{
        Cut, Kind, Token, peg_row,
        token::{self, goes_on, is_unspaced, strip_prefix},
    },
    puzzle::Peg,
    text::pegs::PegNames,
};

/// The name of a peg that a list never uses, if the others do not suggest one.
pub const UNUSED: &str = "(unused)";
/// The words that a program may join to a peg's name, as in `fromAtoC` and `TowerA`.
const USUAL_STEMS: [&str; 9] = [
    "from", "off", "onto", "tower", "to", "peg", "rod", "pole", "stack",
];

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

    /// Learns how these records join the names to other words, and to each other.
    pub fn learn_from(&mut self, records: &[&str], cut: Cut) {
        let terse = records.iter().filter(|record| record.len() == 2).count();
        self.is_terse = cut == Cut::Lines && terse > 2 && 2 * terse > records.len();
        self.stems = self.stems_in(records);
    }

    pub fn are_numbers(&self) -> bool {
        token::is_number(&self.names[Peg::Source])
    }

    pub fn named(&self, word: &str) -> Option<Peg> {
        let (peg, rest) = self.strip_name(word)?;
        rest.is_empty().then_some(peg)
    }

    /// How many of these tokens name a peg.
    pub fn count_in(&self, tokens: &[Token]) -> usize {
        let is_peg = |token: &&Token| token.is_slot() && self.named(token.text).is_some();
        tokens.iter().filter(is_peg).count()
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
        for Token { text: word, .. } in words.filter(|it| it.is_word() && it.text.is_ascii()) {
            for peg in Peg::ALL {
                let name = &self.names[peg];
                let stem = word.strip_suffix(name).or(word.strip_prefix(name));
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
            // A name may be several tokens, as `peg_1` is, but not the start of one, as in `Cat`.
            if let Some((peg, rest)) = self.strip_name(&text[token.start..])
                && let end = text.len() - rest.len()
                && end >= token.end()
                && !rest.starts_with(goes_on)
                && !self.are_numbers()
            {
                let (kind, text) = (Kind::Peg(peg), &text[token.start..end]);
                all.push(Token {
                    kind,
                    text,
                    ..token
                });
            } else if let Some(parts) = self.split(token, text) {
                all.extend(parts);
            } else {
                all.push(token);
            }
        }
        all
    }

    /// Takes apart a word that holds a name: `fromAtoC`, `TowerA`, `AC`, `从左到右`.
    fn split<'a>(&self, token: Token<'a>, record: &str) -> Option<Vec<Token<'a>>> {
        let is_run = token.text.starts_with(is_unspaced);
        let is_pair = match token.kind {
            // `the top disk` does not go to peg P.
            Kind::Word if token.is("top") && token.end() < record.len() => {
                return None;
            }
            Kind::Word => {
                let mut words = token::tokens(record).filter(Token::is_word);
                token.text.len() == 2 && words.nth(1).is_none()
            }
            Kind::Number if self.is_terse && record.len() == 2 => true,
            _ => return None,
        };
        let mut parts: Vec<Token> = Vec::new();
        let mut rest = token.text;
        while let Some(first) = rest.chars().next() {
            let mut stems = self.stems.iter().map(String::as_str).chain(USUAL_STEMS);
            let may_be_peg = is_pair || is_run || parts.last().is_none_or(|last| !last.is_slot());
            // `rods` is no rod S.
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
    fn a_name_is_found_inside_a_word() {
        let records = [
            "lift outofa intoC",
            "lift outofb",
            "fromAtoC",
            "BA",
            "a cab",
        ];
        let mut pegs = Pegs::using(&["a", "b", "c"]);
        pegs.learn_from(&records, Cut::Lines);
        let found = records.map(|record| {
            let slots = pegs.tokens(record).into_iter().filter(Token::is_slot);
            slots.map(|token| token.text).collect::<String>()
        });
        assert_eq!(found, ["a", "b", "AC", "BA", "a"]);
    }
}
