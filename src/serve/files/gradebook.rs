//! The gradebook: a row for each student, and a column for presence and for each task.
//!
//! A mark goes only into an empty cell, or over a 0 that this class wrote. Whatever else a cell
//! holds is the teacher's.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use jiff::civil::Date;

use super::{heading, ledger::Ledger};
use crate::{
    table::{Sheet, cell_key},
    text::{BadInput, numeral::counted, safe},
};

const PRESENT: &str = "present";

/// A question's or a challenge's column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(usize);

/// Counts the versions of the file that this class has written, from 1.
type Version = u64;

#[derive(Clone)]
struct Heading {
    date: Date,
    title: String,
    first_written: Option<Version>,
}

#[derive(Clone)]
struct Student {
    name: String,
    key: String,
    marks: BTreeMap<Column, Grade>,
    has_been_written: bool,
}

#[derive(Clone, Default)]
struct Grade {
    is_right: bool,
    /// When a 0, and when a 1, was first written. A cell that the teacher fills first has neither.
    wrote_zero: Option<Version>,
    wrote_one: Option<Version>,
    /// The teacher has been told that a 0 stands where we wrote a 1.
    is_overruled: bool,
}

/// What a table shows about the version that the teacher opened, before they saved over the file.
#[derive(Default)]
struct Opened {
    /// The latest that has left a trace. But the teacher may have typed the same mark as we wrote.
    latest_trace: Version,
    /// The earliest that added something which the table lacks.
    earliest_gap: Option<Version>,
}

impl Opened {
    /// Notes whether the table has something of ours, if that was ever written.
    fn note(&mut self, written: Option<Version>, is_there: bool) {
        match written {
            Some(version) if is_there => self.latest_trace = self.latest_trace.max(version),
            Some(version) if self.is_before_any_gap(version) => self.earliest_gap = Some(version),
            _ => {}
        }
    }

    fn is_before_any_gap(&self, version: Version) -> bool {
        self.earliest_gap.is_none_or(|gap| version < gap)
    }

    fn includes(&self, version: Version) -> bool {
        version <= self.latest_trace && self.is_before_any_gap(version)
    }
}

/// This class's marks.
#[derive(Clone, Default)]
pub struct Gradebook {
    headings: Vec<Heading>,
    /// How many of the headings are numbered.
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
        let is_it = |it: &Heading| it.date == date && it.title == title;
        Column(self.headings.iter().position(is_it).unwrap_or_else(|| {
            self.headings.push(Heading {
                date,
                title: title.to_owned(),
                first_written: None,
            });
            self.headings.len() - 1
        }))
    }

    /// Keeps the better of this mark and the one that the student has.
    pub fn mark(&mut self, name: &str, column: Column, is_right: bool) {
        let name = safe::printable(name);
        let key = cell_key(&name);
        // A name with nothing in it would match every row that has no name.
        if key.is_empty() || column.0 >= self.headings.len() {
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

    /// Each heading's column in the table, added if need be.
    fn place_columns(&mut self, table: &mut Sheet, opened: &mut Opened) -> Vec<usize> {
        let mut columns = Vec::new();
        for Heading {
            date,
            title,
            first_written,
        } in &mut self.headings
        {
            let class = self.class_on.entry(*date);
            let class = *class.or_insert_with(|| heading::next_class(table.header(), *date));
            let text = heading::heading(*date, class, title);
            let found = heading::find(table.header(), *date, &text);
            opened.note(*first_written, found.is_some());
            columns.push(found.unwrap_or_else(|| table.add_column(&text)));
            first_written.get_or_insert(self.version);
        }
        columns
    }

    /// Each student's row in the table, added if need be.
    fn place_rows(
        &mut self,
        table: &mut Sheet,
        columns: &[usize],
        notices: &mut Vec<String>,
    ) -> Vec<usize> {
        let mut rows_by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, row) in table.rows().iter().enumerate() {
            let key = cell_key(&row.cell(table.header().column(&["name"]).unwrap_or(0)));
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
            let marks_in = |row: usize| {
                let kept = student.marks.iter().filter_map(|(column, mark)| {
                    let cell = table.rows()[row].cell(columns[column.0]);
                    mark.version_that_wrote(Found::in_cell(&cell))
                });
                kept.count()
            };
            let theirs = named.into_iter().min_by_key(|&row| Reverse(marks_in(row)));
            rows.push(theirs.unwrap_or_else(|| {
                let row = table.add_row();
                table.set(
                    row,
                    table.header().column(&["name"]).unwrap_or(0),
                    &student.name,
                );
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

    fn write_into(&mut self, table: &mut Sheet, _: bool) -> Result<Vec<String>, BadInput> {
        self.version += 1;
        let mut notices = Vec::new();
        let mut opened = Opened::default();
        let columns = self.place_columns(table, &mut opened);
        let rows = self.place_rows(table, &columns, &mut notices);

        let mut cells = Vec::new();
        for (student, row) in self.students.iter_mut().zip(rows) {
            for (column, mark) in &mut student.marks {
                let column = columns[column.0];
                let found = Found::in_cell(&table.rows()[row].cell(column));
                match found {
                    Found::Nothing => opened.note(mark.wrote_zero.or(mark.wrote_one), false),
                    _ => opened.note(mark.version_that_wrote(found), true),
                }
                cells.push((&student.name, row, column, mark, found));
            }
        }

        let mut restored = 0u64;
        for (name, row, column, mark, found) in cells {
            let belongs = mark.belongs_over(found, &opened);
            let has_lost_one = found == Found::Zero && mark.wrote_one.is_some();
            if has_lost_one && !mark.is_overruled {
                let name = safe::quoted(name);
                notices.push(if belongs {
                    format!("put back the 1 that {name} earned after a 0")
                } else {
                    let heading = safe::printable(&table.header().cell(column));
                    format!("kept your 0 where {name} earned a 1, under {heading}")
                });
            }
            mark.is_overruled = has_lost_one && !belongs;
            if !belongs {
                continue;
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
            _ if cell_key(cell) == cell_key("0") => Self::Zero,
            _ if cell_key(cell) == cell_key("1") => Self::One,
            _ => Self::Other,
        }
    }
}

impl Grade {
    fn version_that_wrote(&self, found: Found) -> Option<Version> {
        match found {
            Found::Zero => self.wrote_zero,
            Found::One => self.wrote_one,
            Found::Nothing | Found::Other => None,
        }
    }

    /// Whether to write the mark in a cell.
    ///
    /// Say that we wrote 0 and then 1, and find 0. If the teacher opened a version with the 1, they
    /// typed this 0, and it stays for good. If not, it is our own from a stale copy.
    fn belongs_over(&mut self, found: Found, opened: &Opened) -> bool {
        let teacher_saw_one = self
            .wrote_one
            .is_some_and(|version| opened.includes(version));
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
