//! A word or a whole line of plain text. Each stands for keys, so a guide locks both alike.

use super::student::TOO_LATE;
use crate::{
    app::{focus::Focus, prompt::Purpose, state::App},
    stage::action::{Action, LessonAction, Outcome},
};

impl App {
    pub(super) fn request(&mut self, action: Action) -> Outcome {
        let was_covered = self.overlay.take().is_some();
        if was_covered && action == Action::Close {
            Outcome::Unchanged
        } else if self.is_live(action) {
            self.act(action)
        } else {
            self.refuse_request()
        }
    }

    pub(super) fn take_line(&mut self, purpose: Purpose, text: &str) -> Outcome {
        self.overlay = None;
        let mut outcome = Outcome::Unchanged;
        if purpose == Purpose::Answer && self.is_between_questions() {
            outcome = self.act(Action::Lesson(LessonAction::Proceed));
        }
        let is_wanted = match (purpose.action(), self.focus()) {
            (Some(action), _) => self.is_live(action),
            (None, Focus::MissedQuestion) => return self.remark(TOO_LATE),
            (None, focus) => focus == Focus::Question,
        };
        if !is_wanted {
            return self.refuse_request();
        }
        self.submit(purpose, text).unwrap_or_else(|refusal| {
            self.remark(refusal.0);
            outcome
        })
    }

    fn refuse_request(&mut self) -> Outcome {
        match self.is_class_answering() {
            true => self.remark(self.why_locked()),
            false => self.remark("That does nothing here. help lists the words that do."),
        }
    }
}
