//! One user's program, as plain data.

use std::{sync::Arc, time::Duration};

use super::{
    action::Outcome,
    class::Role,
    keymap::{BINDINGS, Binding, Scope},
    lesson::{BUILT_IN, Lesson},
    prompt::Prompt,
    scene::Scene,
};

/// What is open over the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlay {
    Help { scroll: usize },
    Lessons { row: usize },
    Roster { scroll: usize },
    Prompt(Prompt),
}

#[derive(Clone, Debug)]
pub struct App {
    pub scene: Scene,
    pub role: Role,
    pub overlay: Option<Overlay>,
    /// A remark on the last key, shown until the next.
    pub notice: Option<String>,
    /// The lesson from a file that the program was started with.
    own_lesson: Option<Arc<Lesson>>,
    pub(super) random: fastrand::Rng,
}

impl App {
    /// `seed` decides the random starts.
    pub fn new(scene: Scene, seed: u64) -> Self {
        let lesson = scene.study().map(|study| study.lesson.clone());
        let own_lesson =
            lesson.filter(|lesson| BUILT_IN.iter().all(|(_, built_in)| built_in != lesson));
        Self {
            scene,
            role: Role::Alone,
            overlay: None,
            notice: None,
            own_lesson,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// The lessons on the menu: the built-in ones, then the teacher's own.
    pub fn lessons(&self) -> Vec<Arc<Lesson>> {
        BUILT_IN
            .iter()
            .map(|(_, lesson)| lesson)
            .chain(&self.own_lesson)
            .cloned()
            .collect()
    }

    pub const fn is_following(&self) -> bool {
        matches!(&self.role, Role::Student(student) if student.following)
    }

    /// When the app next wants to hear of the time: never while paused. A follower's time passes on
    /// the teacher's screen.
    pub fn next_tick(&self) -> Option<Duration> {
        self.scene
            .stage
            .playback()
            .next_change()
            .filter(|_| !self.is_following())
    }

    /// Says something about the last key, and leaves the scene as it is.
    pub(super) fn remark(&mut self, notice: impl Into<String>) -> Outcome {
        self.notice = Some(notice.into());
        Outcome::Unchanged
    }

    pub(super) fn open(&mut self, overlay: Overlay) -> Outcome {
        self.overlay = Some(overlay);
        Outcome::Unchanged
    }

    /// The bindings that are live now.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(|binding| match binding.scope {
            Scope::Always => true,
            Scope::Alone => matches!(self.role, Role::Alone),
            Scope::Presenting => matches!(self.role, Role::Presenter(_)),
            Scope::Straying => matches!(&self.role, Role::Student(student) if !student.following),
            Scope::Challenged => {
                matches!(&self.role, Role::Student(student) if student.has_challenge())
            }
            Scope::Watching => self.scene.stage.attempt().is_none(),
            Scope::Practising => self.scene.stage.attempt().is_some(),
            Scope::Studying => self.scene.study().is_some(),
        })
    }
}
