//! A student's own attempt at the puzzle.

use std::{collections::VecDeque, time::Duration};

use super::{
    action::{Outcome, SolveAction},
    advice::{Advice, Waste, route_home},
    playback::{FRAME, LONGEST_GLIDE},
    pose::{Held, Pose},
};
use crate::puzzle::{Disks, Foul, Move, Peg, Position, Rules, Step};

/// How many moves can be undone, and how long the trail on the map is.
const HISTORY: usize = 2000;

/// What there is to say about the last key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Foul(Foul),
    Hint(Advice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub made: Move,
    /// Set if it brought the goal no nearer.
    pub waste: Option<Waste>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub rules: Rules,
    pub start: Position,
    pub position: Position,
    /// The peg whose top disk has been picked up.
    pub held: Option<Peg>,
    /// The peg that Enter picks, once an arrow key has been used.
    pub pointer: Option<Peg>,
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
    /// Set while the best moves are making themselves: the time until the next.
    pub(super) next_move: Option<Duration>,
}

impl Attempt {
    pub fn new(start: Position, rules: Rules) -> Self {
        let fewest = route_home(&start, rules).length().clone();
        Self {
            rules,
            position: start.clone(),
            start,
            held: None,
            pointer: None,
            history: VecDeque::new(),
            remark: None,
            moves: 0,
            hints: 0,
            undos: 0,
            has_been_solved: false,
            next_move: None,
            left: fewest.clone(),
            fewest,
        }
    }

    /// Starts from the full tower on peg 1.
    pub fn usual(disks: Disks, rules: Rules) -> Self {
        Self::new(Position::tower(disks, Peg::Source), rules)
    }

    /// Starts from a random position that is not already solved.
    pub fn dealt(disks: Disks, rules: Rules, random: &mut fastrand::Rng) -> Self {
        loop {
            let pegs = (0..disks.count()).map(|_| Peg::ALL[random.usize(..3)]);
            let start = Position::from_pegs(pegs);
            if start.tower_peg() != Some(Peg::Target) {
                return Self::new(start, rules);
            }
        }
    }

    pub fn act(&mut self, action: SolveAction) -> Outcome {
        self.next_move = None;
        let had_been_solved = self.has_been_solved;
        match action {
            SolveAction::Pick(peg) => self.pick(peg),
            SolveAction::Point(way) => {
                let from = self.pointer.or(self.held).unwrap_or(Peg::Source);
                self.pointer = Some(Peg::ALL[way.next_to(from.index(), Peg::ALL.len())]);
            }
            SolveAction::PickPointed => {
                let peg = *self.pointer.get_or_insert(Peg::Source);
                self.pick(peg);
            }
            SolveAction::Hint => self.hint(),
        }
        if self.has_been_solved && !had_been_solved {
            Outcome::Solved
        } else {
            Outcome::Changed
        }
    }

    /// Has the best moves make themselves, one after another, until a key takes over.
    pub fn play_out(&mut self) {
        let moves = u32::try_from(self.fewest.index()).unwrap_or(u32::MAX);
        let share = LONGEST_GLIDE / moves.max(6);
        self.next_move = (!self.is_solved()).then_some(share.max(FRAME));
    }

    pub fn elapse(&mut self, elapsed: Duration) {
        let Some(wait) = &mut self.next_move else {
            return;
        };
        *wait = wait.saturating_sub(elapsed);
        if wait.is_zero() {
            if let Some(advice) = Advice::at(&self.position, self.rules) {
                self.make(advice.best);
            }
            self.play_out();
        }
    }

    pub fn is_solved(&self) -> bool {
        self.left.is_zero()
    }

    /// Whether there is anything of the student's in it.
    pub fn is_begun(&self) -> bool {
        self.moves > 0
    }

    pub fn can_undo(&self) -> bool {
        self.held.is_some() || !self.history.is_empty()
    }

    pub fn pose(&self) -> Pose {
        Pose {
            last: self.history.back().map(|turn| turn.made),
            held: self.held.map(|from| Held {
                from,
                over: self.pointer.unwrap_or(from),
                is_refused: false,
            }),
            ..Pose::still(self.position.clone())
        }
    }

    /// Picks up a peg's top disk, or puts down the one that is held.
    fn pick(&mut self, peg: Peg) {
        if self.is_solved() {
            return;
        }
        self.remark = None;
        self.pointer = self.pointer.and(Some(peg));
        let top = |peg| self.position.top(peg);
        match self.held.take() {
            None if top(peg).is_none() => self.remark = Some(Remark::Foul(Foul::EmptyPeg(peg))),
            None => self.held = Some(peg),
            Some(from) if from == peg => {}
            Some(from) => match self.rules.judge(from, peg, top) {
                Ok(made) => self.make(made),
                Err(foul) => self.remark = Some(Remark::Foul(foul)),
            },
        }
    }

