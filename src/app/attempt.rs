//! A student's own attempt at the puzzle.

use std::collections::VecDeque;

use super::{
    action::{Outcome, SolveAction},
    pose::Pose,
};
use crate::{
    puzzle::{Disks, Foul, Move, Peg, Position, Route, Solver, Step},
    text::pegs::PegNames,
};

/// How many moves can be undone, and how long the trail on the map is.
const HISTORY: usize = 2000;

/// What there is to say about the last key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Refusal(String),
    Hint(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub made: Move,
    /// It brought the goal no nearer.
    pub wasted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Whose rules hold.
    pub solver: Solver,
    pub start: Position,
    pub position: Position,
    /// The peg whose top disk has been picked up.
    pub held: Option<Peg>,
    pub history: VecDeque<Turn>,
    pub remark: Option<Remark>,
    pub moves: u64,
    pub hints: u64,
    pub undos: u64,
    /// The fewest moves from the start, and from here.
    pub fewest: Step,
    pub left: Step,
    /// It stays set after an undo, so that an attempt is handed in only once.
    pub has_been_solved: bool,
}

impl Attempt {
    pub fn new(start: Position, solver: Solver) -> Self {
        let fewest = route_home(&start, solver).length().clone();
        Self {
            solver,
            position: start.clone(),
            start,
            held: None,
            history: VecDeque::new(),
            remark: None,
            moves: 0,
            hints: 0,
            undos: 0,
            has_been_solved: false,
            left: fewest.clone(),
            fewest,
        }
    }

    /// Starts from the full tower on peg 1.
    pub fn usual(disks: Disks, solver: Solver) -> Self {
        Self::new(Position::tower(disks, Peg::Source), solver)
    }

    /// Starts from a random position that is not already solved.
    pub(super) fn dealt(disks: Disks, solver: Solver, random: &mut fastrand::Rng) -> Self {
        loop {
            let pegs = (0..disks.count()).map(|_| Peg::ALL[random.usize(..3)]);
            let start = Position::from_pegs(pegs);
            if start.tower_peg() != Some(Peg::Target) {
                return Self::new(start, solver);
            }
        }
    }

    pub(super) fn act(&mut self, action: SolveAction) -> Outcome {
        let had_been_solved = self.has_been_solved;
        match action {
            SolveAction::Pick(peg) => self.pick(peg),
            SolveAction::Undo => self.undo(),
            SolveAction::Hint => self.hint(),
        }
        if self.has_been_solved && !had_been_solved {
            Outcome::Solved
        } else {
            Outcome::Changed
        }
    }

    pub fn is_solved(&self) -> bool {
        self.left.is_zero()
    }

    pub fn pose(&self) -> Pose {
        let lifted = self.held.and_then(|peg| {
            Some(Move {
                disk: self.position.top(peg)?,
                from: peg,
                to: peg,
            })
        });
        Pose {
            position: self.position.clone(),
            last: self.history.back().map(|turn| turn.made),
            carried: lifted.map(|lifted| (lifted, 0.5)),
        }
    }

    /// Picks up a peg's top disk, or puts down the one that is held.
    fn pick(&mut self, peg: Peg) {
        if self.is_solved() {
            return;
        }
        self.remark = None;
        match self.held.take() {
            None if self.position.top(peg).is_none() => self.refuse(Foul::EmptyPeg(peg)),
            None => self.held = Some(peg),
            Some(from) if from == peg => {}
            Some(from) => match self
                .solver
                .rules()
                .judge(from, peg, |peg| self.position.top(peg))
            {
                Ok(made) => self.make(made),
                Err(foul) => self.refuse(foul),
            },
        }
    }

    fn refuse(&mut self, foul: Foul) {
        self.remark = Some(Remark::Refusal(format!(
            "Not allowed, as {}.",
            PegNames::default().explain(foul)
        )));
    }

