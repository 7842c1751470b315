//! `--mark`: judges a table of the students' answers, and prints the marks or the import file.

use std::{io, iter::zip, path::Path};

use serde_json::{Value, json};

use super::{
    class::Class,
    fit::{self, Marked, Outcome},
    table::{self, Paper},
};
use crate::{
    cli::{
        args::quiz::Quiz,
        failure::{Failure, warn},
        import::{self, read_input},
        output::Output,
    },
    gradebook::{Export, Grade, Import},
    table::{ClassList, cell_key},
    text::{BadInput, numeral::stretches, pegs::PegNames, refuse, safe::quoted},
};

pub fn write(
    output: impl FnOnce() -> io::Result<Output>,
    path: &Path,
    class: &Class,
    args: &Quiz,
) -> Result<(), Failure> {
    let read = |bytes: &[u8]| table::read(bytes, args.count, class.export.is_some());
    let mut papers = read_input(path, "answers", read)?;
    let Some(export) = &class.export else {
        let marks = mark_without_a_list(&papers, class, &args.pegs);
        review(&papers, &marks, class, args)?;
        return Ok(write_rows(output()?, &papers, &marks)?);
    };
    let places = identify(&mut papers, &export.list, class, &args.pegs)?;
    let students = places.iter().map(|&place| &export.list.students[place]);
    let marks = fit::mark_by_name(&Vec::from_iter(zip(&papers, students)), class, &args.pegs);
    review(&papers, &marks, class, args)?;
    warn_of_misfits(&papers, &marks);
    warn_of_attendance(&places, &export.list, args.column.is_some());
    match &args.column {
        Some(title) => import::print(
            import_of(export, title, zip(places, marks), args)?,
            args.bom,
        ),
        None => Ok(write_rows(output()?, &papers, &marks)?),
    }
}

/// Keeps the papers of listed students, under their listed names, and gives each one's place in the list.
/// Where a paper's cells leave a doubt, it is the student's whose sheet it clearly answers.
fn identify(
    papers: &mut Vec<Paper>,
    list: &ClassList,
    class: &Class,
    pegs: &PegNames,
) -> Result<Vec<usize>, BadInput> {
    let named = Vec::from_iter(papers.iter().map(|paper| paper.student(list)));
    let ids_agree = zip(&*papers, &named).map(|(paper, &place)| paper.has_id_of(place?, list));
    let ids_agree = Vec::from_iter(ids_agree);
    // A form may have collected addresses that the list lacks, and then they say nothing.
    let has_listed_ids =
        2 * ids_agree.iter().filter(|&&it| it == Some(true)).count() >= papers.len();

    let mut places = Vec::new();
    for (row, mut paper) in std::mem::take(papers).into_iter().enumerate() {
        // It may be from a namesake who has left the list, or is not in it yet.
        let has_other_id = has_listed_ids && ids_agree[row] == Some(false);
        let place = match named[row] {
            Some(place) if !has_other_id => Some(place),
            _ => student_by_answers(&paper, list, class, pegs),
        };
        let Some(place) = place else {
            let cause = if has_other_id {
                "has another login or ID than in the class list"
            } else if paper.names_anybody(list) {
                "matches several rows of the class list"
            } else {
                "matches no row of the class list"
            };
            warn(format!("{} {cause}, and is not marked", paper.label()));
            continue;
        };
        paper.name.clone_from(&list.students[place].name);
        papers.push(paper);
        places.push(place);
    }
    if places.is_empty() {
        refuse!("no name among the answers is in the class list");
    }
    Ok(places)
}

fn student_by_answers(
    paper: &Paper,
    list: &ClassList,
    class: &Class,
    pegs: &PegNames,
) -> Option<usize> {
    /// Among more, one sheet might fit by chance.
    const MOST_CANDIDATES: usize = 5;
    let mut places = paper.candidates(list);
    if places.len() > MOST_CANDIDATES {
        return None;
    }
    places.retain(|&place| {
        let sheet = list.students[place].name.clone();
        Marked::new(paper, sheet, class, pegs).is_convincing()
    });
    match Vec::from_iter(places)[..] {
        [place] => Some(place),
        _ => None,
    }
}

/// A name that was corrected after the handout has another sheet, and only the teacher can know that.
fn warn_of_misfits(papers: &[Paper], marks: &[Marked]) {
    let misfits = zip(papers, marks).filter(|(_, marked)| marked.is_no_better_than_chance());
    let names = Vec::from_iter(misfits.map(|(paper, _)| quoted(&paper.name)));
    if !names.is_empty() {
        warn(format!(
            "warning: no better than chance: {}\n  \
             If the handout spells such a name otherwise, spell it so in the class list, and mark again.",
            names.join(", ")
        ));
    }
}

