//! A generated question of any of the six kinds: making one, its scene and its answer.

use std::str::FromStr;

use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

use super::{Answer, Form};
use crate::{
    puzzle::{CallStack, Disks, Move, Peg, Position, Route, Rules, Solver, Step, Tower, earl},
    text::{BadInput, refuse, safe::quoted},
};

/// A working has a column for each disk, and each column has numbers of up to that many digits.
pub const MOST_DISKS: Disks = Disks::capped(1000);
/// How far ahead of the board a class is asked to see.
const MOVES_AHEAD: u64 = 3;

/// Something to find out about one step of a solver's route. It holds no peg names: those are given
/// when it is put in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub(super) wanted: Wanted,
    pub(super) solver: Solver,
    pub(super) disks: Disks,
    pub(super) step: Step,
    /// The step that a class's board has reached. If there is none, the board shows the start.
    pub(super) shown: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(name(Kind), vis(pub), strum(serialize_all = "lowercase"))]
#[strum_discriminants(derive(PartialOrd, Ord, Hash, IntoStaticStr, VariantArray))]
pub enum Wanted {
    /// How many moves the solver needs. The step is his last.
    Count,
    /// One of the two calls of the call that makes the step's move.
    Call(Which),
    /// The step's move.
    Move,
    /// The step's position.
    State,
    /// The Earl-equivalent of Dave's position.
    Earl,
    /// The fewest moves left from the position. The step is Earl's, since he has every position.
    Left,
}

/// One of the two calls that a call makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Which {
    First,
    Second,
}

impl Which {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(super) const fn of(self, caller: Tower) -> Tower {
        let (from, to) = match self {
            Self::First => (caller.from, caller.spare()),
            Self::Second => (caller.spare(), caller.to),
        };
        let disks = caller.disks - 1;
        Tower { disks, from, to }
    }
}

impl Kind {
    /// The name in flags, files and machine-readable output.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Kind {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let is_named = |kind: &&Self| kind.key().eq_ignore_ascii_case(text.trim());
        let Some(&kind) = Self::VARIANTS.iter().find(is_named) else {
            let keys: Vec<_> = Self::VARIANTS.iter().map(|kind| kind.key()).collect();
            let (text, keys) = (quoted(text), keys.join(", "));
            refuse!("{text} is no kind of question: the kinds are {keys}");
        };
        Ok(kind)
    }
}

/// What the board shows while a question is open, and what it plays once it is answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scene {
    /// Show step `shown` of a solver's route. Afterwards, play from step `from` to step `to`.
    Route {
        solver: Solver,
        disks: Disks,
        shown: Step,
        from: Step,
        to: Step,
    },
    /// Show a position that may be on nobody's route. Afterwards, play the shortest way from it
    /// to a tower on the target.
    Position(Position),
}

/// Making a question. Each public way refuses a step that does not exist, and too many disks.
impl Question {
    /// The step must exist, and be no start if a move or a call is wanted.
    pub(super) const fn new(wanted: Wanted, solver: Solver, disks: Disks, step: Step) -> Self {
        Self {
            wanted,
            solver,
            disks,
            step,
            shown: None,
        }
    }

    fn checked(
        wanted: Wanted,
        solver: Solver,
        disks: Disks,
        step: &Step,
    ) -> Result<Self, BadInput> {
        if disks > MOST_DISKS {
            refuse!("{disks} are too many to work through one by one: the limit is 1,000");
        }
        if wanted == Wanted::Move {
            solver.nth_move(disks, step)?;
        }
        solver.check_step(disks, step)?;
        Ok(Self::new(wanted, solver, disks, step.clone()))
    }

    pub fn count(solver: Solver, disks: Disks) -> Result<Self, BadInput> {
        Self::checked(Wanted::Count, solver, disks, &solver.total(disks))
    }

    /// Move `number`, counted from 1.
    pub fn nth_move(solver: Solver, disks: Disks, number: &Step) -> Result<Self, BadInput> {
        Self::checked(Wanted::Move, solver, disks, number)
    }

