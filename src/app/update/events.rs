//! The one way into the app.

use std::time::Duration;

use crate::{
    app::{
        class::Role,
        event::{Effect, Event},
        input::Input,
        state::App,
    },
    stage::action::Outcome,
};

impl App {
    pub fn update(&mut self, event: Event) -> Option<Effect> {
        let mut effect = None;
        match event {
            Event::Input(input) => {
                effect = match self.input_in_class(input) {
                    Outcome::Terminal(action) => Some(Effect::Terminal(action)),
                    Outcome::Solved => self.finish().map(Effect::Finished),
                    Outcome::Changed | Outcome::Unchanged => None,
                }
            }
            Event::Teacher(broadcast) => self.on_broadcast(broadcast),
            Event::Roster(roster) => self.on_roster(roster),
            Event::AnswerRefused { standing } => self.on_answer_refused(standing),
            Event::Elapsed(elapsed) => self.elapse(elapsed),
        }
        self.observe_lesson();
        // In a presented class, only what the teacher asks is marked.
        let mark = self
            .take_mark()
            .filter(|_| matches!(self.role, Role::Guest));
        effect.or(mark.map(Effect::Marked))
    }

    fn elapse(&mut self, elapsed: Duration) {
        if !self.mirrors_teacher() {
            self.scene.stage.elapse(elapsed);
        }
    }

    pub(super) fn input(&mut self, input: Input) -> Outcome {
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Mouse(gesture, target) => self.use_mouse(gesture, target),
        }
    }
}
