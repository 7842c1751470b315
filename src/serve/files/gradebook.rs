//! The gradebook: a row for each student, and a column for presence and for each task.
//!
//! A mark goes into an empty cell, and an earned 1 replaces a 0. Whatever else a cell holds is the
//! teacher's, so a `-` cancels a mark.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::civil::Date;

use super::keeper::{Ledger, Origin};
use crate::{
    app::{class::QuestionId, scene::ChallengeId},
    table::{ClassList, Row, Sheet, cell_key, name_key},
    text::{BadInput, numeral::counted, safe},
};

/// What has a column.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Presence,
    Challenge(ChallengeId),
    Question(QuestionId),
    /// A lesson's page, by its title. Students reach it each in their own time.
    Page(String),
    /// The whole of the lesson with this title, which may take days.
    Lesson(String),
    Score,
}

#[derive(Clone)]
struct Column {
    task: Task,
    date: Date,
    title: String,
}

#[derive(Clone, Default)]
struct Mark {
    is_right: bool,
    /// What it was at the last save.
    saved: Option<bool>,
}

/// This class's marks.
#[derive(Clone, Default)]
pub struct Gradebook {
    columns: Vec<Column>,
    /// Those of the challenges and questions.
    titles: HashMap<Task, String>,
    /// Each student's marks, by their place in `columns`. In order of joining, as new rows are.
    students: Vec<(String, BTreeMap<usize, Mark>)>,
    student_by_name: HashMap<String, usize>,
    /// Which of each day's classes this is. A server may run for many days.
    class_on: HashMap<Date, u64>,
    /// The students in the file, as of the last save.
    pub list: Arc<ClassList>,
    /// Who has been given a new row.
    pub added: Vec<String>,
}

impl Gradebook {
    /// A question gets its column only at its first answer, so that one asked by mistake leaves none.
    pub fn announce(&mut self, task: Task, title: String, today: Date) {
        self.titles.insert(task.clone(), title);
        if matches!(task, Task::Challenge(_)) {
            self.column(task, today);
        }
    }

    /// Keeps the better of this mark and the one that the student has.
    pub fn mark(&mut self, name: String, task: Task, is_right: bool, today: Date) {
        let column = self.column(task, today);
        let next = self.students.len();
        let student = *self.student_by_name.entry(cell_key(&name)).or_insert(next);
        if student == next {
            self.students.push((name, BTreeMap::new()));
        }
        self.students[student].1.entry(column).or_default().is_right |= is_right;
    }

    /// Adds the column of scores, if there was anything to score.
    pub fn end(&mut self) {
        if let Some(last) = self.columns.iter().rfind(|it| it.task.is_scored()) {
            self.column(Task::Score, last.date);
        }
    }

    /// The task's place in `columns`, where it is added if need be.
    fn column(&mut self, task: Task, date: Date) -> usize {
        let is_daily = matches!(task, Task::Presence | Task::Page(_));
        let is_it = |it: &Column| it.task == task && (it.date == date || !is_daily);
        if let Some(place) = self.columns.iter().position(is_it) {
            return place;
        }
        let title = match &task {
            Task::Presence => "present".to_owned(),
            Task::Page(title) => title.clone(),
            Task::Lesson(title) => format!("{title} finished"),
            Task::Score => "score".to_owned(),
            Task::Challenge(_) | Task::Question(_) => {
                // Presence comes first, even if the task is set before anyone has joined.
                self.column(Task::Presence, date);
                // The number lets the same question be asked twice.
                let is_numbered = |it: &&Column| self.titles.contains_key(&it.task);
                let number = self.columns.iter().filter(is_numbered).count() + 1;
                let title = self.titles.get(&task).map_or("", String::as_str);
                format!("#{number} {title}")
            }
        };
        self.columns.push(Column { task, date, title });
        self.columns.len() - 1
    }

