//! The results file: one row for each finished attempt. Teachers keep these files, so the columns
//! may only ever be added to, at the end.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;

use super::keeper::{Ledger, Origin};
use crate::{
    puzzle::{Position, Step},
    table::{Sheet, cell_key},
    text::{BadInput, numeral::counted, refuse, safe},
};

const HEADER: &str = "time,name,seat,challenge,disks,rules,start,moves,fewest,hints,undos\n";
/// A row is known again by these two cells, whatever the teacher has done to the others. A
/// spreadsheet keeps a time that ends in `Z` as text.
const TIME: usize = 0;
const SEAT: usize = 2;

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
}

impl Ledger for Results {
    const NOUN: &str = "results";
    const NEW_FILE: &str = HEADER;
    const IS_LOG: bool = true;

    fn read(bytes: &[u8]) -> Result<Sheet, BadInput> {
        let sheet = Sheet::read(bytes, |row| {
            let known = headings().filter(|&name| row.column(&[name]).is_some());
            known.count() * 2 > headings().count()
        })?;
        if sheet.header().width() == 0 {
            refuse!("it holds something else, since it lacks the header of hanoi's results");
        }
        Ok(sheet)
    }

    fn write_into(&mut self, sheet: &mut Sheet, origin: Origin) -> Result<Vec<String>, BadInput> {
        if self.rows.is_empty() {
            return Ok(Vec::new());
        }
        let mut place = |name| {
            sheet
                .header()
                .column(&[name])
                .unwrap_or_else(|| sheet.add_column(name))
        };
        let columns: Vec<usize> = headings().map(&mut place).collect();
        let (written, new) = self.rows.split_at(self.written);
        let mut lacking = Vec::new();
        if origin == Origin::Foreign {
            let key = |time: &str, seat: &str| [time, seat].map(cell_key);
            // One student may finish twice in a second.
            let mut counts: HashMap<_, i64> = HashMap::new();
            for row in sheet.rows() {
                let key = key(&row.cell(columns[TIME]), &row.cell(columns[SEAT]));
                *counts.entry(key).or_default() += 1;
            }
            lacking.extend(written.iter().filter(|cells| {
                let left = counts.entry(key(&cells[TIME], &cells[SEAT])).or_default();
                *left -= 1;
                *left < 0
            }));
        }
        let count = counted(lacking.len() as u64, "row");
        let notice = (!lacking.is_empty()).then(|| format!("put back {count} of this class"));
        for cells in lacking.into_iter().chain(new) {
            let row = sheet.add_row();
            for (&column, text) in columns.iter().zip(cells.iter()) {
                sheet.set(row, column, text);
            }
        }
        self.written = self.rows.len();
        Ok(Vec::from_iter(notice))
    }
}

fn headings() -> impl Iterator<Item = &'static str> {
    HEADER.trim_end().split(',')
}
