//! How the app moves through lessons.

use std::sync::Arc;

use crate::app::{
    action::{LessonAction, Outcome},
    key::Key,
    lesson::{Goal, Study},
    prompt::{Prompt, Purpose},
    state::{App, Overlay},
};

impl App {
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
        self.lessons()
            .iter()
            .position(|lesson| Arc::ptr_eq(lesson, &study.lesson))
    }

    /// A key in the menu: an arrow, Enter, or a lesson's number.
    pub(super) fn choose_lesson(&mut self, row: usize, key: Key) -> Outcome {
        let lessons = self.lessons();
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
        self.scene.open_page(study);
        Outcome::Changed
    }

    /// Enter: whatever comes next on this page.
    fn proceed(&mut self) {
        let Some(study) = self.scene.study().cloned() else {
            return;
        };
        match study.goal() {
            None => self.turn_page(false),
            Some(Goal::Answer(_)) => {
                self.scene.open_page(study);
                self.open(Overlay::Prompt(Prompt::new(Purpose::Answer)));
            }
            Some(goal) => {
                self.remark(format!(
                    "Do the task first, or skip it with ]. {}",
                    study.page().hint
                ));
                // An attempt by hand is worth keeping; any other scene goes back to where the text starts.
                let stage = &self.scene.stage;
                if !matches!(goal, Goal::Solve(_))
                    || !study.is_set_in(stage.race(), stage.attempt())
                {
                    self.scene.open_page(study);
                }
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
            return self.scene.open_page(next);
        }
        self.remark(format!(
            "That was the last page of \"{}\".",
            study.lesson.title
        ));
        let next = self
            .menu_row()
            .map_or(0, |row| (row + 1) % self.lessons().len());
        self.open(Overlay::Lessons { row: next });
        self.scene.leave();
    }

    pub(super) fn awaits_answer(&self) -> bool {
        matches!(
            self.scene.study().and_then(Study::goal),
            Some(Goal::Answer(_))
        )
    }
}
