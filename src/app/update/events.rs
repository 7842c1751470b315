//! The one way into the app.

use crate::app::{
    action::Outcome,
    event::{Effect, Event},
    input::Input,
    state::App,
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
            Event::Roster(roster) => self.on_roster(*roster),
            Event::AnswerRefused { standing } => self.on_answer_refused(standing),
            Event::Elapsed(_) if self.is_following() => {}
            Event::Elapsed(elapsed) => self.scene.stage.elapse(elapsed),
        }
        self.observe_lesson();
        effect
    }

    pub(super) fn input(&mut self, input: Input) -> Outcome {
        self.inputs += 1;
        match input {
            Input::Key(key) => self.press(key),
            Input::Paste(text) => self.paste(&text),
            Input::Mouse(gesture, target) => self.use_mouse(gesture, target),
        }
    }
}
