//! A table of answers: a form's, a spreadsheet's, or a course site's quiz report.

use std::{collections::BTreeMap, sync::LazyLock};

use regex_lite::Regex;

use crate::{
    cli::failure::warn,
    table::{ClassList, NameColumns, Row, Sheet, id_columns, name_key},
    text::{BadInput, numeral::counted, refuse, safe::quoted},
};

/// How an answer's column may be headed. The first way that a table has is taken: Moodle's
/// `Question 1` holds the question, and Canvas's `1.0` the points.
const HEADINGS: [&str; 3] = [
    r"^(?:response|antwort|réponse|respuesta) ?(\d+)$",
    // `Q4`, `Question 4: your answer`, or Canvas's `7001: Question 4`
    r"^(?:\d+: ?)?(?:question|q)[ ._#-]*(\d+)(?:\D|$)",
    // A spreadsheet may save `4` as `4.00`.
    r"^(\d+)(?:[.,]0*)?$",
];

static PATTERNS: LazyLock<[Regex; 3]> =
    LazyLock::new(|| HEADINGS.map(|it| Regex::new(it).expect("the table is well formed")));

/// One row of the table.
pub struct Paper {
    /// Empty if the table has no column of names.
    pub name: String,
    /// Its cells under headings for a login, an address or an ID.
    ids: Vec<String>,
    /// Any other words in it, such as under `Your name`.
    words: Vec<String>,
    pub answers: Vec<String>,
}

impl Paper {
    /// The place in the list of the student whom the most cells name. If there is no one such, says why.
    pub fn student(&self, list: &ClassList) -> Result<usize, String> {
        let cells = [&self.name].into_iter().chain(&self.ids).chain(&self.words);
        let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
        let mut votes = BTreeMap::<usize, usize>::new();
        for cell in &cells {
            if let Some(place) = list.identify(cell) {
                // A number counts for less, since a form's `ID` may only count its rows.
                *votes.entry(place).or_default() += if has_letters(cell) { 2 } else { 1 };
            }
        }
        let most = votes.values().copied().max();
        votes.retain(|_, count| Some(*count) == most);
        if let [place] = Vec::from_iter(votes.into_keys())[..] {
            return Ok(place);
        }
        let fits_any = cells.iter().any(|cell| !list.matching(cell).is_empty());
        let rows = if fits_any { "several rows" } else { "no row" };
        let name = quoted(cells.first().map_or("", |cell| cell));
        Err(format!(
            "{name} matches {rows} of the class list, and is not marked"
        ))
    }

    /// Whether it gives this student's login, address or ID. None if it gives none at all.
    pub fn has_id_of(&self, place: usize, list: &ClassList) -> Option<bool> {
        let is_theirs = |id: &String| list.matching(id).contains(&place);
        (!self.ids.is_empty()).then(|| self.ids.iter().any(is_theirs))
    }
}

fn has_letters(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

/// Without a class list, only a column of names can say whose a row is.
pub fn read(bytes: &[u8], count: usize, has_list: bool) -> Result<Vec<Paper>, BadInput> {
    let is_header = |row: &Row| {
        NameColumns::under(row).is_some()
            || (row.filled() > count && question_columns(row).len() >= count)
    };
    let table = Sheet::read(bytes, is_header)?;
    let header = table.header();
    let names = NameColumns::under(header);
    if names.is_none() && (!has_list || header.width() == 0) {
        refuse!("no column is headed 'name'");
    }
    let names = names.unwrap_or_default();
    let questions = question_columns(header);
    if questions.len() < count {
        let missing = questions.len() + 1;
        refuse!("no column is headed '{missing}' or 'Question {missing}'");
    } else if questions.len() > count {
        let count = counted(count as u64, "question");
        warn(format!(
            "the table has more than {count}: is --count that of the handout?"
        ));
    }
    let ids = Vec::from_iter(id_columns(header).into_iter().map(|(_, column)| column));
    let known = [&questions[..], &names.0, &ids].concat();
    let others = Vec::from_iter((0..header.width()).filter(|it| !known.contains(it)));

    let mut papers = Vec::new();
    for row in table.rows().iter().filter(|row| !row.is_remark()) {
        if row.used_width() > header.width() {
            let row = quoted(row.text());
            refuse!("{row} has more cells than the header. Put quotes around a cell with a comma");
        }
        let cells = Vec::from_iter(row.cells());
        let cell = |&column: &usize| cells.get(column).map_or("", |it| it).to_owned();
        let mut answers = Vec::from_iter(questions[..count].iter().map(cell));
        // That is how Moodle reports no answer.
        answers
            .iter_mut()
            .filter(|it| *it == "-")
            .for_each(String::clear);
        papers.push(Paper {
            name: names.name_in(row, header),
            ids: ids.iter().map(cell).filter(|it| !it.is_empty()).collect(),
            // A score or an attempt's number may happen to be somebody's ID.
            words: others
                .iter()
                .map(cell)
                .filter(|it| has_letters(it))
                .collect(),
            answers,
        });
    }
    if papers.is_empty() {
        refuse!("there is no row below the header");
    }
    Ok(papers)
}

/// The columns of question 1, 2 and so on, as far as the header has each.
fn question_columns(header: &Row) -> Vec<usize> {
    let headings = Vec::from_iter(header.cells().map(|cell| name_key(&cell)));
    let mut by_number = BTreeMap::new();
    for pattern in &*PATTERNS {
        for (column, heading) in headings.iter().enumerate() {
            let number = pattern
                .captures(heading)
                .and_then(|it| it[1].parse::<usize>().ok());
            by_number.entry(number).or_insert(column);
        }
    }
    (1..)
        .map_while(|number| by_number.get(&Some(number)))
        .copied()
        .collect()
}
