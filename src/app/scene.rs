//! All that decides the picture. What is on the board and who leads are separate, since a lesson
//! can wrap either the solvers or an attempt.

use super::{
    attempt::Attempt,
    lesson::{Goal, Study},
    playback::Playback,
    race::Race,
    stage::Stage,
    view::View,
};

/// It is small and holds nothing of any one terminal, so a classroom can broadcast it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub stage: Stage,
    pub view: View,
    pub guide: Guide,
}

/// Who decides what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guide {
    Free,
    Lesson(Study),
    Challenge(ChallengeId),
}

/// Counted from 1 in each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChallengeId(pub u64);

impl Scene {
    pub const fn new(playback: Playback) -> Self {
        Self {
            stage: Stage::Watch(playback),
            view: View::Towers,
            guide: Guide::Free,
        }
    }

    pub const fn study(&self) -> Option<&Study> {
        match &self.guide {
            Guide::Lesson(study) => Some(study),
            _ => None,
        }
    }

    pub const fn challenge(&self) -> Option<ChallengeId> {
        match self.guide {
            Guide::Challenge(id) => Some(id),
            _ => None,
        }
    }

    /// Shows the solvers afresh, at the speed that the user has chosen.
    pub(super) fn restart(&mut self, race: Race) {
        *self = Self::new(Playback::new(race, self.stage.playback().speed.clone()));
    }

    /// Shows an attempt at a challenge, which may have been begun earlier.
    pub(super) fn open_challenge(&mut self, id: ChallengeId, attempt: Attempt) {
        let mode = self.stage.race().mode();
        self.restart(Race::new(attempt.start.disks(), mode, attempt.solver));
        self.stage.begin(attempt);
        self.guide = Guide::Challenge(id);
    }

    pub fn open_page(&mut self, study: Study) {
        let page = study.page();
        self.restart(page.race.clone());
        if let Some(Goal::Solve(start)) = &page.goal {
            self.stage
                .begin(Attempt::new(start.clone(), page.race.focus));
        }
        self.view = page.view;
        self.guide = Guide::Lesson(study);
    }

    /// Another board is no longer the teacher's challenge.
    pub(super) fn end_challenge(&mut self) {
        if self.challenge().is_some() {
            self.guide = Guide::Free;
        }
    }

    /// Leaves any lesson, challenge or practice, and goes back to the solvers.
    pub(super) fn leave(&mut self) {
        self.stage.watch();
        self.guide = Guide::Free;
    }
}
