//! What the screen says about an answer to a generated question: why the right one is right, and
//! which usual mistake leads to a wrong one.

use super::{
    Answer, Question, Script,
    columns::disks_above,
    digits::Digit,
    generated::{Wanted, Which},
    working::job,
};
use crate::{
    puzzle::{Disks, Move, Peg, Position, Solver, Step, Tower, earl},
    text::{numeral::brief, pegs::PegNames},
};

const ONE_TOO_MANY: &str = "That is one too many, as if the start were a move.";
const DAVES_COUNT: &str =
    "That is Dave's count. Earl cannot jump over the middle peg, so he needs more.";

impl Question {
    pub(super) fn script(&self, names: &PegNames) -> Script {
        let mut script = Script::new(self.wording(names), self.full_answer(), self.why(names));
        // The likeliest mistakes come first, since two may lead to one answer.
        match self.wanted {
            Wanted::Count => self.miscount(&mut script),
            Wanted::Call(which) => self.miscall(which, &mut script, names),
            Wanted::Move => self.mistake_move(&mut script, names),
            Wanted::State => self.mistake_position(&mut script, names),
            Wanted::Earl => self.mistake_equivalent(&mut script, names),
            Wanted::Left => self.miscount_left(&mut script, names),
        }
        script
    }

    /// The working in a line or two.
    fn why(&self, names: &PegNames) -> String {
        let (largest, answer) = (self.disks.count(), self.answer().show(names));
        let call = |digit: Digit| names.arrow(digit.call.from, digit.call.to);
        match self.wanted {
            Wanted::Count => {
                // In a list, "728, 2,186" would read as three numbers.
                let count = |size| brief(&self.solver.total(Disks::capped(size))).replace(',', "");
                let (counts, base) = (list((1..=largest).map(count), ", "), self.solver.base());
                format!("From 1 disk up, the counts are {counts}. That is {base}^{largest} − 1.")
            }
            Wanted::Call(which) => {
                let purpose = match which {
                    Which::First => "clears the way for",
                    Which::Second => "puts the rest back on",
                };
                let (disk, callee) = (self.made().disk, which.of(self.caller()));
                let (job, spare) = (job(callee, names), &names[callee.spare()]);
                format!(
                    "The {which} call {purpose} disk {disk}: {job}. That leaves {spare} as its spare."
                )
            }
            Wanted::Move => {
                let (step, disk) = (brief(&self.step), self.made().disk);
                if disk.index() + 1 == largest {
                    return format!(
                        "At move {step} the largest disk moves: the others are out of its way."
                    );
                }
                let calls = list(self.levels().iter().map(|it| call(it.digit)), ", ");
                format!(
                    "At move {step}, disk {disk} moves. From disk {largest} down to it, the calls are {calls}."
                )
            }
            Wanted::State => {
                let states = ["waiting", "moved", "moved twice"];
                let state = |it: Digit| format!("{} {}", call(it), states[usize::from(it.value)]);
                let calls = list(self.digits(self.solver).map(state), ", ");
                format!("From the largest disk down, the calls are {calls}.")
            }
            Wanted::Earl => {
                let position = Answer::from(self.position()).show(names);
                let term = |digit: Digit| format!("{}×{}", digit.value, brief(&digit.place()));
                let sum = list(self.digits(Solver::Earl).map(term), " + ");
                format!(
                    "Dave's position is {position}. Earl's digits for it come to {sum} = {answer} moves."
                )
            }
            Wanted::Left => {
                let needs = self.needs();
                let goals = list(needs.iter().map(|need| names[need.goal].to_owned()), ", ");
                let sum = list(needs.iter().map(|need| brief(&need.cost())), " + ");
                format!(
                    "From the largest down, the disks are needed on {goals}. They add {sum} = {answer} moves."
                )
            }
        }
    }

    fn miscount(&self, script: &mut Script) {
        let (base, count) = (self.solver.base(), self.disks.count());
        script.reply_to(
            Step::power(base, count),
            format!(
                "That is {base}^{count}, which counts the start as well. The start is not a move."
            ),
        );
        let fewer = Disks::capped(count.saturating_sub(1));
        let reply = format!("That is the count for {fewer}. There is one more disk under them.");
        script.reply_to(self.solver.total(fewer), reply);
        match self.solver {
            Solver::Dave => script.reply_to(
                Step::from(2 * count as u64).minus(&Step::ONE),
                "That adds 2 moves for each disk. But a new disk makes all the smaller ones \
                 move twice: out of its way, and back on top.",
            ),
            Solver::Earl => script.reply_to(Solver::Dave.total(self.disks), DAVES_COUNT),
        }
    }

    fn miscall(&self, which: Which, script: &mut Script, names: &PegNames) {
        let caller @ Tower { disks, from, to } = self.caller();
        let (right, smaller) = (which.of(caller), disks_above(self.made().disk));
        let swapped = match which {
            Which::First => format!(
                "That sends {smaller} to {}, where disk {disks} has to land. \
                 In the first call, dst and spare change places.",
                &names[to]
            ),
            Which::Second => format!(
                "That takes {smaller} from {}, but the first call has moved them away. \
                 In the second call, src and spare change places.",
                &names[from]
            ),
        };
        script.reply_to(Tower { from, to, ..right }, swapped);
        for other in Which::BOTH {
            let order = format!("The first comes before disk {disks} moves, and the second after.");
            script.reply_to(
                other.of(caller),
                format!("That is the {other} call. {order}"),
            );
        }
        let reply = format!(
            "The pegs are right, but this call moves disk {disks} itself. \
             It hands on only the disks above that one."
        );
        script.reply_to(Tower { disks, ..right }, reply);
        let (to, from) = (right.from, right.to);
        let reply = "That goes backwards: src is where the disks are, and dst is where they go.";
        script.reply_to(Tower { from, to, ..right }, reply);
    }