    fn make(&mut self, made: Move) {
        let before = self.left.clone();
        self.apply(made);
        self.moves += 1;
        self.has_been_solved |= self.is_solved();
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Turn {
            made,
            wasted: self.left >= before,
        });
    }

    fn apply(&mut self, made: Move) {
        self.position.apply(made);
        self.left = route_home(&self.position, self.solver).length().clone();
    }

    fn undo(&mut self) {
        self.remark = None;
        if self.held.take().is_some() {
            return;
        }
        match self.history.pop_back() {
            Some(turn) => {
                self.apply(turn.made.reversed());
                self.moves -= 1;
                self.undos += 1;
            }
            None => self.remark = Some(Remark::Refusal("There is nothing to undo.".into())),
        }
    }

    /// Says which move is best from here, and why.
    fn hint(&mut self) {
        let mut route = route_home(&self.position, self.solver);
        let Some(best) = route.next() else { return };
        let largest = self
            .position
            .iter()
            .find(|&(_, peg)| peg != Peg::Target)
            .map(|(disk, _)| disk);
        let why = match (route.next_larger(best.disk), largest) {
            (Some(next), Some(largest)) if next.disk < largest => format!(
                "It makes way for disk {} to go from {} to {}, one step toward getting disk {largest} to peg 3.",
                next.disk, next.from, next.to
            ),
            (Some(next), _) => format!(
                "It makes way for disk {}, the largest not yet on peg 3, to go from {} to {}.",
                next.disk, next.from, next.to
            ),
            (None, _) => {
                "It is the largest disk not yet on peg 3, and its way is clear.".to_owned()
            }
        };
        let hint = format!(
            "Hint: move disk {} from {} to {}. {why}",
            best.disk, best.from, best.to
        );
        let hint = Some(Remark::Hint(hint));
        self.hints += u64::from(self.remark != hint);
        (self.remark, self.held) = (hint, None);
    }
}

fn route_home(position: &Position, solver: Solver) -> Route {
    Route::between(
        position,
        &Position::tower(position.disks(), Peg::Target),
        solver.rules(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::app;

    fn after(keys: &str) -> Attempt {
        let mut app = app(3);
        app.type_keys(keys);
        app.scene.stage.attempt().cloned().unwrap()
    }

    #[test]
    fn following_the_hints_solves_any_position_in_the_fewest_moves() {
        let disks = Disks::capped(4);
        for (solver, step) in Solver::BOTH
            .into_iter()
            .flat_map(|solver| (0..80).map(move |step| (solver, step)))
        {
            let mut attempt = Attempt::new(Solver::Earl.position_at(disks, &step.into()), solver);
            while !attempt.is_solved() {
                attempt.hint();
                let Some(Remark::Hint(hint)) = attempt.remark.clone() else {
                    panic!("no hint")
                };
                for digit in hint.chars().filter(char::is_ascii_digit).skip(1).take(2) {
                    attempt.pick(crate::text::pegs::peg(digit).unwrap());
                }
                assert!(!attempt.history.back().unwrap().wasted);
            }
            assert_eq!(
                (Step::from(attempt.moves), attempt.hints),
                (attempt.fewest, attempt.moves)
            );
        }
    }

    #[test]
    fn each_foul_is_refused_with_its_rule() {
        for (keys, rule, position) in [
            (
                "p1313",
                "disk 2 cannot go on disk 1: a larger disk never goes on a smaller",
                "113",
            ),
            ("p2", "peg 2 is empty", "111"),
            ("\tp13", "pegs 1 and 3 are not neighbours", "111"),
        ] {
            let attempt = after(keys);
            assert!(
                matches!(&attempt.remark, Some(Remark::Refusal(text)) if text.contains(rule)),
                "{keys}"
            );
            assert_eq!(attempt.position.to_string(), position);
        }
    }

    #[test]
    fn a_wasted_move_is_noted_and_can_be_undone() {
        let wasted = after("p12");
        assert!(wasted.history[0].wasted && wasted.left == 7.into());
        let undone = after("p12u13");
        assert_eq!(
            (
                undone.moves,
                undone.undos,
                undone.history[0].wasted,
                undone.left
            ),
            (1, 1, false, 6.into())
        );
    }

    #[test]
    fn deals_vary_and_are_never_solved() {
        let mut random = fastrand::Rng::with_seed(1);
        let starts = (0..500).map(|_| {
            Attempt::dealt(Disks::capped(3), Solver::Dave, &mut random)
                .start
                .to_string()
        });
        let starts: std::collections::HashSet<_> = starts.collect();
        assert!(starts.len() == 26 && !starts.contains("333"));
    }
}
