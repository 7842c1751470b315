//! A generated question of any of the six kinds: making one, working it out and judging an answer.

use super::{
    answer::{Answer, Form},
    kind::Kind,
    kinds::{Call, Count, Equivalent, Left, NthMove, Problem, State, Which},
    mistake::Mistake,
    scene::Scene,
    working::Working,
};
use crate::{
    puzzle::{Disk, Disks, Peg, Position, Solver, Step, Tower},
    text::{BadInput, pegs::PegNames, refuse},
};

/// A working has a column for each disk, and each column has numbers of up to that many digits.
pub const MOST_DISKS: Disks = Disks::capped(1000);
/// How far ahead of the board a class is asked to see.
const MOVES_AHEAD: u64 = 3;

/// A question that has an answer. It holds no peg names: those are given when it is put in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question(Any);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Any {
    Count(Count),
    Call(Call),
    Move(NthMove),
    State(State),
    Earl(Equivalent),
    Left(Left),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Wrong, in just the way that a usual mistake would be.
    Mistaken {
        mistake: Mistake,
        reply: String,
    },
    /// Wrong for no reason that we know.
    Wrong,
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

fn nth_move(
    solver: Solver,
    disks: Disks,
    number: Step,
    is_next: bool,
) -> Result<Question, BadInput> {
    Ok(Question(Any::Move(NthMove {
        solver,
        disks,
        made: solver.nth_move(within_limit(disks)?, &number)?,
        number,
        is_next,
    })))
}

/// Making a question. Each way refuses a step that does not exist, and more than 1,000 disks.
impl Question {
    pub fn count(solver: Solver, disks: Disks) -> Result<Self, BadInput> {
        let disks = within_limit(disks)?;
        Ok(Self(Any::Count(Count { solver, disks })))
    }

    /// Its scene may have up to three more disks than `caller`, since only a call further down
    /// goes in a direction such as C→A.
    pub fn call(caller: Tower, which: Which) -> Result<Self, BadInput> {
        within_limit(Disks::capped(caller.disks))?;
        match Call::of(caller, which) {
            Some(call) => Ok(Self(Any::Call(call))),
            None => {
                refuse!("only a call with a disk to move, to another peg, makes calls of its own")
            }
        }
    }

    /// Move `number`, counted from 1, asked while the board shows the start.
    pub fn nth_move(solver: Solver, disks: Disks, number: &Step) -> Result<Self, BadInput> {
        nth_move(solver, disks, number.clone(), false)
    }

    /// The move after `step`, asked while the board shows that step.
    pub fn next_move(solver: Solver, disks: Disks, step: &Step) -> Result<Self, BadInput> {
        nth_move(solver, disks, step.plus(&Step::ONE), true)
    }

    pub fn state(solver: Solver, disks: Disks, step: &Step) -> Result<Self, BadInput> {
        Ok(Self(Any::State(state(solver, disks, step)?)))
    }

    /// The Earl-equivalent of Dave's `step`.
    pub fn earl(disks: Disks, step: &Step) -> Result<Self, BadInput> {
        Ok(Self(Any::Earl(Equivalent(state(
            Solver::Dave,
            disks,
            step,
        )?))))
    }

    pub fn left(position: Position) -> Result<Self, BadInput> {
        within_limit(position.disks())?;
        Ok(Self(Any::Left(Left(position))))
    }

    /// What can be asked about a solver's step, at most one of a kind, with the next move first.
    pub fn about(solver: Solver, disks: Disks, step: &Step) -> Vec<Self> {
        let Ok(now) = state(solver, disks, step) else {
            return Vec::new();
        };
        let now = State {
            shown: step.clone(),
            ..now
        };
        let total = solver.total(disks);
        let mut questions = Vec::new();
        if let Ok(next) = Self::next_move(solver, disks, step) {
            questions.push(next);
            if solver == Solver::Dave {
                questions.extend(Self::coming_call(disks, step));
            }
            questions.push(Self(Any::State(State {
                step: step.plus(&MOVES_AHEAD.into()).min(total),
                ..now.clone()
            })));
            questions.extend(Self::left(now.position()));
        }
        if solver == Solver::Dave {
            questions.push(Self(Any::Earl(Equivalent(now))));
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
        let carried = Solver::Dave.nth_move(disks, &even).ok()?.disk;
        Self::call_at(disks, &even, carried.index() + 1, Which::Second)
    }

    /// About the call for `size` disks that is running during the move after `step`.
    pub(super) fn call_at(disks: Disks, step: &Step, size: usize, which: Which) -> Option<Self> {
        Call::running(disks, step, size, which).map(|call| Self(Any::Call(call)))
    }
}

/// Asking a question.
impl Question {
    fn problem(&self) -> &dyn Problem {
        match &self.0 {
            Any::Count(problem) => problem,
            Any::Call(problem) => problem,
            Any::Move(problem) => problem,
            Any::State(problem) => problem,
            Any::Earl(problem) => problem,
            Any::Left(problem) => problem,
        }
    }

    pub const fn kind(&self) -> Kind {
        match self.0 {
            Any::Count(_) => Kind::Count,
            Any::Call(_) => Kind::Call,
            Any::Move(_) => Kind::Move,
            Any::State(_) => Kind::State,
            Any::Earl(_) => Kind::Earl,
            Any::Left(_) => Kind::Left,
        }
    }

    /// The number of disks in the wording.
    pub fn disks(&self) -> Disks {
        match &self.0 {
            Any::Count(Count { disks, .. })
            | Any::Move(NthMove { disks, .. })
            | Any::State(State { disks, .. })
            | Any::Earl(Equivalent(State { disks, .. })) => *disks,
            Any::Call(call) => Disks::capped(call.caller.disks),
            Any::Left(Left(position)) => position.disks(),
        }
    }

    /// The K of a `move`, `state` or `earl` question.
    pub const fn step(&self) -> Option<&Step> {
        match &self.0 {
            Any::Move(NthMove { number: step, .. })
            | Any::State(State { step, .. })
            | Any::Earl(Equivalent(State { step, .. })) => Some(step),
            _ => None,
        }
    }

    /// The disk that moves in the answer to a `move` question.
    pub const fn disk_moved(&self) -> Option<Disk> {
        match &self.0 {
            Any::Move(asked) => Some(asked.made.disk),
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
        match &self.0 {
            Any::Call(call) => (call.caller.from, call.caller.to) == (Peg::Source, Peg::Target),
            _ => self.step().is_some_and(|step| *step <= Step::from(3)),
        }
    }

    /// A few words for a menu: `The next move`.
    pub fn title(&self) -> String {
        self.problem().title()
    }

    /// The whole question in one paragraph. It can be answered without a picture.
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

    pub fn working(&self, names: &PegNames) -> Working {
        Working {
            entries: self.problem().working(names),
            answer: self.answer(),
        }
    }

    /// The working in a line or two.
    pub fn why(&self, names: &PegNames) -> String {
        self.problem().why(names)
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

    pub fn judge(&self, given: &Answer, names: &PegNames) -> Verdict {
        if self.is_right(given) {
            return Verdict::Right;
        }
        if self.has_wrong_disk(given) {
            return Verdict::Mistaken {
                mistake: Mistake::WrongDisk,
                reply: "The pegs are right, but another disk moves. Disk 1 is the smallest."
                    .to_owned(),
            };
        }
        let turns = self.problem().wrong_turns(names);
        match turns.into_iter().find(|turn| turn.answer.accepts(given)) {
            Some(turn) => Verdict::Mistaken {
                mistake: turn.mistake,
                reply: turn.reply,
            },
            None => Verdict::Wrong,
        }
    }
}
