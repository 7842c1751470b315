//! A worked solution, as data that can be printed whole or asked a column at a time.

use super::answer::Answer;
use crate::{
    puzzle::{Disk, Solver},
    text::pegs::PegNames,
};

/// A longer run of columns is folded in [`Working::lines`].
const MOST_COLUMNS_PRINTED: usize = 64;
/// How many columns a folded run keeps at each end.
const COLUMNS_AT_EACH_END: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    /// The last is a text that ends with a colon, and so leads to the answer.
    pub entries: Vec<Entry>,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The method or a conclusion, in a sentence or two.
    Text(String),
    Column(Column),
}

/// The work for one disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub disk: Disk,
    /// Whose route the column is about. An Earl-equivalent has Dave's columns, then Earl's.
    pub solver: Solver,
    /// The column as a blank. It can be answered from the entries before it.
    pub prompt: String,
    /// Read a student's try with [`Answer::form`], and judge it with [`Answer::accepts`].
    pub expected: Answer,
    /// The column filled in, with the reason.
    pub sentence: String,
}

impl Entry {
    /// The entry as a worked example shows it.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Column(column) => &column.sentence,
        }
    }
}

impl Working {
    /// A line for each entry, not wrapped. The last line is the bare answer.
    pub fn lines(&self, names: &PegNames) -> Vec<String> {
        let are_columns =
            |a: &Entry, b: &Entry| matches!([a, b], [Entry::Column(_), Entry::Column(_)]);
        let mut lines = Vec::new();
        for run in self.entries.chunk_by(are_columns) {
            let start = lines.len();
            lines.extend(run.iter().map(|entry| entry.text().to_owned()));
            if run.len() > MOST_COLUMNS_PRINTED {
                let folded = start + COLUMNS_AT_EACH_END..lines.len() - COLUMNS_AT_EACH_END;
                let note = format!("… and so on for {} more disks …", folded.len());
                lines.splice(folded, [note]);
            }
        }
        lines.push(self.answer.write(names));
        lines
    }
}
