//! What lies over the scene and has rows: the help, the menus and the roster.

use crate::{
    app::{
        input::Key,
        keymap::{self, Browse},
        state::{App, Overlay},
    },
    stage::action::{Action, LessonAction, Outcome},
};

impl App {
    /// A key that the list has no use for closes it.
    pub(super) fn press_in_list(&mut self, key: Key, action: Option<Action>) -> Option<Outcome> {
        if let Some(browse) = keymap::browse(key) {
            return self.browse(browse);
        }
        let opener = match self.overlay.take()? {
            Overlay::Help { .. } => Action::Help,
            Overlay::Lessons { .. } => Action::Lesson(LessonAction::OpenMenu),
            _ => return None,
        };
        // The key that opened it must not open it again.
        (action == Some(opener)).then_some(Outcome::Unchanged)
    }

    pub(super) fn browse(&mut self, browse: Browse) -> Option<Outcome> {
        let list = match (self.overlay.take()?, browse) {
            (Overlay::Board { name }, _) => self.role.presenter()?.leave_board(&name, browse)?,
            (_, Browse::Close) => return Some(Outcome::Unchanged),
            (Overlay::Roster { row }, _) => self.role.presenter()?.browse_roster(row, browse)?,
            (Overlay::Help { scroll }, Browse::Scroll(_)) => Overlay::Help {
                scroll: browse.row_after(scroll, self.bindings().count()),
            },
            (Overlay::Lessons { row }, _) => {
                let courses = &self.library.courses;
                if let Some(course) = browse.chosen(row, courses) {
                    self.start_lesson(course.lesson.clone());
                    return Some(Outcome::Changed);
                }
                let row = browse.row_after(row, courses.len());
                Overlay::Lessons { row }
            }
            (Overlay::Questions { row, questions }, _) => {
                if let Some(question) = browse.chosen(row, &questions) {
                    let presenter = self.role.presenter_mut()?;
                    presenter.ask_about_board(question, &mut self.scene);
                    return Some(Outcome::Changed);
                }
                let row = browse.row_after(row, questions.len());
                Overlay::Questions { row, questions }
            }
            _ => return None,
        };
        Some(self.open(list))
    }
}