/// Refuses answers that are to other sheets, and otherwise says what the teacher should look at.
fn review(papers: &[Paper], marks: &[Marked], class: &Class, args: &Quiz) -> Result<(), BadInput> {
    if fit::is_no_better_than_chance(marks) {
        refuse!(
            "these answers are no better than chance, so nothing is marked. They were held against\n  {}\n\
             Give the handout's flags, its class list, and the seed that is printed on it, capitals included",
            args.sheet_flags(&class.seed)
        );
    }
    let mut other_sheets = Vec::new();
    for (paper, marked) in zip(papers, marks) {
        let name = quoted(&paper.name);
        if !marked.sheet.is_empty() && cell_key(&marked.sheet) != cell_key(&paper.name) {
            other_sheets.push(format!(
                "{name} answered the sheet of {}",
                quoted(&marked.sheet)
            ));
        }
        for (number, (outcome, typed)) in (1..).zip(zip(&marked.outcomes, &paper.answers)) {
            if let Outcome::Unreadable(why) = outcome {
                let typed = quoted(typed);
                warn(format!(
                    "{name}, question {number}: {typed} is no answer, and earns 0\n  {why}"
                ));
            }
        }
    }
    match &other_sheets[..] {
        [] => {}
        [only] => warn(only),
        [first, rest @ ..] => warn(format!("{first}, and likewise {} more", rest.len())),
    }
    Ok(())
}

fn warn_of_attendance(places: &[usize], list: &ClassList, is_for_import: bool) {
    let mut rows = vec![0; list.students.len()];
    for &place in places {
        rows[place] += 1;
    }
    for (student, rows) in zip(&list.students, rows) {
        let note = match rows {
            0 => "has no row of answers",
            1 => continue,
            _ if is_for_import => "has another row: the last counts",
            _ => "has another row: both are marked",
        };
        warn(format!("{} {note}", quoted(&student.name)));
    }
}

fn write_rows(mut output: Output, papers: &[Paper], marks: &[Marked]) -> io::Result<()> {
    for (paper, marked) in zip(papers, marks) {
        let mut fields = vec![
            ("name".to_owned(), json!(paper.name)),
            ("score".to_owned(), json!(marked.score())),
            ("points".to_owned(), json!(marked.outcomes.len())),
        ];
        for (number, outcome) in (1..).zip(&marked.outcomes) {
            let earned = match outcome {
                Outcome::Right => json!(1),
                Outcome::Wrong | Outcome::Unreadable(_) => json!(0),
                Outcome::Blank => Value::Null,
            };
            fields.push((number.to_string(), earned));
        }
        output.row(fields)?;
    }
    output.flush()
}

/// `marks` has each paper's student, and a later paper replaces an earlier one.
fn import_of<'a>(
    export: &'a Export,
    title: &str,
    marks: impl Iterator<Item = (usize, Marked)>,
    args: &Quiz,
) -> Result<Import<'a>, BadInput> {
    let mut import = Import::new(export, title)?;
    let points = match args.points {
        Some(given) => given.to_f64(),
        None => import.points_on_site()?.unwrap_or(args.count as f64),
    };
    import.points = Some(points);
    for (place, marked) in marks {
        let score = (100.0 * points * marked.score() as f64 / args.count as f64).round() / 100.0;
        let missed = (1..)
            .zip(&marked.outcomes)
            .filter(|(_, it)| **it != Outcome::Right);
        let comment = match &Vec::from_iter(missed.map(|(number, _)| number))[..] {
            [] => "Every answer is right.".to_owned(),
            missed => format!(
                "Questions not answered right: {}.",
                stretches(missed, "-").join(", ")
            ),
        };
        import.grades.insert(
            place,
            Grade {
                score,
                comment: Some(comment),
            },
        );
    }
    Ok(import)
}

/// With no class list, everyone has one sheet, unless the teacher has only left out `--students`.
/// Then the one sheet would fail them all. A few answers can fit any sheet by chance, so the sheets
/// of the names are taken only if they make most answers right.
fn mark_without_a_list(papers: &[Paper], class: &Class, names: &PegNames) -> Vec<Marked> {
    let (mut by_one_sheet, mut by_name) = (Vec::new(), Vec::new());
    for paper in papers {
        by_one_sheet.push(Marked::new(paper, String::new(), class, names));
        by_name.push(Marked::new(paper, paper.name.clone(), class, names));
    }
    let right = |marks: &[Marked]| marks.iter().map(Marked::score).sum::<usize>();
    if right(&by_name) <= right(&by_one_sheet) {
        return by_one_sheet;
    }
    if 2 * right(&by_name) > papers.iter().map(|paper| paper.answers.len()).sum() {
        warn("marked each row by the sheet of its name: add --students to check the names");
        return by_name;
    }
    warn("marked every row by the one sheet: if each student had their own, add --students");
    by_one_sheet
}
