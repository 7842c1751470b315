//! Where is every disk after K moves?

use super::{
    descent::{self, Level},
    phrases::{self, number, task},
    problem::Problem,
};
use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::{Column, Entry},
    },
    text::{numeral::counted, pegs::PegNames},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub solver: Solver,
    pub disks: Disks,
    pub step: Step,
    /// The earlier step that the board shows meanwhile.
    pub shown: Step,
}

impl State {
    pub fn position(&self) -> Position {
        self.solver.position_at(self.disks, &self.step)
    }

    /// The working without its conclusion.
    pub fn find_pegs(&self, names: &PegNames) -> Vec<Entry> {
        let levels = descent::levels(self.solver, self.disks, &self.step);
        let mut entries = Vec::from(descent::method(self.solver, self.disks));
        entries.extend(
            levels
                .iter()
                .map(|level| Entry::Column(self.column(level, names))),
        );
        let others = match self.solver {
            Solver::Dave => "a 1 puts it at the end",
            Solver::Earl => "a 1 puts it on the middle peg and a 2 at the end",
        };
        entries.extend(descent::step_in_digits(self.solver, &levels).map(|written| {
            Entry::Text(format!(
                "To save the subtractions: {written}, a digit for each disk, largest first. A 0 \
                 leaves the disk at the start of its trip, and {others}."
            ))
        }));
        entries
    }

    fn column(&self, level: &Level, names: &PegNames) -> Column {
        let timetable = level.timetable(self.solver, names);
        let made = counted(level.made.clone(), "move");
        let still = if level.digit == 0 { "still " } else { "" };
        let mut sentence = format!(
            "{timetable}, so after {made} it is {still}on peg {}.",
            &names[level.peg]
        );
        if level.disk.index() > 0 {
            sentence += &format!(
                " That leaves {}{} for {}.",
                counted(level.rest.clone(), "move"),
                level.subtraction(),
                level.next_trip(names)
            );
        }
        Column {
            disk: level.disk,
            solver: self.solver,
            prompt: format!("{timetable}. Which peg is it on after {made} of that trip?"),
            expected: Answer::Peg(level.peg),
            sentence,
        }
    }
}

impl Problem for State {
    fn title(&self) -> String {
        format!("The position after {}", counted(self.step.clone(), "move"))
    }

    fn wording(&self, names: &PegNames) -> String {
        let task = task(self.solver, self.disks, names);
        let moves = phrases::grouped_moves(&self.step);
        if self.shown.is_zero() {
            format!("{task} Where is each disk after {moves}?")
        } else {
            let made = number(&self.shown);
            format!("{task} He has made {made} so far. Where is each disk after {moves} in all?")
        }
    }

    fn scene(&self) -> Scene {
        Scene::Route {
            solver: self.solver,
            disks: self.disks,
            shown: self.shown.clone(),
            from: self.shown.clone(),
            to: self.step.clone(),
        }
    }

    fn answer(&self) -> Answer {
        self.position().into()
    }

    fn working(&self, names: &PegNames) -> Vec<Entry> {
        if self.disks.get() == 0 {
            return vec![Entry::Text(
                "With no disks, the list of their pegs is empty:".to_owned(),
            )];
        }
        let mut entries = self.find_pegs(names);
        entries.push(Entry::Text(
            "So the pegs, largest disk first, are:".to_owned(),
        ));
        entries
    }

    fn why(&self, names: &PegNames) -> String {
        let levels = descent::levels(self.solver, self.disks, &self.step);
        let trips = levels.iter().map(|level| {
            let progress = match level.peg {
                peg if peg == level.from => "waiting",
                peg if peg == level.to => "made",
                _ => "half made",
            };
            format!("{} {progress}", names.arrow(level.from, level.to))
        });
        format!(
            "From the largest disk down, the trips are {}.",
            phrases::list(trips.collect(), ", ")
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let right = self.position();
        let mut turns = vec![
            match self.solver {
                Solver::Dave => Mistake::WrongParity.gives(
                    descent::with_wrong_parity(&right),
                    phrases::wrong_parity(self.disks, names),
                ),
                Solver::Earl => {
                    let levels = descent::levels(self.solver, self.disks, &self.step);
                    let pegs = levels
                        .iter()
                        .map(|level| Peg::ALL[usize::from(level.digit)]);
                    Mistake::NotReflected
                        .gives(Position::from_pegs(pegs), phrases::not_reflected(names))
                }
            },
            Mistake::SmallestFirst.gives(
                Position::from_pegs(right.pegs().iter().rev().copied()),
                "That starts with the smallest disk. Give the largest disk's peg first.",
            ),
        ];
        for (mistake, step, advice) in phrases::neighbouring_steps(&self.step) {
            if let Ok(position) = self.solver.position(self.disks, &step) {
                let reply = format!(
                    "That is the position after {}. {advice}",
                    counted(step, "move")
                );
                turns.push(mistake.gives(position, reply));
            }
        }
        turns
    }
}
