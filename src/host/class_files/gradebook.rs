//! The gradebook: a row for each student, and a column for presence and for each task.
//!
//! A mark goes only into an empty cell, or over a 0 that this class wrote. Whatever else a cell
//! holds is the teacher's.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::{
    heading,
    ledger::{Ledger, cell_key},
};
use crate::text::{BadInput, numeral::counted, safe, table::Table};

const PRESENT: &str = "present";

/// A question's or a challenge's column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(usize);

/// Counts the versions of the file that this class has written, from 1.
type Version = u64;

#[derive(Clone)]
struct Task {
    date: Date,
    title: String,
    first_written: Option<Version>,
}

#[derive(Clone)]
struct Student {
    name: String,
    key: String,
    marks: BTreeMap<Column, Mark>,
    has_been_written: bool,
}

#[derive(Clone, Default)]
struct Mark {
    is_right: bool,
    /// When a 0, and when a 1, was first written. A cell that the teacher fills first has neither.
    wrote_zero: Option<Version>,
    wrote_one: Option<Version>,
}

/// This class's marks.
#[derive(Clone, Default)]
pub struct Gradebook {
    tasks: Vec<Task>,
    /// How many of the tasks are numbered.
    numbered: usize,
    /// In order of joining, which is the order of new rows.
    students: Vec<Student>,
    student_by_key: HashMap<String, usize>,
    /// Which of each day's classes this is. A server may run for many days.
    class_on: HashMap<Date, u64>,
    version: Version,
}

impl Gradebook {
    /// Marks a student as present.
    pub fn present(&mut self, name: &str, date: Date) {
        let column = self.column(PRESENT, date);
        self.mark(name, column, true);
    }

    /// A new column, numbered so that the same question can be asked twice.
    pub fn add_column(&mut self, title: &str, date: Date) -> Column {
        // Presence comes first, even if the task is set before anyone has joined.
        self.column(PRESENT, date);
        self.numbered += 1;
        self.column(&format!("#{} {title}", self.numbered), date)
    }

    /// The column with this title and date, added if there is none.
    pub fn column(&mut self, title: &str, date: Date) -> Column {
        let is_it = |task: &Task| task.date == date && task.title == title;
        Column(self.tasks.iter().position(is_it).unwrap_or_else(|| {
            self.tasks.push(Task {
                date,
                title: title.to_owned(),
                first_written: None,
            });
            self.tasks.len() - 1
        }))
    }

    /// Keeps the better of this mark and the one that the student has.
    pub fn mark(&mut self, name: &str, column: Column, is_right: bool) {
        let name = safe::printable(name);
        let key = cell_key(&name);
        // A name with nothing in it would match every row that has no name.
        if key.is_empty() || column.0 >= self.tasks.len() {
            return;
        }
        let index = *self.student_by_key.entry(key.clone()).or_insert_with(|| {
            self.students.push(Student {
                name,
                key,
                marks: BTreeMap::new(),
                has_been_written: false,
            });
            self.students.len() - 1
        });
        let mark = self.students[index].marks.entry(column).or_default();
        mark.is_right |= is_right;
    }

    /// Each task's column in the table, added if need be, and the latest version that is known to
    /// have reached this table by the headings that were there already.
    fn place_columns(&mut self, table: &mut Table) -> (Vec<usize>, Version) {
        let mut latest = 0;
        let mut columns = Vec::new();
        for task in &mut self.tasks {
            let class = self.class_on.entry(task.date);
            let class = *class.or_insert_with(|| heading::next_class(table.header(), task.date));
            let text = heading::heading(task.date, class, &task.title);
            let found = heading::find(table.header(), task.date, &text);
            if found.is_some() {
                latest = latest.max(task.first_written.unwrap_or(0));
            }
            columns.push(found.unwrap_or_else(|| table.add_column(&text)));
            task.first_written.get_or_insert(self.version);
        }
        (columns, latest)
    }

