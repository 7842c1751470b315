//! A grade in the words that a teacher would write.

use super::{
    replay::{Breach, Fault},
    task::{Part, Task},
    verdict::{Grade, Verdict},
};
use crate::{
    puzzle::{Foul, Position, Route, Rules},
    text::{numeral::counted, position},
};

/// A longer position is described, not written out.
const LONGEST_POSITION: u32 = 64;

impl Task {
    /// A tower by its peg, and any other position in full.
    pub fn name_of(&self, position: &Position) -> String {
        position.tower_peg().map_or_else(
            || position::write(position, &self.names),
            |peg| self.names[peg].to_owned(),
        )
    }

    fn brief(&self, position: &Position) -> String {
        match position.tower_peg() {
            Some(_) => self.name_of(position),
            None if position.disks().get() <= LONGEST_POSITION => {
                format!("position {}", self.name_of(position))
            }
            None => "a mixed position".to_owned(),
        }
    }

    /// `3 disks from A to C`.
    pub fn describe(&self) -> String {
        let rules = match self.rules {
            Rules::Any => String::new(),
            Rules::Adjacent => format!(" by neighbouring pegs ({})", self.names.0.join(" ")),
            Rules::Cyclic => {
                let [a, b, c] = &self.names.0;
                format!(" going clockwise ({a} to {b} to {c} to {a})")
            }
        };
        format!(
            "{} from {} to {}{rules}",
            self.start.disks(),
            self.brief(&self.start),
            self.brief(&self.goal)
        )
    }

    pub fn inferred_parts(&self) -> Vec<&'static str> {
        let name = |part: &Part| match part {
            Part::Disks => "disks",
            Part::Source => "source",
            Part::Target => "target",
        };
        self.inferred.iter().map(name).collect()
    }

    fn inference(&self) -> String {
        match &self.inferred_parts()[..] {
            [] => String::new(),
            [only] => format!(" ({only} inferred)"),
            [most @ .., last] => format!(" ({} and {last} inferred)", most.join(", ")),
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
                format!(
                    ", stops after {moves} with {} left",
                    counted(left.clone(), "move")
                )
            }
            Verdict::Illegal(Fault { place, .. }) => {
                format!(", fails at move {} on line {}", place.number, place.line)
            }
        };
        format!("{}{outcome}{}", self.task.describe(), self.task.inference())
    }

    /// A sentence for each further point.
    pub fn details(&self) -> Vec<String> {
        let mut details = Vec::new();
        match &self.verdict {
            Verdict::Optimal => {}
            Verdict::Solved {
                first_wasted,
                is_earls,
                ..
            } => {
                details.extend(first_wasted.map(|place| {
                    format!(
                        "the first wasted move is move {}, on line {}",
                        place.number, place.line
                    )
                }));
                details.extend(is_earls.then(|| {
                    "this is Earl's route, which is optimal under --rules adjacent".into()
                }));
            }
            Verdict::Unfinished { is_loop: true, .. } => {}
            Verdict::Unfinished { .. } => {
                let place = if self.position.tower_peg().is_some() {
                    "with the tower on"
                } else {
                    "at"
                };
                details.push(format!(
                    "it ends {place} {}",
                    self.task.brief(&self.position)
                ));
            }
            Verdict::Illegal(fault) => {
                details.push(self.breach(fault.breach));
                details.extend(self.right_move());
            }
        }
        details.extend(
            self.slip
                .iter()
                .map(|slip| format!("likely slip: {}", slip.words)),
        );
        details.extend(self.notes.iter().cloned());
        details
    }

    /// The move to make in place of the faulty one.
    fn right_move(&self) -> Option<String> {
        let Task {
            goal, rules, names, ..
        } = &self.task;
        let best = Route::between(&self.position, goal, *rules).next()?;
        let solver = match rules {
            Rules::Any => "Dave",
            Rules::Adjacent => "Earl",
            Rules::Cyclic => "a shortest route",
        };
        let (disk, from, to) = (best.disk, &names[best.from], &names[best.to]);
        Some(format!(
            "here {solver} moves disk {disk} from {from} to {to}"
        ))
    }

    /// The position where the list stopped or failed.
    pub fn picture(&self) -> Option<String> {
        let is_wanted = matches!(
            self.verdict,
            Verdict::Unfinished { .. } | Verdict::Illegal(_)
        );
        is_wanted.then(|| position::picture(&self.position, &self.task.names))
    }

    pub fn breach(&self, breach: Breach) -> String {
        let names = &self.task.names;
        match breach {
            Breach::Leap => {
                "no single move leads to this position: only one top disk moves at a time".into()
            }
            Breach::Rule {
                foul: foul @ Foul::Anticlockwise { .. },
                ..
            } => names.explain(foul),
            Breach::Rule { from, to, foul } => {
                format!(
                    "{} to {}: {}",
                    &names[from],
                    &names[to],
                    names.explain(foul)
                )
            }
            Breach::WrongDisk {
                from,
                to,
                named,
                top,
            } => {
                let whereabouts = match self
                    .position
                    .iter()
                    .find(|(disk, _)| disk.number() == named)
                {
                    Some((_, peg)) if peg == from => format!("disk {named} lies under disk {top}"),
                    Some((_, peg)) => format!(
                        "disk {named} is on peg {}, and the top of peg {} is disk {top}",
                        &names[peg], &names[from]
                    ),
                    None => {
                        format!(
                            "there is no such disk, and the top of peg {} is disk {top}",
                            &names[from]
                        )
                    }
                };
                format!(
                    "{} to {}: {whereabouts}: only the top disk of a peg can move",
                    &names[from], &names[to]
                )
            }
        }
    }
}
