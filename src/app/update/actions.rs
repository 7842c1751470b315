//! Carries out an action.

use crate::app::{
    action::{Action, Outcome, SetupAction, SolveAction},
    attempt::Attempt,
    prompt::{Prompt, Purpose},
    race::Mode,
    state::{App, Overlay},
};

impl App {
    pub(super) fn act(&mut self, action: Action) -> Outcome {
        let scene = &mut self.scene;
        let is_handed_in =
            scene.challenge().is_some() && scene.stage.attempt().is_some_and(Attempt::is_solved);
        match action {
            Action::Play(action) => scene.stage.play(action),
            Action::Solve(SolveAction::Undo) if is_handed_in => Outcome::Unchanged,
            Action::Solve(action) => scene.stage.solve(action),
            Action::Setup(action) => self.set_up(action),
            Action::Lesson(action) => self.act_in_lesson(action),
            Action::Class(action) => self.act_in_class(action),
            Action::NextView => {
                scene.view = scene.view.next();
                Outcome::Changed
            }
            Action::AskStep => self.open(Overlay::Prompt(Prompt::new(Purpose::Step))),
            Action::AskDisks => self.open(Overlay::Prompt(Prompt::new(Purpose::Disks))),
            Action::Help => self.open(Overlay::Help { scroll: 0 }),
            Action::Close => self.back_out(),
            Action::Suspend => Outcome::Suspend,
            Action::Quit => Outcome::Quit,
        }
    }

    fn set_up(&mut self, action: SetupAction) -> Outcome {
        if action == SetupAction::TogglePractice && self.scene.study().is_some() {
            return self.remark("Leave the lesson first, with Esc.");
        }
        if let Err(refusal) = self.scene.stage.set_up(action, &mut self.random) {
            return self.remark(refusal.0);
        }
        self.scene.end_challenge();
        if action == SetupAction::NextMode {
            self.remark(match self.scene.stage.race().mode() {
                Mode::Race => "Race: both make the same number of moves.",
                Mode::Match => "Match: Dave leads, and Earl catches up with each of his positions.",
                Mode::Free => "Free: only the focused solver moves. Tab changes the focus.",
            });
        }
        Outcome::Changed
    }

    /// Esc: puts down a held disk, or else leaves the lesson or the practice.
    fn back_out(&mut self) -> Outcome {
        let scene = &mut self.scene;
        if scene.stage.attempt().is_none() && scene.study().is_none() {
            return Outcome::Unchanged;
        }
        if scene
            .stage
            .attempt_mut()
            .and_then(|attempt| attempt.held.take())
            .is_none()
        {
            scene.leave();
        }
        Outcome::Changed
    }
}