    /// Each student's row in the table, added if need be.
    fn place_rows(
        &mut self,
        table: &mut Table,
        columns: &[usize],
        notices: &mut Vec<String>,
    ) -> Vec<usize> {
        let mut rows_by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, row) in table.rows().iter().enumerate() {
            let key = cell_key(&row.cell(table.name_column()));
            rows_by_key.entry(key).or_default().push(index);
        }
        let mut rows = Vec::new();
        for student in &mut self.students {
            let named = rows_by_key.remove(&student.key).unwrap_or_default();
            if named.len() > 1 && !student.has_been_written {
                let name = safe::quoted(&student.name);
                notices.push(format!(
                    "several rows are named {name}: the first gets the marks"
                ));
            }
            student.has_been_written = true;
            // Of two namesakes, keep to the row that has the marks, however the rows are sorted.
            let gaps = |&row: &usize| {
                let cells = columns.iter().map(|&it| table.rows()[row].cell(it));
                cells.filter(|cell| cell.is_empty()).count()
            };
            rows.push(named.into_iter().min_by_key(gaps).unwrap_or_else(|| {
                let row = table.add_row();
                table.set(row, table.name_column(), &student.name);
                row
            }));
        }
        rows
    }
}

impl Ledger for Gradebook {
    const NOUN: &str = "gradebook";
    const NEW_FILE: &str = "\u{feff}name\n";
    const IS_LOG: bool = false;

    fn write_into(&mut self, table: &mut Table, _: bool) -> Result<Vec<String>, BadInput> {
        self.version += 1;
        let mut notices = Vec::new();
        let (columns, mut opened) = self.place_columns(table);
        let rows = self.place_rows(table, &columns, &mut notices);

        let mut cells = Vec::new();
        for (student, row) in self.students.iter_mut().zip(rows) {
            for (column, mark) in &mut student.marks {
                let column = columns[column.0];
                let found = Found::in_cell(&table.rows()[row].cell(column));
                opened = opened.max(mark.version_that_wrote(found).unwrap_or(0));
                cells.push((&student.name, row, column, mark, found));
            }
        }

        let mut restored = 0u64;
        for (name, row, column, mark, found) in cells {
            if !mark.belongs_over(found, opened) {
                continue;
            }
            if found == Found::Zero && mark.wrote_one.is_some() {
                let name = safe::quoted(name);
                notices.push(format!("put back the 1 that {name} earned after a 0"));
            }
            let (text, written) = if mark.is_right {
                ("1", &mut mark.wrote_one)
            } else {
                ("0", &mut mark.wrote_zero)
            };
            restored += u64::from(found == Found::Nothing && written.is_some());
            written.get_or_insert(self.version);
            table.set(row, column, text);
        }
        if restored > 0 {
            notices.push(format!("put back {}", counted(restored, "mark")));
        }
        Ok(notices)
    }
}

/// What a mark's cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Nothing,
    Zero,
    One,
    Other,
}

impl Found {
    fn in_cell(cell: &str) -> Self {
        match cell {
            "" => Self::Nothing,
            "0" => Self::Zero,
            "1" => Self::One,
            _ if cell_key(cell) == "0" => Self::Zero,
            _ if cell_key(cell) == "1" => Self::One,
            _ => Self::Other,
        }
    }
}

impl Mark {
    fn version_that_wrote(&self, found: Found) -> Option<Version> {
        match found {
            Found::Zero => self.wrote_zero,
            Found::One => self.wrote_one,
            Found::Nothing | Found::Other => None,
        }
    }

    /// Whether to write the mark in a cell. `opened` is the latest version that left a trace in the
    /// table, so the teacher opened the file no earlier than that.
    ///
    /// Say that we wrote 0 and then 1, and find 0. If the teacher opened a version with the 1, they
    /// typed this 0, and it stays for good. If not, it is our own from a stale copy.
    fn belongs_over(&mut self, found: Found, opened: Version) -> bool {
        let teacher_saw_one = self.wrote_one.is_some_and(|version| version <= opened);
        if found == Found::Other || (found == Found::Zero && teacher_saw_one) {
            self.wrote_zero = None;
        }
        match found {
            Found::Nothing => true,
            Found::Zero => self.is_right && self.wrote_zero.is_some(),
            Found::One | Found::Other => false,
        }
    }
}
