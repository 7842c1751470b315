//! Records of one length, seen as a table: what each column holds, and what it is called.

use std::collections::HashMap;

use super::{
    Given,
    layout::Slot,
    token::{COLON, Key, RIGHT, Record},
    words::{self, Sense, sense},
};

pub struct Table<'a> {
    pub rows: Vec<&'a Record>,
    /// The names of the columns, as in a CSV file.
    pub header: Option<&'a Record>,
    pub given: &'a Given,
}

impl Table<'_> {
    pub fn width(&self) -> usize {
        self.rows[0].tokens.len()
    }

    /// The commonest token of a column, and how many rows have it.
    pub fn commonest(&self, column: usize) -> (Key, usize) {
        let mut counts = HashMap::new();
        self.rows
            .iter()
            .for_each(|row| *counts.entry(row.tokens[column].key).or_insert(0) += 1);
        counts
            .into_iter()
            .max_by_key(|&(key, count)| (count, key))
            .unwrap_or((self.rows[0].tokens[column].key, 0))
    }

    pub fn is_constant(&self, column: usize) -> bool {
        self.rows
            .iter()
            .all(|row| row.tokens[column].key == self.rows[0].tokens[column].key)
    }

    pub fn is_peg_name(&self, name: &str) -> bool {
        words::is_usual_peg(name) || self.given.place_of(name).is_some()
    }

    /// What the header, or else the words just before a column, call it.
    pub fn label(&self, column: usize) -> impl Iterator<Item = Sense> {
        let row = self.rows[self.rows.len() / 2];
        let is_wording = |&at: &usize| {
            row.tokens[at].number.is_none() && self.commonest(at).1 * 2 > self.rows.len()
        };
        let mut before: Vec<usize> = (0..column).rev().take(3).take_while(is_wording).collect();
        // In a short list a peg can pass for wording, but a label never lies beyond one.
        if let Some(peg) = before
            .iter()
            .skip(1)
            .position(|&at| row.spelling(&row.tokens[at]).len() == 1)
        {
            before.truncate(peg + 1);
        }
        let senses: Vec<Sense> = match self.header {
            Some(header) => sense(header, &header.tokens[column]).into_iter().collect(),
            None => before
                .into_iter()
                .chain([column])
                .filter(|&at| at < column || row.tokens[at].number.is_some())
                .filter_map(|at| sense(row, &row.tokens[at]))
                .collect(),
        };
        senses.into_iter()
    }

    pub fn end(&self, column: usize) -> Option<Sense> {
        let senses: Vec<_> = self.label(column).collect();
        [
            (Sense::From, Sense::From),
            (Sense::To, Sense::To),
            (Sense::MaybeFrom, Sense::From),
            (Sense::MaybeTo, Sense::To),
        ]
        .into_iter()
        .find_map(|(seen, end)| senses.contains(&seen).then_some(end))
    }

    /// The names in two columns, commonest first.
    pub fn names(&self, first: usize, second: usize) -> Vec<(Key, String)> {
        let mut seen = HashMap::new();
        for (order, (row, column)) in self
            .rows
            .iter()
            .flat_map(|&row| [(row, first), (row, second)])
            .enumerate()
        {
            seen.entry(row.tokens[column].key)
                .or_insert((0, order, row, column))
                .0 += 2;
        }
        let mut names: Vec<_> = seen.into_iter().collect();
        names.sort_by_key(|&(_, (count, order, ..))| (std::cmp::Reverse(count), order));
        let spelt = names
            .into_iter()
            .take(8)
            .map(|(key, (count, _, row, column))| {
                (count, key, row.spelling(&row.tokens[column]).into_owned())
            });
        // A title may use a word once; a usual name that is used once is still a peg.
        let mut names: Vec<_> = spelt.collect();
        names.sort_by_key(|(count, _, name)| {
            std::cmp::Reverse(count + 3 * usize::from(self.is_peg_name(name)))
        });
        names
            .into_iter()
            .map(|(_, key, name)| (key, name))
            .collect()
    }

    /// The rows in which both columns hold one of the three commonest names.
    pub fn narrowed(&self, first: usize, second: usize) -> Option<Self> {
        let mut names = self.names(first, second);
        names.truncate(3);
        let is_move = |row: &&Record| {
            [first, second]
                .iter()
                .all(|&at| names.iter().any(|(key, _)| *key == row.tokens[at].key))
        };
        let rows: Vec<_> = self.rows.iter().copied().filter(is_move).collect();
        (!rows.is_empty()).then_some(Self { rows, ..*self })
    }

    pub fn numbers(&self, column: usize) -> Vec<u32> {
        self.rows
            .iter()
            .filter_map(|row| row.tokens[column].number)
            .collect()
    }

    pub fn slot(&self, column: usize) -> Slot {
        let (numbers, (key, count)) = (self.numbers(column), self.commonest(column));
        if numbers.len() * 2 <= self.rows.len() {
            return if count * 2 >= self.rows.len() && count > 1 || self.rows.len() == 1 {
                Slot::Fixed(key)
            } else {
                Slot::OtherWord
            };
        }
        let rises = numbers
            .windows(2)
            .filter(|pair| pair[0].checked_add(1) == Some(pair[1]))
            .count();
        // Disks rise by one in at most half of the moves. In two bare rows, they are the likelier.
        let is_bare_pair =
            numbers.len() == 2 && self.width() == 3 && self.rows[0].marks & (COLON | RIGHT) == 0;
        let is_counter = rises * 3 > (numbers.len() - 1) * 2 && !is_bare_pair;
        if is_counter && !self.label(column).any(|sense| sense == Sense::Disk) {
            Slot::Counter
        } else {
            Slot::OtherNumber
        }
    }
}
