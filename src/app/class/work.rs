//! All that a student has done. The room keeps the latest copy, so it outlives the connection.

use super::{effort::Effort, poll::Reply};
use crate::{
    app::scene::{ChallengeId, Scene},
    lesson::Library,
    stage::attempt::Attempt,
};

#[derive(Clone, Debug)]
pub struct Work {
    /// What the student is looking at, unless they follow the teacher.
    pub scene: Option<Scene>,
    /// How many of the teacher's orders they have had.
    pub orders_seen: u64,
    pub effort: Option<Effort>,
    /// Their answer to the latest question that they answered.
    pub reply: Option<Reply>,
    pub page_try: Option<PageTry>,
    /// Their place in each lesson.
    pub library: Library,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Following,
    Exploring,
    Studying,
    Solving,
    /// They have left, or their connection does not answer.
    Gone,
}

/// A student's latest answer in a lesson, since the class was last asked a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageTry {
    pub title: String,
    pub understanding: Understanding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Understanding {
    Right,
    Wrong,
    /// They missed so often that the answer was shown.
    Stuck,
}

impl Work {
    pub fn activity(&self) -> Activity {
        match &self.scene {
            None => Activity::Following,
            Some(scene) if scene.challenge().is_some() => Activity::Solving,
            Some(scene) if scene.study().is_some() => Activity::Studying,
            Some(_) => Activity::Exploring,
        }
    }

    /// What the teacher sees on opening this student. For a follower that is their try at the
    /// challenge, if they have one, so that it can be discussed after the class is called back.
    pub fn board(&self, teacher: &Scene) -> Scene {
        self.scene.clone().unwrap_or_else(|| {
            let mut scene = teacher.clone();
            if let Some(effort) = &self.effort {
                scene.open_challenge(effort.challenge, effort.attempt().clone());
            }
            scene
        })
    }
}

/// An attempt that has reached its goal. Without a presenter it belongs to no challenge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    pub challenge: Option<ChallengeId>,
    pub attempt: Attempt,
}
