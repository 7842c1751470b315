//! Positions on standard input, for those too long to be an argument. A line holds one or two.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
};

use crate::{
    cli::{failure::warn, output::cannot_read},
    platform::END_OF_INPUT_KEYS,
    puzzle::Position,
    table::{Line, Record, Records, Row},
    text::{BadInput, pegs::PegNames, position, refuse},
};

/// Two positions of a million disks, written as stacks with a space after each comma, take 15.1 MiB.
const MAX_LINE_MIB: usize = 16;
const MAX_TITLE_LINES: usize = 20;
/// In the order of trying. The last two also stand between the pegs of one position.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// Where a header puts the positions: under `position`, or under `from` and `to`.
struct Columns {
    separator: char,
    places: Vec<usize>,
    has_notes: bool,
}

pub struct PositionLines<'a> {
    records: Records<'static>,
    names: &'a PegNames,
    columns: Option<Columns>,
    /// Whether a header may still come, which would make titles of the bad lines above it.
    is_at_top: bool,
    unreported: VecDeque<Line<Vec<Position>>>,
}

impl<'a> PositionLines<'a> {
    /// `wanted` tells someone at a terminal what to type.
    pub fn from_stdin(names: &'a PegNames, wanted: &str) -> Result<Self, BadInput> {
        let is_typed = io::stdin().is_terminal();
        if is_typed {
            warn(format_args!("type {wanted}; {END_OF_INPUT_KEYS} ends"));
        }
        Ok(Self {
            records: Records::new(io::stdin(), MAX_LINE_MIB, &SEPARATORS).map_err(cannot_read)?,
            names,
            columns: None,
            is_at_top: !is_typed,
            unreported: VecDeque::new(),
        })
    }

    /// The next line that has positions or is bad. `before_waiting` runs before a read that may block.
    pub fn next_line(
        &mut self,
        before_waiting: &mut dyn FnMut(),
    ) -> Result<Option<Line<Vec<Position>>>, BadInput> {
        while self.is_at_top || self.unreported.is_empty() {
            let line = self
                .records
                .next_record(before_waiting)
                .map_err(cannot_read)?;
            let Some(Line { number, content }) = line else {
                self.is_at_top = false;
                break;
            };
            let content = match content {
                Ok(Record::Empty | Record::Comment(_)) => continue,
                Ok(Record::Text(text)) => {
                    let positions = self.positions(&text);
                    // Only what is no position can be a header, since a peg may be named `from`.
                    if positions.is_err()
                        && let Some(columns) = header(&text, self.records.separators())
                    {
                        self.records
                            .expect_notes(columns.has_notes.then_some(columns.separator));
                        self.columns = Some(columns);
                        self.unreported.clear();
                        self.is_at_top = false;
                        continue;
                    }
                    self.is_at_top &= positions.is_err() && self.unreported.len() < MAX_TITLE_LINES;
                    positions
                }
                Err(error) => {
                    self.is_at_top = false;
                    Err(error)
                }
            };
            self.unreported.push_back(Line { number, content });
        }
        Ok(self.unreported.pop_front())
    }

    /// The next line's positions, where a bad line must stop the command.
    pub fn next_good_line(&mut self) -> Result<Option<Vec<Position>>, BadInput> {
        let Some(Line { number, content }) = self.next_line(&mut || ())? else {
            return Ok(None);
        };
        match content {
            Ok(positions) => Ok(Some(positions)),
            Err(error) => refuse!("line {number}: {error}"),
        }
    }

    fn positions(&self, line: &str) -> Result<Vec<Position>, BadInput> {
        let read_cell = |cell: &str| position::read_named(cell, self.names);
        if let Some(Columns {
            separator, places, ..
        }) = &self.columns
        {
            let row = cells(line, *separator);
            let cell_at = |&place: &usize| {
                row.get(place)
                    .map(String::as_str)
                    .filter(|cell| !cell.is_empty())
            };
            if places.first().and_then(cell_at).is_none() {
                refuse!("the cell for the position is empty");
            }
            return places.iter().filter_map(cell_at).map(read_cell).collect();
        }
        for &separator in self.records.separators() {
            let row = cells(line, separator);
            let mut filled: Vec<_> = row.iter().map(String::as_str).collect();
            filled.retain(|cell| !cell.is_empty());
            if filled.len() < 2 {
                continue;
            }
            // `133 311` is two positions, but `1 3` and `left right` are the pegs of two disks.
            let is_pair = filled.len() == 2 && !matches!(separator, ',' | ' ');
            let has_many_disks = |cell: &&str| read_cell(cell).is_ok_and(|it| it.disks().get() > 1);
            if (is_pair || filled.iter().any(has_many_disks))
                && let Ok(positions) = filled.into_iter().map(read_cell).collect()
            {
                return Ok(positions);
            }
        }
        Ok(vec![read_cell(line.trim_matches(is_padding))?])
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

fn header(line: &str, separators: &[char]) -> Option<Columns> {
    let line = line.to_lowercase();
    separators.iter().find_map(|&separator| {
        let headings = cells(&line, separator);
        let place = |name| headings.iter().position(|heading| heading == name);
        let first = place("position").or(place("from"))?;
        let places: Vec<_> = [Some(first), place("to")].into_iter().flatten().collect();
        let has_notes = headings.len() > places.len();
        // A title may have the word "from" in it.
        let is_sentence = separator == ' ' && has_notes;
        (!is_sentence).then_some(Columns {
            separator,
            places,
            has_notes,
        })
    })
}

/// A row's cells, with stacks in one piece, as `[[2,1],[],[]]` is often left unquoted.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    let mut open_brackets = 0;
    for piece in Row::split(line, separator).cells() {
        match cells.last_mut() {
            Some(stacks) if open_brackets > 0 => {
                stacks.push(separator);
                stacks.push_str(&piece);
            }
            _ => cells.push(piece.trim_matches(is_padding).to_owned()),
        }
        if cells.last().is_some_and(|cell| cell.starts_with('[')) {
            open_brackets += piece.matches('[').count();
            open_brackets = open_brackets.saturating_sub(piece.matches(']').count());
        }
    }
    cells
}
