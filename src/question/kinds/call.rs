//! Which call does a call of `move(n, src, dst, spare)` make first, or second?

use super::{descent, phrases::smaller_disks, problem::Problem};
use crate::{
    puzzle::{Disks, Solver, Step, Tower},
    question::{
        answer::Answer,
        mistake::{Mistake, WrongTurn},
        scene::Scene,
        working::Entry,
    },
    text::pegs::PegNames,
};

/// One of the two calls that a call makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Which {
    First,
    Second,
}

impl Which {
    const fn word(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }

    const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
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
        let levels = descent::levels(Solver::Dave, disks, step);
        let level = levels.iter().find(|level| level.disk.index() + 1 == size)?;
        Some(Self {
            caller: Tower {
                disks: size,
                from: level.from,
                to: level.to,
            },
            which,
            disks,
            start: step.minus(&level.made),
        })
    }

    /// Finds `caller` in the smallest puzzle that has it. Calls up to three levels below the
    /// outermost already go in all six directions.
    pub fn of(caller: Tower, which: Which) -> Option<Self> {
        let places = (0..=3).flat_map(|depth| (0..1 << depth).map(move |nth| (depth, nth)));
        places
            .filter_map(|(depth, nth)| {
                let start = Step::power(2, caller.disks).times(nth);
                Self::running(
                    Disks::capped(caller.disks + depth),
                    &start,
                    caller.disks,
                    which,
                )
            })
            .find(|call| call.caller == caller)
    }

    fn callee(&self, which: Which) -> Tower {
        let bottom_moves = usize::from(which == Which::Second);
        // Only a call for no disks makes none.
        descent::smaller_trip(self.caller, Solver::Dave, bottom_moves).unwrap_or(self.caller)
    }
}

/// `move 3 disks A→B`.
fn in_words(tower: Tower, names: &PegNames) -> String {
    format!(
        "move {} {}",
        Disks::capped(tower.disks),
        names.arrow(tower.from, tower.to)
    )
}

impl Problem for Call {
    fn title(&self) -> String {
        format!("The {} call that a call makes", self.which.word())
    }

    fn wording(&self, names: &PegNames) -> String {
        format!(
            "move(n, src, dst, spare) moves n disks from src to dst, and calls itself twice. \
             What is the {} call that {} makes?",
            self.which.word(),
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

    fn working(&self, names: &PegNames) -> Vec<Entry> {
        let Tower { disks, from, to } = self.caller;
        let asked = self.callee(self.which);
        [
            format!(
                "{} means: {}, with {} as the spare.",
                Answer::from(self.caller).write(names),
                in_words(self.caller, names),
                &names[self.caller.spare()]
            ),
            format!(
                "Its first call clears the way: {}.",
                in_words(self.callee(Which::First), names)
            ),
            format!("Then it can carry disk {disks} {}.", names.arrow(from, to)),
            format!(
                "Its second call finishes the tower: {}.",
                in_words(self.callee(Which::Second), names)
            ),
            format!(
                "The {} call leaves {} as its spare, so it is:",
                self.which.word(),
                &names[asked.spare()]
            ),
        ]
        .map(Entry::Text)
        .into()
    }

    fn why(&self, names: &PegNames) -> String {
        let disks = self.caller.disks;
        let callee = self.callee(self.which);
        let purpose = match self.which {
            Which::First => format!("clears the way for disk {disks}"),
            Which::Second => format!("puts the rest back on disk {disks}"),
        };
        format!(
            "The {} call {purpose}: {}. That leaves {} as its spare.",
            self.which.word(),
            in_words(callee, names),
            &names[callee.spare()]
        )
    }

    fn wrong_turns(&self, names: &PegNames) -> Vec<WrongTurn> {
        let Tower { disks, from, to } = self.caller;
        let right = self.callee(self.which);
        let smaller = smaller_disks(disks - 1);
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
                self.callee(self.which.other()),
                format!(
                    "That is the {} call. The first comes before disk {disks} is carried, and the \
                     second after.",
                    self.which.other().word()
                ),
            ),
            Mistake::NotSmaller.gives(
                Tower { disks, ..right },
                format!(
                    "The pegs are right, but this call carries disk {disks} itself. \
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
