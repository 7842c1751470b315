//! How many moves does a solver need?

use super::{
    phrases::{list, number, task},
    problem::Problem,
};
use crate::{
    puzzle::{Disk, Disks, Solver, Step},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::{Column, Entry},
    },
    text::{numeral::counted, pegs::PegNames},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub solver: Solver,
    pub disks: Disks,
}

impl Count {
    /// The count for a tower whose bottom disk has `smaller` disks on it.
    fn column(&self, smaller: usize) -> Column {
        let tower = Disks::capped(smaller + 1);
        let before = number(&self.solver.total(Disks::capped(smaller)));
        let total = self.solver.total(tower);
        let parts = vec![before; self.solver.base().into()].join(" + 1 + ");
        Column {
            disk: Disk::above(smaller),
            solver: self.solver,
            prompt: format!("How many moves for {tower}?"),
            sentence: format!("{tower}: {parts} = {}.", counted(total.clone(), "move")),
            expected: total.into(),
        }
    }
}

impl Problem for Count {
    fn title(&self) -> String {
        format!("How many moves {} needs", self.solver)
    }

    fn wording(&self, names: &PegNames) -> String {
        let task = task(self.solver, self.disks, names);
        format!("{task} How many moves does he make?")
    }

    fn scene(&self) -> Scene {
        Scene::Route {
            solver: self.solver,
            disks: self.disks,
            shown: Step::ZERO,
            from: Step::ZERO,
            to: self.solver.total(self.disks),
        }
    }

    fn answer(&self) -> Answer {
        self.solver.total(self.disks).into()
    }

    fn working(&self, _: &PegNames) -> Vec<Entry> {
        let method = match self.solver {
            Solver::Dave => {
                "Dave moves the smaller disks out of the way, carries the bottom disk in 1 move, \
                 and moves the smaller disks again, back on top."
            }
            Solver::Earl => {
                "Earl carries the bottom disk twice, one peg at a time. He moves all the smaller \
                 disks three times: before, between and after."
            }
        };
        let mut entries = vec![Entry::Text(format!(
            "{method} With no disks, there are 0 moves."
        ))];
        entries.extend((0..self.disks.count()).map(|smaller| Entry::Column(self.column(smaller))));
        entries.push(Entry::Text(format!(
            "Each count is one less than a power of {base}, and {base}^{} − 1 is:",
            self.disks.get(),
            base = self.solver.base()
        )));
        entries
    }

    fn why(&self, _: &PegNames) -> String {
        let base = self.solver.base();
        // In a list, "728, 2,186" would read as three numbers.
        let count = |disks| number(&self.solver.total(Disks::capped(disks))).replace(',', "");
        let counts = (1..=self.disks.count()).map(count);
        format!(
            "From 1 disk up, the counts are {}. That is {base}^{} − 1.",
            list(counts.collect(), ", "),
            self.disks.get()
        )
    }

    fn wrong_turns(&self, _: &PegNames) -> Vec<WrongTurn> {
        let (base, count) = (self.solver.base(), self.disks.count());
        let fewer = Disks::capped(count.saturating_sub(1));
        let mut turns = vec![
            Mistake::CountedPositions.gives(
                Step::power(base, count),
                format!("That is {base}^{count}, which counts the start as well. The start is not a move."),
            ),
            Mistake::OneDiskShort.gives(
                self.solver.total(fewer),
                format!("That is the count for {fewer}. There is one more disk under them."),
            ),
        ];
        turns.push(match self.solver {
            Solver::Dave => Mistake::AddedForEachDisk.gives(
                Step::from(2 * count as u64).minus(&Step::ONE),
                "That adds 2 moves for each disk. But a new disk makes all the smaller ones \
                 travel twice: out of its way, and back on top.",
            ),
            Solver::Earl => Mistake::WrongSolver.gives(
                Solver::Dave.total(self.disks),
                "That is Dave's count. Earl cannot jump over the middle peg, so he needs more.",
            ),
        });
        turns
    }
}
