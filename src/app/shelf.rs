//! Scenes that were restarted or left, kept so that `u` can bring them back.

use super::scene::Scene;
use crate::stage::{Stage, attempt::Attempt};

/// Each costs little, and nobody takes back more slips than this.
const KEPT: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Shelf {
    /// The latest is last.
    scenes: Vec<Scene>,
    /// Which input put the last scene aside, counted by the app.
    last_input: u64,
}

impl Shelf {
    /// Keeps a scene that input number `input` is about to replace.
    pub(super) fn keep(&mut self, scene: &Scene, input: u64) {
        // A held `↑` restarts thirty times in a row. One `u` goes back to before them all.
        let is_same_slip = !self.scenes.is_empty() && input <= self.last_input + 1;
        self.last_input = input;
        if is_same_slip && !has_moves(scene) {
            return;
        }
        if self.scenes.len() == KEPT {
            // Dealing twenty new starts must not push out the attempt that came before them.
            let least_missed = self.scenes.iter().position(|scene| !has_moves(scene));
            self.scenes.remove(least_missed.unwrap_or(0));
        }
        let mut scene = scene.clone();
        scene.stage.pause();
        self.scenes.push(scene);
    }

    /// Drops the solvers' old steps, so that one `u` too many does not throw a student out of practice.
    pub(super) fn keep_only_work(&mut self) {
        self.scenes
            .retain(|scene| scene.study().is_some() || !matches!(scene.stage, Stage::Watch(_)));
    }

    /// A lesson keeps its own place, and an attempt that was left before it stays here.
    pub(super) fn drop_lessons(&mut self) {
        self.scenes.retain(|scene| scene.study().is_none());
    }

    /// Whether the input before number `input` left a lesson.
    pub(super) fn has_just_kept_lesson(&self, input: u64) -> bool {
        input == self.last_input + 1 && self.latest().is_some_and(|it| it.study().is_some())
    }

    pub(super) fn take(&mut self) -> Option<Scene> {
        self.scenes.pop()
    }

    /// The scene that `u` would bring back.
    pub fn latest(&self) -> Option<&Scene> {
        self.scenes.last()
    }
}

fn has_moves(scene: &Scene) -> bool {
    scene.stage.attempt().is_some_and(Attempt::is_begun)
}
