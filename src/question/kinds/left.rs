//! What are the fewest moves that finish the puzzle from a position?

use super::{
    phrases::{self, number},
    problem::Problem,
};
use crate::{
    puzzle::{Disk, Peg, Position, Route, Rules, Solver, Step},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::{Column, Entry},
    },
    text::{numeral::counted, pegs::PegNames, position},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Left(pub Position);

impl Left {
    /// Each disk, largest first, with the peg that it is on and the peg where it is needed.
    fn goals(&self) -> impl Iterator<Item = (Disk, Peg, Peg)> {
        self.0.iter().scan(Peg::Target, |needed, (disk, peg)| {
            let goal = *needed;
            if peg != goal {
                *needed = peg.third(goal);
            }
            Some((disk, peg, goal))
        })
    }

    fn moves_to(&self, peg: Peg) -> Step {
        let goal = Position::tower(self.0.disks(), peg);
        Route::between(&self.0, &goal, Rules::Any).length().clone()
    }
}

/// One move for the disk, and 2^(disk − 1) − 1 to put the smaller disks back on it.
fn cost(disk: Disk, peg: Peg, goal: Peg) -> Step {
    Step::power(2, disk.index()).times((peg != goal).into())
}

fn column(disk: Disk, peg: Peg, goal: Peg, names: &PegNames) -> Column {
    let cost = cost(disk, peg, goal);
    let place = format!("Disk {disk} is on peg {}", &names[peg]);
    let mut sentence = if peg == goal {
        format!("{place}, where it is needed: 0 moves.")
    } else {
        format!(
            "{place} and is needed on peg {}: {}.",
            &names[goal],
            counted(cost.clone(), "move")
        )
    };
    if peg != goal && disk.index() > 0 {
        sentence += &format!(
            " First the smaller disks are needed on peg {}.",
            &names[peg.third(goal)]
        );
    }
    Column {
        disk,
        solver: Solver::Dave,
        prompt: format!("{place}. How many moves does it add?"),
        expected: cost.into(),
        sentence,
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

    fn working(&self, names: &PegNames) -> Vec<Entry> {
        let later = phrases::first_worths(Solver::Dave, self.0.disks(), |disk, worth| {
            format!(", {worth} for disk {disk}")
        });
        let mut entries = vec![
            Entry::Text(format!(
                "Start with the largest disk, which is needed on peg {}. If a disk is where it is \
                 needed, the next is needed on top of it. If not, the smaller disks must first \
                 get out of its way, onto the third peg.",
                &names[Peg::Target]
            )),
            Entry::Text(format!(
                "Carrying a disk and moving the smaller ones back on top takes 1 move for disk \
                 1{later}: each larger disk doubles it."
            )),
        ];
        let mut costs = Vec::new();
        for (disk, peg, goal) in self.goals() {
            entries.push(Entry::Column(column(disk, peg, goal, names)));
            costs.push(cost(disk, peg, goal));
        }
        entries.push(Entry::Text(format!("Add up {}:", phrases::sum(&costs))));
        entries
    }

    fn why(&self, names: &PegNames) -> String {
        let costs = self
            .goals()
            .map(|(disk, peg, goal)| number(&cost(disk, peg, goal)));
        let goals = self.goals().map(|(_, _, goal)| names[goal].to_owned());
        format!(
            "From the largest down, the disks are needed on {}. They add {} = {} moves.",
            phrases::list(goals.collect(), ", "),
            phrases::list(costs.collect(), " + "),
            self.answer().show(names)
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let [a, b, c] = &names.0;
        let all_to_target = self.0.iter().fold(Step::ZERO, |total, (disk, peg)| {
            total.plus(&cost(disk, peg, Peg::Target))
        });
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
                    number(&behind)
                ),
            ),
            Mistake::CountedPositions.gives(
                self.moves_to(Peg::Target).plus(&Step::ONE),
                "That is one too many, as if the start were a move.",
            ),
        ]
    }
}
