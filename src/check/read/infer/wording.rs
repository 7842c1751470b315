//! A template whose rows could be moves, with what its words say about it.

use super::{
    fit::{self, Pair},
    roles::{self, Ends, Roles},
    slot::Slot,
    template::{self, Template},
};
use crate::{
    check::read::{
        pattern::{Pattern, Pegs},
        split::{Kind, Record, Sense, Token, mentions, sense, sense_of},
    },
    puzzle::Position,
    text::safe::quoted,
};

pub struct Wording<'a> {
    pub template: Template<'a>,
    pub roles: Roles,
    /// For each row with two pegs: its index in the template, and its move.
    pub moves: Vec<(usize, Pair)>,
}

/// The wordings among some records, in order of their first rows.
pub fn all<'a>(records: &'a [Record], pegs: &Pegs, start: Option<&Position>) -> Vec<Wording<'a>> {
    let wording = |template: Template<'a>| {
        // A rule such as `-----` may stand between a table and its header.
        let earlier = records[..template.rows[0].index].iter().rev().take(3);
        let mut earlier = earlier.map(|record| record.text.as_str());
        let header = earlier.find(|text| text.contains(char::is_alphanumeric));
        let roles = roles::find(&template, header, pegs, start)?;
        let [from, to] = [roles.ends.0, roles.ends.1].map(|end| roles.slots[end].at);
        let rows = template.rows.iter().enumerate();
        let moves = rows.filter_map(|(index, row)| Some((index, row.pair(from, to, pegs)?)));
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

    /// The tokens of its first row.
    pub fn model(&self) -> &[Token<'a>] {
        &self.template.rows[0].tokens
    }

    pub fn lines(&self) -> Vec<u64> {
        let rows = self.template.rows.iter();
        rows.map(|row| row.record.line).collect()
    }

    /// Each move with its index among the sample's records.
    pub fn indexed(&self) -> impl Iterator<Item = (usize, Pair)> {
        let rows = &self.template.rows;
        self.moves.iter().map(|&(at, pair)| (rows[at].index, pair))
    }

    pub fn pairs(&self) -> Vec<Pair> {
        self.moves.iter().map(|&(_, pair)| pair).collect()
    }

    pub fn says(&self, senses: &[Sense]) -> bool {
        mentions(self.model(), senses)
    }

    pub fn has_words(&self) -> bool {
        self.model().iter().any(Token::is_word)
    }

    /// Whether words and a colon come before the move, as in `Goal: A -> C`.
    pub fn has_heading(&self) -> bool {
        let before = self.model().iter().take_while(|token| !token.is_slot());
        before.skip(1).any(|token| token.is_one_of(":?"))
    }

    /// The slots of numbers that are no pegs.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = &Slot> {
        let (from, to) = self.roles.ends;
        let slots = self.roles.slots.iter().enumerate();
        let others =
            slots.filter(move |&(at, it)| at != from && at != to && !it.numbers.is_empty());
        others.map(|(_, slot)| slot)
    }

    /// The number that the text calls the disk. If it says so twice, as in `disks: 3, disk: 2`,
    /// the one that varies.
    pub fn called_disk(&self) -> Option<&Slot> {
        let called = self.numbers().filter(|it| it.label == Some(Sense::Disk));
        called.min_by_key(|slot| slot.is_constant)
    }

    pub fn names_disk(&self) -> bool {
        self.called_disk().is_some()
    }

    pub fn says_move(&self) -> bool {
        self.names_disk() || self.says(&[Sense::Move])
    }

    /// `Move 2 disks from A to B`, but not `Move disks 2 from A to B`, nor `Move 1 disks` every time.
    pub fn is_about_a_tower(&self) -> bool {
        let counts_one =
            |it: &Slot| it.label == Some(Sense::Disks) && it.numbers.iter().all(|&n| n == 1);
        let is_before_pegs = |it: &&[Token]| sense(&it[0]) != Some(Sense::From) && !it[0].is_peg();
        // `the tower went from`, `a stack of`; but not `from tower A`, nor `tower number 1`.
        let is_tower = |pair: &[Token]| {
            let is_pile = pair[0].is("tower") || pair[0].is("stack");
            is_pile && pair[1].is_word() && sense(&pair[1]) != Some(Sense::Amount)
        };
        let mut opening = self.model().windows(2).take_while(is_before_pegs);
        let says_tower = self.says(&[Sense::Disks]) || opening.any(is_tower);
        says_tower && !self.names_disk() && !self.numbers().any(counts_one)
    }

    /// Whether it is worded as a call or a return, like `hanoi(2, A, C, B)`, or counts down from the
    /// top as calls do: 4 3 2 1 1 2.
    pub fn is_trace(&self) -> bool {
        let counts_down = |slot: &Slot| match slot.numbers[..] {
            // Two disks, or three with the first call behind a prompt.
            [2, 1, 1] | [2, 1, 1, 2, 1, 1] => true,
            [a, b, c, ..] if a > 2 => (b, c) == (a - 1, a - 2) && !fit::is_counter(&slot.numbers),
            _ => false,
        };
        let is_call =
            |it: &[Token]| it[0].is_word() && it[1].text == "(" && it[0].end() == it[1].start;
        self.says(&[Sense::Call])
            || (self.model().windows(2).any(is_call) && self.roles.slots.len() > 3)
            || (self.len() > 2 && self.says(&[Sense::Prompt, Sense::Title]))
            || self.numbers().any(counts_down)
    }

    /// `Move {a} to {c}` every time is a format string that was never filled in, even where the
    /// pegs are A, B and C.
    pub fn is_unformatted(&self) -> bool {
        let is_in_braces = |slot: &Slot| {
            let in_braces = format!("{{{}}}", self.model()[slot.at].text);
            slot.is_constant && slot.numbers.is_empty() && self.record().text.contains(&in_braces)
        };
        let (from, to) = self.roles.ends;
        is_in_braces(&self.roles.slots[from]) && is_in_braces(&self.roles.slots[to])
    }

    /// `# A -> C`, but not `#1 A -> C`.
    pub fn is_comment(&self) -> bool {
        self.model()[0].is_one_of("#/%") && !self.model()[1].is_number()
    }

    /// `Source: A, Target: C` states the task, where JSON would have quotes.
    fn is_task(&self) -> bool {
        let is_colon = |at: usize| self.model().get(at).is_some_and(|token| token.text == ":");
        let slots = || self.roles.slots.iter().map(|slot| slot.at);
        // The labels are usual names themselves, and may have been taken for the pegs.
        (slots().all(|at| at > 0 && is_colon(at - 1)) || slots().all(|at| is_colon(at + 1)))
            && self.numbers().next().is_none()
            && !self.record().text.contains(['"', '\'', '{'])
    }

    /// Whether its words make it something else than a move: a trace, a comment, a title such as
    /// `Hanoi from A to C`, or a total such as `7 moves from A to C`.
    pub fn is_aside(&self) -> bool {
        let is_total = self.says(&[Sense::Total]) && !self.names_disk();
        let is_caption = is_total || self.says(&[Sense::Title, Sense::Prompt]) || self.is_task();
        let is_caption = is_caption && self.len() < 3;
        is_caption || self.is_trace() || self.is_about_a_tower() || self.is_comment()
    }

    /// Its words in lower case, but for those that go with a peg's name, such as `from` and `pole`.
    pub fn own_words(&self) -> Vec<String> {
        let of_a_peg = [Sense::From, Sense::MaybeFrom, Sense::To, Sense::Peg];
        let is_own = |word: &&Token| word.is_word() && !mentions(&[**word], &of_a_peg);
        let words = self.model().iter().filter(is_own);
        words.map(|word| word.text.to_lowercase()).collect()
    }

    /// Whether two wordings could be one program's ways to print a move: both name the disk, or
    /// they share half their words, as `Move top disk` and `Moving a ring` do.
    pub fn is_like(&self, other: &Self) -> bool {
        let meaning = |word: String| match sense_of(&word) {
            Some(Sense::Move) => "move".to_owned(),
            Some(Sense::Disk | Sense::Disks) => "disk".to_owned(),
            _ => word,
        };
        let meanings = |one: &Self| Vec::from_iter(one.own_words().into_iter().map(meaning));
        let (ours, theirs) = (meanings(self), meanings(other));
        let shared = ours.iter().filter(|word| theirs.contains(word)).count();
        let are_alike = 2 * shared >= ours.len().max(theirs.len());
        (are_alike && self.roles.is_pointed == other.roles.is_pointed)
            || (self.names_disk() && other.names_disk())
    }

    /// Whether two wordings could be one print statement with a word that varies, as in `Move the
    /// red disk` and `Move the blue disk`.
    pub fn is_sibling(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.model(), other.model());
        let has_same_slots =
            (ours.iter().map(Token::is_slot)).eq(theirs.iter().map(Token::is_slot));
        let is_first_alike = ours[0].is_slot() || ours[0].text == theirs[0].text;
        has_same_slots && is_first_alike && self.is_like(other) && !other.is_aside()
    }

    pub fn pattern(&self) -> Pattern {
        self.pattern_with(self.roles.ends, self.called_disk())
    }

    /// The first row with its slots written as fields.
    pub fn pattern_with(&self, (from, to): Ends, disk: Option<&Slot>) -> Pattern {
        let (text, slots) = (&self.record().text, &self.roles.slots);
        let (mut pattern, mut end) = (String::new(), 0);
        for (at, token) in self.model().iter().enumerate() {
            pattern += &text[end..token.start];
            end = token.end();
            let is_constant = slots.iter().any(|slot| slot.at == at && slot.is_constant);
            pattern += match token.kind {
                _ if at == slots[from].at => "{from}",
                _ if at == slots[to].at => "{to}",
                _ if disk.is_some_and(|disk| disk.at == at) => "{disk}",
                Kind::Number if !is_constant || self.len() < 3 => "{step}",
                Kind::Peg(_) if !is_constant => "{*}",
                Kind::Stacks => "{*}",
                // A program that prints `{n}` by mistake must not seem to name a field.
                _ if token.text == "{" && text[end..].starts_with(char::is_alphabetic) => "{ ",
                _ => token.text,
            };
        }
        // A record is trimmed of its last quote: `from "A" to "C`.
        let lacks_apostrophe = pattern.ends_with("'{to}") && pattern.matches('\'').count() % 2 == 1;
        if pattern.matches('"').count() % 2 == 1 {
            pattern.push('"');
        }
        if lacks_apostrophe {
            pattern.push('\'');
        }
        Pattern::new(&pattern)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::read::split::Cut;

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
            let records = Cut::Lines.sample(text.as_bytes()).unwrap();
            let wording = all(&records, &Pegs::using(&["A", "C"]), None).remove(0);
            let found = (wording.pattern().text, wording.is_aside());
            assert_eq!(found, (pattern.to_owned(), is_aside));
        }
    }
}