    pub fn state(solver: Solver, disks: Disks, step: &Step) -> Result<Self, BadInput> {
        Self::checked(Wanted::State, solver, disks, step)
    }

    /// The Earl-equivalent of Dave's `step`.
    pub fn earl(disks: Disks, step: &Step) -> Result<Self, BadInput> {
        Self::checked(Wanted::Earl, Solver::Dave, disks, step)
    }

    pub fn left(position: Position) -> Result<Self, BadInput> {
        let step = earl::step_of(&position);
        Self::checked(Wanted::Left, Solver::Earl, position.disks(), &step)
    }

    /// About a call of Dave's for `size` disks: the one that follows `earlier` others of that size.
    pub(super) fn call(which: Which, disks: Disks, size: usize, earlier: u64) -> Self {
        let step = Step::power(2, size - 1).times(2 * earlier + 1);
        Self::new(Wanted::Call(which), Solver::Dave, disks, step)
    }

    /// The same question about another step, if that has an answer.
    pub(super) fn at(&self, step: &Step) -> Option<Self> {
        Self::checked(self.wanted, self.solver, self.disks, step).ok()
    }

    /// What can be asked about a solver's step, at most one of a kind, with the next move first.
    pub fn about(solver: Solver, disks: Disks, step: &Step) -> Vec<Self> {
        let Ok(count) = Self::count(solver, disks) else {
            return Vec::new();
        };
        let from_here = |wanted, later: Step| Self {
            shown: Some(step.clone()),
            ..Self::new(wanted, solver, disks, later.min(count.step.clone()))
        };
        let mut questions = Vec::new();
        if *step < count.step {
            questions.push(from_here(Wanted::Move, step.plus(&Step::ONE)));
            if solver == Solver::Dave && step.is_zero() {
                questions.push(Self::call(Which::First, disks, disks.count(), 0));
            } else if solver == Solver::Dave {
                // Disk 1 makes every odd move. The disk of an even one has its second call to come.
                let even = step.plus(&step.divided(2).1.into());
                questions.push(Self::new(Wanted::Call(Which::Second), solver, disks, even));
            }
            questions.push(from_here(Wanted::State, step.plus(&MOVES_AHEAD.into())));
            questions.extend(Self::left(solver.position_at(disks, step)));
        }
        if solver == Solver::Dave {
            questions.push(from_here(Wanted::Earl, step.clone()));
        }
        questions.push(count);
        questions
    }

    /// A question for practice, with 1 to 40 disks on the board. It may repeat an earlier one, and
    /// a `count` always does. Only a `count`, a `move` or a `state` can be about Earl's route.
    pub fn random(
        kind: Kind,
        solver: Solver,
        disks: Disks,
        random: &mut fastrand::Rng,
    ) -> Option<Self> {
        let last_step = |solver: Solver| solver.total(disks).to_u64().filter(|&last| last > 0);
        let last = last_step(solver)?;
        let (wanted, solver, step) = match kind {
            Kind::Count => (Wanted::Count, solver, last),
            Kind::Move => (Wanted::Move, solver, random.u64(1..=last)),
            Kind::State => (Wanted::State, solver, random.u64(1..=last)),
            Kind::Earl => (
                Wanted::Earl,
                Solver::Dave,
                random.u64(1..=last_step(Solver::Dave)?),
            ),
            Kind::Left => (
                Wanted::Left,
                Solver::Earl,
                random.u64(..last_step(Solver::Earl)?),
            ),
            Kind::Call => {
                // A call for 1 disk only makes calls for none, which show nothing on the board.
                let size = random.usize(disks.count().min(2)..=disks.count());
                let earlier = random.u64(..1 << (disks.count() - size));
                return Some(Self::call(
                    random.choice(Which::BOTH)?,
                    disks,
                    size,
                    earlier,
                ));
            }
        };
        Some(Self::new(wanted, solver, disks, step.into()))
    }
}

