//! Where is every disk after K moves?

use super::{
    Column, Method, Problem,
    phrases::{self, folded, task, with_wrong_parity},
    subtraction::{self, Level},
};
use crate::{
    puzzle::{Disks, Peg, Position, Solver, Step},
    question::{
        Answer, Scene,
        digits::digits,
        mistake::{Mistake, WrongTurn},
    },
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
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

    fn levels(&self) -> Vec<Level> {
        subtraction::levels(self.solver, self.disks, &self.step)
    }

    /// The position that Dave would have if he were taking the tower to the spare peg.
    pub fn with_wrong_parity(&self) -> Position {
        Position::from_pegs(self.position().iter().map(|it| with_wrong_parity(it.1)))
    }

    /// The working without its conclusion.
    pub fn find_pegs(&self, names: &PegNames) -> Vec<String> {
        let mut lines = subtraction::method(self.solver, self.disks);
        lines.extend(folded(self.levels().iter().map(|it| sentence(it, names))));
        let others = match self.solver {
            Solver::Dave => "a 1 puts it at the end",
            Solver::Earl => "a 1 puts it on the middle peg and a 2 at the end",
        };
        if let Some(written) = subtraction::step_in_digits(self.solver, self.disks, &self.step) {
            lines.push(format!(
                "To save the subtractions: {written}, a digit for each disk, largest first. A 0 \
                 leaves the disk at the start of its trip, and {others}."
            ));
        }
        lines
    }
}

fn sentence(level: &Level, names: &PegNames) -> String {
    let (timetable, peg) = (level.timetable(names), &names[level.digit.peg()]);
    let made = counted(level.made.clone(), "move");
    let still = if level.digit.value == 0 { "still " } else { "" };
    let mut sentence = format!("{timetable}, so after {made} it is {still}on peg {peg}.");
    if level.digit.call.disk.index() > 0 {
        let rest = counted(level.rest.clone(), "move") + &level.subtraction();
        sentence += &format!(" That leaves {rest} for {}.", level.next_trip(names));
    }
    sentence
}

fn column(level: &Level, method: Method, names: &PegNames) -> Column {
    let (given, sentence) = match method {
        Method::Digits => (level.digit.given(names), level.digit.explained(names)),
        Method::Subtraction => {
            let made = counted(level.made.clone(), "move");
            let given = format!("{}, which has made {made}", level.timetable(names));
            (given, sentence(level, names))
        }
    };
    Column {
        disk: level.digit.call.disk,
        prompt: format!("{given}. Which peg is the disk on?"),
        expected: Answer::Peg(level.digit.peg()),
        hint: String::new(),
        sentence,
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
            let made = brief(&self.shown);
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

    fn working(&self, names: &PegNames) -> Vec<String> {
        if self.disks.get() == 0 {
            return vec!["With no disks, the list of their pegs is empty:".to_owned()];
        }
        let mut lines = self.find_pegs(names);
        lines.push("So the pegs, largest disk first, are:".to_owned());
        lines
    }

    fn columns(&self, method: Method, names: &PegNames) -> Vec<Column> {
        let levels = self.levels();
        levels.iter().map(|it| column(it, method, names)).collect()
    }

    fn why(&self, names: &PegNames) -> String {
        let digits = digits(self.solver, &self.position());
        let calls = digits.iter().map(|digit| {
            let progress = ["waiting", "moved", "moved twice"][usize::from(digit.value)];
            format!("{} {progress}", names.arrow(digit.call.from, digit.call.to))
        });
        let calls = phrases::list(calls, ", ");
        format!("From the largest disk down, the calls are {calls}.")
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let right = self.position();
        let digits = digits(self.solver, &right);
        let unreflected = digits.iter().map(|it| Peg::ALL[usize::from(it.value)]);
        let mut turns = vec![
            match self.solver {
                Solver::Dave => Mistake::WrongParity.gives(
                    self.with_wrong_parity(),
                    phrases::wrong_parity(self.disks, names),
                ),
                Solver::Earl => Mistake::NotReflected.gives(
                    Position::from_pegs(unreflected),
                    phrases::not_reflected(names),
                ),
            },
            Mistake::SmallestFirst.gives(
                Position::from_pegs(right.pegs().iter().rev().copied()),
                "That starts with the smallest disk. Give the largest disk's peg first.",
            ),
        ];
        for (mistake, step, advice) in phrases::neighbouring_steps(&self.step) {
            if let Ok(position) = self.solver.position(self.disks, &step) {
                let moves = counted(step, "move");
                let reply = format!("That is the position after {moves}. {advice}");
                turns.push(mistake.gives(position, reply));
            }
        }
        turns
    }
}