    fn mistake_move(&self, script: &mut Script, names: &PegNames) {
        let Move { disk, from, to } = self.made();
        if self.solver == Solver::Dave {
            script.reply_to((swapped(from), swapped(to)), self.wrong_parity(names));
        } else if from > to {
            script.reply_to((from.mirrored(), to.mirrored()), not_turned(names));
        }
        self.miss_by_one(script);
        let reply = format!("That goes backwards: give first the peg that disk {disk} leaves.");
        script.reply_to((to, from), reply);
    }

    fn mistake_position(&self, script: &mut Script, names: &PegNames) {
        script.hint = "What is its call, and has it moved in that call yet?".to_owned();
        if self.solver == Solver::Dave {
            script.reply_to(self.swapped_position(), self.wrong_parity(names));
        } else {
            let pegs = self
                .digits(Solver::Earl)
                .map(|it| Peg::ALL[usize::from(it.value)]);
            script.reply_to(Position::from_pegs(pegs), not_turned(names));
        }
        let reversed = Position::from_pegs(self.position().pegs().iter().rev().copied());
        let reply = "Your answer starts with the smallest disk. Give the largest disk's peg first.";
        script.reply_to(reversed, reply);
        self.miss_by_one(script);
    }

    fn mistake_equivalent(&self, script: &mut Script, names: &PegNames) {
        script.hint = "How often has Earl moved it in that call?".to_owned();
        script.earls_goal = Some(self.position());
        let values = |solver| self.digits(solver).map(|digit| digit.value);
        let unturned = self.digits(Solver::Earl).map(|it| it.peg().number() - 1);
        script.reply_to(in_base(3, unturned), not_turned(names));
        let right = earl::step_of(&self.position());
        script.reply_to(right.plus(&Step::ONE), ONE_TOO_MANY);
        let to_spare = earl::step_of(&self.swapped_position());
        script.reply_to(to_spare, self.wrong_parity(names));
        script.reply_to(
            in_base(10, values(Solver::Earl)),
            "Those are Earl's digits, side by side. Multiply them by 1, 3, 9 and so on, from \
             the right, and add up.",
        );
        script.reply_to(self.step.clone(), DAVES_COUNT);
        script.reply_to(
            in_base(3, values(Solver::Dave)),
            "That takes Dave's bits for Earl's digits. Find the peg of each disk first, and \
             count how often Earl has moved it to get there.",
        );
        self.miss_by_one(script);
    }

    fn miscount_left(&self, script: &mut Script, names: &PegNames) {
        let [a, b, c] = &names.0;
        let is_away = self
            .needs()
            .into_iter()
            .map(|it| u8::from(it.peg != Peg::Target));
        let reply = format!(
            "That counts the disks that are not on peg {c}. But when a disk has to move, the \
             smaller ones are needed on its spare first, even if they are on peg {c}."
        );
        script.reply_to(in_base(2, is_away), reply);
        let reply = format!(
            "That many moves bring every disk to peg {b}. The tower has to end on peg {c}."
        );
        script.reply_to(self.moves_to(Peg::Spare), reply);
        let reply = format!(
            "That is the way back to a tower on peg {a}. Count the moves ahead, to peg {c}."
        );
        script.reply_to(self.moves_to(Peg::Source), reply);
        script.reply_to(self.moves_to(Peg::Target).plus(&Step::ONE), ONE_TOO_MANY);
    }

    /// The answers for the steps on either side.
    fn miss_by_one(&self, script: &mut Script) {
        if let Some(later) = self.at(&self.step.plus(&Step::ONE)) {
            let reply = "That is one move too late. Moves are counted from 1, not from 0.";
            script.reply_to(later.answer(), reply);
        }
        if let Some(earlier) = self.at(&self.step.minus(&Step::ONE)) {
            let reply = "That is one move too early. The start does not count as a move.";
            script.reply_to(earlier.answer(), reply);
        }
    }

    fn swapped_position(&self) -> Position {
        Position::from_pegs(self.position().iter().map(|(_, peg)| swapped(peg)))
    }

    /// What to say to someone whose route ends on the spare peg.
    fn wrong_parity(&self, names: &PegNames) -> String {
        let [_, b, c] = &names.0;
        let (parity, first) = [("even", b), ("odd", c)][self.disks.count() % 2];
        format!(
            "That has {b} and {c} swapped, as if the tower were going to {b}. \
             With an {parity} number of disks, the first move goes to {first}."
        )
    }
}

/// What to say to someone who takes each of Earl's disks from left to right.
fn not_turned(names: &PegNames) -> String {
    let [a, b, c] = &names.0;
    format!("That takes every disk {a}→{b}→{c}. But each disk on {b} turns the smaller ones round.")
}

/// Where a disk would be if Dave were taking the tower to the spare peg.
const fn swapped(peg: Peg) -> Peg {
    [Peg::Source, Peg::Target, Peg::Spare][peg.index()]
}

/// The number that has these digits in a base, largest first.
fn in_base(base: u64, digits: impl Iterator<Item = u8>) -> Step {
    digits.fold(Step::ZERO, |total, digit| {
        total.times(base).plus(&u64::from(digit).into())
    })
}

/// Joins the items. If they would not fit on a line or so, those in the middle give way.
fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    const ROOM: usize = 88;
    let mut items: Vec<_> = items.collect();
    if items.join(separator).chars().count() > ROOM && items.len() > 3 {
        items.splice(2..items.len() - 1, ["…".to_owned()]);
    }
    items.join(separator)
}
