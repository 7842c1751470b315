//! What a list comes to: its verdict, and all that goes with it, in the words that a teacher would write.

use super::{fault::FaultyMove, read::Entry, slip, task::Task};
use crate::{
    puzzle::{Disks, Position, Solver, Step},
    text::{numeral::counted, position},
};

/// What became of a list that could be read.
pub struct Grade {
    pub task: Task,
    /// The legal moves made, and where they led.
    pub moves: u64,
    pub position: Position,
    pub verdict: Verdict,
    /// The number of disks that the list solves, if that is not the task's.
    pub other_size: Option<Disks>,
    /// The list is illegal only for the disks that it names.
    pub names_wrong_disks: bool,
    /// The start of the list, legal or not, to be compared with the program's other lists.
    pub first_moves: Vec<Entry>,
    /// How the moves were read, as `--pattern` would say it. A list of positions has no pattern.
    pub pattern: Option<String>,
    /// Whatever else a teacher would point out.
    pub notes: Vec<String>,
}

#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Optimal,
    Solved {
        extra: Step,
    },
    Unfinished {
        left: Step,
        /// The list goes round and round, and was not read to its end.
        is_loop: bool,
    },
    Illegal(FaultyMove),
}

/// A mistake in a program that would explain its list.
#[derive(Clone, Debug)]
pub struct Slip {
    /// A few words that are the same for every list with this slip, so a class can be tallied.
    pub name: &'static str,
    /// The slip as it shows in this list.
    pub words: String,
}

impl Slip {
    pub fn new(name: &'static str, words: impl Into<String>) -> Self {
        Self {
            name,
            words: words.into(),
        }
    }
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

impl Grade {
    /// The move after the last legal one, if the list is illegal.
    pub const fn fault(&self) -> Option<&FaultyMove> {
        match &self.verdict {
            Verdict::Illegal(fault) => Some(fault),
            _ => None,
        }
    }

    /// The task and the outcome, in a line.
    pub fn summary(&self) -> String {
        let moves = counted(self.moves, "move");
        let outcome = match &self.verdict {
            Verdict::Optimal => format!(" in {moves}"),
            Verdict::Solved { extra } => format!(" in {moves}, {extra} too many"),
            Verdict::Unfinished { is_loop: true, .. } => {
                format!(", goes round in a loop: reading stopped after {moves}")
            }
            Verdict::Unfinished { left, .. } => {
                let left = counted(left.clone(), "move");
                format!(", stops after {moves} with {left} left")
            }
            Verdict::Illegal(it) => {
                format!(", fails at move {} on line {}", self.moves + 1, it.line)
            }
        };
        let inferred = match &self.task.inferred_parts()[..] {
            [] => String::new(),
            [only] => format!(" ({only} inferred)"),
            [most @ .., last] => format!(" ({} and {last} inferred)", most.join(", ")),
        };
        format!("{}{outcome}{inferred}", self.task.describe())
    }

    /// The mistake that would explain the list. This is a search, which takes milliseconds.
    pub fn slip(&self) -> Option<Slip> {
        slip::of_list(self)
    }

    /// A sentence for each further point.
    pub fn details(&self) -> Vec<String> {
        self.points(self.slip().as_ref())
    }

    /// The same without the likely slip, for a caller that has more lists to go by.
    pub fn facts(&self) -> Vec<String> {
        self.points(None)
    }

    fn points(&self, slip: Option<&Slip>) -> Vec<String> {
        let mut details = Vec::new();
        match &self.verdict {
            Verdict::Optimal | Verdict::Solved { .. } => {}
            Verdict::Unfinished { is_loop: true, .. } => {}
            Verdict::Unfinished { .. } => {
                let is_tower = self.position.tower_peg().is_some();
                let how = if is_tower { "with the tower on" } else { "at" };
                details.push(format!("it ends {how} {}", self.task.brief(&self.position)));
            }
            Verdict::Illegal(fault) => {
                details.push(fault.why.clone());
                details.extend(self.right_move());
            }
        }
        if let Some(slip) = slip {
            details.push(format!("likely slip: {}", slip.words));
        } else if let Some(disks) = self.other_size {
            details.push(format!("the list is a whole solution for {disks}"));
        }
        details.extend(self.notes.iter().cloned());
        details
    }

    /// The move to make in place of the faulty one.
    fn right_move(&self) -> Option<String> {
        let Task { rules, names, .. } = &self.task;
        let best = self.task.route_from(&self.position).next()?;
        let who = Solver::whose(*rules).map_or("a shortest route".into(), |it| it.to_string());
        let (disk, from, to) = (best.disk, &names[best.from], &names[best.to]);
        Some(format!("here {who} moves disk {disk} from {from} to {to}"))
    }

    /// The position where the list stopped or failed.
    pub fn picture(&self) -> Option<String> {
        let is_solved = matches!(self.verdict, Verdict::Optimal | Verdict::Solved { .. });
        (!is_solved).then(|| position::picture(&self.position, &self.task.names))
    }
}
