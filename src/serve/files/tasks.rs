//! The gradebook's columns for a presented class: one for presence and one for each task, headed by the date.

use std::collections::HashMap;

use jiff::civil::Date;

use super::keeper::{Ledger, Origin};
use crate::{
    app::{class::QuestionId, scene::ChallengeId},
    gradebook::{Gradebook, Identity, Mark},
    table::{ClassList, Sheet, name_key},
    text::BadInput,
};

/// What has a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Presence,
    Challenge(ChallengeId),
    Question(QuestionId),
}

/// This class's marks, and the heading of each of its tasks.
#[derive(Clone, Default)]
pub struct ClassMarks {
    pub gradebook: Gradebook,
    /// Each task that has a column, with its day and its heading.
    columns: Vec<(Task, Date, String)>,
    /// Those of the challenges and questions.
    titles: HashMap<Task, String>,
    /// Which of each day's classes this is. A server may run for many days.
    class_on: HashMap<Date, u64>,
    /// The file's headings as of the last save, each as its [`name_key`] and a space.
    saved_headings: Vec<String>,
}

impl ClassMarks {
    /// A question gets its column only at its first answer, so that one asked by mistake leaves none.
    pub fn announce(&mut self, task: Task, title: String, today: Date) {
        self.titles.insert(task, title);
        if matches!(task, Task::Challenge(_)) {
            self.heading(task, today);
        }
    }

    pub fn mark(&mut self, student: &Identity, task: Task, is_right: bool, today: Date) {
        let (heading, score) = (self.heading(task, today), Some(is_right.into()));
        self.gradebook.record(student, &[Mark { heading, score }]);
    }

    /// Adds the column of scores, if there was anything to score.
    pub fn end(&mut self) {
        let scored = self
            .columns
            .iter()
            .filter(|(task, ..)| *task != Task::Presence);
        let parts = Vec::from_iter(scored.clone().map(|(.., heading)| heading.clone()));
        if let Some(&(_, date, _)) = scored.clone().next_back() {
            let heading = self.dated(date, "score");
            self.gradebook.add_total(&heading, &parts);
        }
    }

    /// The heading of the task's column, which is added if need be.
    fn heading(&mut self, task: Task, today: Date) -> String {
        let is_daily = task == Task::Presence;
        for (known, date, heading) in &self.columns {
            if *known == task && (*date == today || !is_daily) {
                return heading.clone();
            }
        }
        let heading = match &task {
            Task::Presence => self.dated(today, "present"),
            Task::Challenge(_) | Task::Question(_) => {
                // Presence comes first, even if the task is set before anyone has joined.
                self.heading(Task::Presence, today);
                // The number lets the same question be asked twice.
                let tasks = self.columns.iter().map(|(task, ..)| task);
                let number = tasks.filter(|it| self.titles.contains_key(it)).count() + 1;
                let title = self.titles.get(&task).map_or("", String::as_str);
                self.dated(today, &format!("#{number} {title}"))
            }
        };
        self.gradebook.column(&heading);
        self.columns.push((task, today, heading.clone()));
        heading
    }

    fn dated(&mut self, date: Date, title: &str) -> String {
        let class = self.class_on.entry(date);
        let class = class.or_insert_with(|| next_class(&self.saved_headings, date));
        dated(date, *class, title)
    }
}

impl Ledger for ClassMarks {
    const NOUN: &str = "gradebook";
    const NEW_FILE: &str = "\u{feff}name\n";
    const IS_LOG: bool = false;

    fn read(bytes: &[u8]) -> Result<Sheet, BadInput> {
        ClassList::sheet(bytes)
    }

    fn write_into(&mut self, sheet: &mut Sheet, _: Origin) -> Result<Vec<String>, BadInput> {
        let headings = sheet.header().cells();
        self.saved_headings = headings.map(|it| name_key(&it) + " ").collect();
        self.gradebook.write_into(sheet)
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
fn next_class(headings: &[String], date: Date) -> u64 {
    let is_free = |&class: &u64| {
        let starts = ["present ", "#1 ", "score "].map(|title| dated(date, class, title));
        !starts
            .iter()
            .any(|start| headings.iter().any(|it| it.starts_with(start)))
    };
    (1..).find(is_free).unwrap_or(1)
}
