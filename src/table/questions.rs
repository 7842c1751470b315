//! The `N K` on each line of a stream, which may be typed, or saved by a spreadsheet.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    lines::Line,
    records::{Record, Records, is_gap},
    row::{Row, SEPARATORS},
};
use crate::{
    puzzle::Solver,
    text::{
        BadInput,
        number::{self, ascii_width},
        refuse,
        safe::quoted,
    },
};

const DISKS_HEADINGS: [&str; 6] = ["disks", "n", "discs", "ndisks", "numberofdisks", "size"];
const STEP_HEADINGS: [&str; 7] = ["step", "k", "move", "steps", "moves", "movenumber", "nth"];
/// Room for a step of a million disks' route, in binary.
const MAX_LINE_MIB: usize = 4;
const MAX_TITLE_LINES: usize = 20;

/// A line that the user should hear about. Headers, comments and empty lines give none.
#[derive(Debug, PartialEq, Eq)]
pub enum Entry {
    /// N and K, still to be read as numbers.
    Question {
        /// N.
        disks: String,
        /// K.
        step: String,
    },
    /// Words right above the first question, taken for a title. It deserves a note, in case it was
    /// meant as a question, but is no failure.
    Title(String),
}

/// Where a header puts N and K.
#[derive(Clone, Copy)]
struct Columns {
    separator: char,
    disks: usize,
    /// A table without it has no questions: K could be any of the other cells.
    step: Option<usize>,
    /// The column that says whose moves K counts.
    solver: Option<usize>,
    width: usize,
}

/// Reads questions as they arrive.
pub struct Questions<'a> {
    records: Records<'a>,
    step_heading: &'a str,
    solver: Solver,
    /// The separator of the last header, even one in words that we do not know. Below it,
    /// `20,33,608` is three cells and never move 33,608.
    table_separator: Option<char>,
    columns: Option<Columns>,
    /// Lines of words at the top. Only what follows shows whether they are titles or mistakes.
    /// None once the questions have begun.
    undecided: Option<Vec<(u64, String)>>,
    /// How many of those an empty line has set apart, as people do with a title.
    set_apart: usize,
    ready: VecDeque<Line<Entry>>,
}

impl<'a> Questions<'a> {
    /// K counts the moves of `solver`. `step_heading` is the column to take it from if a table has
    /// several that could be it. If the lines are being typed, none is held back as a title.
    pub fn new(
        source: impl Read + 'a,
        step_heading: &'a str,
        solver: Solver,
        is_typed: bool,
    ) -> io::Result<Self> {
        let separators = [SEPARATORS.as_slice(), &[' ']].concat();
        Ok(Self {
            records: Records::new(source, MAX_LINE_MIB, &separators)?,
            step_heading,
            solver,
            table_separator: None,
            columns: None,
            undecided: (!is_typed).then(Vec::new),
            set_apart: 0,
            ready: VecDeque::new(),
        })
    }

