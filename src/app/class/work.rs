//! What a student's app hands in to the room.

use super::poll::Reply;
use crate::{app::scene::ChallengeId, stage::attempt::Attempt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Work {
    /// An answer to the teacher's question.
    Answered(Reply),
    /// The first move of a challenge.
    Began(ChallengeId),
    /// They have taken up the challenge, or have got nearer its goal than ever.
    Advanced,
    Solved(Box<Finish>),
}

/// An attempt that has reached its goal. Without a presenter it belongs to no challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    pub challenge: Option<ChallengeId>,
    pub attempt: Attempt,
}
