//! Each student's marks, and which cells they may go in.
//!
//! A mark goes into an empty cell, and replaces a lower whole number. Whatever else a cell holds is
//! the teacher's, so a `-` cancels a mark.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::{
    heading::{find_column, is_moodles, new_heading},
    identity::{Corrections, Identity, StudentKey},
    rows,
};
use crate::{
    table::{ClassList, Sheet, cell_key},
    text::{BadInput, numeral::counted, safe},
};

/// A score, and the heading of its column. With no score, it only makes sure of the column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub heading: String,
    pub score: Option<u32>,
}

#[derive(Clone, Default)]
struct Cell {
    score: u32,
    /// What it was at the last save.
    saved: Option<u32>,
}

#[derive(Clone, Default)]
struct Entry {
    student: Identity,
    /// By their place among the headings.
    cells: BTreeMap<usize, Cell>,
    /// Whether they are given a row if the sheet has none.
    needs_row: bool,
}

/// The marks that are to be in a sheet.
#[derive(Clone, Default)]
pub struct Gradebook {
    headings: Vec<String>,
    /// In order of joining, as new rows are.
    entries: Vec<Entry>,
    places: HashMap<StudentKey, usize>,
    /// The place in `headings` of a column that counts the 1s in others, and of those others.
    total: Option<(usize, Vec<usize>)>,
    /// The students in the file, as of the last save.
    pub list: Arc<ClassList>,
    /// Who has been given a new row.
    pub added: Vec<String>,
    /// Whose rows have changed. Take these after each save, for all else that knows the students.
    pub corrections: Corrections,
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

    /// Gives the student a row, and keeps the better of each mark and the one that they have.
    pub fn record(&mut self, student: &Identity, marks: &[Mark]) {
        self.recall(student, marks);
        self.entry(student).needs_row = true;
    }

    /// As [`record`](Self::record), for a student of an earlier class. If they have earned nothing,
    /// a row that the teacher has removed stays away.
    pub fn recall(&mut self, student: &Identity, marks: &[Mark]) {
        let columns = Vec::from_iter(marks.iter().map(|mark| self.column(&mark.heading)));
        let entry = self.entry(student);
        for (mark, column) in marks.iter().zip(columns) {
            if let Some(score) = mark.score {
                entry.keep_better(column, &Cell { score, saved: None });
                entry.needs_row |= score > 0;
            }
        }
    }

    fn entry(&mut self, student: &Identity) -> &mut Entry {
        let next = self.entries.len();
        let place = *self.places.entry(student.key()).or_insert(next);
        if place == next {
            self.entries.push(Entry {
                student: student.clone(),
                ..Entry::default()
            });
        }
        &mut self.entries[place]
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
        let rows = self.place_rows(sheet, &mut notices)?;
        let columns = self.place_columns(sheet);
        let dash_is_empty = Vec::from_iter(sheet.header().cells().map(|it| is_moodles(&it)));
        let mut restored = 0u64;
        for (Entry { student, cells, .. }, row) in self.entries.iter_mut().zip(rows) {
            let Some(row) = row else {
                continue;
            };
            for (&place, cell) in cells {
                let (column, score) = (columns[place], cell.score);
                let found = cell_key(&sheet.rows()[row].cell(column));
                let saved = cell.saved.replace(score);
                if found.is_empty() || (found == "-" && dash_is_empty[column]) {
                    restored += u64::from(saved.is_some());
                } else if let Some(lower) = found.parse().ok().filter(|&it| it < score) {
                    if saved != Some(lower) {
                        let name = safe::quoted(&student.name);
                        notices.push(format!(
                            "{name} earned a {score} where a {lower} stood. To cancel a mark, type -"
                        ));
                    }
                } else {
                    continue;
                }
                sheet.set(row, column, &score.to_string());
            }
            // The cells are counted, so that the teacher's changes count too.
            if let Some((total, parts)) = &self.total {
                let cells = parts.iter().map(|&it| sheet.rows()[row].cell(columns[it]));
                let ones = cells.filter(|cell| cell_key(cell).parse() == Ok(1)).count();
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
        let place = |title: &String| {
            let found = find_column(sheet, title);
            found.unwrap_or_else(|| sheet.add_column(&new_heading(sheet, title)))
        };
        self.headings.iter().map(place).collect()
    }

    /// Each entry's row in the sheet, which gets those that it lacks.
    fn place_rows(
        &mut self,
        sheet: &mut Sheet,
        notices: &mut Vec<String>,
    ) -> Result<Vec<Option<usize>>, BadInput> {
        let known = Vec::from_iter(self.entries.iter().map(|entry| &entry.student));
        let mut list = rows::numbered_list(sheet, &known)?;
        let mut rows = rows::find(&known, &list, &self.list);
        let rows_before = sheet.rows().len();
        for (entry, row) in self.entries.iter().zip(&mut rows) {
            if row.is_some() || !entry.needs_row {
                continue;
            }
            *row = Some(rows::add(&entry.student, sheet, &list));
            if !self.added.contains(&entry.student.name) {
                self.added.push(entry.student.name.clone());
                let (name, count) = (safe::quoted(&entry.student.name), self.added.len());
                notices.push(format!("added a row for {name} ({count} so far)"));
            }
        }
        if sheet.rows().len() > rows_before {
            // A long list takes room, so the old one goes before the next is made.
            drop(list);
            list = rows::numbered_list(sheet, &[])?;
        }
        self.list = Arc::new(list);
        Ok(self.correct(rows))
    }

    /// Knows each student by what their row now says, and gives the rows of the entries that result.
    /// Two that were known apart, such as a guest and a listed student, may now be one.
    fn correct(&mut self, old_rows: Vec<Option<usize>>) -> Vec<Option<usize>> {
        let (mut rows, mut corrections) = (Vec::new(), Corrections::new());
        self.places.clear();
        for (old, row) in std::mem::take(&mut self.entries).into_iter().zip(old_rows) {
            let listed = row.and_then(|row| self.list.student_in(row));
            let student = listed.map_or_else(|| old.student.clone(), Identity::of);
            let entry = self.entry(&student);
            entry.needs_row |= old.needs_row;
            for (&column, cell) in &old.cells {
                entry.keep_better(column, cell);
            }
            rows.resize(self.entries.len(), row);
            if student.key() != old.student.key() {
                corrections.insert(old.student.key(), student);
            }
        }
        for (old, student) in self.corrections.drain() {
            let latest = corrections.get(&student.key()).cloned();
            corrections.insert(old, latest.unwrap_or(student));
        }
        self.corrections = corrections;
        rows
    }
}

impl Entry {
    fn keep_better(&mut self, column: usize, other: &Cell) {
        let cell = self.cells.entry(column).or_default();
        cell.score = cell.score.max(other.score);
        cell.saved = cell.saved.max(other.saved);
    }
}
