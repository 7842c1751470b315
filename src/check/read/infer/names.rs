//! Guesses names for the pegs: up to three words that fill two columns, among records of one shape.

use std::{cmp::Reverse, collections::BTreeMap};

use crate::{
    check::read::{
        pattern::Pegs,
        split::{
            Cut, Kind, Sense, peg_row, sense_of,
            token::{self, is_unspaced},
        },
    },
    text::pegs::{LONGEST_NAME, PegNames},
};

/// How many sets of names from the text itself are tried.
const MOST_FOUND: usize = 6;
/// These are tried as well, wherever their first name occurs.
const USUAL: [[&str; 3]; 4] = [
    ["A", "B", "C"],
    ["1", "2", "3"],
    ["0", "1", "2"],
    ["左", "中", "右"],
];

/// The limits on the search, which tries every two columns of a shape.
const MOST_SHAPES: usize = 24;
const MOST_WORDS: usize = 24;

/// The commonest words of a column, with their counts.
type Commonest<'a> = Vec<(&'a str, usize)>;

/// How often each word occurs, by its lower case, with its first spelling.
#[derive(Clone, Default)]
pub struct WordCounts<'a>(BTreeMap<String, (&'a str, usize)>);

impl<'a> WordCounts<'a> {
    pub fn add(&mut self, word: &'a str, count: usize) {
        let word = token::whole(word);
        self.0.entry(word.to_lowercase()).or_insert((word, 0)).1 += count;
    }

    pub fn top_three(&self) -> Commonest<'a> {
        self.top_three_favouring(|_| false)
    }

    fn top_three_favouring(&self, wins_a_tie: impl Fn(&str) -> bool) -> Commonest<'a> {
        let mut words: Vec<_> = self.0.values().copied().collect();
        words.retain(|(word, _)| word.chars().count() <= LONGEST_NAME && !word.starts_with('-'));
        // In a short list, a peg may be as rare as a word of the title, but is seldom as long.
        words.sort_by_cached_key(|&(word, count)| (Reverse(count), !wins_a_tie(word), word.len()));
        words.truncate(3);
        words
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

/// `disks`, `to` and `the` never name a peg. `source` and `a` are known words too, but usual names.
fn may_name_a_peg(word: &str) -> bool {
    let is_known = sense_of(word).is_some() && !word.starts_with(is_unspaced);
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

/// Leaves in each column only what may be a name, without the words that are joined to it. Of
/// `from fir to yew`, that is `fir` and `yew`.
fn names_only<'a>(tallies: &[WordCounts<'a>]) -> Vec<Commonest<'a>> {
    let is_shared = |word: &str| {
        let word = word.to_lowercase();
        let columns = tallies.iter().filter(|one| one.0.contains_key(&word));
        columns.count() > 1
    };
    let is_spare = |word: &String| sense_of(word) == Some(Sense::Via) && is_shared(word);
    let is_bare = |word: &str| word.starts_with(is_unspaced) && is_shared(word);
    let top = |tally: &WordCounts<'a>| tally.top_three_favouring(is_shared);
    let mut columns: Vec<_> = tallies.iter().map(top).collect();
    let has_particles = !columns.iter().flatten().any(|top| is_bare(top.0));
    for (column, tally) in columns.iter_mut().zip(tallies) {
        // `from` and `to` are names where they take turns with `via` or `aux`.
        if column.len() < 2 || !tally.0.keys().any(is_spare) {
            column.retain(|top| may_name_a_peg(top.0));
        }
        if has_particles {
            strip_particle(column);
        }
        // A forgotten space: `leftto right`.
        for (word, _) in column {
            let is_usual = |name: &&str| name.len() > 2 && peg_row(&[name]).is_some();
            *word = word.strip_suffix("to").filter(is_usual).unwrap_or(word);
        }
    }
    columns
}

/// The names worth trying on these records, the likeliest first.
pub fn candidates(records: &[&str], cut: Cut, given: Option<&PegNames>) -> Vec<Pegs> {
    let is_new = |all: &[Pegs], names: &[&str]| {
        let covers = |pegs: &Pegs| names.iter().all(|name| pegs.named(name).is_some());
        !all.iter().any(covers)
    };
    let mut all = Vec::from_iter(given.map(Pegs::given));
    for names in varying_names(records) {
        if all.len() < MOST_FOUND && is_new(&all, &names) {
            all.push(Pegs::using(&names));
        }
    }
    for names in USUAL {
        let lower = names[0].to_lowercase();
        let has_first = |record: &&str| record.contains(names[0]) || record.contains(&lower);
        if records.iter().any(has_first) && is_new(&all, &names) {
            all.push(Pegs::using(&names));
        }
    }
    for pegs in &mut all {
        pegs.learn_from(records, cut);
    }
    all
}

