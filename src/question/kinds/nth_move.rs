//! What is move K?

use super::{
    Column, Method, Problem,
    phrases::{self, folded, smaller_disks, task, with_wrong_parity},
    subtraction::{self, Level},
};
use crate::{
    puzzle::{Disk, Disks, Move, Solver, Step},
    question::{
        Answer, Scene,
        mistake::{Mistake, WrongTurn},
    },
    text::{
        numeral::{brief, counted, grouped},
        pegs::PegNames,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NthMove {
    pub solver: Solver,
    pub disks: Disks,
    /// K, counted from 1.
    pub number: Step,
    /// Move K itself.
    pub made: Move,
    /// Whether the board shows the position just before it, rather than the start.
    pub is_next: bool,
}

impl NthMove {
    /// They stop at the disk that moves, since the smaller ones play no part.
    fn levels(&self) -> Vec<Level> {
        let mut levels = subtraction::levels(self.solver, self.disks, &self.number);
        levels.retain(|level| !level.made.is_zero());
        levels
    }

    /// Asks for the call of the next disk down.
    fn column(level: &Level, method: Method, names: &PegNames) -> Column {
        let (digit, count) = (level.digit, level.digit.call.disk.index());
        let (given, sentence) = match method {
            Method::Digits => {
                let given = digit.given(names);
                let sentence = format!("{given}.{}", digit.next_call(names));
                (format!("{given}. The next call is that of"), sentence)
            }
            Method::Subtraction => {
                let (timetable, wanted) = (level.timetable(names), brief(&level.made));
                let given = format!("{timetable}. Move {wanted} belongs to a call for");
                (given, sentence(level, names))
            }
        };
        Column {
            disk: Disk::above(count - 1),
            prompt: format!("{given} {}: from which peg to which?", smaller_disks(count)),
            expected: digit.next().into(),
            hint: String::new(),
            sentence,
        }
    }

    /// Asks for the move itself, so naming another disk is wrong.
    fn last_column(&self, level: &Level, method: Method, names: &PegNames) -> Column {
        let Move { disk, from, to } = self.made;
        let (given, reason) = match method {
            Method::Digits => (
                "Find the last 1".to_owned(),
                format!("{}: the last 1.", level.digit.given(names)),
            ),
            Method::Subtraction => (
                format!(
                    "At move {} of its call, disk {disk} moves",
                    brief(&level.made)
                ),
                sentence(level, names),
            ),
        };
        let wanted = format!("{}'s move {}", self.solver, brief(&self.number));
        Column {
            disk,
            prompt: format!("{given}. So what is {wanted}?"),
            expected: Answer::Move {
                disk: Some(disk),
                from,
                to,
            },
            hint: String::new(),
            sentence: format!("{reason} So {wanted} is {}.", names.arrow(from, to)),
        }
    }
}

fn sentence(level: &Level, names: &PegNames) -> String {
    let (timetable, wanted) = (level.timetable(names), brief(&level.made));
    if level.rest.is_zero() {
        return format!("{timetable}, and move {wanted} is the one we want.");
    }
    let when = match (level.digit.solver, level.digit.value) {
        (_, 0) => "earlier",
        (Solver::Earl, 1) => "in between",
        _ => "later",
    };
    let rest = brief(&level.rest) + &level.subtraction();
    let next = level.next_trip(names);
    format!("{timetable}. Move {wanted} is {when}: it is move {rest} in {next}.")
}

impl Problem for NthMove {
    fn title(&self) -> String {
        if self.is_next {
            "The next move".to_owned()
        } else {
            format!("Move {}", brief(&self.number))
        }
    }

    fn wording(&self, names: &PegNames) -> String {
        let task = task(self.solver, self.disks, names);
        if self.is_next {
            let made = counted(self.number.minus(&Step::ONE), "move");
            format!("{task} He has made {made}. What is his next move?")
        } else {
            format!("{task} What is his move number {}?", grouped(&self.number))
        }
    }

    fn scene(&self) -> Scene {
        let before = self.number.minus(&Step::ONE);
        Scene::Route {
            solver: self.solver,
            disks: self.disks,
            shown: if self.is_next {
                before.clone()
            } else {
                Step::ZERO
            },
            from: before,
            to: self.number.clone(),
        }
    }

    fn answer(&self) -> Answer {
        self.made.into()
    }

    fn working(&self, names: &PegNames) -> Vec<String> {
        let (wanted, disk) = (brief(&self.number), self.made.disk);
        let mut lines = subtraction::method(self.solver, self.disks);
        lines.extend(folded(self.levels().iter().map(|it| sentence(it, names))));
        if let Some(written) = subtraction::step_in_digits(self.solver, self.disks, &self.number) {
            lines.push(format!(
                "A short cut to the disk: {written}. Count from the right to the first digit \
                 that is not 0. It is digit {disk}, so disk {disk} moves."
            ));
        }
        lines.push(format!(
            "So move {wanted} carries disk {disk}, and its two pegs are:"
        ));
        lines
    }

    fn columns(&self, method: Method, names: &PegNames) -> Vec<Column> {
        let column = |level: &Level| match level.rest.is_zero() {
            true => self.last_column(level, method, names),
            false => Self::column(level, method, names),
        };
        self.levels().iter().map(column).collect()
    }

    fn why(&self, names: &PegNames) -> String {
        let (wanted, disk, largest) = (brief(&self.number), self.made.disk, self.disks.get());
        if disk.number() == largest {
            return format!(
                "At move {wanted} the largest disk moves: the others are out of its way."
            );
        }
        let calls = self.levels().into_iter().map(|level| level.digit.call);
        let calls = phrases::list(calls.map(|call| names.arrow(call.from, call.to)), ", ");
        format!(
            "At move {wanted}, disk {disk} moves. From disk {largest} down to it, the calls are {calls}."
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let Move { disk, from, to } = self.made;
        let nth = |number: &Step| self.solver.nth_move(self.disks, number).ok();
        let later = self.number.plus(&Step::ONE);
        let earlier = self.number.minus(&Step::ONE);
        let mut turns = Vec::new();
        turns.extend(nth(&later).map(|made| {
            let advice = if self.is_next {
                "Another move comes first."
            } else {
                "Moves are counted from 1, not from 0."
            };
            Mistake::OneMoveLate.gives(made, format!("That is move {}. {advice}", brief(&later)))
        }));
        match self.solver {
            Solver::Dave => turns.push(Mistake::WrongParity.gives(
                (with_wrong_parity(from), with_wrong_parity(to)),
                phrases::wrong_parity(self.disks, names),
            )),
            Solver::Earl if from > to => turns.push(Mistake::NotReflected.gives(
                (from.mirrored(), to.mirrored()),
                phrases::not_reflected(names),
            )),
            Solver::Earl => {}
        }
        turns.extend(nth(&earlier).map(|made| {
            let reply = format!("That is move {}, the one just before.", brief(&earlier));
            Mistake::OneMoveEarly.gives(made, reply)
        }));
        turns.push(Mistake::Backwards.gives(
            (to, from),
            format!("That goes backwards: give first the peg that disk {disk} leaves."),
        ));
        turns
    }
}
