//! How many moves does Earl need to reach the position that Dave has after K?

use super::{
    descent,
    phrases::{self, along_the_row, number},
    problem::Problem,
    state::State,
};
use crate::{
    puzzle::{Peg, Solver, Step, earl},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::{Column, Entry},
    },
    text::{numeral::counted, pegs::PegNames},
};

/// Holds the question of where Dave's disks are, which is the first half of this one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equivalent(pub State);

fn column(digit: earl::Digit, peg: Peg, names: &PegNames) -> Column {
    let disk = digit.disk;
    let start = if digit.leftward {
        Peg::Target
    } else {
        Peg::Source
    };
    let hops = Step::from(u64::from(digit.value));
    let mut sentence = format!(
        "Disk {disk} goes {} and is on peg {}: {}, and {hops} × {} = {}.",
        along_the_row(start, names),
        &names[peg],
        counted(hops.clone(), "hop"),
        number(&Step::power(3, disk.index())),
        number(&digit.worth())
    );
    if peg == Peg::Spare && disk.index() > 0 {
        sentence += " The smaller disks turn round.";
    }
    Column {
        disk,
        solver: Solver::Earl,
        prompt: format!(
            "Disk {disk} is on peg {}. How many hops has it made on its trip: 0, 1 or 2?",
            &names[peg]
        ),
        expected: hops.into(),
        sentence,
    }
}

/// The number that has these digits in a base, largest first.
fn in_base(base: u64, digits: impl Iterator<Item = u8>) -> Step {
    digits.fold(Step::ZERO, |total, digit| {
        total.times(base).plus(&u64::from(digit).into())
    })
}

impl Problem for Equivalent {
    fn title(&self) -> String {
        format!("The Earl-equivalent of step {}", number(&self.0.step))
    }

    fn wording(&self, names: &PegNames) -> String {
        format!(
            "{} Earl does the same job, but only ever moves a disk to or from the middle peg, {}. \
             How many moves does Earl need to reach the position that Dave has after {}?",
            phrases::task(Solver::Dave, self.0.disks, names),
            &names[Peg::Spare],
            phrases::grouped_moves(&self.0.step)
        )
    }

    fn scene(&self) -> Scene {
        self.0.scene()
    }

    fn answer(&self) -> Answer {
        earl::step_of(&self.0.position()).into()
    }

    fn working(&self, names: &PegNames) -> Vec<Entry> {
        if self.0.disks.get() == 0 {
            return vec![Entry::Text(
                "With no disks to move, the number of Earl's moves is:".to_owned(),
            )];
        }
        let position = self.0.position();
        let mut entries = vec![Entry::Text("First find where Dave's disks are.".to_owned())];
        entries.extend(self.0.find_pegs(names));
        entries.push(Entry::Text(format!(
            "Now count Earl's moves to that position, {}. His trips go from one end of the row to \
             the other, so the bottom disk makes two hops. The largest disk goes {}. Each \
             disk goes the same way as the one before, but turns round if that one is on peg {}: \
             the smaller disks have gone ahead to its last peg, and must come back to clear it.",
            self.0.answer().show(names),
            along_the_row(Peg::Source, names),
            &names[Peg::Spare]
        )));
        let later = phrases::first_worths(Solver::Earl, self.0.disks, |disk, worth| {
            format!(", of disk {disk} takes {worth}")
        });
        entries.push(Entry::Text(format!(
            "Before each hop he must clear the smaller disks away. With that, a hop of disk 1 \
             takes 1 move{later}: each larger disk triples it."
        )));
        let digits: Vec<_> = earl::digits_of(&position).collect();
        for (&digit, &peg) in digits.iter().zip(position.pegs()) {
            entries.push(Entry::Column(column(digit, peg, names)));
        }
        let worths: Vec<_> = digits.iter().map(|digit| digit.worth()).collect();
        entries.push(Entry::Text(format!("Add up {}:", phrases::sum(&worths))));
        entries
    }

    fn why(&self, names: &PegNames) -> String {
        let position = self.0.position();
        let terms = earl::digits_of(&position).map(|digit| {
            let place = Step::power(3, digit.disk.index());
            format!("{}×{}", digit.value, number(&place))
        });
        format!(
            "Dave's position is {}. Earl's hops to it come to {} = {} moves.",
            self.0.answer().show(names),
            phrases::list(terms.collect(), " + "),
            self.answer().show(names)
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let State { disks, step, .. } = &self.0;
        let position = self.0.position();
        let places = position.pegs().iter().map(|peg| peg.number() - 1);
        let hops = earl::digits_of(&position).map(|digit| digit.value);
        let levels = descent::levels(Solver::Dave, *disks, step);
        let mut turns = vec![
            Mistake::NotReflected.gives(in_base(3, places), phrases::not_reflected(names)),
            Mistake::CountedPositions.gives(
                earl::step_of(&position).plus(&Step::ONE),
                "That is one too many, as if the start were a move.",
            ),
            Mistake::WrongParity.gives(
                earl::step_of(&descent::with_wrong_parity(&position)),
                phrases::wrong_parity(*disks, names),
            ),
            Mistake::DigitsNotAdded.gives(
                in_base(10, hops),
                "Those are the hops of each disk, side by side. Multiply them by 1, 3, 9 and so \
                 on, from the right, and add up.",
            ),
            Mistake::WrongSolver.gives(
                step.clone(),
                "That is Dave's count. Earl cannot jump over the middle peg, so he needs more.",
            ),
            Mistake::DavesDigits.gives(
                in_base(3, levels.iter().map(|level| level.digit)),
                "That counts Dave's moves of each disk as Earl's hops. Find the peg of each disk \
                 first, and count Earl's hops to that peg.",
            ),
        ];
        for (mistake, step, advice) in phrases::neighbouring_steps(step) {
            if let Ok(position) = Solver::Dave.position(*disks, &step) {
                let moves = counted(step, "move");
                let reply = format!("That reaches Dave's position after {moves}. {advice}");
                turns.push(mistake.gives(earl::step_of(&position), reply));
            }
        }
        turns
    }
}
