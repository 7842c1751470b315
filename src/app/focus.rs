//! Who has the keyboard.

use super::{
    class::Student,
    state::{App, Overlay},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// A line that is being typed: a step, a number of disks or an answer.
    Line,
    Help,
    /// A menu, the roster, a student's board or the invitation.
    List,
    /// The code of a lesson's page.
    Code,
    /// A question is open, and nothing has been typed yet.
    Question,
    /// The teacher has closed a question that this student did not answer in time.
    MissedQuestion,
    Scene,
}

impl App {
    pub fn focus(&self) -> Focus {
        match self.overlay {
            Some(Overlay::Prompt(_)) => Focus::Line,
            Some(Overlay::Help { .. }) => Focus::Help,
            Some(_) => Focus::List,
            None if self.open_draft().is_some() => Focus::Code,
            None if self.answer_label().is_some() => Focus::Question,
            None if self
                .role
                .student()
                .is_some_and(Student::has_missed_question) =>
            {
                Focus::MissedQuestion
            }
            None => Focus::Scene,
        }
    }
}