/// What a question is about, and its answer.
impl Question {
    pub fn kind(&self) -> Kind {
        self.wanted.into()
    }

    /// The number of disks in the wording. For a `call`, the board may have more.
    pub fn size(&self) -> Disks {
        match self.wanted {
            Wanted::Call(_) => Disks::capped(self.caller().disks),
            _ => self.disks,
        }
    }

    /// The K of a `move`, `state` or `earl` question.
    pub fn step(&self) -> Option<&Step> {
        matches!(self.wanted, Wanted::Move | Wanted::State | Wanted::Earl).then_some(&self.step)
    }

    pub fn position(&self) -> Position {
        self.solver.position_at(self.disks, &self.step)
    }

    /// The move that a `move` question asks for, or that the given call of a `call` question makes.
    pub(super) fn made(&self) -> Move {
        let made = self.solver.last_move(self.disks, &self.step);
        made.expect("no question about a move is made for step 0")
    }

    pub(super) fn caller(&self) -> Tower {
        let Move { disk, from, to } = self.made();
        let disks = disk.index() + 1;
        Tower { disks, from, to }
    }

    /// For a `call` question, the calls that are open when the given one has just begun.
    pub fn open_calls(&self) -> Option<CallStack> {
        if self.kind() != Kind::Call {
            return None;
        }
        let at_its_move = CallStack::at_step(self.solver, self.disks, &self.step);
        Some(at_its_move.with_deeds_done(at_its_move.calls().len() - 1, 0))
    }

    /// The fewest moves from the position to a tower on `peg`.
    pub(super) fn moves_to(&self, peg: Peg) -> Step {
        let route = Route::to_peg(&self.position(), peg, Rules::Any);
        route.length().clone()
    }

    /// Whether it can be answered without the whole method.
    pub fn is_easy(&self) -> bool {
        match self.wanted {
            Wanted::Count => false,
            // Every example begins with the pegs of the outermost call.
            Wanted::Call(_) => (self.made().from, self.made().to) == (Peg::Source, Peg::Target),
            _ if self.position().tower_peg().is_some() => true,
            Wanted::Left => self.position().pegs().starts_with(&[Peg::Target]),
            // At a multiple of 4 the working ends early, and the first three steps need none.
            _ => self.step <= Step::from(3) || self.step.divided(4).1 == 0,
        }
    }

    pub fn scene(&self) -> Scene {
        let mut shown = self.shown.clone().unwrap_or_default();
        let (before, step) = (self.step.minus(&Step::ONE), self.step.clone());
        let (from, to) = match self.wanted {
            Wanted::Left => return Scene::Position(self.position()),
            Wanted::Count | Wanted::State | Wanted::Earl => (shown.clone(), step),
            Wanted::Move => (before, step),
            Wanted::Call(which) => {
                let length = which.of(self.caller()).length(Rules::Any);
                shown = before.minus(&length);
                match which {
                    Which::First => (shown.clone(), before),
                    Which::Second => (step.clone(), step.plus(&length)),
                }
            }
        };
        Scene::Route {
            solver: self.solver,
            disks: self.disks,
            shown,
            from,
            to,
        }
    }

    /// What an answer is judged by. A move has its disk, so that naming another is wrong.
    pub fn full_answer(&self) -> Answer {
        match self.wanted {
            Wanted::Count => self.step.clone().into(),
            Wanted::Call(which) => which.of(self.caller()).into(),
            Wanted::Move => {
                let Move { disk, from, to } = self.made();
                let disk = Some(disk);
                Answer::Move { disk, from, to }
            }
            Wanted::State => self.position().into(),
            Wanted::Earl => earl::step_of(&self.position()).into(),
            Wanted::Left => self.moves_to(Peg::Target).into(),
        }
    }

    /// As a key gives it.
    pub fn answer(&self) -> Answer {
        self.full_answer().without_disk()
    }

    /// [`Form::how_to_type`] says how to type the answer.
    pub fn form(&self) -> Form {
        self.answer().form()
    }
}
