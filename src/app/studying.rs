//! How the app moves through lessons.

use std::sync::Arc;

use super::{
    App, Overlay,
    keymap::Key,
    lesson::{BUILT_IN, Goal, Lesson, Study},
    prompt::Question,
};

impl App {
    /// The lessons on the menu: the built-in ones, then the teacher's own.
    pub fn lessons(&self) -> Vec<Arc<Lesson>> {
        BUILT_IN
            .iter()
            .map(|(_, lesson)| lesson)
            .chain(&self.own_lesson)
            .cloned()
            .collect()
    }

    pub(super) fn menu_row(&self) -> Option<usize> {
        let study = self.scene.study.as_ref()?;
        self.lessons()
            .iter()
            .position(|lesson| Arc::ptr_eq(lesson, &study.lesson))
    }

    /// Whether the menu had a use for the key.
    pub(super) fn choose_lesson(&mut self, row: usize, key: Key) -> bool {
        let lessons = self.lessons();
        let chosen = match key {
            Key::Enter => row,
            Key::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
            Key::Up | Key::Down => {
                self.overlay = Some(Overlay::Lessons {
                    row: super::scrolled(row, key, lessons.len()),
                });
                return true;
            }
            _ => return false,
        };
        match lessons
            .get(chosen)
            .and_then(|lesson| Study::open(lesson.clone(), 0))
        {
            Some(study) => self.scene.open_page(study),
            None => self.overlay = Some(Overlay::Lessons { row }),
        }
        true
    }

    /// Enter: whatever comes next on this page.
    pub(super) fn proceed(&mut self) {
        let Some(study) = &self.scene.study else {
            return;
        };
        match study.goal() {
            None => self.turn_page(false),
            Some(Goal::Answer(_)) => {
                self.scene.open_page(study.clone());
                self.ask(Question::Answer);
            }
            Some(goal) => {
                self.notice = Some(format!(
                    "Do the task first, or skip it with ]. {}",
                    study.page().hint
                ));
                // An attempt by hand is worth keeping; any other scene goes back to where the text starts.
                if !matches!(goal, Goal::Solve(_))
                    || !study.is_set_in(&self.scene.race, self.scene.practice.as_ref())
                {
                    self.scene.open_page(study.clone());
                }
            }
        }
    }

    pub(super) fn turn_page(&mut self, backward: bool) {
        let Some(study) = &self.scene.study else {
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
        self.notice = Some(format!(
            "That was the last page of \"{}\".",
            study.lesson.title
        ));
        let next = self
            .menu_row()
            .map_or(0, |row| (row + 1) % self.lessons().len());
        self.overlay = Some(Overlay::Lessons { row: next });
        self.scene.close_lesson();
    }

    pub(super) fn awaits_answer(&self) -> bool {
        matches!(
            self.scene.study.as_ref().and_then(Study::goal),
            Some(Goal::Answer(_))
        )
    }
}
