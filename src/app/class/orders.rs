//! What the teacher's app sends to every student's.

use super::poll::Poll;
use crate::{
    app::scene::{ChallengeId, Scene},
    stage::attempt::Attempt,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    pub id: ChallengeId,
    /// What each student starts from.
    pub attempt: Attempt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Look at the teacher's screen, which may hold a question.
    #[default]
    Follow,
    /// Work on the challenge.
    Work,
}

/// What the teacher has asked of everyone. It is state and not a message, so that a student who
/// joins late or misses frames still ends up in the right place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// How many have been given. Students act when it changes.
    pub given: u64,
    pub latest: Order,
    /// The latest challenge.
    pub challenge: Option<Challenge>,
    /// The latest question.
    pub poll: Option<Poll>,
}

impl Orders {
    pub fn challenge_id(&self) -> Option<ChallengeId> {
        self.challenge.as_ref().map(|challenge| challenge.id)
    }

    pub fn open_poll(&self) -> Option<&Poll> {
        self.poll.as_ref().filter(|poll| poll.is_open())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Broadcast {
    pub scene: Scene,
    pub orders: Orders,
}
