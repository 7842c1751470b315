//! A working as blanks to fill in, so that an error is caught in the column where it is made.

use super::{
    answer::Answer,
    generated::Question,
    kind::Kind,
    worded::{Ask, Script},
    working::{Column, Entry},
};
use crate::{
    puzzle::{Disk, Solver},
    text::pegs::PegNames,
};

#[derive(Debug, PartialEq, Eq)]
pub struct Blank {
    pub ask: Ask,
    /// The disk in whose column the answer goes.
    pub disk: Disk,
    /// How many columns, from the largest disk's, are known before it is filled in.
    pub known: usize,
}

impl Question {
    /// None for a `call`, which is found in one step. An `earl` starts from Dave's position, since
    /// finding that is a `state` question.
    pub fn blanks(&self, names: &PegNames) -> Vec<Blank> {
        let kind = self.kind();
        let entries = self.working(names).entries.into_iter();
        let columns: Vec<Column> = entries
            .filter_map(|entry| match entry {
                Entry::Column(column) => Some(column),
                Entry::Text(_) => None,
            })
            .filter(|column| kind != Kind::Earl || column.solver == Solver::Earl)
            .collect();
        let count = columns.len();
        let mut blanks = Vec::new();
        for (index, column) in columns.into_iter().enumerate() {
            // Of a move, each column but the last asks for the trip of the next disk down.
            let (disk, known) = match kind {
                Kind::Move if index + 1 < count => {
                    (Disk::above(column.disk.index() - 1), index + 1)
                }
                Kind::Move => (column.disk, index + 1),
                _ => (column.disk, index),
            };
            let mut answer = column.expected;
            // The last column is the move itself, so naming another disk makes it wrong.
            if let Answer::Move { disk, .. } = &mut answer
                && index + 1 == count
            {
                *disk = self.disk_moved();
            }
            let script = Script {
                wording: column.prompt,
                choices: Vec::new(),
                answer,
                replies: Vec::new(),
                hint: String::new(),
                why: column.sentence,
            };
            let ask = Ask::written(script, names);
            blanks.push(Blank { ask, disk, known });
        }
        if matches!(kind, Kind::Earl | Kind::Left) {
            let wording = "Add up the moves of all the disks. What is the total?";
            blanks.push(Blank {
                ask: Ask::reworded(self.clone(), wording.to_owned(), names),
                disk: Disk::above(0),
                known: count,
            });
        }
        blanks
    }
}
