//! Each student's marks, and which cells they may go in.
//!
//! A mark goes into an empty cell, and an earned 1 replaces a 0. Whatever else a cell holds is the
//! teacher's, so a `-` cancels a mark.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use crate::{
    table::{ClassList, Sheet, cell_key, name_key},
    text::{BadInput, numeral::counted, safe},
};

/// A score, and the heading of its column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub heading: String,
    pub score: u32,
}

#[derive(Clone, Default)]
struct Cell {
    score: u32,
    /// What it was at the last save.
    saved: Option<u32>,
}

/// The marks that are to be in a sheet.
#[derive(Clone, Default)]
pub struct Gradebook {
    headings: Vec<String>,
    /// Each student's cells, by their place in `headings`. In order of joining, as new rows are.
    students: Vec<(String, BTreeMap<usize, Cell>)>,
    student_by_name: HashMap<String, usize>,
    /// The place in `headings` of a column that counts the 1s in others, and of those others.
    total: Option<(usize, Vec<usize>)>,
    /// The students in the file, as of the last save.
    pub list: Arc<ClassList>,
    /// Who has been given a new row.
    pub added: Vec<String>,
}

impl Gradebook {
    /// The heading's place in `headings`, where it is added if need be.
    pub fn column(&mut self, heading: &str) -> usize {
        let found = self.headings.iter().position(|it| it == heading);
        found.unwrap_or_else(|| {
            self.headings.push(heading.to_owned());
            self.headings.len() - 1
        })
    }

    /// Keeps the better of this mark and the one that the student has.
    pub fn record(&mut self, name: String, mark: &Mark) {
        let column = self.column(&mark.heading);
        let next = self.students.len();
        let student = *self.student_by_name.entry(cell_key(&name)).or_insert(next);
        if student == next {
            self.students.push((name, BTreeMap::new()));
        }
        let cell = self.students[student].1.entry(column).or_default();
        cell.score = cell.score.max(mark.score);
    }

    /// Adds a column that counts the 1s under the headings `parts`.
    pub fn add_total(&mut self, heading: &str, parts: &[String]) {
        let parts = parts.iter().map(|part| self.column(part)).collect();
        self.total = Some((self.column(heading), parts));
    }

    /// Writes into a [class list](ClassList::sheet) what it lacks, and gives the teacher's notices
    /// about that. The sheet is then taken for saved.
    pub fn write_into(&mut self, sheet: &mut Sheet) -> Result<Vec<String>, BadInput> {
        let mut notices = Vec::new();
        let columns = self.place_columns(sheet);
        let rows = self.place_rows(sheet, &mut notices)?;
        let (zero, one) = (cell_key("0"), cell_key("1"));
        let mut restored = 0u64;
        for ((name, cells), row) in self.students.iter_mut().zip(rows) {
            for (&place, cell) in cells {
                let found = cell_key(&sheet.rows()[row].cell(columns[place]));
                let saved = cell.saved.replace(cell.score);
                if found.is_empty() {
                    restored += u64::from(saved.is_some());
                } else if found != zero || cell.score == 0 {
                    continue;
                } else if saved != Some(0) {
                    let name = safe::quoted(name);
                    notices.push(format!(
                        "{name} earned a 1 where a 0 stood. To cancel a mark, type -"
                    ));
                }
                sheet.set(row, columns[place], &cell.score.to_string());
            }
            // The cells are counted, so that the teacher's changes count too.
            if let Some((total, parts)) = &self.total {
                let cells = parts.iter().map(|&it| sheet.rows()[row].cell(columns[it]));
                let ones = cells.filter(|cell| cell_key(cell) == one).count();
                sheet.set(row, columns[*total], &ones.to_string());
            }
        }
        if restored > 0 {
            notices.push(format!("put back {}", counted(restored, "mark")));
        }
        Ok(notices)
    }

    /// Where each of `headings` is in the sheet, which gets those that it lacks.
    fn place_columns(&self, sheet: &mut Sheet) -> Vec<usize> {
        // D2L imports a new column only under such a heading.
        let suffix = sheet.end_column().map_or("", |_| " Points Grade");
        let found: Vec<String> = sheet.header().cells().map(|it| name_key(&it)).collect();
        let mut columns = Vec::new();
        for heading in &self.headings {
            let heading = format!("{heading}{suffix}");
            let key = name_key(&safe::printable(&heading));
            let column = found.iter().position(|it| *it == key);
            columns.push(column.unwrap_or_else(|| sheet.add_column(&heading)));
        }
        columns
    }

    /// Each student's row in the sheet, which gets those that it lacks.
    fn place_rows(
        &mut self,
        sheet: &mut Sheet,
        notices: &mut Vec<String>,
    ) -> Result<Vec<usize>, BadInput> {
        self.list = Arc::new(ClassList::of(sheet)?);
        let (mut rows, rows_before) = (Vec::new(), sheet.rows().len());
        for (name, _) in &self.students {
            if let Some(row) = self.list.row_of(name) {
                rows.push(row);
                continue;
            }
            let row = sheet.add_row();
            sheet.set(row, self.list.name_columns.0[0], name);
            rows.push(row);
            if !self.added.contains(name) {
                self.added.push(name.clone());
                let (name, count) = (safe::quoted(name), self.added.len());
                notices.push(format!("added a row for {name} ({count} so far)"));
            }
        }
        if sheet.rows().len() > rows_before {
            // A long list takes room, so the old one goes before the next is made.
            self.list = Arc::default();
            self.list = Arc::new(ClassList::of(sheet)?);
        }
        Ok(rows)
    }
}
