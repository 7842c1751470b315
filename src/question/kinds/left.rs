//! What are the fewest moves that finish the puzzle from a position?

use super::{
    Column, Method, Problem,
    phrases::{self, ONE_TOO_MANY},
};
use crate::{
    puzzle::{Disk, Peg, Position, Route, Rules, Solver, Step},
    question::{
        Answer, Scene,
        mistake::{Mistake, WrongTurn},
    },
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
        position,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Left(pub Position);

/// A disk, the peg that it is on, and the peg where it is needed.
#[derive(Clone, Copy)]
struct Need {
    disk: Disk,
    peg: Peg,
    goal: Peg,
}

impl Left {
    /// Largest disk first.
    fn needs(&self) -> impl Iterator<Item = Need> {
        let mut goal = Peg::Target;
        self.0.iter().map(move |(disk, peg)| {
            let need = Need { disk, peg, goal };
            if peg != goal {
                goal = peg.third(goal);
            }
            need
        })
    }

    fn moves_to(&self, peg: Peg) -> Step {
        let goal = Position::tower(self.0.disks(), peg);
        Route::between(&self.0, &goal, Rules::Any).length().clone()
    }
}

impl Need {
    /// One move for the disk, and 2^(disk − 1) − 1 to put the smaller disks back on it.
    fn cost(self) -> Step {
        Step::power(2, self.disk.index()).times((self.peg != self.goal).into())
    }

    fn column(self, names: &PegNames) -> Column {
        let Self { disk, peg, goal } = self;
        let place = format!("Disk {disk} is on peg {}", &names[peg]);
        let moves = counted(self.cost(), "move");
        let mut sentence = match peg == goal {
            true => format!("{place}, where it is needed: {moves}."),
            false => format!("{place} and is needed on peg {}: {moves}.", &names[goal]),
        };
        if peg != goal && disk.index() > 0 {
            let aside = &names[peg.third(goal)];
            sentence += &format!(" First the smaller disks are needed on peg {aside}.");
        }
        Column {
            disk,
            prompt: format!("{place}. How many moves does it add?"),
            expected: self.cost().into(),
            hint: String::new(),
            sentence,
        }
    }
}

impl Problem for Left {
    fn title(&self) -> String {
        "The fewest moves left".to_owned()
    }

    fn wording(&self, names: &PegNames) -> String {
        format!(
            "From the bottom up, {}. What are the fewest moves that bring every disk to peg {}?",
            position::in_words(&self.0, names),
            &names[Peg::Target]
        )
    }

    fn scene(&self) -> Scene {
        Scene::Position(self.0.clone())
    }

    fn answer(&self) -> Answer {
        self.moves_to(Peg::Target).into()
    }

    fn working(&self, names: &PegNames) -> Vec<String> {
        let later = phrases::first_worths(Solver::Dave, self.0.disks(), |disk, worth| {
            format!(", {worth} for disk {disk}")
        });
        let mut lines = vec![
            format!(
                "Start with the largest disk, which is needed on peg {}. If a disk is where it is \
                 needed, the next is needed on top of it. If not, the smaller disks must first \
                 get out of its way, onto the third peg.",
                &names[Peg::Target]
            ),
            format!(
                "Carrying a disk and moving the smaller ones back on top takes 1 move for disk \
                 1{later}: each larger disk doubles it."
            ),
        ];
        let sentences = self.needs().map(|need| need.column(names).sentence);
        lines.extend(phrases::folded(sentences));
        lines.push(phrases::add_up(self.needs().map(Need::cost)));
        lines
    }

    fn columns(&self, _: Method, names: &PegNames) -> Vec<Column> {
        self.needs().map(|need| need.column(names)).collect()
    }

    fn why(&self, names: &PegNames) -> String {
        format!(
            "From the largest down, the disks are needed on {}. They add {} = {} moves.",
            phrases::list(self.needs().map(|need| names[need.goal].to_owned()), ", "),
            phrases::list(self.needs().map(|need| brief(&need.cost())), " + "),
            self.answer().show(names)
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let [a, b, c] = &names.0;
        let mut all_to_target = Step::ZERO;
        for mut need in self.needs() {
            need.goal = Peg::Target;
            all_to_target = all_to_target.plus(&need.cost());
        }
        let behind = self.moves_to(Peg::Source);
        vec![
            Mistake::GoalNeverChanges.gives(
                all_to_target,
                format!(
                    "That counts the disks that are not on peg {c}. But when a disk has to move, the \
                     smaller ones are needed on its spare first, even if they are on peg {c}."
                ),
            ),
            Mistake::WrongParity.gives(
                self.moves_to(Peg::Spare),
                format!("That many moves bring every disk to peg {b}. The tower has to end on peg {c}."),
            ),
            Mistake::MovesMade.gives(
                behind.clone(),
                format!(
                    "{} is the way back to a tower on peg {a}. Count the moves ahead, to peg {c}.",
                    brief(&behind)
                ),
            ),
            Mistake::CountedPositions.gives(self.moves_to(Peg::Target).plus(&Step::ONE), ONE_TOO_MANY),
        ]
    }
}
