//! How the app moves through lessons.

use std::sync::Arc;

use crate::{
    app::{
        action::{LessonAction, Outcome},
        attempt::Attempt,
        key::Key,
        lesson::{Goal, Lesson, Study},
        scene::Guide,
        stage::Stage,
        state::{App, Overlay},
    },
    text::BadInput,
};

impl App {
    /// Opens a lesson that was named on the command line.
    pub fn start_lesson(&mut self, lesson: Arc<Lesson>) {
        Study::open(lesson, 0)
            .into_iter()
            .for_each(|study| self.open_page(study));
        self.library = crate::app::lesson::Library::new(self.scene.study());
    }

    pub(super) fn act_in_lesson(&mut self, action: LessonAction) -> Outcome {
        match action {
            LessonAction::OpenMenu => {
                return self.open(Overlay::Lessons {
                    row: self.menu_row().unwrap_or(0),
                });
            }
            LessonAction::Proceed => self.proceed(),
            LessonAction::TurnPage { backward } => self.turn_page(backward),
        }
        Outcome::Changed
    }

    fn menu_row(&self) -> Option<usize> {
        let study = self.scene.study()?;
        self.library
            .lessons
            .iter()
            .position(|lesson| Arc::ptr_eq(lesson, &study.lesson))
    }

    /// A key in the menu: an arrow, Enter, or a lesson's number.
    pub(super) fn choose_lesson(&mut self, row: usize, key: Key) -> Outcome {
        let lessons = &self.library.lessons;
        let chosen = match key {
            Key::Enter => row,
            Key::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
            _ => {
                return self.open(Overlay::Lessons {
                    row: key.scrolled(row, lessons.len()),
                });
            }
        };
        let Some(study) = lessons
            .get(chosen)
            .and_then(|lesson| Study::open(lesson.clone(), 0))
        else {
            return self.open(Overlay::Lessons { row });
        };
        self.open_page(study);
        Outcome::Changed
    }

    pub(super) fn answer_in_lesson(&mut self, typed: &str) -> Result<Outcome, BadInput> {
        if let Guide::Lesson(study) = &mut self.scene.guide {
            study.answer(typed)?;
        }
        Ok(Outcome::Changed)
    }

    /// Notices, after every event, whether a page's task has been done.
    pub(super) fn observe_lesson(&mut self) {
        if let Guide::Lesson(study) = &mut self.scene.guide {
            study.observe(&self.scene.stage);
        }
    }

    pub(super) fn leave_lesson(&mut self) -> Outcome {
        self.shelve();
        self.scene.stage.end_attempt();
        self.scene.guide = Guide::Free;
        self.offer_undo("You have left the lesson.")
    }

    fn open_page(&mut self, study: Study) {
        let page = study.page();
        let scene = &mut self.scene;
        scene.stage = Stage::watching(page.race.clone(), scene.stage.pace().speed.clone());
        if let Some(Goal::Solve(start)) = &page.goal {
            scene
                .stage
                .begin(Attempt::new(start.clone(), page.race.focus));
        }
        scene.view = page.view;
        scene.guide = Guide::Lesson(study);
    }

    /// Enter: whatever comes next on this page.
    fn proceed(&mut self) {
        let Some(study) = self.scene.study() else {
            return;
        };
        match study.goal() {
            None => self.turn_page(false),
            Some(Goal::Answer(_)) => {}
            Some(_) => {
                _ = self.remark(format!(
                    "Do the task first, or skip it with ]. {}",
                    study.page().hint
                ))
            }
        }
    }

    fn turn_page(&mut self, backward: bool) {
        let Some(study) = self.scene.study() else {
            return;
        };
        let index = if backward {
            study.index().saturating_sub(1)
        } else {
            study.index() + 1
        };
        if let Some(next) = Study::open(study.lesson.clone(), index) {
            return self.open_page(next);
        }
        let farewell = format!("That was the last page of \"{}\".", study.lesson.title);
        let next = self
            .menu_row()
            .map_or(0, |row| (row + 1) % self.library.lessons.len());
        self.leave_lesson();
        self.remark(farewell);
        self.open(Overlay::Lessons { row: next });
    }
}
