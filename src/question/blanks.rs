//! A working as blanks to fill in, so that an error is caught in the column where it is made.

use super::{
    generated::{Kind, Question},
    kinds::Method,
    worded::{Ask, Script},
};
use crate::{puzzle::Disk, text::pegs::PegNames};

#[derive(Debug, PartialEq, Eq)]
pub struct Blank {
    pub ask: Ask,
    /// The disk in whose column the answer goes.
    pub disk: Disk,
    /// How many columns, from the largest disk's, are known before it is filled in.
    pub known: usize,
}

impl Question {
    /// None for a `call`, which has no columns.
    pub fn blanks(&self, method: Method, names: &PegNames) -> Vec<Blank> {
        // A key says "trip" for a disk's call, and a seed's key never changes.
        let on_screen = |text: &str| text.replace(" trip", " call");
        // The largest disk's call is given, so a move's first blank is in the second column.
        let given = usize::from(self.kind() == Kind::Move);
        let mut blanks = Vec::new();
        for (known, column) in (given..).zip(self.problem().columns(method, names)) {
            let script = Script {
                hint: column.hint,
                why: on_screen(&column.sentence),
                ..Script::new(on_screen(&column.prompt), column.expected)
            };
            let (ask, disk) = (Ask::written(script, names), column.disk);
            blanks.push(Blank { ask, disk, known });
        }
        let hint = match self.kind() {
            Kind::Earl => "Multiply each disk's digit by its place, and add up.",
            Kind::Left => "Add up the numbers that you have found so far.",
            _ => return blanks,
        };
        let wording = "Add up the moves of all the disks. What is the total?";
        blanks.push(Blank {
            ask: Ask::reworded(self.clone(), wording.to_owned(), hint, names),
            disk: Disk::above(0),
            known: blanks.len(),
        });
        blanks
    }
}
