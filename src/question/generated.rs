//! A generated question of any of the six kinds: making one, working it out and judging an answer.

use std::str::FromStr;

use strum::{EnumDiscriminants, IntoStaticStr, VariantArray};

use super::{
    answer::{Answer, Form},
    kinds::{
        Problem,
        call::{Call, Which},
        count::Count,
        equivalent::Equivalent,
        left::Left,
        nth_move::NthMove,
        state::State,
    },
    mistake::{Mistake, WrongTurn},
};
use crate::{
    puzzle::{Disk, Disks, Peg, Position, Solver, Step, Tower},
    text::{BadInput, pegs::PegNames, refuse, safe::quoted},
};

/// A working has a column for each disk, and each column has numbers of up to that many digits.
pub const MOST_DISKS: Disks = Disks::capped(1000);
/// How far ahead of the board a class is asked to see.
const MOVES_AHEAD: u64 = 3;

/// A question that has an answer. It holds no peg names: those are given when it is put in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EnumDiscriminants)]
#[strum_discriminants(name(Kind), vis(pub), strum(serialize_all = "lowercase"))]
#[strum_discriminants(derive(PartialOrd, Ord, Hash, IntoStaticStr, VariantArray))]
pub(crate) enum Question {
    /// How many moves a solver needs.
    Count(Count),
    /// The arguments of the first or second call that a call makes.
    Call(Call),
    /// Move K.
    Move(NthMove),
    /// The position after K moves.
    State(State),
    /// The Earl-equivalent of Dave's position after K moves.
    Earl(Equivalent),
    /// The fewest moves left from a position.
    Left(Left),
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
        let keys: Vec<_> = Self::VARIANTS.iter().map(|kind| kind.key()).collect();
        let Some(place) = keys
            .iter()
            .position(|key| key.eq_ignore_ascii_case(text.trim()))
        else {
            let (text, keys) = (quoted(text), keys.join(", "));
            refuse!("{text} is no kind of question: the kinds are {keys}");
        };
        Ok(Self::VARIANTS[place])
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

fn within_limit(disks: Disks) -> Result<Disks, BadInput> {
    if disks > MOST_DISKS {
        refuse!("{disks} are too many to work through one by one: the limit is 1,000");
    }
    Ok(disks)
}

/// The question of where the disks are at `step`, asked while the board shows the start.
fn state(solver: Solver, disks: Disks, step: &Step) -> Result<State, BadInput> {
    solver.check_step(within_limit(disks)?, step)?;
    Ok(State {
        solver,
        disks,
        step: step.clone(),
        shown: Step::ZERO,
    })
}

/// The question of move `number`, asked while the board shows the start.
fn nth_move(solver: Solver, disks: Disks, number: &Step) -> Result<NthMove, BadInput> {
    Ok(NthMove {
        solver,
        disks,
        made: solver.nth_move(within_limit(disks)?, number)?,
        number: number.clone(),
        is_next: false,
    })
}

/// Making a question. Each way refuses a step that does not exist, and more than 1,000 disks.
impl Question {
    pub fn count(solver: Solver, disks: Disks) -> Result<Self, BadInput> {
        let disks = within_limit(disks)?;
        Ok(Self::Count(Count { solver, disks }))
    }

    /// Its scene may have up to three more disks than `caller`, since only a call further down
    /// goes in a direction such as C→A.
    pub fn call(caller: Tower, which: Which) -> Result<Self, BadInput> {
        within_limit(Disks::capped(caller.disks))?;
        match Call::of(caller, which) {
            Some(call) => Ok(Self::Call(call)),
            None => {
                refuse!("only a call with a disk to move, to another peg, makes calls of its own")
            }
        }
    }

    /// Move `number`, counted from 1, asked while the board shows the start.
    pub fn nth_move(solver: Solver, disks: Disks, number: &Step) -> Result<Self, BadInput> {
        nth_move(solver, disks, number).map(Self::Move)
    }

    pub fn state(solver: Solver, disks: Disks, step: &Step) -> Result<Self, BadInput> {
        state(solver, disks, step).map(Self::State)
    }

    /// The Earl-equivalent of Dave's `step`.
    pub fn earl(disks: Disks, step: &Step) -> Result<Self, BadInput> {
        Ok(Self::Earl(Equivalent(state(Solver::Dave, disks, step)?)))
    }

    pub fn left(position: Position) -> Result<Self, BadInput> {
        within_limit(position.disks())?;
        Ok(Self::Left(Left(position)))
    }

