//! The `N K` on each line of a stream, which may be typed, or saved by a spreadsheet.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{
    lines::{Line, Lines, too_long},
    row::{self, Row, SEPARATORS},
};
use crate::text::{BadInput, number, refuse, safe::quoted};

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
    step: usize,
    width: usize,
}

/// Reads questions as they arrive.
pub struct Questions<'a> {
    lines: Lines<'a>,
    step_heading: &'a str,
    separators: Vec<char>,
    columns: Option<Columns>,
    /// Lines of words at the top. Only what follows shows whether they are titles or mistakes.
    /// None once the questions have begun.
    undecided: Option<Vec<(u64, String)>>,
    /// How many of those an empty line has set apart, as people do with a title.
    set_apart: usize,
    ready: VecDeque<Line<Entry>>,
}

impl<'a> Questions<'a> {
    /// `step_heading` is the column to take K from if a table has several that could be it, like
    /// `dave` in `disks,dave,earl`. If the lines are being typed, none is held back as a title.
    pub fn new(source: impl Read + 'a, step_heading: &'a str, is_typed: bool) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::new(source, MAX_LINE_MIB)?,
            step_heading,
            separators: [SEPARATORS.as_slice(), &[' ']].concat(),
            columns: None,
            undecided: (!is_typed).then(Vec::new),
            set_apart: 0,
            ready: VecDeque::new(),
        })
    }

    /// The next entry or bad line. See [`Lines::next_line`] for `before_waiting`.
    pub fn next_line(
        &mut self,
        before_waiting: &mut dyn FnMut(),
    ) -> io::Result<Option<Line<Entry>>> {
        while self.ready.is_empty() {
            let Some(Line { number, content }) = self.next_record(before_waiting)? else {
                self.decide_titles(false);
                break;
            };
            match content {
                Ok(text) => self.take(number, ascii_width(text)),
                Err(error) => self.push(number, Err(error)),
            }
        }
        Ok(self.ready.pop_front())
    }

    /// A line, with those after it if a table's cell of notes has line breaks in it.
    fn next_record(&mut self, before_waiting: &mut dyn FnMut()) -> io::Result<Option<Line>> {
        let mut record = self.lines.next_line(before_waiting)?;
        let (Some(columns), Some(Line { content, .. })) = (self.columns, &mut record) else {
            return Ok(record);
        };
        let is_open = |text: &str| Row::split(text, columns.separator).is_unfinished();
        let mut goes_on = columns.width > 2
            && content
                .as_ref()
                .is_ok_and(|text| !row::is_remark(text) && is_open(text));
        while goes_on && let Ok(text) = content {
            match self.lines.next_line(before_waiting)? {
                Some(Line {
                    content: Ok(more), ..
                }) if text.len() + more.len() < MAX_LINE_MIB << 20 => {
                    goes_on = is_open(&format!("\"{more}"));
                    text.push('\n');
                    text.push_str(&more);
                }
                Some(_) => *content = Err(too_long(MAX_LINE_MIB)),
                None => *content = Err(BadInput("a quote (\") is never closed".to_owned())),
            }
        }
        Ok(record)
    }

    fn take(&mut self, number: u64, text: String) {
        let bare = text.trim_matches(|c| is_gap(c) || c == '"');
        let is_words = !bare.starts_with(|c: char| c.is_numeric() || "+-−.".contains(c));
        if bare.is_empty() {
            self.set_apart = self.undecided.as_ref().map_or(0, Vec::len);
        } else if !is_words {
            self.push(number, self.question(&text));
        } else if let Some(separator) = row::declared_separator(&text) {
            self.separators = vec![separator];
        } else if let Some(columns) = self.header(text.trim_start_matches(['#', ' '])) {
            // A comment that names N and K says nothing of the lines below it.
            if !bare.starts_with('#') || columns.width == 2 {
                self.columns = Some(columns);
                self.undecided = None;
            }
        } else if is_comment(bare) {
            // A comment says nothing to us.
        } else if let Some(undecided) = &mut self.undecided
            && undecided.len() < MAX_TITLE_LINES
        {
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
        self.separators.iter().find_map(|&separator| {
            let row = Row::split(text.trim_end(), separator);
            let headings: Vec<String> = row.cells().map(|cell| heading_key(&cell)).collect();
            let find = |name: &&str| headings.iter().position(|heading| heading == name);
            let step = find(&self.step_heading).or_else(|| STEP_HEADINGS.iter().find_map(find))?;
            let columns = Columns {
                separator,
                disks: DISKS_HEADINGS.iter().find_map(find)?,
                step,
                width: row.used_width(),
            };
            // A sentence may have the words "disks" and "step" in it.
            (separator != ' ' || row.filled() == 2).then_some(columns)
        })
    }

    fn question(&self, text: &str) -> Result<Entry, BadInput> {
        let Some(columns) = self
            .columns
            .filter(|it| it.separator != ' ' && it.width > 2)
        else {
            return self.pair(text);
        };
        let row = Row::split(text, columns.separator);
        if row.used_width() > columns.width {
            refuse!(
                "{} has more cells than the header: put quotes around a number like \"1,000\"",
                quoted(text)
            );
        }
        let disks = row.cell(columns.disks).into_owned();
        let step = row.cell(columns.step).into_owned();
        if disks.is_empty() || step.is_empty() {
            return Err(not_a_question(text));
        }
        Ok(Entry::Question { disks, step })
    }

    /// A line that holds N and K alone, and perhaps a comment.
    fn pair(&self, text: &str) -> Result<Entry, BadInput> {
        let uncommented = text.split_once('#').map_or(text, |(before, _)| before);
        // Quotes, or a separator that no number has in it, show where `1,000` disks end.
        let cells = self.separators.iter().find_map(|&separator| {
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
        if self.columns.is_some_and(|it| it.step < it.disks) {
            std::mem::swap(&mut disks, &mut step);
        }
        Ok(Entry::Question { disks, step })
    }
}

/// A spreadsheet's errors, like `#N/A` and `#REF!`, are bad questions and not comments.
fn is_comment(line: &str) -> bool {
    let first_cell = line.split(is_gap).next().unwrap_or_default();
    let is_error = first_cell == "#N/A" || first_cell.ends_with(['!', '?']) && first_cell != "#!";
    row::is_remark(line) || (line.starts_with('#') && !is_error)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// N ends at the first gap, and K is all the rest, since it may have gaps in it: `20 1,000`.
fn split_loosely(text: &str) -> Option<(String, String)> {
    let unquoted = text.replace('"', "");
    let (disks, step) = unquoted.trim_matches(is_gap).split_once(is_gap)?;
    Some((disks.to_owned(), step.trim_start_matches(is_gap).to_owned()))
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

/// East Asian keyboards type `３，４` for `3,4`.
fn ascii_width(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each entry in short: `N|K`, `title 1` or `bad 1`.
    fn read(text: &str) -> Vec<String> {
        let mut questions = Questions::new(text.as_bytes(), "dave", false).unwrap();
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
    fn a_question_is_given_before_more_is_read() {
        let source = "n,k\r3,1\r".as_bytes().chain(io::repeat(b' '));
        let mut questions = Questions::new(source, "step", false).unwrap();
        let mut waits = 0;
        let line = questions.next_line(&mut || waits += 1).unwrap().unwrap();
        assert_eq!(line.number, 2);
        assert!(waits <= 2);
    }
}
