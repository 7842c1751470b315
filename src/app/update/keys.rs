//! Gives a key to whatever is open, or else finds its action.

use crate::{
    app::{
        action::{Action, LessonAction, Outcome},
        class::Role,
        key::Key,
        prompt::{self, Prompt, Purpose},
        scene::Guide,
        state::{App, Overlay},
        timeline::Timeline,
    },
    text::BadInput,
};

impl App {
    pub(super) fn press(&mut self, key: Key) -> Outcome {
        self.notice = None;
        let action = self.bindings().find_map(|binding| binding.action_of(key));
        if let (Key::Ctrl(_), Some(action)) = (key, action) {
            return self.act(action);
        }
        match (self.overlay.take(), action) {
            (Some(_), Some(Action::Close))
            | (Some(Overlay::Help { .. }), Some(Action::Help))
            | (Some(Overlay::Lessons { .. }), Some(Action::Lesson(LessonAction::OpenMenu))) => {}
            (Some(Overlay::Lessons { row }), _)
                if matches!(key, Key::Enter | Key::Up | Key::Down | Key::Char('1'..='9')) =>
            {
                return self.choose_lesson(row, key);
            }
            (Some(Overlay::Prompt(prompt)), _) => return self.type_into(prompt, key),
            (Some(Overlay::Help { scroll }), _) if key.scrolls() => {
                let scroll = key.scrolled(scroll, self.bindings().count());
                self.overlay = Some(Overlay::Help { scroll });
            }
            (Some(Overlay::Roster { scroll }), _) if key.scrolls() => {
                let rows = match &self.role {
                    Role::Presenter(presenter) => presenter.roster.entries.len(),
                    _ => 0,
                };
                self.overlay = Some(Overlay::Roster {
                    scroll: key.scrolled(scroll, rows),
                });
            }
            // Any other key closes what is open and then does its usual job.
            (_, Some(action)) => return self.act(action),
            (_, None) if self.awaits_answer() && matches!(key, Key::Char('0'..='9')) => {
                return self.type_into(Prompt::new(Purpose::Answer), key);
            }
            (_, None) => {}
        }
        Outcome::Unchanged
    }

    fn type_into(&mut self, mut prompt: Prompt, key: Key) -> Outcome {
        match key {
            Key::Char(typed) => prompt.push(typed),
            Key::Backspace => _ = prompt.text.pop(),
            Key::Ctrl('u') => prompt.text.clear(),
            Key::Enter if prompt.text.trim().is_empty() => return Outcome::Unchanged,
            Key::Enter => match self.submit(&prompt) {
                Ok(()) => return Outcome::Changed,
                Err(error) => self.notice = Some(error.0),
            },
            _ => {}
        }
        self.overlay = Some(Overlay::Prompt(prompt));
        Outcome::Unchanged
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), BadInput> {
        let stage = &mut self.scene.stage;
        match prompt.purpose {
            Purpose::Answer => {
                if let Guide::Lesson(study) = &mut self.scene.guide {
                    study.answer(&prompt.text)?;
                }
            }
            Purpose::Disks => {
                stage.set_disks(prompt::disks(&prompt.text)?);
                self.scene.end_challenge();
            }
            Purpose::Step => {
                let step = prompt::step(&prompt.text, stage.race())?;
                stage.playback_mut().go_to(step.clone());
                if *stage.race().step(stage.race().focus) != step {
                    self.notice = Some(
                        "Dave never has that position: match mode stops at his last before it."
                            .into(),
                    );
                }
            }
        }
        Ok(())
    }
}
