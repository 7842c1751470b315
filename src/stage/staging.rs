//! Puts a question on the board, for a lesson and a class alike.

use super::{
    Stage,
    attempt::Attempt,
    part::Part,
    race::{Mode, Race},
    timeline::Timeline,
};
use crate::{
    puzzle::{Rules, Solver, Step},
    question::{Kind, Question, Scene},
};

impl Stage {
    /// Shows what `question` is about, paused. Only the Earl-equivalent needs both solvers.
    pub fn pose(&mut self, question: &Question) {
        let speed = self.pace().speed.clone();
        let race = match question.scene() {
            Scene::Route { disks, shown, .. } if question.kind() == Kind::Earl => {
                let mut race = Race::new(disks, Mode::Match, Solver::Dave);
                race.seek(shown);
                race
            }
            Scene::Route {
                solver,
                disks,
                shown,
                ..
            } => Race::solo(disks, solver, shown),
            Scene::Position(position) => Race::solo(position.disks(), Solver::Dave, 0.into()),
        };
        *self = Self::watching(race, speed);
        if let Scene::Position(position) = question.scene() {
            self.begin(Attempt::new(position, Rules::Any));
        } else if let Some(calls) = question.open_calls() {
            self.go_to_moment(calls);
        }
    }

    /// Makes the moves that `question` asked about, and stops there.
    pub fn play_answer(&mut self, question: &Question) {
        self.pose(question);
        if let Scene::Route { from, to, .. } = question.scene() {
            self.glide(from, to);
        } else if let Some(attempt) = self.attempt_mut() {
            attempt.play_out();
        }
    }

    /// Whether the board is on its way through several moves of an answer.
    pub fn is_gliding(&self) -> bool {
        matches!(self, Self::Watch(playback) if playback.is_gliding())
    }

    /// Shows the focused solver going from one step to another.
    pub fn glide(&mut self, from: Step, to: Step) {
        if let Self::Watch(playback) = self {
            playback.go_to(from);
            playback.glide_to(to);
        }
    }
}

impl Part {
    /// What would give away the answer to `question`, in any view of its scene.
    pub fn hidden_by(question: &Question) -> &'static [Self] {
        use Part::*;
        match question.kind() {
            Kind::Call | Kind::Move | Kind::State => &[Status, Views, Plan, Arguments],
            Kind::Count | Kind::Left => &[Status, Views, Plan, Counts],
            Kind::Earl => &[Status, Views, Equivalent],
        }
    }
}