    /// The next entry or bad line. `before_waiting` runs before a read that may block.
    pub fn next_line(
        &mut self,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<Option<Line<Entry>>> {
        while self.ready.is_empty() {
            let Some(Line { number, content }) = self.records.next_record(before_waiting)? else {
                self.decide_titles(false);
                break;
            };
            match content {
                Ok(Record::Empty) => self.set_apart = self.undecided.as_ref().map_or(0, Vec::len),
                Ok(Record::Comment(text)) => self.take_comment(&ascii_width(&text)),
                Ok(Record::Text(text)) => self.take(number, ascii_width(&text).into_owned()),
                Err(error) => self.push(number, Err(error)),
            }
        }
        Ok(self.ready.pop_front())
    }

    /// `# n,k` is a header, but a longer comment that names N and K says nothing of the lines below.
    fn take_comment(&mut self, text: &str) {
        let columns = self.header(text.trim_start_matches(['#', ' ']));
        if let Some(columns) = columns.filter(|it| it.width == 2 && it.step.is_some()) {
            self.begin_table(columns);
        }
    }

    fn begin_table(&mut self, columns: Columns) {
        self.columns = Some(columns);
        self.undecided = None;
        self.table_separator = Some(columns.separator).filter(|&it| it != ' ');
        self.records
            .expect_notes(self.table_separator.filter(|_| columns.width > 2));
    }

    fn take(&mut self, number: u64, text: String) {
        let bare = text.trim_matches(|c| is_gap(c) || c == '"');
        let is_words = !bare.starts_with(|c: char| c.is_numeric() || "+-−.".contains(c));
        if !is_words {
            self.push(number, self.question(&text));
        } else if let Some(columns) = self.header(&text) {
            self.begin_table(columns);
        } else if let Some(undecided) = &mut self.undecided
            && undecided.len() < MAX_TITLE_LINES
        {
            // A title's comma has a space after it.
            let cells = bare.replace(", ", " ");
            self.table_separator = SEPARATORS.into_iter().find(|&it| cells.contains(it));
            undecided.push((number, text));
        } else {
            self.decide_titles(false);
            self.push(number, self.question(&text));
        }
    }

    fn push(&mut self, number: u64, content: Result<Entry, BadInput>) {
        self.decide_titles(true);
        self.ready.push_back(Line { number, content });
    }

    /// Words with no question below them are mistakes. So is `three 4`, unless it is set apart.
    fn decide_titles(&mut self, questions_follow: bool) {
        let undecided = self.undecided.take().unwrap_or_default();
        for (index, (number, text)) in undecided.into_iter().enumerate() {
            let ends_in_number =
                split_loosely(&text).is_some_and(|(_, step)| !step.contains(char::is_alphabetic));
            let content = if questions_follow && (index < self.set_apart || !ends_in_number) {
                Ok(Entry::Title(text))
            } else {
                Err(not_a_question(&text))
            };
            self.ready.push_back(Line { number, content });
        }
    }

    fn header(&self, text: &str) -> Option<Columns> {
        self.records.separators().iter().find_map(|&separator| {
            let row = Row::split(text.trim_end(), separator);
            let headings: Vec<String> = row.cells().map(|cell| heading_key(&cell)).collect();
            let find = |name: &&str| headings.iter().position(|heading| heading == name);
            let columns = Columns {
                separator,
                disks: DISKS_HEADINGS.iter().find_map(find)?,
                step: find(&self.step_heading)
                    .or_else(|| STEP_HEADINGS.iter().find_map(find))
                    .or_else(|| find(&self.solver.key())),
                solver: find(&"solver"),
                width: row.used_width(),
            };
            let is_header = match columns.step {
                // A sentence may have the words "disks" and "step" in it.
                Some(_) => separator != ' ' || row.filled() == 2,
                // A row of a table may have a cell that says "size".
                None => separator != ' ' && row.filled() > 1 && self.undecided.is_some(),
            };
            is_header.then_some(columns)
        })
    }

    fn question(&self, text: &str) -> Result<Entry, BadInput> {
        let Some(columns) = self.columns else {
            return self.pair(text);
        };
        let Some(step_column) = columns.step else {
            refuse!(
                "the header has no column for K: head it '{}'",
                self.step_heading
            );
        };
        if columns.separator == ' ' || columns.width <= 2 {
            return self.pair(text);
        }
        let row = Row::split(text, columns.separator);
        if row.used_width() > columns.width {
            return Err(too_many_cells(text));
        }
        if let Some(named) = columns.solver.map(|column| row.cell(column))
            && let Some(other) = Solver::BOTH
                .into_iter()
                .find(|it| it.key().eq_ignore_ascii_case(&named))
            && other != self.solver
        {
            refuse!(
                "this row counts {other}'s moves, and the command counts {}'s. Drop the 'solver' \
                 column, or use `move` or `state` with --solver {}",
                self.solver,
                other.key()
            );
        }
        let disks = row.cell(columns.disks).into_owned();
        let step = row.cell(step_column).into_owned();
        if disks.is_empty() {
            refuse!("the cell for the number of disks is empty");
        } else if step.is_empty() {
            refuse!("the cell for the step is empty");
        }
        Ok(Entry::Question { disks, step })
    }

    /// A line that holds N and K alone, and perhaps a comment.
    fn pair(&self, text: &str) -> Result<Entry, BadInput> {
        let uncommented = text.split_once('#').map_or(text, |(before, _)| before);
        if self
            .table_separator
            .is_some_and(|it| Row::split(uncommented, it).filled() > 2)
        {
            return Err(too_many_cells(text));
        }
        // Quotes, or a separator that no number has in it, show where `1,000` disks end.
        let cells = self.records.separators().iter().find_map(|&separator| {
            let is_exact = uncommented.contains(separator)
                && (uncommented.contains('"') || !matches!(separator, ',' | ' '));
            let row = is_exact.then(|| Row::split(uncommented, separator))?;
            let bare = |cell: &str| cell.replace('"', "").trim_matches(is_gap).to_owned();
            let cells = row.cells().map(|cell| bare(&cell));
            let mut filled = cells.filter(|cell| !cell.is_empty());
            let pair = (filled.next()?, filled.next()?);
            // A typed line may mix its gaps. In `20 "1,000"`, the comma ends no cell.
            let first_cell = row.cells().find(|cell| !bare(cell).is_empty())?;
            let is_whole = number::count(first_cell.trim_matches(is_gap)).is_ok();
            (is_whole && filled.next().is_none()).then_some(pair)
        });
        let (mut disks, mut step) = cells
            .or_else(|| split_loosely(uncommented))
            .ok_or_else(|| not_a_question(text))?;
        if self.columns.is_some_and(|it| it.step < Some(it.disks)) {
            std::mem::swap(&mut disks, &mut step);
        }
        Ok(Entry::Question { disks, step })
    }
}

/// N ends at the first gap, and K is all the rest, since it may have gaps in it: `20 1,000`.
fn split_loosely(text: &str) -> Option<(String, String)> {
    let unquoted = text.replace('"', "");
    let (disks, step) = unquoted.trim_matches(is_gap).split_once(is_gap)?;
    Some((disks.to_owned(), step.trim_start_matches(is_gap).to_owned()))
}

fn too_many_cells(text: &str) -> BadInput {
    BadInput(format!(
        "{} has more cells than expected: head the columns 'disks' and 'step', and put quotes \
         around a number like \"1,000\"",
        quoted(text)
    ))
}

fn not_a_question(text: &str) -> BadInput {
    BadInput(format!(
        "{} is not a question: give N and K, like 3 4",
        quoted(text)
    ))
}

/// `Number of disks (N)` as `numberofdisks`.
fn heading_key(heading: &str) -> String {
    let named = heading.split_once('(').map_or(heading, |(name, _)| name);
    named
        .replace(|c: char| !c.is_alphanumeric(), "")
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry in short: `N|K`, `title 1` or `bad 1`.
    fn read(text: &str) -> Vec<String> {
        let mut questions = Questions::new(text.as_bytes(), "move", Solver::Dave, false).unwrap();
        std::iter::from_fn(|| questions.next_line(&mut || ()).unwrap())
            .map(|line| match line.content {
                Ok(Entry::Question { disks, step }) => format!("{disks}|{step}"),
                Ok(Entry::Title(_)) => format!("title {}", line.number),
                Err(_) => format!("bad {}", line.number),
            })
            .collect()
    }

    #[test]
    fn typed_and_saved_questions_read_alike() {
        for text in [
            "3 1\n20 1,000",
            "\u{feff}3,1,\r\n,,\r\n\"20\",\"1,000\"\r\n",
            "# week 2\n３，１ # easy\r20\t1,000\n",
            ",3;1\n20 \"1,000\"\n",
            "3 1;\n20;1,000,\n",
            "N K\n3  1\n20,1,000\n",
            "sep=|\nHomework 3\nk|n\n1|3\n1,000|20\n",
            "who;Step (K);Disks\nAnn;1;3\n\"Bo\nLi\";1,000;20\n",
            "disks,earl,dave\n3,2,1\n20,9,\"1,000\"\n",
        ] {
            assert_eq!(read(text), ["3|1", "20|1,000"], "{text}");
        }
        assert_eq!(read("\"1,000\",5\n1,000;5"), ["1,000|5", "1,000|5"]);
    }

    #[test]
    fn a_bad_question_is_never_passed_over() {
        assert_eq!(read("three four\n"), ["bad 1"]);
        assert_eq!(read("three 4\n3 1\n"), ["bad 1", "3|1"]);
        assert_eq!(read("3 1\nwhat\n7\n"), ["3|1", "bad 2", "bad 3"]);
        assert_eq!(read("#easy\n3,1\n#REF!,4\n"), ["3|1", "bad 3"]);
        assert_eq!(read("Homework 4\n\n3 1\n"), ["title 1", "3|1"]);
        assert_eq!(read("Scheiben;Zug\n3;1\n"), ["title 1", "3|1"]);
        assert_eq!(
            read("n,k,who\n20,1,000,Bo\n3,,Cy\n3,1,\"Di\n"),
            ["bad 2", "bad 3", "bad 4"]
        );
    }

    #[test]
    fn cells_under_a_header_are_never_joined_into_one_number() {
        assert_eq!(read("disks,dave,earl\n20,33,608\n"), ["20|33"]);
        assert_eq!(read("disks,earl,x\n20,33,608\n"), ["bad 2"]);
        assert_eq!(read("x,disks\n4,3\n"), ["bad 2"]);
        assert_eq!(read("n,k\n20,33,608\n"), ["bad 2"]);
        assert_eq!(read("Scheiben,Zug,x\n20,33,608\n"), ["title 1", "bad 2"]);
        assert_eq!(
            read("Week 3, part b\n20,33,608\n"),
            ["title 1", "20|33,608"]
        );
    }

    #[test]
    fn a_row_about_the_other_solver_is_refused() {
        assert_eq!(
            read("disks,solver,move\n3,Earl,4\n3,dave,5\n3,,6\n"),
            ["bad 2", "3|5", "3|6"]
        );
    }

    #[test]
    fn a_question_is_given_before_more_is_read() {
        let source = "n,k\r3,1\r".as_bytes().chain(io::repeat(b' '));
        let mut questions = Questions::new(source, "step", Solver::Dave, false).unwrap();
        let mut waits = 0;
        let line = questions.next_line(&mut || waits += 1).unwrap().unwrap();
        assert_eq!(line.number, 2);
        assert!(waits <= 2);
    }
}
