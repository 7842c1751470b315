//! The results file: one row for each finished attempt. Teachers keep these files, so the columns
//! may only ever be added to, at the end.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;

use super::keeper::{Ledger, Origin};
use crate::{
    app::class::Finish,
    table::{Sheet, cell_key},
    text::{BadInput, numeral::counted, refuse, safe},
};

const HEADER: &str = "time,name,seat,challenge,disks,rules,start,moves,fewest,hints,undos\n";
/// A row is known again by these two cells, whatever the teacher has done to the others. A
/// spreadsheet keeps a time that ends in `Z` as text.
const TIME: usize = 0;
const SEAT: usize = 2;

/// One finished attempt, and whose it is.
pub struct ResultRow {
    pub name: String,
    /// Their place in the order of joining.
    pub seat: u64,
    pub finish: Finish,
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
    pub fn add(&mut self, row: &ResultRow, time: Timestamp) {
        let Finish { challenge, attempt } = &row.finish;
        self.rows.push(Arc::new(vec![
            time.strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
            safe::printable(&row.name),
            row.seat.to_string(),
            challenge.map(|id| id.0.to_string()).unwrap_or_default(),
            attempt.start.disks().get().to_string(),
            attempt.rules.name().to_owned(),
            attempt.start.to_string(),
            attempt.moves.to_string(),
            attempt.fewest.to_string(),
            attempt.hints.to_string(),
            attempt.undos.to_string(),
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
        let mut columns = Vec::new();
        for heading in headings() {
            let found = sheet.header().column(&[heading]);
            columns.push(found.unwrap_or_else(|| sheet.add_column(heading)));
        }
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
