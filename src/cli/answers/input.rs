//! Standard input, for the commands that answer it line by line. It may be typed, or be a table as
//! a spreadsheet saved it. `questions` and `positions` say what is wanted of a line.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal, Read},
};

use crate::{
    cli::{
        failure::{Failure, Status, warn},
        output::{Output, Progress},
    },
    platform::END_OF_INPUT_KEYS,
    table::{Line, Reader, Row, SEPARATORS, heading_key, is_padding},
    text::{BadInput, decode, number::ascii_width, refuse, safe::quoted},
};

const MAX_TITLE_LINES: usize = 20;

/// What a command wants of each line.
pub trait Wanted {
    type Value;
    /// What someone at a terminal is told to type.
    const PROMPT: &'static str;
    const MAX_LINE_MIB: usize;
    /// Whether a value needs the second cell as well as the first.
    const NEEDS_BOTH: bool;
    /// For each of the two cells that make a value, its headings, best first.
    fn headings(&self) -> [Vec<&'static str>; 2];
    fn read(&self, row: &Row, layout: &Layout) -> Result<Self::Value, BadInput>;
    /// Whether a line that starts with a word may be a value with a slip in it, and so no title.
    fn may_be_meant(&self, _text: &str) -> bool {
        false
    }
}

/// What the lines so far say of those to come.
pub enum Layout {
    Typed,
    /// The last title had cells, as a header in words that we do not know has.
    Cells,
    Table(Header),
}

pub struct Header {
    pub row: Row,
    /// The columns of the two wanted cells.
    pub first: usize,
    pub second: Option<usize>,
}

impl Header {
    /// `Number of disks (N)` is the heading `numberofdisks`.
    fn find(row: &Row, headings: &[Vec<&str>; 2]) -> Option<Self> {
        let key = |cell: &str| heading_key(cell.split('(').next().unwrap_or(cell));
        let keys: Vec<String> = row.cells().map(|cell| key(&cell)).collect();
        let place = |heading: &&str| keys.iter().position(|key| key == heading);
        let header = Self {
            row: row.clone(),
            first: headings[0].iter().find_map(place)?,
            second: headings[1].iter().find_map(place),
        };
        // A sentence may have a heading among its words.
        let words = keys.iter().filter(|key| !key.is_empty()).count();
        (row.separator() != ' ' || words == header.wanted_cells()).then_some(header)
    }

    fn wanted_cells(&self) -> usize {
        1 + usize::from(self.second.is_some())
    }

    /// Whether the table has other columns than the wanted ones.
    pub fn has_notes(&self) -> bool {
        self.row.separator() != ' ' && self.row.used_width() > self.wanted_cells()
    }

    /// Whether the second of the wanted cells comes first.
    pub fn is_reversed(&self) -> bool {
        self.second.is_some_and(|second| second < self.first)
    }
}

pub struct Input<W: Wanted> {
    wanted: W,
    reader: Reader<'static>,
    layout: Layout,
    /// Bad lines at the top. Only what follows shows whether they are titles. None below the top,
    /// and at a terminal, where no line is held back.
    titles: Option<Vec<Title>>,
    ready: VecDeque<Line<W::Value>>,
}

struct Title {
    number: u64,
    text: String,
    refusal: BadInput,
    /// It may be a value with a slip in it, like `three 4`, and no empty line sets it apart.
    may_be_meant: bool,
}

impl<W: Wanted> Input<W> {
    pub fn from_stdin(wanted: W) -> Result<Self, BadInput> {
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            warn(format!("type {}; {END_OF_INPUT_KEYS} ends", W::PROMPT));
        }
        let source = decode::prompt_reader(io::stdin()).map_err(cannot_read)?;
        let mut input = Self::new(wanted, source);
        if is_typed {
            input.titles = None;
        }
        Ok(input)
    }

    pub fn new(wanted: W, source: impl Read + 'static) -> Self {
        let separators = [&SEPARATORS[..], &[' ']].concat();
        Self {
            wanted,
            reader: Reader::new(source, W::MAX_LINE_MIB, &separators),
            layout: Layout::Typed,
            titles: Some(Vec::new()),
            ready: VecDeque::new(),
        }
    }

    /// Answers each line as it arrives, and gives the worst status if there was a line. A bad one is
    /// reported, and the rest are still answered.
    pub fn answer_each(
        mut self,
        mut out: Output,
        mut answer: impl FnMut(W::Value, &mut Output) -> Result<Status, Failure>,
    ) -> Result<Option<Status>, Failure> {
        let progress = Progress::new(None, "lines");
        let mut worst = None;
        // A script may be waiting for our answers before it asks more.
        let mut flushed = Ok(());
        while let Some(line) = self.next(&mut || flushed = out.flush())?
            && flushed.is_ok()
        {
            out.input_line = Some(line.number);
            let value = line.content.map_err(Failure::from);
            let status = match value.and_then(|value| answer(value, &mut out)) {
                Err(Failure::Input(error)) => out.warn(error).map(|()| Status::Trouble)?,
                answered => answered?,
            };
            worst = worst.max(Some(status));
            progress.advance(1);
        }
        flushed.and(out.flush())?;
        Ok(worst)
    }

