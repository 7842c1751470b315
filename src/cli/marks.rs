//! `marks`: adds up some of a gradebook's columns, and prints the import file.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    args::marks::Marks,
    failure::{Failure, Status, warn},
    import::{self, read_input},
};
use crate::{
    grade::Points,
    gradebook::{
        Export, Grade, Import,
        heading::{title_of, without_number},
        number,
    },
    table::name_key,
    text::{BadInput, refuse, safe::quoted},
};

pub fn run(args: &Marks) -> Result<Status, Failure> {
    let export = read_input(&args.gradebook, "gradebook", Export::read)?;
    let mut import = Import::new(&export, &args.column)?;
    let mut columns = BTreeSet::new();
    for text in &args.from {
        columns.extend(columns_holding(text, &export, import.column)?);
    }
    let heading = |&column: &usize| quoted(&export.sheet.header().cell(column));
    warn(format!(
        "added up {}",
        Vec::from_iter(columns.iter().map(heading)).join(", ")
    ));

    let titles = titles(&columns, &export);
    for (place, student) in export.list.students.iter().enumerate() {
        let cells = Vec::from_iter(export.sheet.rows()[student.row].cells());
        let mut scores = BTreeMap::new();
        for (column, title) in columns.iter().zip(&titles) {
            let cell = cells.get(*column).map_or("", |cell| cell);
            match number(cell) {
                Some(score) => {
                    let best = scores.entry(title).or_insert(score);
                    *best = score.max(*best);
                }
                // A teacher cancels a mark with `-`.
                None if ["", "-", "'-"].contains(&cell) => {}
                None => warn(format!(
                    "{} has {} under {}, which is no number and adds nothing",
                    quoted(&student.name),
                    quoted(cell),
                    heading(column)
                )),
            }
        }
        if !scores.is_empty() {
            let score = (scores.values().sum::<f64>() * 100.0).round() / 100.0;
            import.grades.insert(
                place,
                Grade {
                    score,
                    comment: None,
                },
            );
        }
    }
    import.points = args.points.map(Points::to_f64).or(import.points);
    import::print(import, args.bom)?;
    Ok(Status::Done)
}

/// Columns with one title count once: `Sums finished` and a site's `Sums finished (777)`, but not
/// `Quiz (1)` and `Quiz (2)`.
fn titles(columns: &BTreeSet<usize>, export: &Export) -> Vec<String> {
    let header = export.sheet.header();
    let headings = Vec::from_iter(columns.iter().map(|&it| name_key(&header.cell(it))));
    let title = |heading: &String| match without_number(heading) {
        Some(bare) if !headings.iter().any(|other| other == bare) => heading.clone(),
        _ => title_of(heading).to_owned(),
    };
    headings.iter().map(title).collect()
}

/// `target` is where the sum goes. A fresh export has last week's sum there, which is no part of this one.
fn columns_holding(
    text: &str,
    export: &Export,
    target: Option<usize>,
) -> Result<Vec<usize>, BadInput> {
    let wanted = name_key(text);
    let mut columns = Vec::new();
    for (column, heading) in export.sheet.header().cells().enumerate() {
        let heading = name_key(&heading);
        let holds_it = heading == wanted || title_of(&heading).contains(&wanted);
        if holds_it && !export.names_a_student(column) && !export.is_read_only(column) {
            columns.push(column);
        }
    }
    match columns.len() {
        0 => refuse!(
            "no heading holds {}, so there is nothing to add up",
            quoted(text)
        ),
        1 => {}
        _ => columns.retain(|&column| Some(column) != target),
    }
    Ok(columns)
}
