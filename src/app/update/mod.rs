//! Turns an event into a change of the app.
//!
//! | File | Its job |
//! |---|---|
//! | `teacher`, `student` | what an input means for the class |
//! | `keys`, `mouse` | give it to whoever has the focus, or find its action |
//! | `lists` | the help, the menus and the roster |
//! | `actions` | carries an action out |
//! | `lessons` | opens pages, and turns them |
//! | `writing` | types a page's code, and runs it |

mod actions;
mod keys;
mod lessons;
mod lists;
mod mouse;
mod student;
mod teacher;
mod writing;

use super::{
    class::{Finish, Role, Work},
    event::{Effect, Event},
    input::Input,
    state::App,
};
use crate::stage::action::Outcome;

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let mut effects = Vec::new();
        match event {
            Event::Input(input) => {
                let outcome = match self.role {
                    Role::Presenter(_) => self.teacher_input(input),
                    Role::Student(_) => self.student_input(input),
                    Role::Alone | Role::Guest => self.input(input),
                };
                match outcome {
                    Outcome::Terminal(action) => effects.push(Effect::Terminal(action)),
                    Outcome::Save => {
                        let program = self.program_to_save();
                        effects.extend(program.map(|(name, text)| Effect::Save { name, text }));
                    }
                    Outcome::Solved => self.hand_in_attempt(),
                    Outcome::Changed | Outcome::Unchanged => {}
                }
            }
            Event::Joined(broadcast) => self.join(broadcast),
            Event::Teacher(broadcast) => self.on_broadcast(broadcast),
            Event::Roster(roster) => self.on_roster(roster),
            Event::RanAgain(traced) => self.show_new_run(*traced),
            Event::Saved(saved) => self.on_saved(saved),
            Event::Notice(notice) => self.notice = Some(notice),
            Event::AnswerRefused { standing } => self.on_answer_refused(standing),
            Event::Elapsed(_) if self.mirrors_teacher() => {}
            Event::Elapsed(elapsed) => self.scene.stage.elapse(elapsed),
        }
        self.observe_lesson();
        effects.extend(self.work.drain(..).map(Effect::HandIn));
        effects
    }

    fn input(&mut self, input: Input) -> Outcome {
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Code(text) => self.run_code(&text),
            Input::Mouse(gesture, target) => self.use_mouse(gesture, target),
        }
    }

    fn hand_in_attempt(&mut self) {
        let Some(attempt) = self.scene.stage.attempt().cloned() else {
            return;
        };
        let challenge = self.scene.challenge();
        let solved = Work::Solved(Box::new(Finish { challenge, attempt }));
        // In a presented class, only what the teacher has set is marked.
        if challenge.is_some() || matches!(self.role, Role::Guest) {
            self.work.push(solved);
        }
    }
}
