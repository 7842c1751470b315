//! A student's list of moves beside a shortest route, both after the same number of moves.

use std::sync::Arc;

use super::{cursor::Cursor, race::screen_disks, timeline::Timeline};
use crate::{
    check::{FaultyMove, SourceLine, Transcript},
    puzzle::{CallStack, Disks, Move, Peg, Position, Route, Rules, Solver, Step},
    text::{BadInput, pegs::PegNames},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Student,
    /// A shortest route under the task's rules.
    Solver,
}

/// What stays the same during a replay.
#[derive(Debug)]
pub struct Submission {
    /// The file's name, safe to print.
    pub name: String,
    pub transcript: Transcript,
    /// Where each of the list's pegs is drawn. The views take the goal to be on the right, so a
    /// list that ends on its second peg has that one drawn third.
    places: [Peg; 3],
    pub start: Position,
    pub goal: Position,
    shortest: Route,
}

/// Two of these are equal only if they are one, which spares comparing a million moves.
impl PartialEq for Submission {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Submission {}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub submission: Arc<Submission>,
    pub focus: Side,
    pub solo: bool,
    student: Step,
    solver: Step,
}

impl Review {
    pub fn new(name: String, transcript: Transcript) -> Result<Self, BadInput> {
        let task = &transcript.task;
        screen_disks(task.start.disks().count())?;
        let mut places = Peg::ALL;
        if let (Rules::Any, Some(goal)) = (task.rules, task.goal.tower_peg()) {
            let leftmost_other = if goal == Peg::Source {
                Peg::Spare
            } else {
                Peg::Source
            };
            let start = task
                .start
                .tower_peg()
                .filter(|&peg| peg != goal)
                .unwrap_or(leftmost_other);
            places = [Peg::Spare; 3];
            places[start.index()] = Peg::Source;
            places[goal.index()] = Peg::Target;
        }
        let start = placed(&task.start, places);
        let goal = placed(&task.goal, places);
        let shortest = Route::between(&start, &goal, task.rules);
        let submission = Arc::new(Submission {
            name,
            transcript,
            places,
            start,
            goal,
            shortest,
        });
        Ok(Self {
            submission,
            focus: Side::Student,
            solo: false,
            student: Step::ZERO,
            solver: Step::ZERO,
        })
    }

    /// The list's names for the pegs, as they are drawn from left to right.
    pub fn names(&self) -> PegNames {
        let mut names = PegNames::default();
        for peg in Peg::ALL {
            names.0[self.place(peg).index()] =
                self.submission.transcript.task.names[peg].to_owned();
        }
        names
    }

    pub fn rules(&self) -> Rules {
        self.submission.transcript.task.rules
    }

    /// What to call the shortest route: by its solver, if the rules have one.
    pub fn solver_name(&self) -> String {
        Solver::whose(self.rules()).map_or("Shortest".into(), |solver| solver.to_string())
    }

    /// The line of the student's last move.
    pub fn line(&self) -> Option<SourceLine<'_>> {
        self.submission.transcript.line(self.student.index())
    }

    /// The move that could not be made, once the student has got to it.
    pub fn fault(&self) -> Option<FaultyMove> {
        let transcript = &self.submission.transcript;
        let mut fault = transcript
            .fault
            .clone()
            .filter(|_| self.student.index() > transcript.legal_moves())?;
        fault.pegs = fault
            .pegs
            .map(|(from, to)| (self.place(from), self.place(to)));
        Some(fault)
    }

    fn is_optimal(&self) -> bool {
        self.submission.transcript.verdict == "optimal"
    }

    fn place(&self, peg: Peg) -> Peg {
        self.submission.places[peg.index()]
    }

    /// The solver's route as far as `step`.
    fn route_to(&self, step: &Step) -> Route {
        let mut route = self.submission.shortest.clone();
        route.truncate(step);
        route
    }
}

impl Timeline for Review {
    type Lane = Side;

    fn disks(&self) -> Disks {
        self.submission.start.disks()
    }

    fn focus(&self) -> Side {
        self.focus
    }

    /// The one that goes on longer.
    fn leader(&self) -> Side {
        match self.total(Side::Student) >= self.total(Side::Solver) {
            _ if self.solo => self.focus,
            true => Side::Student,
            false => Side::Solver,
        }
    }

    fn step(&self, side: Side) -> &Step {
        match side {
            Side::Student => &self.student,
            Side::Solver => &self.solver,
        }
    }

    /// A faulty move is the student's last step.
    fn total(&self, side: Side) -> Step {
        let transcript = &self.submission.transcript;
        match side {
            Side::Student => {
                (transcript.legal_moves() as u64 + u64::from(transcript.fault.is_some())).into()
            }
            Side::Solver => self.submission.shortest.length().clone(),
        }
    }

    fn position_at(&self, side: Side, step: &Step) -> Position {
        let submission = &self.submission;
        match side {
            Side::Student => placed(
                &submission.transcript.position(step.index()),
                submission.places,
            ),
            Side::Solver => self.route_to(step).end_from(&submission.start),
        }
    }

    fn last_move(&self, side: Side, step: &Step) -> Option<Move> {
        match side {
            Side::Student => {
                let made = self.submission.transcript.nth_move(step.index())?;
                Some(Move {
                    from: self.place(made.from),
                    to: self.place(made.to),
                    ..made
                })
            }
            Side::Solver => {
                let before = self.position_at(side, &step.minus(&Step::ONE));
                let after = self.position_at(side, step);
                let ((disk, from), (_, to)) = before
                    .iter()
                    .zip(after.iter())
                    .find(|(old, new)| old != new)?;
                Some(Move { disk, from, to })
            }
        }
    }

    fn lead_to(&mut self, step: Step) {
        let step = step.min(self.total(self.leader()));
        self.student = self.total(Side::Student).min(step.clone());
        self.solver = self.total(Side::Solver).min(step);
    }

    fn cursor(&self) -> Option<Cursor> {
        if self.focus == Side::Student && !self.is_optimal() {
            return None;
        }
        let solver = Solver::whose(self.rules())?;
        let step = solver.step_of(&self.position(self.focus))?;
        let is_usual = self.submission.start.tower_peg() == Some(Peg::Source)
            && self.submission.goal.tower_peg() == Some(Peg::Target);
        is_usual.then(|| CallStack::at_step(solver, self.disks(), &step).into())
    }

    fn focus_on_procedure(&mut self) {
        self.focus = Side::Solver;
        self.solo = false;
    }

    fn seek_departure(&mut self) -> bool {
        let transcript = &self.submission.transcript;
        let now = self.student.index();
        let fault = transcript
            .fault
            .as_ref()
            .map(|_| transcript.legal_moves() + 1);
        let Some(next) = transcript
            .next_departure(now)
            .or(fault)
            .filter(|&next| next > now)
        else {
            return false;
        };
        self.focus = Side::Student;
        self.seek((next as u64).into());
        true
    }
}

fn placed(position: &Position, places: [Peg; 3]) -> Position {
    Position::from_pegs(position.pegs().iter().map(|peg| places[peg.index()]))
}