    fn make(&mut self, made: Move) {
        let previous = self.history.back().map(|turn| turn.made);
        let advice = Advice::at(&self.position, self.rules);
        let waste = advice.and_then(|advice| advice.fault_in(made, previous, self.rules));
        self.apply(made);
        self.moves += 1;
        self.has_been_solved |= self.is_solved();
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(Turn { made, waste });
    }

    fn apply(&mut self, made: Move) {
        self.position.apply(made);
        self.left = route_home(&self.position, self.rules).length().clone();
    }

    /// Puts down the disk that is held, or else takes back a move.
    pub fn undo(&mut self) {
        self.next_move = None;
        self.remark = None;
        if self.held.take().is_none()
            && let Some(turn) = self.history.pop_back()
        {
            self.apply(turn.made.reversed());
            self.moves -= 1;
            self.undos += 1;
        }
    }

    /// Asking twice for the same hint counts once.
    fn hint(&mut self) {
        let Some(advice) = Advice::at(&self.position, self.rules) else {
            return;
        };
        let hint = Some(Remark::Hint(advice));
        self.hints += u64::from(self.remark != hint);
        self.remark = hint;
        self.held = None;
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::{
        app::tests::app,
        puzzle::{Disk, Solver},
        text::pegs::PegNames,
    };

    fn after(keys: &str) -> Attempt {
        let mut app = app(3);
        app.type_keys(keys);
        app.scene.stage.attempt().cloned().unwrap()
    }

    #[test]
    fn following_the_hints_solves_any_position_in_the_fewest_moves() {
        let disks = Disks::capped(4);
        for (&rules, step) in Rules::VARIANTS
            .iter()
            .flat_map(|rules| (0..80).map(move |step| (rules, step)))
        {
            let mut attempt = Attempt::new(Solver::Earl.position_at(disks, &step.into()), rules);
            while !attempt.is_solved() {
                attempt.hint();
                let Some(Remark::Hint(advice)) = attempt.remark else {
                    panic!("no hint")
                };
                attempt.pick(advice.best.from);
                attempt.pick(advice.best.to);
                assert_eq!(attempt.history.back().unwrap().waste, None);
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
                matches!(attempt.remark, Some(Remark::Foul(foul)) if PegNames::default().explain(foul).contains(rule)),
                "{keys}"
            );
            assert_eq!(attempt.position.to_string(), position);
        }
    }

    #[test]
    fn a_wasted_move_is_noted_and_can_be_undone() {
        let wasted = after("p12");
        assert!(wasted.history[0].waste.is_some() && wasted.left == 7.into());
        let undone = after("p12u13");
        assert_eq!(
            (
                undone.moves,
                undone.undos,
                undone.history[0].waste.is_some(),
                undone.left
            ),
            (1, 1, false, 6.into())
        );
    }

    #[test]
    fn a_move_is_wasted_exactly_if_it_brings_the_goal_no_nearer() {
        let pairs = Peg::ALL.map(|from| Peg::ALL.map(|to| (from, to)));
        for &rules in Rules::VARIANTS {
            for step in 0..80 {
                let start = Solver::Earl.position_at(Disks::capped(4), &step.into());
                for &(from, to) in pairs.as_flattened() {
                    let mut attempt = Attempt::new(start.clone(), rules);
                    attempt.pick(from);
                    attempt.pick(to);
                    let Some(turn) = attempt.history.back() else {
                        continue;
                    };
                    assert_eq!(turn.waste.is_some(), attempt.left >= attempt.fewest);
                    if let Some(Waste::Blocks(larger)) = turn.waste {
                        assert!([larger.from, larger.to].contains(&to));
                    }
                }
            }
        }
    }

    #[test]
    fn a_wasted_move_has_its_reason() {
        let blocked = Move {
            disk: Disk::above(1),
            from: Peg::Source,
            to: Peg::Spare,
        };
        for (keys, waste) in [
            ("pab", Waste::Blocks(blocked)),
            ("pacca", Waste::Reversal),
            ("paccb", Waste::OtherDisk(blocked.disk)),
            ("pacabcbacbabcab", Waste::Detour),
        ] {
            assert_eq!(
                after(keys).history.back().unwrap().waste,
                Some(waste),
                "{keys}"
            );
        }
    }

    #[test]
    fn letters_digits_and_arrows_pick_the_same_pegs() {
        for keys in ["pacab", "p1312", "p\n→→\n←←\n→\n"] {
            assert_eq!(after(keys).position.to_string(), "123", "{keys}");
        }
    }

    #[test]
    fn deals_vary_and_are_never_solved() {
        let mut random = fastrand::Rng::with_seed(1);
        let starts = (0..500).map(|_| {
            Attempt::dealt(Disks::capped(3), Rules::Any, &mut random)
                .start
                .to_string()
        });
        let starts: std::collections::HashSet<_> = starts.collect();
        assert!(starts.len() == 26 && !starts.contains("333"));
    }
}
