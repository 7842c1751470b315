//! The task that a list is graded against, and what the user has stated of it.

use super::read::Given;
use crate::{
    puzzle::{Disks, Position, Route, Rules},
    text::{pegs::PegNames, position},
};

/// A longer position is described, not written out.
const LONGEST_POSITION: u32 = 64;

/// The flags. Where they give the number of disks more than once, they agree.
#[derive(Clone, Debug, Default)]
pub struct Stated {
    pub given: Given,
    pub disks: Option<Disks>,
    pub goal: Option<Position>,
    pub rules: Rules,
    /// Where the list's names have an order (`1 2 3`, `a b c`), the tower has to go from the first
    /// peg to the third, as if `--pegs` had named them.
    pub ends_on_third_peg: bool,
    /// The grade's `first_moves` are to be the whole list, for a trace's board.
    pub keeps_every_move: bool,
}

#[derive(Clone, Debug)]
pub struct Task {
    pub start: Position,
    pub goal: Position,
    pub rules: Rules,
    pub names: PegNames,
    /// The names say which peg is the third: `1 2 3`, `a b c`, or any from `--pegs`.
    pub is_ordered: bool,
    /// What came from the list.
    pub inferred: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Disks,
    Source,
    Target,
}

impl Task {
    /// A tower by its peg, and any other position in full.
    pub fn name_of(&self, position: &Position) -> String {
        match position.tower_peg() {
            Some(peg) => self.names[peg].to_owned(),
            None => position::write(position, &self.names),
        }
    }

    /// `C`, or `position ABC`.
    pub fn brief(&self, position: &Position) -> String {
        match position.tower_peg() {
            Some(_) => self.name_of(position),
            None if position.disks().get() > LONGEST_POSITION => "a mixed position".to_owned(),
            None => format!("position {}", self.name_of(position)),
        }
    }

    /// `3 disks from A to C`.
    pub fn describe(&self) -> String {
        let [a, b, c] = &self.names.0;
        let rules = match self.rules {
            Rules::Any => String::new(),
            Rules::Adjacent => format!(" by neighbouring pegs ({a} {b} {c})"),
            Rules::Cyclic => format!(" going clockwise ({a} to {b} to {c} to {a})"),
        };
        let (start, goal) = (self.brief(&self.start), self.brief(&self.goal));
        format!("{} from {start} to {goal}{rules}", self.start.disks())
    }

    pub fn inferred_parts(&self) -> Vec<&'static str> {
        self.inferred.iter().map(Into::into).collect()
    }

    /// A shortest route from a position to the goal.
    pub fn route_from(&self, position: &Position) -> Route {
        Route::between(position, &self.goal, self.rules)
    }
}
