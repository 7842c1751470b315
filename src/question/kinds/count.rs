//! How many moves does a solver need?

use super::{
    Column, Method, Problem,
    phrases::{DAVES_COUNT, folded, list, task},
};
use crate::{
    puzzle::{Disk, Disks, Solver, Step},
    question::{
        Answer, Scene,
        mistake::{Mistake, WrongTurn},
    },
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    pub solver: Solver,
    pub disks: Disks,
}

impl Count {
    /// The count for a tower whose bottom disk has `smaller` disks on it.
    fn column(&self, smaller: usize) -> Column {
        let (disk, tower) = (Disk::above(smaller), Disks::capped(smaller + 1));
        let before = brief(&self.solver.total(Disks::capped(smaller)));
        let total = self.solver.total(tower);
        let parts = vec![before.as_str(); self.solver.base().into()].join(" + 1 + ");
        let (often, own) = match self.solver {
            Solver::Dave => ("twice", 1),
            Solver::Earl => ("three times", 2),
        };
        Column {
            disk,
            prompt: format!("How many moves for {tower}?"),
            hint: format!(
                "The count for {} is {before}. Take that {often}, and add {own} for disk {disk}.",
                Disks::capped(smaller)
            ),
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

    fn working(&self, _: &PegNames) -> Vec<String> {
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
        let (base, count) = (self.solver.base(), self.disks.count());
        let mut lines = vec![format!("{method} With no disks, there are 0 moves.")];
        lines.extend(folded((0..count).map(|it| self.column(it).sentence)));
        lines.push(format!(
            "Each count is one less than a power of {base}, and {base}^{count} − 1 is:"
        ));
        lines
    }

    fn columns(&self, _: Method, _: &PegNames) -> Vec<Column> {
        (0..self.disks.count()).map(|it| self.column(it)).collect()
    }

    fn why(&self, _: &PegNames) -> String {
        let (base, disks) = (self.solver.base(), self.disks.count());
        // In a list, "728, 2,186" would read as three numbers.
        let count = |disks| brief(&self.solver.total(Disks::capped(disks))).replace(',', "");
        let counts = list((1..=disks).map(count), ", ");
        format!("From 1 disk up, the counts are {counts}. That is {base}^{disks} − 1.")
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
                 move twice: out of its way, and back on top.",
            ),
            Solver::Earl => Mistake::WrongSolver.gives(Solver::Dave.total(self.disks), DAVES_COUNT),
        });
        turns
    }
}
