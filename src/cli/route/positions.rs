//! Positions on standard input, for those too long to be an argument. A line holds one or two.

use std::{
    collections::VecDeque,
    io::{self, IsTerminal},
};

use crate::{
    cli::{failure::warn, output::cannot_read},
    host::platform::END_OF_INPUT_KEYS,
    puzzle::Position,
    text::{
        BadInput, number,
        pegs::PegNames,
        position, refuse,
        table::{Line, Lines, is_remark},
    },
};

/// Two positions of a million disks, written as stacks with a space after each comma, take 15.1 MiB.
const MAX_LINE_MIB: usize = 16;
const MAX_TITLE_LINES: usize = 20;
/// In the order of trying. The last two also stand between the pegs of one position.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];

/// A position as it was typed, or else with its full-width characters taken for ASCII.
pub fn read(text: &str, names: &PegNames) -> Result<Position, BadInput> {
    position::read_named(text, names).or_else(|error| {
        let narrow = number::ascii_width(text);
        if narrow == text {
            return Err(error);
        }
        position::read_named(&narrow, names)
    })
}

/// Where a header puts the positions: under `position`, or under `from` and `to`.
struct Columns {
    separator: char,
    places: Vec<usize>,
}

pub struct PositionLines<'a> {
    lines: Lines<'static>,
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
            lines: Lines::new(io::stdin(), MAX_LINE_MIB).map_err(cannot_read)?,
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
            let line = self.lines.next_line(before_waiting).map_err(cannot_read)?;
            let Some(Line { number, content }) = line else {
                self.is_at_top = false;
                break;
            };
            let content = match content {
                Ok(text) if holds_nothing(&text) => continue,
                Ok(text) => {
                    let positions = self.positions(&text);
                    // Only what is no position can be a header, since a peg may be named `from`.
                    if positions.is_err()
                        && let Some(columns) = header(&text)
                    {
                        self.columns = Some(columns);
                        self.unreported.clear();
                        self.is_at_top = false;
                        continue;
                    }
                    self.is_at_top &= positions.is_err() && self.unreported.len() < MAX_TITLE_LINES;
                    positions
                }
                Err(too_long) => {
                    self.is_at_top = false;
                    Err(too_long)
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
        let read_cell = |cell: &str| read(cell, self.names);
        if let Some(Columns { separator, places }) = &self.columns {
            let row = cells(line, *separator);
            let cell_at = |&place: &usize| row.get(place).copied().filter(|cell| !cell.is_empty());
            if places.first().and_then(cell_at).is_none() {
                refuse!("the cell for the position is empty");
            }
            return places.iter().filter_map(cell_at).map(read_cell).collect();
        }
        for separator in SEPARATORS {
            let mut filled = cells(line, separator);
            filled.retain(|cell| !cell.is_empty());
            if filled.len() < 2 {
                continue;
            }
            // `133 311` is two positions, but `1 3` and `left right` are the pegs of two disks.
            let is_pair = filled.len() == 2 && matches!(separator, '\t' | ';');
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

/// An empty row, a comment, or the line that tells Excel the separator.
fn holds_nothing(line: &str) -> bool {
    let bare = line.trim_matches(is_padding);
    bare.is_empty() || is_remark(bare) || bare.starts_with("sep=")
}

fn header(line: &str) -> Option<Columns> {
    let line = line.to_lowercase();
    SEPARATORS.into_iter().find_map(|separator| {
        let headings = cells(&line, separator);
        let place = |name| headings.iter().position(|&heading| heading == name);
        let first = place("position").or(place("from"))?;
        // A title may have the word "from" in it.
        let places: Vec<_> = [Some(first), place("to")].into_iter().flatten().collect();
        let is_sentence = separator == ' ' && headings.len() > places.len();
        (!is_sentence).then_some(Columns { separator, places })
    })
}

/// Splits at each separator outside quotes and brackets, as `[[2,1],[],[]]` is often left unquoted.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_in_quotes = false;
    let mut depth = 0usize;
    let ends_cell = |c: char| {
        match c {
            '"' => is_in_quotes = !is_in_quotes,
            '[' => depth += 1,
            ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && !is_in_quotes && depth == 0
    };
    line.split(ends_cell)
        .map(|cell| cell.trim_matches(is_padding))
        .collect()
}
