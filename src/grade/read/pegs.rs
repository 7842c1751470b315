//! What a list calls its pegs: the candidates, and how a name is found in a record.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    token::{self, Kind, Token, is_unspaced, strip_prefix},
    words::{self, Sense, peg_row},
};
use crate::{
    puzzle::Peg,
    text::pegs::{LONGEST_NAME, PegNames},
};

/// The name of a peg that a list never uses, if the others do not suggest one.
pub const UNUSED: &str = "(unused)";
/// The limits on the search for names, which tries every two columns of a shape.
const MOST_SHAPES: usize = 24;
const MOST_WORDS: usize = 24;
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

/// How often each word occurs, by its lower case, with its first spelling.
#[derive(Clone, Default)]
pub struct Tally<'a>(BTreeMap<String, (&'a str, usize)>);

impl<'a> Tally<'a> {
    pub fn add(&mut self, word: &'a str, count: usize) {
        let word = word.strip_suffix(".0").unwrap_or(word);
        self.0.entry(word.to_lowercase()).or_insert((word, 0)).1 += count;
    }

    pub fn top_three(&self) -> Vec<(&'a str, usize)> {
        let mut words: Vec<_> = self.0.values().copied().collect();
        words.retain(|(word, _)| word.chars().count() <= LONGEST_NAME && !word.starts_with('-'));
        // In a short list, a peg may be as rare as a word of the title, but is seldom as long.
        words.sort_by_key(|&(word, count)| (Reverse(count), word.len()));
        words.truncate(3);
        words
    }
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

/// A record's words, with `peg_1` as one, and the marks that stand before each.
fn words_in(record: &str) -> Vec<(&str, &str)> {
    let mut spans: Vec<(usize, usize)> = Vec::new();
    for token in token::tokens(record).take(200) {
        let joins = |end: usize| {
            let is_run =
                token.text.starts_with(is_unspaced) || record[..end].ends_with(is_unspaced);
            end == token.start && !is_run
        };
        match spans.last_mut() {
            _ if token.kind == Kind::Mark && token.text != "_" => {}
            Some((_, end)) if joins(*end) => *end = token.end(),
            _ => spans.push((token.start, token.end())),
        }
    }
    let mut last = 0;
    let word = |&(start, end)| {
        let marks = &record[std::mem::replace(&mut last, end)..start];
        (marks.trim(), &record[start..end])
    };
    spans.iter().map(word).collect()
}

/// `disks`, `to` and `the` do not, wherever they stand. `source` and `a` are usual names, and may.
fn may_name_a_peg(word: &str) -> bool {
    let is_known = words::sense_of(word).is_some() && !word.starts_with(is_unspaced);
    (!is_known && !word.eq_ignore_ascii_case("the"))
        || word.chars().count() == 1
        || peg_row(&[word]).is_some()
}

/// Takes off the ending that all the words of a column share, where a script joins its "from" and
/// "to" to the name: `시작에서`, `목적지에서`.
fn strip_particle(column: &mut [(&str, usize)]) {
    while let [(first, _), _, ..] = *column
        && let Some(last) = first.chars().next_back().filter(|&c| is_unspaced(c))
        && column
            .iter()
            .all(|(word, _)| word.ends_with(last) && word.len() > last.len_utf8())
    {
        for (word, _) in column.iter_mut() {
            *word = &word[..word.len() - last.len_utf8()];
        }
    }
}

/// Sets of up to three words that fill two columns, among records of one shape.
fn varying_names<'a>(records: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut shapes = BTreeMap::<Vec<&str>, Vec<Vec<&str>>>::new();
    for record in records {
        let (marks, words): (Vec<_>, Vec<_>) = words_in(record).into_iter().unzip();
        if (2..=MOST_WORDS).contains(&words.len()) {
            shapes.entry(marks).or_default().push(words);
        }
    }
    let mut shapes: Vec<_> = shapes.into_iter().collect();
    shapes.sort_by_key(|(_, rows)| Reverse(rows.len()));
    let is_number = |name: &&str| token::is_number(name);
    let mut found = Vec::new();
    for (marks, rows) in shapes.iter().take(MOST_SHAPES) {
        let mut columns = vec![Tally::default(); marks.len()];
        for (at, word) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            columns[at].add(word, 1);
        }
        let mut columns: Vec<_> = columns.iter().map(Tally::top_three).collect();
        let commonest: Vec<_> = columns
            .iter()
            .map(|column| column.first().map_or("", |top| top.0))
            .collect();
        for column in &mut columns {
            // `from` and `to` are names where they take turns with `via` or `aux`.
            let is_spare = |&(word, _): &(&str, usize)| words::sense_of(word) == Some(Sense::Via);
            if !column.iter().any(is_spare) || column.len() < 2 {
                column.retain(|&(word, _)| may_name_a_peg(word));
            }
        }
        let occurs_twice = |word: &str| {
            columns
                .iter()
                .flatten()
                .filter(|(other, _)| *other == word)
                .count()
                > 1
        };
        if !columns
            .iter()
            .flatten()
            .any(|(word, _)| word.starts_with(is_unspaced) && occurs_twice(word))
        {
            columns.iter_mut().for_each(|column| strip_particle(column));
        }
        // A forgotten space: `leftto right`.
        for (word, _) in columns.iter_mut().flatten() {
            let name = word.strip_suffix("to");
            *word = name
                .filter(|name| name.len() > 2 && peg_row(&[name]).is_some())
                .unwrap_or(word);
        }
        let follows = |at: usize, wanted: &[Sense]| {
            let near = commonest[at.saturating_sub(3)..at].iter();
            let mut senses = near.filter_map(|word| words::sense_of(word));
            senses.any(|sense| wanted.contains(&sense))
        };
        for (first, second) in (0..columns.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let mut both = Tally::default();
            for &(word, count) in columns[first].iter().chain(&columns[second]) {
                both.add(word, count);
            }
            let (names, counts): (Vec<_>, Vec<usize>) = both.top_three().into_iter().unzip();
            let covered: usize = counts.iter().sum();
            let is_shared = both.0.len() < columns[first].len() + columns[second].len();
            let has_arrow = first + 1 == second && marks[second].contains(['>', '→']);
            let is_labelled = follows(first, &[Sense::From, Sense::MaybeFrom])
                && follows(second, &[Sense::To])
                && !follows(first, &[Sense::To]);
            let is_of_a_kind = names.iter().all(is_number) || !names.iter().any(is_number);
            let signs = [
                is_shared,
                peg_row(&names).is_some(),
                has_arrow || is_labelled,
            ];
            if names.len() > 1 && is_of_a_kind && covered > rows.len() && signs.contains(&true) {
                let varies = |at: usize| columns[at].iter().all(|top| 5 * top.1 < 4 * rows.len());
                let both_vary = varies(first) && varies(second);
                found.push((
                    Reverse((names.len(), both_vary, covered, signs, first)),
                    names,
                ));
            }
        }
    }
    found.sort();
    // Beside three words that take turns, a column that hardly changes is part of the sentence.
    if let Some((Reverse((3, true, ..)), names)) = found.first()
        && !names.iter().any(is_number)
    {
        found.retain(|(Reverse((_, both_vary, ..)), _)| *both_vary);
    }
    found.into_iter().map(|(_, names)| names).collect()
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
