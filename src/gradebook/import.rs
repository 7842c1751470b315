//! The import file: one column of marks, for only those students who have one.
//!
//! A site sets every cell that it is given, so any other column, or a blank, would undo a grade
//! that was entered after the export.

use std::{collections::BTreeMap, io};

use super::{
    Identity,
    export::Export,
    heading::{find_column, is_moodles, new_heading, without_number},
};
use crate::{
    table::{NUMBER_HEADING, name_key},
    text::{
        BadInput,
        numeral::counted,
        refuse,
        safe::{self, quoted},
    },
};

/// Canvas takes those that its export had only in this order, and any other for an assignment.
const CANVAS_COLUMNS: &str =
    "student lastname firstname id sisuserid sisloginid integrationid rootaccount section";

/// A student's cells.
pub struct Grade {
    pub score: f64,
    /// Plain text, which only a Moodle worksheet takes.
    pub comment: Option<String>,
}

/// What one column of the file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// The export's own cell in this column.
    Kept(usize),
    Score,
    Comment(usize),
}

pub struct Import<'a> {
    export: &'a Export,
    heading: String,
    /// Where the export has that heading.
    pub column: Option<usize>,
    /// What the marks are out of.
    pub points: Option<f64>,
    /// By each student's place in the list.
    pub grades: BTreeMap<usize, Grade>,
}

impl<'a> Import<'a> {
    /// `points` starts as what the site says that its column is worth.
    pub fn new(export: &'a Export, title: &str) -> Result<Self, BadInput> {
        // Except on Canvas, `Homework (2)` is another column than `Homework`.
        let is_same = |&column: &usize| {
            let heading = name_key(&export.sheet.header().cell(column));
            export.is_canvas() || without_number(&heading) != Some(&name_key(title))
        };
        let column = match export.worksheet() {
            Some(worksheet) => Some(worksheet.grade),
            None => find_column(&export.sheet, title).filter(is_same),
        };
        if column.is_some_and(|it| export.names_a_student(it) || export.is_read_only(it)) {
            refuse!(
                "the column {} cannot take marks: name another",
                quoted(title)
            );
        }
        let heading = match column {
            Some(column) => export.sheet.header().cell(column).into_owned(),
            None => new_heading(&export.sheet, title),
        };
        Ok(Self {
            export,
            heading,
            column,
            points: column.and_then(|column| export.points_possible(column)),
            grades: BTreeMap::new(),
        })
    }

    /// What the site's column is worth. Moodle's export does not say, and takes 10 for 10 of 100.
    pub fn points_on_site(&self) -> Result<Option<f64>, BadInput> {
        if self.points.is_none() && self.column.is_some() && is_moodles(&self.heading) {
            refuse!(
                "Moodle's export does not say what {} is worth: give --points",
                quoted(&self.heading)
            );
        }
        Ok(self.points)
    }

    /// The file, and what the teacher should know about it.
    pub fn finish(mut self) -> Result<(Vec<u8>, Vec<String>), BadInput> {
        let students = &self.export.list.students;
        let mut notices = Vec::new();
        // One row that Moodle does not know makes it refuse them all.
        let has_id = |place: usize| !Identity::of(&students[place]).ids.is_empty();
        if (0..students.len()).any(has_id) {
            for place in (0..students.len()).filter(|&place| !has_id(place)) {
                if self.grades.remove(&place).is_some() {
                    let name = quoted(&students[place].name);
                    notices.push(format!("{name} has no ID, and is left out: move their marks to their row from the site"));
                }
            }
        }
        let Some(highest) = self.grades.values().map(|it| it.score).reduce(f64::max) else {
            notices.push("no listed student has a mark, so there is nothing to import".to_owned());
            return Err(BadInput(notices.join("\n")));
        };
        let on_site = self.column.and_then(|it| self.export.points_possible(it));
        match (self.points, on_site) {
            (Some(ours), Some(theirs)) if ours != theirs => notices.push(format!(
                "warning: these marks are out of {ours}, and the site's column is out of {theirs}"
            )),
            (Some(points), _) if highest > points => notices.push(format!(
                "warning: the highest mark is {highest}, and only {points} are possible"
            )),
            (None, _) if self.export.is_canvas() && self.column.is_none() => {
                refuse!("Canvas needs the points possible for a new column: give --points")
            }
            _ => {}
        }
        let class = counted(students.len() as u64, "student");
        notices.push(format!(
            "the import file has marks for {} of {class}",
            self.grades.len()
        ));
        let file = self.to_csv().map_err(|error| BadInput(error.to_string()))?;
        Ok((file, notices))
    }

    fn fields(&self) -> Vec<Field> {
        let (export, header) = (self.export, self.export.sheet.header());
        if let Some(worksheet) = export.worksheet() {
            let field = |column| match column {
                _ if column == worksheet.grade => Field::Score,
                _ if Some(column) == worksheet.comment => Field::Comment(column),
                _ => Field::Kept(column),
            };
            return (0..header.used_width()).map(field).collect();
        }
        let number = header.column(&[NUMBER_HEADING]);
        let is_needed = |&column: &usize| export.names_a_student(column) || Some(column) == number;
        let columns = if export.is_canvas() {
            Vec::from_iter(
                CANVAS_COLUMNS
                    .split(' ')
                    .filter_map(|it| header.column(&[it])),
            )
        } else {
            Vec::from_iter((0..header.width()).filter(is_needed))
        };
        let mut fields = Vec::from_iter(columns.into_iter().map(Field::Kept));
        fields.push(Field::Score);
        fields.extend(export.sheet.end_column().map(Field::Kept));
        fields
    }

    /// With commas and in UTF-8, which every site takes, however the export was saved since.
    fn to_csv(&self) -> io::Result<Vec<u8>> {
        let Export { sheet, list } = self.export;
        let fields = self.fields();
        let mut file = csv::Writer::from_writer(Vec::new());
        file.write_record(fields.iter().map(|&field| match field {
            Field::Kept(column) | Field::Comment(column) => kept(&sheet.header().cell(column)),
            Field::Score => safe::cell(&self.heading),
        }))?;
        if self.export.is_canvas() {
            let mut cells = vec![String::new(); fields.len()];
            cells[0] = "Points Possible".to_owned();
            cells[fields.len() - 1].extend(self.points.map(|it| it.to_string()));
            file.write_record(cells)?;
        }
        for (&place, grade) in &self.grades {
            let student = &list.students[place];
            file.write_record(fields.iter().map(|&field| match (field, &grade.comment) {
                (Field::Score, _) => grade.score.to_string(),
                // Moodle shows it as HTML.
                (Field::Comment(_), Some(text)) => {
                    safe::cell(&safe::html(text).replace('\n', "<br>"))
                }
                // In a list of one column, `Lee, Ann` is one cell.
                _ if sheet.header().width() == 1 => kept(&student.bare_name),
                (Field::Kept(column) | Field::Comment(column), _) => {
                    kept(&sheet.rows()[student.row].cell(column))
                }
            }))?;
        }
        file.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// A cell of the export's. A lone `-`, which is Moodle's for nothing, is no formula.
fn kept(cell: &str) -> String {
    match cell {
        "-" => cell.to_owned(),
        _ => safe::cell(&cell.replace(['\r', '\n'], " ")),
    }
}
