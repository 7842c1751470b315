//! The one way into the app.

use crate::app::{
    action::Outcome,
    class::Role,
    event::{Effect, Event},
    scene::Guide,
    state::App,
};

impl App {
    pub fn update(&mut self, event: Event) -> Option<Effect> {
        let mut effect = None;
        match event {
            Event::Key(key) => {
                effect = match self.press_in_class(key) {
                    Outcome::Quit => Some(Effect::Quit),
                    Outcome::Suspend => Some(Effect::Suspend),
                    Outcome::Solved => self.finish().map(Effect::Finished),
                    Outcome::Changed | Outcome::Unchanged => None,
                }
            }
            Event::Teacher(broadcast) => self.on_broadcast(broadcast),
            Event::Roster(roster) => {
                if let Role::Presenter(presenter) = &mut self.role {
                    presenter.roster = roster;
                }
            }
            Event::Elapsed(_) if self.is_following() => {}
            Event::Elapsed(elapsed) => self.scene.stage.playback_mut().elapse(elapsed),
        }
        if let Guide::Lesson(study) = &mut self.scene.guide {
            study.observe(self.scene.stage.race(), self.scene.stage.attempt());
        }
        effect
    }
}