/// The sets of words that take turns in two columns, the likeliest first.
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
    let mut found = Vec::new();
    for (marks, rows) in shapes.iter().take(MOST_SHAPES) {
        found.extend(guesses(marks, rows));
    }
    found.sort_by_key(|(merit, names)| (Reverse(*merit), names.clone()));
    // Beside three words that take turns, a column that hardly changes is part of the sentence, as
    // `heb` is in `heb fir yew`.
    if let Some((best, names)) = found.first()
        && (best.names, best.do_both_vary) == (3, true)
        && !names.iter().any(|name| token::is_number(name))
    {
        found.retain(|(merit, _)| merit.do_both_vary);
    }
    found.into_iter().map(|(_, names)| names).collect()
}

/// What speaks for two columns as the pegs, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    names: usize,
    do_both_vary: bool,
    cells_covered: usize,
    /// `fir yew` and `yew box` do.
    share_a_name: bool,
    are_usual: bool,
    /// By an arrow, or by "from" and "to".
    are_linked: bool,
    /// A disk or a step usually comes before the pegs.
    first_column: usize,
}

/// A guess for each two columns of one shape that show some sign of being the pegs.
fn guesses<'a>(marks: &[&str], rows: &[Vec<&'a str>]) -> Vec<(Merit, Vec<&'a str>)> {
    let mut tallies = vec![WordCounts::default(); marks.len()];
    for (at, word) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        tallies[at].add(word, 1);
    }
    let all: Vec<_> = tallies.iter().map(WordCounts::top_three).collect();
    let columns = names_only(&tallies);
    let follows = |at: usize, wanted: &[Sense]| {
        let near = all[at.saturating_sub(3)..at].iter();
        // `a` is "to" in several languages, but `A` is a peg.
        let near = near.filter_map(|column| column.first().filter(|top| top.0 != "A"));
        let mut senses = near.filter_map(|top| sense_of(top.0));
        senses.any(|sense| wanted.contains(&sense))
    };
    let varies = |at: usize| columns[at].iter().all(|top| 5 * top.1 < 4 * rows.len());
    let guess = |(first, second): (usize, usize)| {
        let mut both = WordCounts::default();
        for &(word, count) in columns[first].iter().chain(&columns[second]) {
            both.add(word, count);
        }
        let (names, counts): (Vec<_>, Vec<usize>) = both.top_three().into_iter().unzip();
        let has_arrow = first + 1 == second && marks[second].contains(['>', '→']);
        let is_labelled = follows(first, &[Sense::From, Sense::MaybeFrom])
            && follows(second, &[Sense::To])
            && !follows(first, &[Sense::To]);
        let merit = Merit {
            names: names.len(),
            do_both_vary: varies(first) && varies(second),
            cells_covered: counts.iter().sum(),
            share_a_name: both.0.len() < columns[first].len() + columns[second].len(),
            are_usual: peg_row(&names).is_some(),
            are_linked: has_arrow || is_labelled,
            first_column: first,
        };
        let numbers = names.iter().filter(|name| token::is_number(name)).count();
        let is_of_a_kind = numbers == 0 || numbers == names.len();
        let has_sign = merit.share_a_name || merit.are_usual || merit.are_linked;
        (names.len() > 1 && is_of_a_kind && merit.cells_covered > rows.len() && has_sign)
            .then_some((merit, names))
    };
    let pairs = (0..columns.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.filter_map(guess).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_words_that_fill_two_columns_are_the_first_candidate() {
        let records = ["Two discs", "heb fir yew", "heb fir box", "heb yew box"];
        let mut names = candidates(&records, Cut::Lines, None).remove(0).names.0;
        names.sort();
        assert_eq!(names, ["box", "fir", "yew"]);
    }

    #[test]
    fn a_word_of_the_title_is_no_name() {
        let records = [
            "go by car now",
            "go from viaPeg toPeg",
            "go from toPeg fromPeg",
            "go from fromPeg viaPeg",
        ];
        let mut names = varying_names(&records).remove(0);
        names.sort_unstable();
        assert_eq!(names, ["fromPeg", "toPeg", "viaPeg"]);
    }
}
