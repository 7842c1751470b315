//! How many moves does Earl need to reach the position that Dave has after K?

use super::{
    Column, Method, Problem,
    phrases::{self, DAVES_COUNT, ONE_TOO_MANY, along_the_row},
    state::State,
};
use crate::{
    puzzle::{Peg, Solver, Step, earl},
    question::{
        Answer, Scene,
        digits::{Digit, digits},
        mistake::{Mistake, WrongTurn},
    },
    text::{
        numeral::{brief, counted},
        pegs::PegNames,
    },
};

/// Holds the question of where Dave's disks are, which is the first half of this one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equivalent(pub State);

/// A disk's line in a key, which says *hop* for a move of Earl's.
fn sentence(digit: Digit, names: &PegNames) -> String {
    let (disk, hops) = (digit.call.disk, u64::from(digit.value));
    let mut sentence = format!(
        "Disk {disk} goes {} and is on peg {}: {}, and {hops} × {} = {}.",
        along_the_row(digit.call.from, names),
        &names[digit.peg()],
        counted(hops, "hop"),
        brief(&digit.place()),
        brief(&digit.worth())
    );
    if hops == 1 && disk.index() > 0 {
        sentence += " The smaller disks turn round.";
    }
    sentence
}

fn column(digit: Digit, names: &PegNames) -> Column {
    let (disk, peg) = (digit.call.disk, &names[digit.peg()]);
    // A page's hint is about the way that a disk goes, which makes no difference here.
    let hint = match digit.value {
        1 => "The middle peg is halfway, whichever way the disk goes.",
        _ => "",
    };
    Column {
        disk,
        prompt: format!(
            "Disk {disk} is on {peg}. How many times has it moved in its call: 0, 1 or 2?"
        ),
        expected: Step::from(u64::from(digit.value)).into(),
        hint: hint.to_owned(),
        sentence: digit.explained(names),
    }
}

impl Equivalent {
    fn digits(&self, solver: Solver) -> impl Iterator<Item = Digit> {
        digits(solver, &self.0.position()).into_iter()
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
        let moves = counted(self.0.step.clone(), "move");
        format!("The Earl-equivalent after {moves}")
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

    fn working(&self, names: &PegNames) -> Vec<String> {
        if self.0.disks.get() == 0 {
            return vec!["With no disks to move, the number of Earl's moves is:".to_owned()];
        }
        let mut lines = vec!["First find where Dave's disks are.".to_owned()];
        lines.extend(self.0.find_pegs(names));
        lines.push(format!(
            "Now count Earl's moves to that position, {}. His trips go from one end of the row to \
             the other, so the bottom disk makes two hops. The largest disk goes {}. Each \
             disk goes the same way as the one before, but turns round if that one is on peg {}: \
             the smaller disks have gone ahead to its last peg, and must come back to clear it.",
            self.0.answer().show(names),
            along_the_row(Peg::Source, names),
            &names[Peg::Spare]
        ));
        let later = phrases::first_worths(Solver::Earl, self.0.disks, |disk, worth| {
            format!(", of disk {disk} takes {worth}")
        });
        lines.push(format!(
            "Before each hop he must clear the smaller disks away. With that, a hop of disk 1 \
             takes 1 move{later}: each larger disk triples it."
        ));
        let digits = || self.digits(Solver::Earl);
        lines.extend(phrases::folded(digits().map(|it| sentence(it, names))));
        lines.push(phrases::add_up(digits().map(Digit::worth)));
        lines
    }

    /// They start from Dave's position, since finding that is a `state` question.
    fn columns(&self, _: Method, names: &PegNames) -> Vec<Column> {
        let digits = self.digits(Solver::Earl);
        digits.map(|digit| column(digit, names)).collect()
    }

    fn why(&self, names: &PegNames) -> String {
        let term = |digit: Digit| format!("{}×{}", digit.value, brief(&digit.place()));
        format!(
            "Dave's position is {}. Earl's digits for it come to {} = {} moves.",
            self.0.answer().show(names),
            phrases::list(self.digits(Solver::Earl).map(term), " + "),
            self.answer().show(names)
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let State { disks, step, .. } = &self.0;
        let position = self.0.position();
        let places = position.pegs().iter().map(|peg| peg.number() - 1);
        let values = |solver| self.digits(solver).map(|digit| digit.value);
        let mut turns = vec![
            Mistake::NotReflected.gives(in_base(3, places), phrases::not_reflected(names)),
            Mistake::CountedPositions
                .gives(earl::step_of(&position).plus(&Step::ONE), ONE_TOO_MANY),
            Mistake::WrongParity.gives(
                earl::step_of(&self.0.with_wrong_parity()),
                phrases::wrong_parity(*disks, names),
            ),
            Mistake::DigitsNotAdded.gives(
                in_base(10, values(Solver::Earl)),
                "Those are Earl's digits, side by side. Multiply them by 1, 3, 9 and so on, from \
                 the right, and add up.",
            ),
            Mistake::WrongSolver.gives(step.clone(), DAVES_COUNT),
            Mistake::DavesDigits.gives(
                in_base(3, values(Solver::Dave)),
                "That takes Dave's bits for Earl's digits. Find the peg of each disk first, and \
                 count how often Earl has moved it to get there.",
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
