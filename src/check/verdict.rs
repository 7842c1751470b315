//! What a list comes to: its verdict, and all that goes with it, in the words that a teacher would write.

use super::{
    read::{Entry, pattern::Pattern},
    recursion::Flawed,
    replay::{Breach, Fault},
    task::Task,
};
use crate::{
    puzzle::{Foul, Position, Solver, Step},
    text::{numeral::counted, position},
};

/// What became of a list that could be read.
pub struct Grade {
    pub task: Task,
    /// The legal moves made, and where they led.
    pub moves: u64,
    pub position: Position,
    pub verdict: Verdict,
    pub slip: Option<Slip>,
    /// The start of the list, legal or not, to be compared with the program's other lists.
    pub first_moves: Vec<Entry>,
    /// How the moves were read, as `--pattern` would say it. A list of positions has no pattern.
    pub patterns: Vec<Pattern>,
    /// Whatever else a teacher would point out.
    pub notes: Vec<String>,
}

pub enum Verdict {
    Optimal,
    Solved {
        extra: Step,
        first_wasted: Option<Entry>,
        is_earls: bool,
    },
    Unfinished {
        left: Step,
        /// The list goes round and round, and was not read to its end.
        is_loop: bool,
    },
    Illegal(Fault),
}

/// A mistake in a program that would explain its list.
#[derive(Clone, Debug)]
pub struct Slip {
    /// A few words that are the same for every list with this slip, so a class can be tallied.
    pub name: &'static str,
    /// The slip as it shows in this list.
    pub words: String,
    /// The procedure that gives the list, where the slip is in the recursion.
    pub flawed: Option<Flawed>,
}

impl Slip {
    pub fn new(name: &'static str, words: impl Into<String>) -> Self {
        Self {
            name,
            words: words.into(),
            flawed: None,
        }
    }
}

impl Verdict {
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved { .. } => "solved",
            Self::Unfinished { .. } => "unfinished",
            Self::Illegal(_) => "illegal",
        }
    }
}

impl Grade {
    /// The task and the outcome, in a line.
    pub fn summary(&self) -> String {
        let moves = counted(self.moves, "move");
        let outcome = match &self.verdict {
            Verdict::Optimal => format!(" in {moves}"),
            Verdict::Solved { extra, .. } => format!(" in {moves}, {extra} too many"),
            Verdict::Unfinished { is_loop: true, .. } => {
                format!(", goes round in a loop: reading stopped after {moves}")
            }
            Verdict::Unfinished { left, .. } => {
                let left = counted(left.clone(), "move");
                format!(", stops after {moves} with {left} left")
            }
            Verdict::Illegal(it) => format!(", fails at move {} on line {}", it.number, it.line),
        };
        let inferred = match &self.task.inferred_parts()[..] {
            [] => String::new(),
            [only] => format!(" ({only} inferred)"),
            [most @ .., last] => format!(" ({} and {last} inferred)", most.join(", ")),
        };
        format!("{}{outcome}{inferred}", self.task.describe())
    }

    /// A sentence for each further point.
    pub fn details(&self) -> Vec<String> {
        let mut details = Vec::new();
        match self.verdict {
            Verdict::Optimal | Verdict::Unfinished { is_loop: true, .. } => {}
            Verdict::Solved {
                first_wasted,
                is_earls,
                ..
            } => {
                if let Some(Entry { number, line, .. }) = first_wasted {
                    details.push(format!(
                        "the first wasted move is move {number}, on line {line}"
                    ));
                }
                if is_earls {
                    let words = "this is Earl's route, which is optimal under --rules adjacent";
                    details.push(words.into());
                }
            }
            Verdict::Unfinished { .. } => {
                let how = self
                    .position
                    .tower_peg()
                    .map_or("at", |_| "with the tower on");
                details.push(format!("it ends {how} {}", self.task.brief(&self.position)));
            }
            Verdict::Illegal(fault) => {
                details.push(self.breach(fault.breach));
                details.extend(self.right_move());
            }
        }
        if let Some(slip) = &self.slip {
            details.push(format!("likely slip: {}", slip.words));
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

    pub fn breach(&self, breach: Breach) -> String {
        let names = &self.task.names;
        let (from, to, why) = match breach {
            Breach::Leap => {
                return "no single move leads to this position: only one top disk moves at a time"
                    .into();
            }
            // These words name the move already.
            Breach::Rule { foul, .. } if matches!(foul, Foul::Anticlockwise { .. }) => {
                return names.explain(foul);
            }
            Breach::Rule { from, to, foul } => (from, to, names.explain(foul)),
            Breach::WrongDisk {
                from,
                to,
                named,
                top,
            } => {
                let on_top = format!("the top of peg {} is disk {top}", &names[from]);
                let mut disks = self.position.iter();
                let whereabouts = match disks.find(|(disk, _)| disk.number() == named) {
                    Some((_, peg)) if peg == from => format!("disk {named} lies under disk {top}"),
                    Some((_, peg)) => {
                        format!("disk {named} is on peg {}, and {on_top}", &names[peg])
                    }
                    None => format!("there is no such disk, and {on_top}"),
                };
                let why = format!("{whereabouts}: only the top disk of a peg can move");
                (from, to, why)
            }
        };
        format!("{} to {}: {why}", &names[from], &names[to])
    }
}