    /// Up to `most` values, where a bad line must stop the command.
    pub fn first_lines(mut self, most: usize) -> Result<Vec<W::Value>, BadInput> {
        let mut values = Vec::new();
        while values.len() < most
            && let Some(line) = self.next(&mut || ())?
        {
            match line.content {
                Ok(value) => values.push(value),
                Err(error) => refuse!("line {}: {error}", line.number),
            }
        }
        Ok(values)
    }

    /// The next value or bad line. `before_waiting` runs before a read that may block.
    pub fn next(
        &mut self,
        before_waiting: &mut dyn FnMut(),
    ) -> Result<Option<Line<W::Value>>, BadInput> {
        while self.ready.is_empty() {
            let line = self.reader.next_row(before_waiting).map_err(cannot_read)?;
            let Some(Line { number, content }) = line else {
                // Words with nothing below them are no title.
                for title in self.titles.take().unwrap_or_default() {
                    self.push(title.number, Err(title.refusal));
                }
                break;
            };
            for title in self.titles.iter_mut().flatten() {
                title.may_be_meant &= !self.reader.follows_gap;
            }
            match content {
                Ok(row) => self.take(number, &row),
                Err(refusal) => self.push(number, Err(refusal)),
            }
        }
        Ok(self.ready.pop_front())
    }

    fn take(&mut self, number: u64, row: &Row) {
        let text = ascii_width(row.text());
        let text = text.trim_matches(is_padding);
        // A spreadsheet's sums would pass for one more question.
        let is_total = row.cell(0).trim_matches(':').eq_ignore_ascii_case("total");
        let is_comment = is_total || self.is_comment(row, text);
        // Only what is no value can be a header, since a peg may be named `from`.
        let refusal = match self.wanted.read(row, &self.layout) {
            Ok(value) if !is_comment => return self.push(number, Ok(value)),
            other => other.err(),
        };
        let has_words = text.contains(char::is_alphabetic);
        if has_words && self.try_header(row) {
            return;
        }
        let (Some(refusal), false) = (refusal, is_comment) else {
            return;
        };
        let has_room = |titles: &&mut Vec<_>| has_words && titles.len() < MAX_TITLE_LINES;
        let Some(titles) = self.titles.as_mut().filter(has_room) else {
            return self.push(number, Err(refusal));
        };
        // A title's comma has a space after it.
        let has_cells = text.replace(", ", " ").contains(',');
        self.layout = if has_cells {
            Layout::Cells
        } else {
            Layout::Typed
        };
        let rest = text.split_once(is_padding).map(|(_, rest)| rest);
        let ends_in_number = rest.is_some_and(|rest| !rest.contains(char::is_alphabetic));
        titles.push(Title {
            number,
            text: text.to_owned(),
            refusal,
            may_be_meant: ends_in_number || self.wanted.may_be_meant(text),
        });
    }

    /// A row with as many cells as its header may start with an ID like `#1002`, and any line with
    /// a spreadsheet's error like `#N/A` or `#REF!`.
    fn is_comment(&self, row: &Row, text: &str) -> bool {
        let is_full = matches!(&self.layout, Layout::Table(header)
            if (2..=row.width()).contains(&header.row.used_width()) && row.separator() != ' ');
        let first = text.split(is_padding).next().unwrap_or(text);
        let is_error = first == "#N/A" || (first.ends_with(['!', '?']) && first != "#!");
        row.is_remark() || (text.starts_with('#') && !is_full && !is_error)
    }

    fn try_header(&mut self, row: &Row) -> bool {
        let headings = self.wanted.headings();
        // A table that lacks a needed column is told so. But below the top, in a comment or alone,
        // a word like "size" is too little to go on.
        let is_top = self.titles.is_some() && !row.is_remark();
        let is_enough =
            |it: Header| it.second.is_some() || !W::NEEDS_BOTH || (is_top && it.has_notes());
        let is_header = |row: &Row| Header::find(row, &headings).is_some_and(is_enough);
        let found = self.reader.try_header(row, is_header);
        let Some(header) = found.and_then(|row| Header::find(&row, &headings)) else {
            return false;
        };
        self.reader.has_notes = header.has_notes();
        self.layout = Layout::Table(header);
        self.titles = None;
        true
    }

    /// This ends the top. The lines held back were titles, unless they may have been meant.
    fn push(&mut self, number: u64, content: Result<W::Value, BadInput>) {
        for title in self.titles.take().unwrap_or_default() {
            let starts_a_value = |c: char| c.is_numeric() || "+-−.[#".contains(c);
            if title.may_be_meant || title.text.starts_with(starts_a_value) {
                self.push(title.number, Err(title.refusal));
            } else {
                let text = quoted(&title.text);
                warn(format!("line {}: took {text} for a title", title.number));
            }
        }
        self.ready.push_back(Line { number, content });
    }
}

fn cannot_read(error: io::Error) -> BadInput {
    BadInput(format!("cannot read standard input: {error}"))
}

/// A line's two halves, if a mark that no number or position has in it parts them: a tab, a
/// semicolon, a quote, or the separator of a `sep=` line.
pub fn halves(text: &str, separator: char) -> Option<[&str; 2]> {
    let is_mark = |c| matches!(c, '\t' | ';' | '"') || (c == separator && !matches!(c, ',' | ' '));
    let is_edge = |c| is_padding(c) || is_mark(c);
    let (first, second) = text.trim_matches(is_edge).split_once(is_mark)?;
    let halves = [first, second].map(|half| half.trim_matches(is_edge));
    (!halves[1].contains(is_mark)).then_some(halves)
}
