//! What the teacher learns about the students.

use crate::{
    app::{attempt::Attempt, scene::ChallengeId},
    puzzle::Step,
};

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// What has gone wrong in the server, which the teacher has to know.
    pub troubles: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub standing: Standing,
}

/// What a student is doing, and how their attempt at the challenge is going.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub activity: Activity,
    pub score: Option<Score>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Following,
    Exploring,
    Challenge,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub challenge: Option<ChallengeId>,
    pub moves: u64,
    pub left: Step,
    pub hints: u64,
}

impl Score {
    pub fn of(attempt: &Attempt, challenge: Option<ChallengeId>) -> Self {
        Self {
            challenge,
            moves: attempt.moves,
            left: attempt.left.clone(),
            hints: attempt.hints,
        }
    }
}

/// An attempt that has reached its goal. Without a presenter it belongs to no challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    pub challenge: Option<ChallengeId>,
    pub attempt: Attempt,
}
