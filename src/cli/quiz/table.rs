//! A table of answers: a form's, a spreadsheet's, or a course site's quiz report.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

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
    /// Its number under a bare `ID`, which is the student's in Canvas's report, but only counts
    /// the rows in a form's table.
    number: Option<String>,
    /// Any other words in it, such as under `Your name`.
    words: Vec<String>,
    pub answers: Vec<String>,
}

impl Paper {
    fn cells(&self) -> impl Iterator<Item = &String> {
        let cells = [&self.name].into_iter().chain(&self.ids).chain(&self.words);
        cells.filter(|cell| !cell.is_empty())
    }

    /// What to call it in a message.
    pub fn label(&self) -> String {
        let first = self.cells().chain(&self.number).next();
        quoted(first.map_or("", |cell| cell))
    }

    /// The place in the list of the one student whom the most cells name.
    pub fn student(&self, list: &ClassList) -> Option<usize> {
        let mut votes = BTreeMap::<usize, usize>::new();
        for cell in self.cells() {
            if let Some(place) = list.identify(cell) {
                // A slip in a number makes a classmate's more easily than a slip in a name.
                *votes.entry(place).or_default() += if has_letters(cell) { 2 } else { 1 };
            }
        }
        if let Some(place) = self.number.as_ref().and_then(|it| list.identify(it))
            && self
                .cells()
                .any(|cell| list.matching(cell).contains(&place))
        {
            *votes.entry(place).or_default() += 1;
        }
        let most = votes.values().copied().max();
        votes.retain(|_, count| Some(*count) == most);
        match Vec::from_iter(votes.into_keys())[..] {
            [place] => Some(place),
            _ => None,
        }
    }

    /// Everyone whose it could be: namesakes, or those with more names than were typed.
    pub fn candidates(&self, list: &ClassList) -> BTreeSet<usize> {
        let mut places = BTreeSet::new();
        for cell in self.cells().chain(&self.number) {
            places.extend(list.matching(cell));
            if has_letters(cell) {
                places.extend(list.resembling(cell));
            }
        }
        places
    }

    pub fn names_anybody(&self, list: &ClassList) -> bool {
        self.cells().any(|cell| !list.matching(cell).is_empty())
    }

    /// Whether it gives this student's login, address or ID. None if it gives none at all.
    pub fn has_id_of(&self, place: usize, list: &ClassList) -> Option<bool> {
        let is_theirs = |id: &String| list.matching(id).contains(&place);
        let mut ids = self.ids.iter().chain(&self.number).peekable();
        ids.peek().is_some().then(|| ids.any(is_theirs))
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
    let mut ids = Vec::from_iter(id_columns(header).into_iter().map(|(_, column)| column));
    let known = [&questions[..], &names.0, &ids].concat();
    let asks_for_name = header.cells().any(|it| name_key(&it).contains("name"));
    let mut number_column = None;
    // Where nothing else says whose a row is, `ID` must.
    if asks_for_name || !names.0.is_empty() || ids.len() > 1 {
        number_column = header.column(&["id"]);
    }
    ids.retain(|&column| Some(column) != number_column);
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
        let mut ids = Vec::from_iter(ids.iter().map(cell));
        let mut number = number_column.as_ref().map(cell);
        ids.extend(number.take_if(|it| has_letters(it)));
        ids.retain(|id| !id.is_empty());
        papers.push(Paper {
            name: names.name_in(row, header),
            ids,
            number,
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
