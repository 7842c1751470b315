//! Judges a procedure that a student has written. `blame` finds the line at fault, and says why.

mod blame;
#[cfg(test)]
mod tests;

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

pub use blame::Blame;

use crate::{
    puzzle::{
        Disks, Procedure, Rules, Tower,
        procedure::{Line, Run, Statement},
    },
    text::pegs::PegNames,
};

/// A procedure is right if it gives a shortest solution for 1 disk up to this many.
pub const MOST_DISKS: usize = 6;

/// A procedure with its verdict. Two are equal if only their empty lines differ.
#[derive(Debug)]
pub struct Judged {
    /// With the fewest disks that fail, if any do.
    pub run: Arc<Run>,
    /// None if it is right.
    pub blame: Option<Blame>,
}

impl Judged {
    pub fn new(procedure: &Procedure, rules: Rules, names: &PegNames) -> Self {
        let run_with = |disks| Run::new(procedure, rules, Tower::usual(Disks::capped(disks)));
        let mut run = run_with(1);
        while run.is_shortest() && run.tower.disks < MOST_DISKS {
            run = run_with(run.tower.disks + 1);
        }
        Self {
            blame: (!run.is_shortest()).then(|| Blame::of(&run, names)),
            run: Arc::new(run),
        }
    }

    /// What is said to the author of a wrong one.
    pub fn verdict(&self) -> String {
        let Some(Blame { words, .. }) = &self.blame else {
            return String::new();
        };
        match self.run.tower.disks {
            1 => format!("1 disk does not work. {words}"),
            2 => format!("1 disk works. 2 disks do not. {words}"),
            disks => format!(
                "Up to {} disks work. {disks} disks do not. {words}",
                disks - 1
            ),
        }
    }

    /// What a tally calls it: a wrong one goes by the line at fault.
    pub fn label(&self) -> String {
        let Some(Blame { line, .. }) = self.blame else {
            return "a right procedure".to_owned();
        };
        match self.run.procedure.lines.get(line.0) {
            Some(it) if it.statement != Statement::EMPTY => {
                format!("line {line}: {}", it.statement)
            }
            _ => format!("line {line}: nothing"),
        }
    }

    fn filled_lines(&self) -> impl Iterator<Item = &Line> {
        let lines = self.run.procedure.lines.iter();
        lines.filter(|line| line.statement != Statement::EMPTY)
    }
}

impl PartialEq for Judged {
    fn eq(&self, other: &Self) -> bool {
        self.filled_lines().eq(other.filled_lines())
    }
}

impl Eq for Judged {}

impl Hash for Judged {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for line in self.filled_lines() {
            line.hash(state);
        }
    }
}
