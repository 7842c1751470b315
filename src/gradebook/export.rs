//! A class list as a course site exported it, and what the site has added besides the students.

use crate::{
    table::{ClassList, Row, Sheet, heading_key},
    text::{BadInput, refuse},
};

/// A Moodle worksheet's headings, in English, French and Spanish.
const GRADE: [&str; 3] = ["grade", "note", "calificación"];
const MAXIMUM: [&str; 3] = ["maximumgrade", "notemaximale", "calificaciónmáxima"];
const COMMENT: [&str; 3] = [
    "feedbackcomments",
    "feedbackparcommentaires",
    "comentariosderetroalimentación",
];
const IDENTIFIER: [&str; 3] = ["identifier", "identifiant", "identificador"];
/// What comes before the points in a heading of Blackboard's, and of D2L's.
const BEFORE_POINTS: [&str; 2] = ["[total pts:", "maxpoints:"];

pub struct Export {
    pub sheet: Sheet,
    pub list: ClassList,
}

/// The columns of the grading worksheet of a Moodle assignment.
pub(super) struct Worksheet {
    pub identifier: usize,
    pub grade: usize,
    maximum: usize,
    pub comment: Option<usize>,
}

impl Export {
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let sheet = ClassList::sheet(bytes)?;
        let list = ClassList::of(&sheet)?;
        if list.students.is_empty() {
            refuse!("it has no names. Give one name a line, or a CSV file with a 'name' column");
        }
        Ok(Self { sheet, list })
    }

    pub(super) fn worksheet(&self) -> Option<Worksheet> {
        let header = self.sheet.header();
        Some(Worksheet {
            identifier: header.column(&IDENTIFIER)?,
            grade: header.column(&GRADE)?,
            maximum: header.column(&MAXIMUM)?,
            comment: header.column(&COMMENT),
        })
    }

    /// By the test that its import makes.
    pub(super) fn is_canvas(&self) -> bool {
        let has = |headings: &[&str]| self.sheet.header().column(headings).is_some();
        has(&["student", "lastname"]) && has(&["id"]) && has(&["section"])
    }

    pub fn names_a_student(&self, column: usize) -> bool {
        let mut ids = self.list.id_columns.iter();
        self.list.name_columns.0.contains(&column) || ids.any(|&(_, it)| it == column)
    }

    /// Canvas's row of the points possible, which is above the students.
    fn points_row(&self) -> Option<&Row> {
        let above = &self.sheet.rows()[..self.list.students.first()?.row];
        let is_label = |cell: &str| heading_key(cell) == "pointspossible";
        above
            .iter()
            .find(|row| row.cells().any(|cell| is_label(&cell)))
    }

    /// Whether Canvas works the column out, as it does `Final Score`.
    pub fn is_read_only(&self, column: usize) -> bool {
        self.points_row()
            .is_some_and(|row| heading_key(&row.cell(column)) == "readonly")
    }

    /// What the site says that a column is worth. One worth 0 has not been given points yet.
    pub(super) fn points_possible(&self, column: usize) -> Option<f64> {
        let heading = self.sheet.header().cell(column).to_lowercase();
        let points = if let Some(worksheet) = self.worksheet() {
            number(&self.sheet.rows()[self.list.students.first()?.row].cell(worksheet.maximum))
        } else if let Some(row) = self.points_row() {
            number(&row.cell(column))
        } else {
            let (_, rest) = BEFORE_POINTS
                .iter()
                .find_map(|it| heading.rsplit_once(it))?;
            number(rest.trim_start().split([' ', '>', ']']).next()?)
        };
        points.filter(|&points| points > 0.0)
    }

    /// Whether a worksheet's status says so, as in `Submitted for grading - 2 hours late`.
    pub fn was_late(&self, place: usize) -> bool {
        let row = &self.sheet.rows()[self.list.students[place].row];
        let status = self.sheet.header().column(&["status"]);
        status.is_some_and(|column| row.cell(column).split(' ').any(|word| word == "late"))
    }
}

/// A mark in a cell. No mark runs to thousands, so a comma is a decimal point.
pub fn number(cell: &str) -> Option<f64> {
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    number.is_finite().then_some(number)
}
