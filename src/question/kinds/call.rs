//! Which call does a call of `move(n, src, dst, spare)` make first, or second?

use super::{Column, Method, Problem, phrases::smaller_disks, subtraction};
use crate::{
    puzzle::{Disks, Move, Solver, Step, Tower},
    question::{
        Answer, Scene,
        mistake::{Mistake, WrongTurn},
    },
    text::pegs::PegNames,
};

/// One of the two calls that a call makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Which {
    First,
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The call that is given. It has at least one disk.
    pub caller: Tower,
    pub which: Which,
    /// The size of a puzzle in which Dave makes that call.
    pub disks: Disks,
    /// The step at which the call begins there.
    pub start: Step,
}

impl Call {
    /// The call for `size` disks that is running during the move after `step`.
    pub fn running(disks: Disks, step: &Step, size: usize, which: Which) -> Option<Self> {
        let levels = subtraction::levels(Solver::Dave, disks, step);
        let level = levels.get(disks.count().checked_sub(size)?)?;
        let Move { from, to, .. } = level.digit.call;
        Some(Self {
            caller: Tower {
                disks: size,
                from,
                to,
            },
            which,
            disks,
            start: step.minus(&level.made),
        })
    }

    /// Finds `caller` in the smallest puzzle that has it. Calls up to three levels below the
    /// outermost already go in all six directions.
    pub fn of(caller: Tower, which: Which) -> Option<Self> {
        for depth in 0..=3 {
            let disks = Disks::capped(caller.disks + depth);
            for nth in 0..1 << depth {
                let start = Step::power(2, caller.disks).times(nth);
                let call = Self::running(disks, &start, caller.disks, which)?;
                if call.caller == caller {
                    return Some(call);
                }
            }
        }
        None
    }

    const fn callee(&self, which: Which) -> Tower {
        let (from, to) = match which {
            Which::First => (self.caller.from, self.caller.spare()),
            Which::Second => (self.caller.spare(), self.caller.to),
        };
        let disks = self.caller.disks - 1;
        Tower { disks, from, to }
    }
}

/// `move 3 disks A→B`.
fn in_words(tower: Tower, names: &PegNames) -> String {
    let disks = Disks::capped(tower.disks);
    format!("move {disks} {}", names.arrow(tower.from, tower.to))
}

impl Problem for Call {
    fn title(&self) -> String {
        format!("The {} call that a call makes", self.which)
    }

    fn wording(&self, names: &PegNames) -> String {
        format!(
            "move(n, src, dst, spare) moves n disks from src to dst, and calls itself twice. \
             What is the {} call that {} makes?",
            self.which,
            Answer::from(self.caller).write(names)
        )
    }

    fn scene(&self) -> Scene {
        let half = Step::power(2, self.caller.disks - 1);
        let from = match self.which {
            Which::First => self.start.clone(),
            Which::Second => self.start.plus(&half),
        };
        Scene::Route {
            solver: Solver::Dave,
            disks: self.disks,
            shown: self.start.clone(),
            to: from.plus(&half).minus(&Step::ONE),
            from,
        }
    }

    fn answer(&self) -> Answer {
        self.callee(self.which).into()
    }

    fn working(&self, names: &PegNames) -> Vec<String> {
        let Tower { disks, from, to } = self.caller;
        let (caller, which) = (Answer::from(self.caller).write(names), self.which);
        let [job, first, second] = [
            self.caller,
            self.callee(Which::First),
            self.callee(Which::Second),
        ]
        .map(|tower| in_words(tower, names));
        let spare = &names[self.caller.spare()];
        let callees_spare = &names[self.callee(which).spare()];
        vec![
            format!("{caller} means: {job}, with {spare} as the spare."),
            format!("Its first call clears the way: {first}."),
            format!("Then it can carry disk {disks} {}.", names.arrow(from, to)),
            format!("Its second call finishes the tower: {second}."),
            format!("The {which} call leaves {callees_spare} as its spare, so it is:"),
        ]
    }

    fn columns(&self, _: Method, _: &PegNames) -> Vec<Column> {
        Vec::new()
    }

    fn why(&self, names: &PegNames) -> String {
        let (disks, which) = (self.caller.disks, self.which);
        let purpose = match which {
            Which::First => "clears the way for",
            Which::Second => "puts the rest back on",
        };
        let callee = self.callee(which);
        let (job, spare) = (in_words(callee, names), &names[callee.spare()]);
        format!("The {which} call {purpose} disk {disks}: {job}. That leaves {spare} as its spare.")
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let Tower { disks, from, to } = self.caller;
        let right = self.callee(self.which);
        let smaller = smaller_disks(disks - 1);
        let other = match self.which {
            Which::First => Which::Second,
            Which::Second => Which::First,
        };
        let swapped = match self.which {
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
        let unchanged_pegs = Tower { from, to, ..right };
        let backwards = Tower {
            from: right.to,
            to: right.from,
            ..right
        };
        vec![
            Mistake::SpareSwapped.gives(unchanged_pegs, swapped),
            Mistake::OtherCall.gives(
                self.callee(other),
                format!("That is the {other} call. The first comes before disk {disks} moves, and the second after."),
            ),
            Mistake::NotSmaller.gives(
                Tower { disks, ..right },
                format!(
                    "The pegs are right, but this call moves disk {disks} itself. \
                     It hands on only the disks above that one."
                ),
            ),
            Mistake::Backwards.gives(
                backwards,
                "That goes backwards: src is where the disks are, and dst is where they go.",
            ),
        ]
    }
}
