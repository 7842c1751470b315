//! `--mark`: judges a table of the students' answers.

use std::{collections::HashSet, path::Path};

use serde_json::{Value, json};

use super::class::{Class, read_input};
use crate::{
    cli::{
        args::quiz::Quiz,
        failure::{Failure, warn},
        output::Output,
    },
    question::Question,
    table::{ClassList, NameColumns, Row, Sheet, cell_key, heading_key},
    text::{BadInput, numeral::counted, pegs::PegNames, refuse, safe::quoted},
};

/// One row of the table.
struct Paper {
    name: String,
    answers: Vec<String>,
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Right,
    Wrong,
    /// It earns nothing, but the teacher may be able to read it.
    Unreadable(BadInput),
    Blank,
}

pub fn write(mut output: Output, path: &Path, class: &Class, args: &Quiz) -> Result<(), Failure> {
    let mut papers = read_input(path, "answers", |bytes| read_papers(bytes, args.count))?;
    if let Some(list) = &class.list {
        papers.retain_mut(|paper| identify(paper, list));
        if papers.is_empty() {
            refuse!("no name among the answers is in the class list");
        }
        warn_of_attendance(&papers, list);
    }
    let is_by_name = class.list.is_some() || fits_names(&papers, class, &args.pegs);
    for paper in &papers {
        let student = if is_by_name { &paper.name } else { "" };
        let marks = paper.marks(&class.questions(student), &args.pegs);
        let mut fields = vec![
            ("name".to_owned(), json!(paper.name)),
            ("score".to_owned(), json!(score(&marks))),
            ("points".to_owned(), json!(marks.len())),
        ];
        for (number, (mark, typed)) in (1..).zip(marks.into_iter().zip(&paper.answers)) {
            if let Outcome::Unreadable(why) = &mark {
                let (name, typed) = (quoted(&paper.name), quoted(typed));
                warn(format!(
                    "{name}, question {number}: {typed} is no answer, and earns 0\n  {why}"
                ));
            }
            let earned = match mark {
                Outcome::Right => json!(1),
                Outcome::Wrong | Outcome::Unreadable(_) => json!(0),
                Outcome::Blank => Value::Null,
            };
            fields.push((number.to_string(), earned));
        }
        output.row(fields)?;
    }
    Ok(output.flush()?)
}

impl Paper {
    fn marks(&self, questions: &[Question], names: &PegNames) -> Vec<Outcome> {
        let mark =
            |(question, typed): (&Question, &String)| match question.form().read(typed, names) {
                Ok(given) if question.full_answer().accepts(&given) => Outcome::Right,
                Ok(_) => Outcome::Wrong,
                Err(_) if typed.is_empty() => Outcome::Blank,
                Err(why) => Outcome::Unreadable(why),
            };
        questions.iter().zip(&self.answers).map(mark).collect()
    }
}

fn score(marks: &[Outcome]) -> usize {
    marks.iter().filter(|&mark| *mark == Outcome::Right).count()
}

fn read_papers(bytes: &[u8], count: usize) -> Result<Vec<Paper>, BadInput> {
    let table = Sheet::read(bytes, |row| NameColumns::under(row).is_some())?;
    let header = table.header();
    let Some(name_columns) = NameColumns::under(header) else {
        refuse!("no column is headed 'name'");
    };
    let mut columns = Vec::new();
    for number in 1..=count {
        let Some(column) = question_column(header, number) else {
            refuse!("no column is headed '{number}' or 'Question {number}'");
        };
        columns.push(column);
    }
    if question_column(header, count + 1).is_some() {
        let questions = counted(count as u64, "question");
        warn(format!(
            "the table has more than {questions}: is --count that of the handout?"
        ));
    }
    let mut papers = Vec::new();
    for row in table.rows().iter().filter(|row| !row.is_remark()) {
        if row.used_width() > header.width() {
            let row = quoted(row.text());
            refuse!("{row} has more cells than the header. Put quotes around a cell with a comma");
        }
        papers.push(Paper {
            name: name_columns.name_in(row, header),
            answers: columns.iter().map(|&it| row.cell(it).into()).collect(),
        });
    }
    if papers.is_empty() {
        refuse!("there is no row below the header");
    }
    Ok(papers)
}

/// A form heads it `Question 4` or `Q4`, and a spreadsheet may save `4` as `4.00`.
fn question_column(header: &Row, number: usize) -> Option<usize> {
    let bare = cell_key(&number.to_string());
    let in_words = [format!("question{number}"), format!("q{number}")];
    let is_wanted = |cell: &str| cell_key(cell) == bare || in_words.contains(&heading_key(cell));
    header.cells().position(|cell| is_wanted(&cell))
}

/// Gives a paper its student's name as the list spells it, since the sheet depends on that.
fn identify(paper: &mut Paper, list: &ClassList) -> bool {
    let Some(place) = list.identify(&paper.name) else {
        let rows = match list.matching(&paper.name).len() {
            0 => "no row",
            _ => "several rows",
        };
        let name = quoted(&paper.name);
        warn(format!(
            "{name} matches {rows} of the class list, and is not marked"
        ));
        return false;
    };
    paper.name.clone_from(&list.students[place].name);
    true
}

fn warn_of_attendance(papers: &[Paper], list: &ClassList) {
    let mut seen = HashSet::new();
    for paper in papers.iter().filter(|it| !seen.insert(&it.name)) {
        warn(format!(
            "{} has another row: both are marked",
            quoted(&paper.name)
        ));
    }
    for student in list.students.iter().filter(|it| !seen.contains(&it.name)) {
        warn(format!("{} has no row of answers", quoted(&student.name)));
    }
}

/// With no class list, everyone has one sheet, unless the teacher has only left out `--students`.
/// Then the one sheet would fail them all. A few answers can fit any sheet by chance, so the sheets
/// of the names are taken only if they make most answers right.
fn fits_names(papers: &[Paper], class: &Class, names: &PegNames) -> bool {
    let one_sheet = class.questions("");
    let (mut by_one_sheet, mut by_name) = (0, 0);
    for paper in papers {
        by_one_sheet += score(&paper.marks(&one_sheet, names));
        by_name += score(&paper.marks(&class.questions(&paper.name), names));
    }
    if by_name <= by_one_sheet {
        return false;
    }
    let are_most_right = 2 * by_name > papers.len() * one_sheet.len();
    warn(match are_most_right {
        true => "marked each row by the sheet of its name: add --students to check the names",
        false => "marked every row by the one sheet: if each student had their own, add --students",
    });
    are_most_right
}
