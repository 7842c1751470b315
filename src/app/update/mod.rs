//! Turns an event into a change of the app.
//!
//! | File | Its job |
//! |---|---|
//! | `teacher`, `student`, `asking` | what an input means for the class |
//! | `keys`, `mouse` | give it to whatever is open, or find its action |
//! | `actions` | carries an action out |
//! | `lessons` | opens pages, and turns them |
//! | `writing` | types a page's procedure, and runs it |

mod actions;
mod asking;
mod keys;
mod lessons;
mod mouse;
mod student;
mod teacher;
mod writing;

use super::{
    class::{Finish, Role},
    event::{Effect, Event},
    input::Input,
    state::{App, Overlay},
};
use crate::stage::action::{ClassAction, Outcome};

impl App {
    pub fn update(&mut self, event: Event) -> Option<Effect> {
        let mut effect = None;
        match event {
            Event::Input(input) => {
                let outcome = match self.role {
                    Role::Presenter(_) => self.teacher_input(input),
                    Role::Student(_) => self.student_input(input),
                    Role::Alone | Role::Guest => self.input(input),
                };
                effect = match outcome {
                    Outcome::Terminal(action) => Some(Effect::Terminal(action)),
                    Outcome::Solved => self.finish().map(Effect::Finished),
                    Outcome::Changed | Outcome::Unchanged => None,
                }
            }
            Event::Teacher(broadcast) => self.on_broadcast(broadcast),
            Event::Roster(roster) => self.on_roster(roster),
            Event::Notice(notice) => self.notice = Some(notice),
            Event::AnswerRefused { standing } => self.on_answer_refused(standing),
            Event::Elapsed(_) if self.mirrors_teacher() => {}
            Event::Elapsed(elapsed) => self.scene.stage.elapse(elapsed),
        }
        self.observe_lesson();
        // In a presented class, only what the teacher asks is marked.
        let mark = self
            .mark
            .take()
            .filter(|_| matches!(self.role, Role::Guest));
        effect.or(mark.map(Effect::Marked))
    }

    fn input(&mut self, input: Input) -> Outcome {
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Mouse(gesture, target) => self.use_mouse(gesture, target),
        }
    }

    /// The attempt that has just been solved, if the class keeps a record of it.
    fn finish(&self) -> Option<Box<Finish>> {
        let challenge = self.scene.challenge();
        let attempt = self.scene.stage.attempt()?.clone();
        let counts = challenge.is_some() || matches!(self.role, Role::Guest);
        counts.then(|| Box::new(Finish { challenge, attempt }))
    }

    fn act_in_class(&mut self, action: ClassAction) -> Outcome {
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
