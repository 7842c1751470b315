//! The results file: one row for each finished attempt. Teachers keep these files, so the columns
//! may only ever be added to, at the end.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;

use super::ledger::Ledger;
use crate::{
    puzzle::{Position, Step},
    table::{Row, Sheet, cell_key},
    text::{BadInput, numeral::counted, refuse, safe},
};

const HEADER: &str = "time,name,seat,challenge,disks,rules,start,moves,fewest,hints,undos\n";
const TIME: usize = 0;

/// The cells by which a row is known again, surest first. The teacher may have corrected a cell,
/// and a spreadsheet may have rewritten the time. `start` and `fewest` are no help, since it rounds
/// long numbers.
const LIKENESSES: [&[&str]; 5] = [
    &["time", "name", "seat", "challenge", "disks", "moves"],
    &["time", "seat"],
    &["time", "name"],
    &["name", "seat", "challenge", "disks", "moves", "hints"],
    &["name", "seat", "challenge"],
];

/// One finished attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultRow {
    /// The student.
    pub name: String,
    /// Their place in the order of joining.
    pub seat: u64,
    /// Counted from 1 in each class. None for practice that nobody set.
    pub challenge: Option<u64>,
    /// `any` or `adjacent`.
    pub rules: &'static str,
    /// The position that the attempt began at.
    pub start: Position,
    /// The moves made, less those undone.
    pub moves: u64,
    /// The fewest moves from `start`.
    pub fewest: Step,
    /// How many hints were taken.
    pub hints: u64,
    /// How many moves were undone.
    pub undos: u64,
}

/// A row's cells, in the order of [`HEADER`].
type Cells = Vec<String>;

/// This class's finishes.
#[derive(Clone, Default)]
pub struct Results {
    rows: Vec<Arc<Cells>>,
    /// How many of the rows have been in the file.
    written: usize,
    /// How often each likeness without a time was in the file before this class. Last week's row
    /// for the same student and challenge must not pass for today's.
    earlier: Option<Arc<HashMap<String, usize>>>,
}

impl Results {
    /// Adds a row.
    pub fn add(&mut self, finish: &ResultRow, time: Timestamp) {
        let challenge = finish.challenge.map(|number| number.to_string());
        self.rows.push(Arc::new(vec![
            time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
            safe::printable(&finish.name),
            finish.seat.to_string(),
            challenge.unwrap_or_default(),
            finish.start.disks().get().to_string(),
            finish.rules.to_owned(),
            finish.start.to_string(),
            finish.moves.to_string(),
            finish.fewest.to_string(),
            finish.hints.to_string(),
            finish.undos.to_string(),
        ]));
    }

    /// The written rows that are not among `found`. Each row found stands for one of ours at most.
    fn removed(&self, mut found: Vec<Cells>) -> Vec<Arc<Cells>> {
        let mut missing = self.rows[..self.written].to_vec();
        for headings in LIKENESSES {
            if missing.is_empty() {
                break;
            }
            let mut alike: HashMap<String, Vec<Cells>> = HashMap::new();
            for row in found {
                alike.entry(likeness(&row, headings)).or_default().push(row);
            }
            missing.retain(|ours| {
                let key = likeness(ours, headings);
                let earlier = self.earlier.as_ref().and_then(|counts| counts.get(&key));
                let spare = alike
                    .get_mut(&key)
                    .filter(|rows| rows.len() > earlier.copied().unwrap_or(0));
                // A time that is still as hanoi writes it, but differs, is another finish's.
                let could_be_ours =
                    |row: &Cells| row[TIME] == ours[TIME] || !is_our_format(&row[TIME]);
                let taken = spare.and_then(|rows| {
                    let index = rows.iter().rposition(could_be_ours)?;
                    Some(rows.swap_remove(index))
                });
                taken.is_none()
            });
            found = alike.into_values().flatten().collect();
        }
        missing
    }
}

impl Ledger for Results {
    const NOUN: &str = "results";
    const NEW_FILE: &str = HEADER;
    const IS_LOG: bool = true;

    fn write_into(&mut self, table: &mut Sheet, is_foreign: bool) -> Result<Vec<String>, BadInput> {
        let columns: Vec<Option<usize>> = headings()
            .map(|name| table.header().column(&[name]))
            .collect();
        if columns.iter().flatten().count() * 2 < columns.len() {
            refuse!("it holds something else, since it lacks the header of hanoi's results");
        }
        let read = |row: &Row| -> Cells {
            let cell = |column: &Option<usize>| column.map(|it| row.cell(it).into_owned());
            columns
                .iter()
                .map(|it| cell(it).unwrap_or_default())
                .collect()
        };
        let found = || table.rows().iter().map(read);
        self.earlier
            .get_or_insert_with(|| Arc::new(count_timeless_likenesses(found())));
        let mut rows = Vec::new();
        let mut notices = Vec::new();
        if is_foreign && self.written > 0 {
            rows = self.removed(found().collect());
        }
        if !rows.is_empty() {
            let count = counted(rows.len() as u64, "row");
            notices.push(format!("put back {count} of this class"));
        }
        rows.extend_from_slice(&self.rows[self.written..]);
        self.written = self.rows.len();
        if rows.is_empty() {
            return Ok(notices);
        }
        let columns: Vec<usize> = headings()
            .zip(columns)
            .map(|(name, column)| column.unwrap_or_else(|| table.add_column(name)))
            .collect();
        for cells in rows {
            let row = table.add_row();
            for (&column, text) in columns.iter().zip(cells.iter()) {
                table.set(row, column, text);
            }
        }
        Ok(notices)
    }
}

fn headings() -> impl Iterator<Item = &'static str> {
    HEADER.trim_end().split(',')
}

/// What rows share if they agree in the cells under `wanted`.
fn likeness(row: &Cells, wanted: &[&str]) -> String {
    let cells = headings()
        .zip(row)
        .filter(|(name, _)| wanted.contains(name));
    cells.map(|(_, cell)| cell_key(cell) + "\n").collect()
}

fn count_timeless_likenesses(rows: impl Iterator<Item = Cells>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    for row in rows {
        for wanted in LIKENESSES.iter().filter(|it| !it.contains(&"time")) {
            *counts.entry(likeness(&row, wanted)).or_default() += 1;
        }
    }
    counts
}

fn is_our_format(time: &str) -> bool {
    time.replace(|c: char| c.is_ascii_digit(), "0") == "0000-00-00T00:00:00Z"
}
