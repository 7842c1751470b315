//! Words a wrong step of a tower's call, in that call's own names.

use super::{Blame, Cause, brief};
use crate::{
    puzzle::{Disks, Leg, Peg, Tower},
    trace::{
        Call, Carry, Event, Line, Moment, Moves,
        solver::{Step, ends},
        source::Statement,
    },
};

/// A call that is known to go wrong, and what it has to do.
#[derive(Clone, Copy)]
pub struct Suspect<'a> {
    pub call: Call<'a>,
    pub tower: Tower,
    pub moves: &'a Moves,
}

impl Suspect<'_> {
    /// The step is a call for `asked`, where `due` comes next. `twice` is a peg that it passes twice.
    pub fn wrong_call(
        self,
        step: Step,
        asked: Tower,
        twice: Option<Peg>,
        due: Option<Leg>,
    ) -> Option<Blame> {
        let line = self.call.trace().line(step.own);
        let (from, to, largest) = (self.peg(asked.from), self.peg(asked.to), self.tower.disks);
        let due = match due {
            Some(Leg::Tower(due)) if due.disks == asked.disks => due,
            _ => {
                let (disks, duty) = (Disks::capped(asked.disks), self.duty(due));
                let words = format!("sends {disks} from {from} to {to}, but {duty}.");
                return Some(self.blame(line, step.moment, Cause::WrongOrder, &words));
            }
        };
        let (disks, goal) = (smaller(asked), self.peg(due.to));
        let (it, is) = match asked.disks {
            1 => ("It", "it is"),
            _ => ("They", "they are"),
        };
        // Under some rules the smaller disks visit the target before the largest has moved.
        let has_begun =
            self.moves.carried_by(step.moment) > self.moves.carried_by(self.call.start());
        let is_last = due.to == self.tower.to && (has_begun || due.from != self.tower.from);
        let words = if asked.from != due.from {
            format!(
                "takes {disks} from {from}, but {is} on {}.",
                self.peg(due.from)
            )
        } else if asked.to == due.to {
            let (twice, spare) = (self.peg(twice?), self.peg(due.spare()));
            format!("passes {twice} twice. That call's spare has to be the third peg, {spare}.")
        } else if is_last {
            format!("sends {disks} to {to}. {it} must end on top of disk {largest}, on {goal}.")
        } else {
            format!(
                "sends {disks} to {to}. {it} must wait on {goal}, out of the way of disk {largest}."
            )
        };
        Some(self.blame(line, step.moment, Cause::WrongCall, &words))
    }

    pub fn wrong_move(self, step: Step, carry: Carry, due: Option<Leg>) -> Blame {
        let trace = self.call.trace();
        let (disk, from, to) = (carry.disk_name(), self.peg(carry.from), self.peg(carry.to));
        let mut words = format!("moves {disk} from {from} to {to}, but {}.", self.duty(due));
        if carry.from != carry.to && !self.moves.rules.allows(carry.from, carry.to) {
            words += " The rules do not allow that move.";
        }
        // A helper that is given the right pegs is at fault itself.
        let given = self.moves.given_to_helper(trace, step.own);
        let (moment, call) = match given.is_some_and(|it| is_due(it, due)) && !is_due(carry, due) {
            true => (step.moment, trace.call_at(step.moment)),
            false => (step.own, self.call),
        };
        // A line that prints the piles names no parameter, and only shows what another line did.
        let is_sure = |&line: &Line| {
            let mut parameters = call.function().parameters.iter();
            let statement = Statement::at(trace, line);
            matches!(trace.event(moment), Event::Carry(_)) || parameters.any(|it| statement.has(it))
        };
        let cause = match due {
            Some(Leg::Move(_)) => Cause::WrongMove,
            _ => Cause::WrongOrder,
        };
        self.blame(
            trace.line(moment).filter(is_sure),
            step.moment,
            cause,
            &words,
        )
    }

    /// All of its steps were right, and it has returned with `due` still to do.
    pub fn unfinished(self, due: Leg) -> Blame {
        let (end, duty) = (self.call.last(), self.duty(Some(due)));
        let words = format!("is the last line that this call runs, but {duty}.");
        self.blame(self.call.trace().line(end), end, Cause::WrongOrder, &words)
    }

    /// `A (here)`.
    pub fn peg(self, peg: Peg) -> String {
        let name = &self.moves.names[peg];
        match self.moves.parameter_for(self.call, peg) {
            Some(parameter) => format!("{name} ({parameter})"),
            None => name.to_owned(),
        }
    }

    /// `the next step is to move disk 2 from A (here) to C (there)`.
    fn duty(self, due: Option<Leg>) -> String {
        let Some(leg) = due else {
            return "this call's disks are where they belong".to_owned();
        };
        let [from, to] = ends(leg).map(|it| self.peg(it));
        let disks = match leg {
            Leg::Move(made) => format!("disk {}", made.disk),
            Leg::Tower(tower) => smaller(tower),
        };
        format!("the next step is to move {disks} from {from} to {to}")
    }

    fn blame(self, line: Option<Line>, moment: Moment, cause: Cause, words: &str) -> Blame {
        let mut blame = Blame::on(line, self.call, moment, cause, words);
        if self.tower != self.moves.tower {
            blame.words[..1].make_ascii_lowercase();
            blame.words = format!("In {}, {}", brief(self.call), blame.words);
        }
        blame
    }
}

fn smaller(tower: Tower) -> String {
    match tower.disks {
        1 => "the smaller disk".to_owned(),
        count => format!("the {count} smaller disks"),
    }
}

/// Whether a move has the pegs of the one that is due.
pub fn is_due(carry: Carry, due: Option<Leg>) -> bool {
    matches!(due, Some(Leg::Move(it)) if (it.from, it.to) == (carry.from, carry.to))
}