    /// What can be asked about a solver's step, at most one of a kind, with the next move first.
    pub fn about(solver: Solver, disks: Disks, step: &Step) -> Vec<Self> {
        let Ok(mut now) = state(solver, disks, step) else {
            return Vec::new();
        };
        now.shown = step.clone();
        let mut questions = Vec::new();
        if let Ok(mut next) = nth_move(solver, disks, &step.plus(&Step::ONE)) {
            next.is_next = true;
            questions.push(Self::Move(next));
            if solver == Solver::Dave {
                questions.extend(Self::coming_call(disks, step));
            }
            let mut ahead = now.clone();
            ahead.step = step.plus(&MOVES_AHEAD.into()).min(solver.total(disks));
            questions.push(Self::State(ahead));
            questions.extend(Self::left(now.position()));
        }
        if solver == Solver::Dave {
            questions.push(Self::Earl(Equivalent(now)));
        }
        questions.extend(Self::count(solver, disks));
        questions
    }

    /// The next call that has disks to move and has not begun at `step`.
    fn coming_call(disks: Disks, step: &Step) -> Option<Self> {
        if step.is_zero() {
            return Self::call_at(disks, step, disks.count(), Which::First);
        }
        // Disk 1 makes every other move. The larger disk next to that is between its two calls.
        let even = step.plus(&step.divided(2).1.into());
        let moved = Solver::Dave.nth_move(disks, &even).ok()?.disk;
        Self::call_at(disks, &even, moved.index() + 1, Which::Second)
    }

    /// About the call for `size` disks that is running during the move after `step`.
    pub(super) fn call_at(disks: Disks, step: &Step, size: usize, which: Which) -> Option<Self> {
        Call::running(disks, step, size, which).map(Self::Call)
    }
}

/// Asking a question.
impl Question {
    pub(super) fn problem(&self) -> &dyn Problem {
        match self {
            Self::Count(problem) => problem,
            Self::Call(problem) => problem,
            Self::Move(problem) => problem,
            Self::State(problem) => problem,
            Self::Earl(problem) => problem,
            Self::Left(problem) => problem,
        }
    }

    pub fn kind(&self) -> Kind {
        self.into()
    }

    /// The number of disks in the wording.
    pub fn disks(&self) -> Disks {
        match self {
            Self::Count(Count { disks, .. })
            | Self::Move(NthMove { disks, .. })
            | Self::State(State { disks, .. })
            | Self::Earl(Equivalent(State { disks, .. })) => *disks,
            Self::Call(call) => Disks::capped(call.caller.disks),
            Self::Left(Left(position)) => position.disks(),
        }
    }

    /// The K of a `move`, `state` or `earl` question.
    pub const fn step(&self) -> Option<&Step> {
        match self {
            Self::Move(NthMove { number: step, .. })
            | Self::State(State { step, .. })
            | Self::Earl(Equivalent(State { step, .. })) => Some(step),
            _ => None,
        }
    }

    /// The disk that moves in the answer to a `move` question.
    pub const fn disk_moved(&self) -> Option<Disk> {
        match self {
            Self::Move(asked) => Some(asked.made.disk),
            _ => None,
        }
    }

    /// The position that the question is about.
    pub fn position(&self) -> Position {
        match self.scene() {
            Scene::Route {
                solver, disks, to, ..
            } => solver.position_at(disks, &to),
            Scene::Position(position) => position,
        }
    }

    /// Whether it can be answered without the method: one of the first three steps, or a call
    /// with the pegs of the outermost one, which every example begins with.
    pub fn is_easy(&self) -> bool {
        match self {
            Self::Call(call) => (call.caller.from, call.caller.to) == (Peg::Source, Peg::Target),
            _ => self.step().is_some_and(|step| *step <= Step::from(3)),
        }
    }

    pub fn title(&self) -> String {
        self.problem().title()
    }

    pub fn wording(&self, names: &PegNames) -> String {
        self.problem().wording(names)
    }

    pub fn scene(&self) -> Scene {
        self.problem().scene()
    }

    pub fn answer(&self) -> Answer {
        self.problem().answer()
    }

    /// [`Form::how_to_type`] says how to type the answer.
    pub fn form(&self) -> Form {
        self.answer().form()
    }

    /// The solution as a key prints it, not wrapped. The last line is the bare answer.
    pub fn working(&self, names: &PegNames) -> Vec<String> {
        let mut lines = self.problem().working(names);
        lines.push(self.answer().write(names));
        lines
    }

    fn has_wrong_disk(&self, given: &Answer) -> bool {
        let Answer::Move { disk, .. } = *given else {
            return false;
        };
        self.answer().accepts(given) && disk.is_some() && disk != self.disk_moved()
    }

    pub fn is_right(&self, given: &Answer) -> bool {
        self.answer().accepts(given) && !self.has_wrong_disk(given)
    }

    /// The usual mistake that leads to a wrong answer, if one does.
    pub(super) fn mistake(&self, given: &Answer, names: &PegNames) -> Option<WrongTurn> {
        if self.has_wrong_disk(given) {
            let reply = "The pegs are right, but another disk moves. Disk 1 is the smallest.";
            return Some(Mistake::WrongDisk.gives(given.clone(), reply));
        }
        let turns = self.problem().wrong_turns(names);
        turns.into_iter().find(|turn| turn.answer.accepts(given))
    }
}
