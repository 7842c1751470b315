//! A template whose rows could be moves, with what its words say about it.

use super::{
    fit::{self, Pair},
    roles::{self, Column, Ends, Roles},
    template::{self, Template},
};
use crate::{
    check::read::{
        pattern::{Pattern, pegs::Pegs},
        split::{
            cut::Record,
            token::{Kind, Token},
            words::{Sense, mentions, sense},
        },
    },
    puzzle::Position,
    text::safe::quoted,
};

pub struct Wording<'a> {
    pub template: Template<'a>,
    pub roles: Roles,
    /// For each row with two pegs: its place in the template, and its move.
    pub moves: Vec<(usize, Pair)>,
}

/// The wordings among some records, in order of their first rows.
pub fn all<'a>(records: &'a [Record], pegs: &Pegs, start: Option<&Position>) -> Vec<Wording<'a>> {
    let wording = |template: Template<'a>| {
        let earlier = records[..template.rows[0].index].iter().rev().take(3);
        let mut earlier = earlier.map(|record| record.text.as_str());
        let header = earlier.find(|text| text.contains(char::is_alphanumeric));
        let roles = roles::find(&template, header, pegs, start)?;
        let moves = template.rows.iter().enumerate().filter_map(|(place, row)| {
            let peg = |column: usize| pegs.named(row.tokens[roles.columns[column].at].text);
            Some((place, peg(roles.ends.0).zip(peg(roles.ends.1))?))
        });
        let moves: Vec<_> = moves.collect();
        (!moves.is_empty()).then_some(Wording {
            template,
            roles,
            moves,
        })
    };
    let templates = template::group(records, pegs).into_iter();
    templates.filter_map(wording).collect()
}

impl<'a> Wording<'a> {
    pub const fn len(&self) -> usize {
        self.moves.len()
    }

