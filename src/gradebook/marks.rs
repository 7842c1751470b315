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

/// A student's cells, by their place among the headings.
type Cells = BTreeMap<usize, Cell>;

/// The marks that are to be in a sheet.
#[derive(Clone, Default)]
pub struct Gradebook {
    headings: Vec<String>,
    /// In order of joining, as new rows are.
    students: Vec<(Identity, Cells)>,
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
        let place = self.enrol(student);
        for mark in marks {
            let column = self.column(&mark.heading);
            if let Some(score) = mark.score {
                let cell = self.students[place].1.entry(column).or_default();
                cell.score = cell.score.max(score);
            }
        }
    }

    /// The student's place in `students`, where they are added if need be.
    fn enrol(&mut self, student: &Identity) -> usize {
        *self.places.entry(student.key()).or_insert_with(|| {
            self.students.push((student.clone(), Cells::new()));
            self.students.len() - 1
        })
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
        for ((student, cells), row) in self.students.iter_mut().zip(rows) {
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

    /// Each student's row in the sheet, which gets those that it lacks. From now on they are known
    /// by what that row says.
    fn place_rows(
        &mut self,
        sheet: &mut Sheet,
        notices: &mut Vec<String>,
    ) -> Result<Vec<usize>, BadInput> {
        let students = std::mem::take(&mut self.students);
        let known = Vec::from_iter(students.iter().map(|(student, _)| student));
        let mut list = rows::numbered_list(sheet, &known)?;
        let mut found = rows::find(&known, &list, &self.list);
        let rows_before = sheet.rows().len();
        for (&student, found) in known.iter().zip(&mut found) {
            if found.is_some() {
                continue;
            }
            *found = Some((rows::add(student, sheet, &list), student.clone()));
            if !self.added.contains(&student.name) {
                self.added.push(student.name.clone());
                let (name, count) = (safe::quoted(&student.name), self.added.len());
                notices.push(format!("added a row for {name} ({count} so far)"));
            }
        }
        if sheet.rows().len() > rows_before {
            // A long list takes room, so the old one goes before the next is made.
            drop(list);
            list = rows::numbered_list(sheet, &[])?;
        }
        self.places.clear();
        let mut rows = Vec::new();
        for ((before, cells), (row, now)) in students.into_iter().zip(found.into_iter().flatten()) {
            let now = list.student_in(row).map_or(now, Identity::of);
            let place = self.enrol(&now);
            // Two that were known apart, such as a guest and a listed student, may now be one.
            rows.resize(self.students.len(), row);
            for (column, cell) in cells {
                let kept = self.students[place].1.entry(column).or_default();
                kept.score = kept.score.max(cell.score);
                kept.saved = kept.saved.max(cell.saved);
            }
            if now.key() != before.key() {
                self.corrections.insert(before.key(), now);
            }
        }
        self.list = Arc::new(list);
        Ok(rows)
    }
}
