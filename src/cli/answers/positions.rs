//! Positions on a line of standard input, for those too long to be an argument. A line holds one or two.

use std::iter;

use super::input::{Layout, Wanted, halves};
use crate::{
    puzzle::Position,
    table::{Row, is_padding},
    text::{BadInput, pegs::PegNames, position, refuse},
};

pub struct Positions<'a>(pub &'a PegNames);

impl Wanted for Positions<'_> {
    type Value = Vec<Position>;
    const PROMPT: &'static str = "a position on each line, or FROM and TO for solve";
    /// Two positions of a million disks, written as stacks with a space after each comma, take 15.1 MiB.
    const MAX_LINE_MIB: usize = 16;
    const NEEDS_BOTH: bool = false;

    fn headings(&self) -> [Vec<&'static str>; 2] {
        [vec!["position", "positions", "from"], vec!["to"]]
    }

    fn read(&self, row: &Row, layout: &Layout) -> Result<Vec<Position>, BadInput> {
        let Layout::Table(header) = layout else {
            return self.typed(row);
        };
        if row.separator() == ' ' {
            let mut positions = self.typed(row)?;
            if header.is_reversed() {
                positions.reverse();
            }
            return Ok(positions);
        } else if header.row.used_width() == 1 {
            return Ok(vec![self.one(row.text())?]);
        }
        let cells = with_whole_stacks(row.cells());
        let cell = |column: usize| cells.get(column).filter(|cell| !cell.is_empty());
        let Some(first) = cell(header.first) else {
            refuse!("the cell for the position is empty");
        };
        let wanted = iter::once(first).chain(header.second.and_then(cell));
        wanted.map(|cell| self.one(cell)).collect()
    }

    /// `abd` and `left rigth` start as positions do.
    fn may_be_meant(&self, text: &str) -> bool {
        let two_letters: String = text.chars().take(2).collect();
        let first_word = text.split(is_padding).next().unwrap_or(text);
        self.one(&two_letters).is_ok() || self.one(first_word).is_ok()
    }
}

impl Positions<'_> {
    fn one(&self, text: &str) -> Result<Position, BadInput> {
        position::read_named(text.trim_matches(is_padding), self.0)
    }

    fn typed(&self, row: &Row) -> Result<Vec<Position>, BadInput> {
        if let Some([from, to]) = halves(row.text(), row.separator())
            && let (Ok(from), Ok(to)) = (self.one(from), self.one(to))
        {
            return Ok(vec![from, to]);
        }
        // `133 311` is two positions, but `1 3` and `left right` are the pegs of two disks.
        for gap in [',', ' '] {
            let mut cells = with_whole_stacks(row.text().split(gap));
            cells.retain(|cell| !cell.trim_matches(is_padding).is_empty());
            let has_many_disks =
                |cell: &String| self.one(cell).is_ok_and(|it| it.disks().get() > 1);
            if cells.len() > 1
                && cells.iter().any(has_many_disks)
                && let Ok(positions) = cells.iter().map(|cell| self.one(cell)).collect()
            {
                return Ok(positions);
            }
        }
        Ok(vec![self.one(row.text())?])
    }
}

/// The same cells with stacks in one piece, as `[[2,1],[],[]]` is often left unquoted.
fn with_whole_stacks(pieces: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut cells: Vec<String> = Vec::new();
    let mut open_brackets = 0;
    for piece in pieces {
        let piece = piece.as_ref();
        match cells.last_mut() {
            Some(stacks) if open_brackets > 0 => stacks.extend([",", piece]),
            _ => cells.push(piece.trim_matches(is_padding).to_owned()),
        }
        if cells.last().is_some_and(|cell| cell.starts_with('[')) {
            open_brackets += piece.matches('[').count();
            open_brackets = open_brackets.saturating_sub(piece.matches(']').count());
        }
    }
    cells
}
