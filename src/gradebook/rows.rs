//! Finds each student's row in a sheet, and gives one to whoever has none.

use std::collections::{HashMap, HashSet};

use super::identity::Identity;
use crate::{
    table::{ClassList, NUMBER_HEADING, Sheet, cell_key},
    text::BadInput,
};

/// The students in a sheet, whose namesakes are given their numbers so that a sort cannot swap them.
/// `known` are those who have marks to be written.
pub fn numbered_list(sheet: &mut Sheet, known: &[&Identity]) -> Result<ClassList, BadInput> {
    let mut list = ClassList::of(sheet)?;
    if list.students.iter().all(|it| it.number.is_none()) {
        return Ok(list);
    }
    let column = sheet.header().column(&[NUMBER_HEADING]);
    let column = column.unwrap_or_else(|| sheet.add_column(NUMBER_HEADING));
    let firsts = rows_that_came_first(sheet, &list, known, column);
    for &row in &firsts {
        sheet.set(row, column, "1");
    }
    if !firsts.is_empty() {
        list = ClassList::of(sheet)?;
    }
    for student in &list.students {
        if let Some(number) = student.number.map(|it| it.to_string())
            && cell_key(&sheet.rows()[student.row].cell(column)) != cell_key(&number)
        {
            sheet.set(student.row, column, &number);
        }
    }
    Ok(list)
}

/// When a known student gets a namesake, above or below, theirs is the row with the marks in it.
fn rows_that_came_first(
    sheet: &Sheet,
    list: &ClassList,
    known: &[&Identity],
    column: usize,
) -> Vec<usize> {
    let cells = |row: &usize| &sheet.rows()[*row];
    let mut firsts = Vec::new();
    for identity in known.iter().filter(|it| it.ids.is_empty()) {
        let name = identity.name_when_alone();
        let places = list.matching(name).iter();
        let mut twins = Vec::from_iter(places.map(|&place| &list.students[place]));
        twins.retain(|it| it.number.is_some());
        twins.retain(|it| cell_key(&it.bare_name) == cell_key(name));
        let rows = twins.iter().map(|twin| twin.row);
        if rows.clone().all(|row| cells(&row).cell(column).is_empty()) {
            firsts.extend(rows.rev().max_by_key(|row| cells(row).filled()));
        }
    }
    firsts
}

/// The row of each of `known`. `earlier` is the list as of the last save.
pub fn find(known: &[&Identity], list: &ClassList, earlier: &ClassList) -> Vec<Option<usize>> {
    let rows = Vec::from_iter(known.iter().map(|it| it.find_in(list)));
    let mut claims: HashMap<usize, HashSet<_>> = HashMap::new();
    for (identity, student) in known.iter().zip(&rows) {
        if let (Some(student), false) = (student, identity.ids.is_empty()) {
            claims
                .entry(student.row)
                .or_default()
                .insert(identity.key());
        }
    }
    let was_listed = |it: &Identity| {
        let row = it.find_in(earlier);
        row.is_some_and(|row| Identity::of(row).key() == it.key())
    };
    let mut found = Vec::new();
    for (&identity, student) in known.iter().zip(rows) {
        let Some(student) = student else {
            // A guest may go by a word like `total`, whose row is no student's.
            found.push(list.other_row(&identity.name));
            continue;
        };
        let now = Identity::of(student);
        let is_sure = now.key() == identity.key() || identity.find_by_id(list).is_some();
        // A name alone does not give a row to one of two students, or to one who stood beside it.
        let is_contested = !identity.ids.is_empty() && claims[&student.row].len() > 1;
        let is_theirs = is_sure || !(is_contested || (was_listed(identity) && was_listed(&now)));
        found.push(is_theirs.then_some(student.row));
    }
    found
}

/// Adds a row by which the student is found again.
pub fn add(identity: &Identity, sheet: &mut Sheet, list: &ClassList) -> usize {
    let row = sheet.add_row();
    sheet.set(row, list.name_columns.0[0], &identity.name);
    let mut has_id = false;
    for (heading, value) in &identity.ids {
        if let Some(column) = sheet.header().column(&[heading]) {
            sheet.set(row, column, value);
            has_id = true;
        }
    }
    if let (false, Some((heading, value))) = (has_id, identity.ids.first_key_value()) {
        let column = sheet.add_column(heading);
        sheet.set(row, column, value);
    }
    row
}