    pub fn record(&self) -> &'a Record {
        self.template.rows[0].record
    }

    pub fn example(&self) -> String {
        quoted(&self.record().text)
    }

    pub fn model(&self) -> &[Token<'a>] {
        &self.template.rows[0].tokens
    }

    /// Each move with its place among the sample's records.
    pub fn placed(&self) -> impl Iterator<Item = (usize, Pair)> {
        let rows = &self.template.rows;
        self.moves
            .iter()
            .map(|&(row, pair)| (rows[row].index, pair))
    }

    pub fn pairs(&self) -> Vec<Pair> {
        self.moves.iter().map(|&(_, pair)| pair).collect()
    }

    pub fn says(&self, senses: &[Sense]) -> bool {
        mentions(self.model(), senses)
    }

    pub fn has_words(&self) -> bool {
        self.model().iter().any(|token| token.kind == Kind::Word)
    }

    /// Whether words and a colon come before the move, as in `Goal: A -> C`.
    pub fn has_heading(&self) -> bool {
        let before = self.model().iter().take_while(|token| !token.is_slot());
        before.skip(1).any(|token| token.is_one_of(":?"))
    }

    /// The columns of numbers that are no pegs.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = &Column> {
        let (from, to) = self.roles.ends;
        let columns = self.roles.columns.iter().enumerate();
        let others = columns.filter(move |&(at, _)| at != from && at != to);
        let others = others.map(|(_, column)| column);
        others.filter(|column| !column.numbers.is_empty())
    }

    /// The number that the text calls the disk. If it says so twice, the one that varies.
    pub fn called_disk(&self) -> Option<&Column> {
        let called = self
            .numbers()
            .filter(|column| column.label == Some(Sense::Disk));
        called.min_by_key(|column| column.is_constant)
    }

    pub fn says_move(&self) -> bool {
        self.called_disk().is_some() || self.says(&[Sense::Move])
    }

    /// `Move 2 disks from A to B`, but not `Move disks 2 from A to B`.
    pub fn is_about_a_tower(&self) -> bool {
        let counts_one = |column: &Column| {
            column.label == Some(Sense::Disks) && column.numbers.iter().all(|&count| count == 1)
        };
        let is_before_pegs = |pair: &&[Token]| {
            sense(&pair[0]) != Some(Sense::From) && !matches!(pair[0].kind, Kind::Peg(_))
        };
        // `the tower went from`, `a stack of`; but not `from tower A`.
        let is_tower = |pair: &[Token]| {
            let is_pile = ["tower", "stack"].contains(&&*pair[0].text.to_lowercase());
            is_pile && pair[1].kind == Kind::Word && sense(&pair[1]) != Some(Sense::Amount)
        };
        self.called_disk().is_none()
            && (self.says(&[Sense::Disks])
                || self
                    .model()
                    .windows(2)
                    .take_while(is_before_pegs)
                    .any(is_tower))
            && !self.numbers().any(counts_one)
    }

    /// Whether it is worded as a call or a return, or counts down from the top as calls do.
    pub fn is_trace(&self) -> bool {
        let counts_down = |column: &Column| match column.numbers[..] {
            // Two disks, or three with the first call behind a prompt.
            [2, 1, 1] | [2, 1, 1, 2, 1, 1] => true,
            [a, b, c, ..] if a > 2 => (b, c) == (a - 1, a - 2) && !fit::is_counter(&column.numbers),
            _ => false,
        };
        let pegs = self.model().iter().filter(|token| token.is_slot());
        let is_call = self.model().windows(2).any(|pair| {
            pair[0].kind == Kind::Word && pair[1].text == "(" && pair[0].end() == pair[1].start
        });
        self.says(&[Sense::Call])
            || (is_call && pegs.count() > 3)
            || (self.len() > 2 && self.says(&[Sense::Prompt, Sense::Title]))
            || self.numbers().any(counts_down)
    }

    /// `Move {a} to {c}` every time is a format string that was never filled in, even where the
    /// pegs are A, B and C.
    pub fn is_unformatted(&self) -> bool {
        let (from, to) = self.roles.ends;
        [from, to].into_iter().all(|end| {
            let column = &self.roles.columns[end];
            let in_braces = format!("{{{}}}", self.model()[column.at].text);
            column.is_constant
                && column.numbers.is_empty()
                && self.record().text.contains(&in_braces)
        })
    }

    /// `1.2` is a time, and no move from peg 1 to peg 2.
    pub fn is_fraction(&self) -> bool {
        self.record().text.parse::<f64>().is_ok()
    }

    /// Whether two wordings differ only in such words as `pole` and `from`.
    pub fn has_words_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|one| {
            one.own_words()
                .map(|word| word.text.to_lowercase())
                .collect::<Vec<_>>()
        });
        !ours.is_empty() && ours == theirs
    }

    /// Its words, but for those that go with a peg's name.
    fn own_words(&self) -> impl Iterator<Item = &Token<'a>> {
        let of_a_peg = [Sense::From, Sense::MaybeFrom, Sense::To, Sense::Peg];
        let words = self.model().iter().filter(|token| token.kind == Kind::Word);
        words.filter(move |&&word| !mentions(&[word], &of_a_peg))
    }

    pub fn is_comment(&self) -> bool {
        self.model()[0].is_one_of("#/%") && self.model()[1].kind != Kind::Number
    }

    /// `Source: A, Target: C` states the task, where JSON would have quotes.
    fn is_task(&self) -> bool {
        let is_colon = |at: usize| self.model().get(at).is_some_and(|token| token.text == ":");
        let places = || self.roles.columns.iter().map(|column| column.at);
        // The labels are usual names themselves, and may have been taken for the pegs.
        (places().all(|at| at > 0 && is_colon(at - 1)) || places().all(|at| is_colon(at + 1)))
            && self.numbers().next().is_none()
            && !self.record().text.contains(['"', '\'', '{'])
    }

    /// Whether its words make it something else than a move: a trace, a comment, a title or a total.
    pub fn is_aside(&self) -> bool {
        let is_total = self.says(&[Sense::Total]) && self.called_disk().is_none();
        let is_caption = is_total || self.says(&[Sense::Title, Sense::Prompt]) || self.is_task();
        self.is_trace()
            || self.is_about_a_tower()
            || self.is_comment()
            || (is_caption && self.len() < 3)
    }

    /// Whether two wordings could be one program's ways to print a move: both name the disk, or
    /// they share half their words.
    pub fn is_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|wording| {
            let words = wording.own_words().map(|word| match sense(word) {
                Some(Sense::Move) => "move".to_owned(),
                Some(Sense::Disk | Sense::Disks) => "disk".to_owned(),
                _ => word.text.to_lowercase(),
            });
            words.collect::<Vec<_>>()
        });
        let shared = ours.iter().filter(|word| theirs.contains(word)).count();
        let are_alike = 2 * shared >= ours.len().max(theirs.len());
        (are_alike && self.roles.is_pointed == other.roles.is_pointed)
            || (self.called_disk().is_some() && other.called_disk().is_some())
    }

    /// Whether two wordings could be one print statement with a word that varies, as in `Move the
    /// red disk` and `Move the blue disk`.
    pub fn is_sibling(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.model(), other.model());
        let is_same = |(a, b): (&Token, &Token)| a.is_slot() == b.is_slot();
        let is_first_alike = ours[0].is_slot() || ours[0].text == theirs[0].text;
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(is_same)
            && is_first_alike
            && self.is_like(other)
            && !other.is_aside()
    }

    pub fn pattern(&self) -> Pattern {
        self.pattern_with(self.roles.ends, self.called_disk())
    }

    /// The first row with its slots written as fields.
    pub fn pattern_with(&self, (from, to): Ends, disk: Option<&Column>) -> Pattern {
        let (text, columns) = (&self.record().text, &self.roles.columns);
        let (mut pattern, mut end) = (String::new(), 0);
        for (at, token) in self.model().iter().enumerate() {
            pattern += &text[std::mem::replace(&mut end, token.end())..token.start];
            let is_constant = columns.iter().any(|c| c.at == at && c.is_constant);
            pattern += match token.kind {
                _ if at == columns[from].at => "{from}",
                _ if at == columns[to].at => "{to}",
                _ if disk.is_some_and(|disk| disk.at == at) => "{disk}",
                Kind::Number if !is_constant || self.len() < 3 => "{step}",
                Kind::Peg(_) if !is_constant => "{*}",
                Kind::Stacks => "{*}",
                // A program that prints `{n}` by mistake must not seem to name a field.
                Kind::Mark if token.text == "{" && text[end..].starts_with(char::is_alphabetic) => {
                    "{ "
                }
                _ => token.text,
            };
        }
        // A record is trimmed of its last quote.
        let is_open = |quote: &char| pattern.matches(*quote).count() % 2 == 1;
        let quotes = ['"']
            .into_iter()
            .chain(pattern.ends_with("'{to}").then_some('\''));
        let closing: String = quotes.filter(is_open).collect();
        pattern += &closing;
        Pattern::new(&pattern)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::split::cut::Cut;

    #[test]
    fn a_wording_gives_its_pattern_and_its_kind() {
        for (text, pattern, is_aside) in [
            (
                "Move disks 2 from A to C.",
                "Move disks {disk} from {from} to {to}",
                false,
            ),
            (
                "Move 2 disks from A to C",
                "Move {step} disks from {from} to {to}",
                true,
            ),
            (
                "calling A -> C [2] [] [1]",
                "calling {from} -> {to} {*}",
                true,
            ),
            ("disk {n}: A -> C", "disk { n}: {from} -> {to}", false),
            ("# A -> C", "# {from} -> {to}", true),
        ] {
            let records = Cut::Lines.sample(text.as_bytes(), 0).unwrap();
            let wording = all(&records, &Pegs::using(&["A", "C"]), None).remove(0);
            let found = (wording.pattern().to_string(), wording.is_aside());
            assert_eq!(found, (pattern.to_owned(), is_aside));
        }
    }
}
