//! A student's place in a lesson.

use std::sync::{Arc, LazyLock};

use super::page::{Goal, Lesson, Page};
use crate::{
    app::{
        action::{Action, SetupAction},
        attempt::Attempt,
        part::Part,
        prompt::{Prompt, Purpose},
        stage::Stage,
        timeline::Timeline,
    },
    text::{BadInput, pegs::PegNames},
};

/// After this many wrong answers the right one is shown, so that nobody is stuck.
const TRIES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Open { misses: u8 },
    Achieved,
    Revealed,
}

/// A student's place in a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    pub lesson: Arc<Lesson>,
    index: usize,
    pub progress: Progress,
}

impl Study {
    /// None past the last page.
    pub fn open(lesson: Arc<Lesson>, index: usize) -> Option<Self> {
        (index < lesson.pages.len()).then_some(Self {
            lesson,
            index,
            progress: Progress::Open { misses: 0 },
        })
    }

    pub const fn index(&self) -> usize {
        self.index
    }

    pub fn page(&self) -> &Page {
        &self.lesson.pages[self.index]
    }

    /// What the student still has to do on this page.
    pub fn goal(&self) -> Option<&Goal> {
        self.page()
            .goal
            .as_ref()
            .filter(|_| matches!(self.progress, Progress::Open { .. }))
    }

    /// Text that is no answer at all does not count as a try.
    pub fn answer(&mut self, typed: &str) -> Result<(), BadInput> {
        if let (Some(Goal::Answer(answer)), Progress::Open { misses }) =
            (self.goal(), self.progress)
        {
            self.progress = match answer.matches(typed)? {
                true => Progress::Achieved,
                false if misses + 1 == TRIES => Progress::Revealed,
                false => Progress::Open { misses: misses + 1 },
            };
        }
        Ok(())
    }

    /// A version 1 lesson speaks of pegs 1, 2 and 3.
    pub fn names(&self) -> Option<&PegNames> {
        static NUMBERS: LazyLock<PegNames> = LazyLock::new(PegNames::default);
        Some(&NUMBERS)
    }

    /// The status would often give away the answer that is being asked for.
    pub fn hides(&self, part: Part) -> bool {
        part == Part::Status && matches!(self.goal(), Some(Goal::Answer(_)))
    }

    /// Another board would make the page's task impossible.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Setup(SetupAction::NextMode) => true,
            Action::Setup(_) | Action::AskDisks => false,
            _ => true,
        }
    }

    /// The line that the answer is typed into, while one is asked for.
    pub fn answer_line(&self) -> Option<Prompt> {
        match self.goal()? {
            Goal::Answer(answer) => Some(Prompt::new(
                Purpose::LessonAnswer,
                "Your answer",
                answer.form(),
            )),
            _ => None,
        }
    }

    /// Notices when a goal that is met by doing has been met.
    pub fn observe(&mut self, stage: &Stage) {
        let is_met = match self.goal() {
            Some(Goal::Reach(step)) => stage
                .race()
                .is_some_and(|race| race.step(self.page().race.focus) == step),
            Some(Goal::Solve(_)) => stage.attempt().is_some_and(Attempt::is_solved),
            Some(Goal::Answer(_)) | None => false,
        };
        if is_met {
            self.progress = Progress::Achieved;
        }
    }

    /// What the page says at some stage of progress.
    pub fn feedback(&self, progress: Progress) -> String {
        let Page {
            hint,
            explain,
            goal,
            ..
        } = self.page();
        match (progress, goal) {
            (Progress::Open { misses: 0 }, _) | (_, None) => String::new(),
            (Progress::Open { misses: 1 }, _) => format!("Not yet. {hint}"),
            (Progress::Open { .. }, _) => format!("Still not. {hint}"),
            (Progress::Revealed, Some(Goal::Answer(answer))) => {
                format!("It is {}. {explain}", answer.written())
            }
            (_, Some(Goal::Answer(answer))) => format!("Right: {}. {explain}", answer.written()),
            (_, Some(_)) => format!("Done. {explain}"),
        }
    }
}
