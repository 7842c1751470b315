//! One student's tries at one challenge.

use super::{orders::Challenge, work::Work};
use crate::{app::scene::ChallengeId, puzzle::Step, stage::attempt::Attempt};

/// A student is stuck after this many moves and undos that got no nearer than they had been.
const SETBACKS_WHEN_STUCK: u64 = 6;

/// The truth about a challenge. The scene only shows a copy, so nothing that brings back an earlier
/// scene can take back a hint or a finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effort {
    pub challenge: ChallengeId,
    /// The latest try.
    attempt: Attempt,
    /// The shortest finish, which trying again does not undo.
    best: Option<Score>,
    /// The hints of all the tries.
    hints: u64,
    /// How many of those belong to tries that are finished.
    hints_handed_in: u64,
    /// The fewest moves that this try has had left.
    nearest: Step,
    setbacks: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub moves: u64,
    pub left: Step,
    /// Earlier tries' hints included: what was seen in one try helps in the next.
    pub hints: u64,
}

impl Effort {
    pub fn new(challenge: &Challenge) -> Self {
        Self {
            challenge: challenge.id,
            attempt: challenge.attempt.clone(),
            best: None,
            hints: 0,
            hints_handed_in: 0,
            nearest: challenge.attempt.left.clone(),
            setbacks: 0,
        }
    }

    pub const fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    pub const fn is_done(&self) -> bool {
        self.best.is_some()
    }

    /// Whether a disk has been moved, even if it was then put back.
    pub const fn is_tried(&self) -> bool {
        self.is_done() || self.attempt.moves + self.attempt.undos > 0
    }

    pub const fn is_going_in_circles(&self) -> bool {
        self.setbacks >= SETBACKS_WHEN_STUCK
    }

    /// The best finish, or else how far the try has come.
    pub fn score(&self) -> Score {
        self.best.clone().unwrap_or_else(|| self.latest_score())
    }

    fn latest_score(&self) -> Score {
        Score {
            moves: self.attempt.moves,
            left: self.attempt.left.clone(),
            hints: self.hints,
        }
    }

    /// Takes the try as it is after a key.
    pub fn advance(&mut self, attempt: &Attempt, work: &mut Vec<Work>) {
        if self.attempt.is_solved() {
            return;
        }
        if attempt.moves > 0 && !self.is_tried() {
            work.push(Work::Began(self.challenge));
        }
        if attempt.left < self.nearest {
            work.push(Work::Advanced);
            self.nearest = attempt.left.clone();
            self.setbacks = 0;
        } else if attempt.position != self.attempt.position {
            self.setbacks += 1;
        }
        self.hints = self.hints.max(self.hints_handed_in + attempt.hints);
        self.attempt = attempt.clone();
        self.attempt.hints = self.hints - self.hints_handed_in;
        if attempt.is_solved() {
            self.hints_handed_in = self.hints;
            if (self.best.as_ref()).is_none_or(|best| attempt.moves < best.moves) {
                self.best = Some(self.latest_score());
            }
        }
    }

    /// Counts a look at the way. After a finish, it counts against the next try.
    pub fn peek(&mut self) {
        self.hints += 1;
        if !self.attempt.is_solved() {
            self.attempt.hints += 1;
        }
    }

    /// Starts a new try, if the latest is finished.
    pub fn try_again(&mut self) {
        if self.attempt.is_solved() {
            self.attempt = Attempt::new(self.attempt.start.clone(), self.attempt.rules);
            self.attempt.hints = self.hints - self.hints_handed_in;
            self.nearest = self.attempt.left.clone();
        }
    }
}
