//! What a user's input means in a classroom. `teacher`, `student` and `asking` do the work.

use crate::{
    app::{
        class::{Finish, Role},
        input::Input,
        state::{App, Overlay},
    },
    stage::action::{ClassAction, Outcome},
};

impl App {
    pub(super) fn input_in_class(&mut self, input: Input) -> Outcome {
        match self.role {
            Role::Presenter(_) => self.teacher_input(input),
            Role::Student(_) => self.student_input(input),
            Role::Alone | Role::Guest => self.input(input),
        }
    }

    /// The attempt that has just been solved, if the class keeps a record of it.
    pub(super) fn finish(&self) -> Option<Box<Finish>> {
        let challenge = self.scene.challenge();
        let attempt = self.scene.stage.attempt()?.clone();
        let counts = challenge.is_some() || matches!(self.role, Role::Guest);
        counts.then(|| Box::new(Finish { challenge, attempt }))
    }

    pub(super) fn act_in_class(&mut self, action: ClassAction) -> Outcome {
        match action {
            ClassAction::Follow => self.follow_by_choice(),
            ClassAction::TakeChallenge => self.take_challenge(),
            ClassAction::SetChallenge => self.set_challenge(),
            ClassAction::CallBack => self.call_back(),
            ClassAction::Ask => self.ask(),
            ClassAction::CloseQuestion => self.close_question(),
            ClassAction::ShowInvitation => self.overlay = Some(Overlay::Invitation),
            ClassAction::OpenRoster => self.overlay = Some(Overlay::Roster { row: 0 }),
        }
        // None of these is a student wandering off, which is what a changed scene would mean.
        Outcome::Unchanged
    }
}