    /// Where each of `columns` is in the sheet, which gets those that it lacks.
    fn place_columns(&mut self, sheet: &mut Sheet) -> Vec<usize> {
        // D2L imports a new column only under such a heading.
        let suffix = sheet.end_column().map_or("", |_| " Points Grade");
        let found: Vec<String> = sheet.header().cells().map(|it| name_key(&it)).collect();
        let mut places = Vec::new();
        for Column { task, date, title } in &self.columns {
            let class = self.class_on.entry(*date);
            let class = *class.or_insert_with(|| next_class(sheet.header(), *date));
            let heading = match task {
                Task::Lesson(_) => format!("{title}{suffix}"),
                _ => dated(*date, class, title) + suffix,
            };
            let key = name_key(&safe::printable(&heading));
            let place = found.iter().position(|it| *it == key);
            places.push(place.unwrap_or_else(|| sheet.add_column(&heading)));
        }
        places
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

impl Ledger for Gradebook {
    const NOUN: &str = "gradebook";
    const NEW_FILE: &str = "\u{feff}name\n";
    const IS_LOG: bool = false;

    fn read(bytes: &[u8]) -> Result<Sheet, BadInput> {
        ClassList::sheet(bytes)
    }

    fn write_into(&mut self, sheet: &mut Sheet, _: Origin) -> Result<Vec<String>, BadInput> {
        let mut notices = Vec::new();
        let places = self.place_columns(sheet);
        let rows = self.place_rows(sheet, &mut notices)?;
        let (zero, one) = (cell_key("0"), cell_key("1"));
        let mut restored = 0u64;
        for ((name, marks), row) in self.students.iter_mut().zip(rows) {
            for (&column, mark) in marks {
                let column = places[column];
                let found = cell_key(&sheet.rows()[row].cell(column));
                let saved = mark.saved.replace(mark.is_right);
                if found.is_empty() {
                    restored += u64::from(saved.is_some());
                    sheet.set(row, column, if mark.is_right { "1" } else { "0" });
                } else if found == zero && mark.is_right {
                    sheet.set(row, column, "1");
                    if saved != Some(false) {
                        let name = safe::quoted(name);
                        notices.push(format!(
                            "{name} earned a 1 where a 0 stood. To cancel a mark, type -"
                        ));
                    }
                }
            }
            // The cells are counted, so that the teacher's changes count too.
            let tasks = || self.columns.iter().map(|it| &it.task).zip(&places);
            if let Some((_, &score)) = tasks().find(|(task, _)| **task == Task::Score) {
                let is_one = |column| cell_key(&sheet.rows()[row].cell(column)) == one;
                let right = tasks().filter(|&(task, &column)| task.is_scored() && is_one(column));
                sheet.set(row, score, &right.count().to_string());
            }
        }
        if restored > 0 {
            notices.push(format!("put back {}", counted(restored, "mark")));
        }
        Ok(notices)
    }
}

impl Task {
    const fn is_scored(&self) -> bool {
        matches!(self, Self::Challenge(_) | Self::Question(_) | Self::Page(_))
    }
}

/// `2026-03-09 present`, or `2026-03-09 (2) present` for the day's second class. The words keep a
/// spreadsheet from taking a heading for a date.
fn dated(date: Date, class: u64, title: &str) -> String {
    match class {
        1 => format!("{date} {title}"),
        _ => format!("{date} ({class}) {title}"),
    }
}

/// The first class of the day that has left no column. A course site may have added to a heading.
fn next_class(header: &Row, date: Date) -> u64 {
    let headings: Vec<String> = header.cells().map(|it| name_key(&it) + " ").collect();
    let is_free = |&class: &u64| {
        let starts = ["present ", "#1 ", "score "].map(|title| dated(date, class, title));
        !starts
            .iter()
            .any(|start| headings.iter().any(|it| it.starts_with(start)))
    };
    (1..).find(is_free).unwrap_or(1)
}
