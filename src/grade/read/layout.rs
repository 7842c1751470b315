//! The shape of one list's moves, and what a record says that has it or nearly has it.

use super::{
    token::{BAR, BRACKETS, COLON, Key, LEFT, Marks, Outline, RIGHT, Record, Token},
    words::{Sense, mentions, sense},
};
use crate::puzzle::Peg;

/// Marks that make a row of numbers a drawing or a label, unless the moves have them too.
pub const DECORATION: Marks = BRACKETS | COLON | BAR;

/// What stands at one place in every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Fixed(Key),
    From,
    To,
    Disk,
    Counter,
    OtherNumber,
    OtherWord,
}

/// How a list numbers its disks.
#[derive(Clone, Copy, Debug)]
pub enum Numbering {
    FromOne,
    FromZero,
    /// From the largest down, so that the smallest has this number.
    Downward(u32),
}

impl Numbering {
    /// 0 for a label that no disk has.
    pub const fn disk(self, label: u32) -> u32 {
        match self {
            Self::FromOne => label,
            Self::FromZero => label.saturating_add(1),
            Self::Downward(smallest) => smallest.saturating_add(1).saturating_sub(label),
        }
    }
}

/// What a move says.
#[derive(Clone, Copy, Debug)]
pub struct Fields {
    pub from: Peg,
    pub to: Peg,
    pub disk: Option<u32>,
    pub counter: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub slots: Vec<Slot>,
    /// A move to compare others with.
    pub model: Record,
    /// From left to right.
    pub pegs: [Option<Key>; 3],
    pub numbering: Numbering,
    /// The outlines of records that are no moves, however much they look like them.
    pub traces: Vec<Outline>,
}

impl Layout {
    pub fn peg(&self, token: &Token) -> Option<Peg> {
        self.pegs
            .iter()
            .position(|&key| key == Some(token.key))
            .map(|index| Peg::ALL[index])
    }

    pub fn is_field(&self, token: &Token) -> bool {
        token.number.is_some() || self.peg(token).is_some()
    }

    pub fn words(&self) -> impl Iterator<Item = &Token> {
        let is_fixed = |(_, slot): &(&Token, &Slot)| matches!(slot, Slot::Fixed(_));
        self.model
            .tokens
            .iter()
            .zip(&self.slots)
            .filter(is_fixed)
            .map(|(token, _)| token)
            .filter(|token| token.is_word)
    }

    pub fn is_sentence(&self) -> bool {
        self.words().nth(1).is_some()
    }

    fn is_comment(&self, record: &Record) -> bool {
        record.is_comment() && !self.model.is_comment()
    }

    /// A comment or a line of a trace.
    pub fn is_aside(&self, record: &Record) -> bool {
        self.is_comment(record)
            || record
                .outline()
                .is_some_and(|outline| self.traces.contains(&outline))
    }

    pub fn is_decorated(&self, record: &Record) -> bool {
        record.marks & !self.model.marks & DECORATION != 0
            && record.marks & self.model.marks & RIGHT == 0
    }

    fn fields<'a>(&self, pairs: impl Iterator<Item = (&'a Slot, &'a Token)>) -> Option<Fields> {
        let mut fields = Fields {
            from: Peg::Source,
            to: Peg::Source,
            disk: None,
            counter: None,
        };
        for (slot, token) in pairs {
            match slot {
                Slot::Fixed(key) if token.key != *key => return None,
                Slot::Fixed(_) | Slot::OtherWord => {}
                Slot::From => fields.from = self.peg(token)?,
                Slot::To => fields.to = self.peg(token)?,
                Slot::Disk => fields.disk = Some(self.numbering.disk(token.number?)),
                Slot::Counter => fields.counter = Some(token.number?),
                Slot::OtherNumber => _ = token.number?,
            }
        }
        Some(fields)
    }

    /// A record with just the layout's shape.
    pub fn exact(&self, record: &Record) -> Option<Fields> {
        let turns_round = record.marks & (LEFT | RIGHT) == LEFT && self.model.marks & LEFT == 0;
        if record.tokens.len() != self.slots.len()
            || turns_round
            || self.is_comment(record)
            || (self.is_decorated(record) && !self.is_sentence())
        {
            return None;
        }
        self.fields(self.slots.iter().zip(&record.tokens))
    }

    /// A move after something else, such as a prompt.
    pub fn ending(&self, record: &Record) -> Option<Fields> {
        let start = record
            .tokens
            .len()
            .checked_sub(self.slots.len())
            .filter(|_| !self.is_aside(record))?;
        self.fields(self.slots.iter().zip(&record.tokens[start..]))
    }

    /// A move in other words: it has the same fields in the same order, and half the words.
    pub fn reworded(&self, record: &Record) -> Option<Fields> {
        let is_alike = if self.words().next().is_some() {
            self.shares_words(record)
        } else {
            record.marks & self.model.marks & RIGHT != 0
        };

        if !is_alike
            || self.is_aside(record)
            || self.is_about_a_tower(record)
            || is_backward(record) != is_backward(&self.model)
        {
            return None;
        }
        let slots = self
            .slots
            .iter()
            .zip(&self.model.tokens)
            .filter(|(_, token)| self.is_field(token));
        let slots: Vec<&Slot> = slots.map(|(slot, _)| slot).collect();
        let mut places: Vec<usize> = (0..record.tokens.len())
            .filter(|&at| self.is_field(&record.tokens[at]))
            .collect();
        // A base case often names no disk, where the other case does.
        let is_disk =
            |&at: &usize| at > 0 && sense(record, &record.tokens[at - 1]) == Some(Sense::Disk);
        let extra = places
            .iter()
            .position(is_disk)
            .filter(|_| places.len() > slots.len() && !self.slots.contains(&Slot::Disk));
        let disk = match extra {
            Some(extra) => Some(record.tokens[places.remove(extra)].number?),
            None => None,
        };
        let tokens = places.iter().map(|&at| &record.tokens[at]);
        let fields =
            (slots.len() == places.len()).then(|| self.fields(slots.into_iter().zip(tokens)))??;
        Some(Fields {
            disk: disk.or(fields.disk),
            ..fields
        })
    }

    pub fn shared_words(&self, record: &Record) -> usize {
        self.words()
            .filter(|word| record.tokens.iter().any(|token| token.key == word.key))
            .count()
    }

    pub fn shares_words(&self, record: &Record) -> bool {
        2 * self.shared_words(record) >= self.words().count().max(1)
    }

    pub fn is_about_a_tower(&self, record: &Record) -> bool {
        mentions(record, Sense::Disks) && !mentions(&self.model, Sense::Disks)
    }
}

/// Whether a record names its destination first.
fn is_backward(record: &Record) -> bool {
    let place = |wanted| {
        record
            .tokens
            .iter()
            .position(|token| sense(record, token) == Some(wanted))
    };
    let to_first = place(Sense::To)
        .zip(place(Sense::From))
        .is_some_and(|(to, from)| to < from);
    to_first || record.marks & (LEFT | RIGHT) == LEFT
}
