//! A working as blanks to fill in, so that an error is caught in the column where it is made.

use super::{
    answer::Answer,
    generated::Question,
    kind::Kind,
    kinds::bits,
    scene::Scene,
    worded::{Ask, Script},
    working::{Column, Entry},
};
use crate::{
    puzzle::{Disk, Solver, Step},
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
    /// An `earl` starts from Dave's position, since finding that is a `state` question.
    fn columns(&self, shows_bits: bool, names: &PegNames) -> Vec<Column> {
        let kind = self.kind();
        if let Scene::Route {
            solver: Solver::Dave,
            disks,
            to,
            ..
        } = self.scene()
            && shows_bits
        {
            match kind {
                Kind::Move => return bits::trips(disks, &to, names),
                Kind::State => return bits::pegs(disks, &to, names),
                _ => {}
            }
        }
        let entries = self.working(names).entries.into_iter();
        entries
            .filter_map(|entry| match entry {
                Entry::Column(column) => Some(column),
                Entry::Text(_) => None,
            })
            .filter(|column| kind != Kind::Earl || column.solver == Solver::Earl)
            .collect()
    }

    /// None for a `call`, which is found in one step. Where the page `shows_bits`, Dave's blanks go
    /// by those, and elsewhere by subtraction.
    pub fn blanks(&self, shows_bits: bool, names: &PegNames) -> Vec<Blank> {
        let kind = self.kind();
        let columns = self.columns(shows_bits, names);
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
            let (mut answer, mut why) = (column.expected, column.sentence);
            // The last column is the move itself, so naming another disk makes it wrong.
            if let (Answer::Move { disk, from, to }, Some(number)) = (&mut answer, self.step())
                && index + 1 == count
            {
                *disk = self.disk_moved();
                let (solver, made) = (column.solver, names.arrow(*from, *to));
                why += &format!(" So {solver}'s move {number} is {made}.");
            }
            // The page's hint is about the way that a disk goes, which makes no difference here.
            let hint = match kind == Kind::Earl && answer == Step::ONE.into() {
                true => "The middle peg is halfway along the trip, whichever way the disk goes.",
                false => "",
            };
            let script = Script {
                wording: column.prompt,
                choices: Vec::new(),
                answer,
                replies: Vec::new(),
                hint: hint.to_owned(),
                why,
            };
            let ask = Ask::written(script, names);
            blanks.push(Blank { ask, disk, known });
        }
        if matches!(kind, Kind::Earl | Kind::Left) {
            let wording = "Add up the moves of all the disks. What is the total?";
            let hint = match kind {
                Kind::Earl => {
                    "Multiply each disk's hops by what one of its hops takes, and add up."
                }
                _ => "Add up the numbers that you have found so far.",
            };
            blanks.push(Blank {
                ask: Ask::reworded(self.clone(), wording.to_owned(), hint, names),
                disk: Disk::above(0),
                known: count,
            });
        }
        blanks
    }
}
