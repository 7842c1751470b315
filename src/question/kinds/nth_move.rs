//! What is move K?

use super::{
    descent::{self, Level, swap_spare_and_target},
    phrases::{self, number, smaller_disks, task},
    problem::Problem,
};
use crate::{
    puzzle::{Disks, Move, Solver, Step},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::{Column, Entry},
    },
    text::{
        numeral::{counted, grouped},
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
    fn column(&self, level: &Level, names: &PegNames) -> Column {
        let timetable = level.timetable(self.solver, names);
        let wanted = number(&level.made);
        let (prompt, expected, sentence);
        if level.rest.is_zero() {
            prompt = format!(
                "Move {wanted} of disk {}'s trip carries that disk itself. So what is {}'s move {}?",
                level.disk,
                self.solver,
                number(&self.number)
            );
            expected = self.made.into();
            sentence = format!("{timetable}, and move {wanted} is the one we want.");
        } else {
            let smaller = smaller_disks(level.disk.index());
            let when = match (self.solver, level.digit) {
                (_, 0) => "earlier",
                (Solver::Earl, 1) => "in between",
                _ => "later",
            };
            prompt = format!(
                "{timetable}. Move {wanted} belongs to a trip of {smaller}: from which peg to which?"
            );
            expected = level.next.into();
            sentence = format!(
                "{timetable}. Move {wanted} is {when}: it is move {}{} in {}.",
                number(&level.rest),
                level.subtraction(),
                level.next_trip(names)
            );
        }
        Column {
            disk: level.disk,
            solver: self.solver,
            prompt,
            expected,
            sentence,
        }
    }
}

impl Problem for NthMove {
    fn title(&self) -> String {
        if self.is_next {
            "The next move".to_owned()
        } else {
            format!("Move {}", number(&self.number))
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

    /// The columns stop at the disk that moves, since the smaller ones play no part.
    fn working(&self, names: &PegNames) -> Vec<Entry> {
        let levels = descent::levels(self.solver, self.disks, &self.number);
        let involved = levels.iter().take_while(|level| !level.made.is_zero());
        let mut entries = Vec::from(descent::method(self.solver, self.disks));
        entries.extend(involved.map(|level| Entry::Column(self.column(level, names))));
        entries.extend(
            descent::step_in_digits(self.solver, &levels).map(|written| {
                Entry::Text(format!(
                    "A short cut to the disk: {written}. Count from the right to the first digit \
                 that is not 0. It is digit {disk}, so disk {disk} moves.",
                    disk = self.made.disk
                ))
            }),
        );
        entries.push(Entry::Text(format!(
            "So move {} carries disk {}, and its two pegs are:",
            number(&self.number),
            self.made.disk
        )));
        entries
    }

    fn why(&self, names: &PegNames) -> String {
        let levels = descent::levels(self.solver, self.disks, &self.number);
        let involved = levels.iter().take_while(|level| !level.made.is_zero());
        let trips = involved.map(|level| names.arrow(level.from, level.to));
        let (wanted, disk) = (number(&self.number), self.made.disk);
        match self.disks.count() - disk.index() {
            1 => format!(
                "Move {wanted} carries the largest disk, now that the others are out of its way."
            ),
            _ => format!(
                "Move {wanted} carries disk {disk}. From disk {} down to that one, the trips are {}.",
                self.disks.get(),
                phrases::list(trips.collect(), ", ")
            ),
        }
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
            Mistake::OneMoveLate.gives(made, format!("That is move {}. {advice}", number(&later)))
        }));
        match self.solver {
            Solver::Dave => turns.push(Mistake::WrongParity.gives(
                (swap_spare_and_target(from), swap_spare_and_target(to)),
                phrases::wrong_parity(self.disks, names),
            )),
            Solver::Earl if from > to => turns.push(Mistake::NotReflected.gives(
                (from.mirrored(), to.mirrored()),
                phrases::not_reflected(names),
            )),
            Solver::Earl => {}
        }
        turns.extend(nth(&earlier).map(|made| {
            let reply = format!("That is move {}, the one just before.", number(&earlier));
            Mistake::OneMoveEarly.gives(made, reply)
        }));
        turns.push(Mistake::Backwards.gives(
            (to, from),
            format!("That goes backwards: give first the peg that disk {disk} leaves."),
        ));
        turns
    }
}
