//! What keys and time do to the scene. No I/O and no clock: time arrives as an event.

pub mod class;
pub mod keymap;
pub mod lesson;
pub mod practice;
pub mod prompt;
pub mod race;
pub mod scene;
pub mod speed;
mod studying;
#[cfg(test)]
pub mod tests;
pub mod view;

use std::{sync::Arc, time::Duration};

use class::{Broadcast, Role, Roster};
use keymap::{Action, BINDINGS, Binding, Key, Scope};
use lesson::Lesson;
use practice::Practice;
use prompt::{Prompt, Question};
use race::{MAX_DISKS, Mode};
use scene::Scene;

use crate::{
    puzzle::{Disks, Step},
    text::BadInput,
};

#[derive(Clone, Debug)]
pub enum Event {
    Key(Key),
    Elapsed(Duration),
    #[cfg_attr(
        not(feature = "ssh"),
        expect(dead_code, reason = "only the server sends it")
    )]
    Teacher(Arc<Broadcast>),
    #[cfg_attr(
        not(feature = "ssh"),
        expect(dead_code, reason = "only the server sends it")
    )]
    Roster(Roster),
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    /// Record this attempt.
    Finished(Box<Practice>),
}

/// What is open over the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overlay {
    Help { scroll: usize },
    Lessons { row: usize },
    Roster { scroll: usize },
    Prompt(Prompt),
}

/// One user's program.
#[derive(Clone, Debug)]
pub struct App {
    pub scene: Scene,
    pub role: Role,
    pub overlay: Option<Overlay>,
    /// A remark on the last key, shown until the next.
    pub notice: Option<String>,
    /// The lesson from a file that the program was started with.
    own_lesson: Option<Arc<Lesson>>,
    random: fastrand::Rng,
}

impl App {
    /// `seed` decides the random starts.
    pub fn new(scene: Scene, seed: u64) -> Self {
        let lesson = scene.study.as_ref().map(|study| study.lesson.clone());
        let own_lesson = lesson.filter(|lesson| {
            lesson::BUILT_IN
                .iter()
                .all(|(_, built_in)| built_in != lesson)
        });
        Self {
            scene,
            role: Role::Alone,
            overlay: None,
            notice: None,
            own_lesson,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn update(&mut self, event: Event) -> Option<Effect> {
        let mut effect = None;
        match event {
            Event::Key(key) => effect = self.press_in_class(key),
            Event::Teacher(broadcast) => self.hear(broadcast),
            Event::Roster(roster) => {
                if let Role::Presenter(presenter) = &mut self.role {
                    presenter.roster = roster;
                }
            }
            Event::Elapsed(_) if self.is_following() => {}
            Event::Elapsed(elapsed) => self.scene.elapse(elapsed),
        }
        if let Some(study) = &mut self.scene.study {
            study.observe(&self.scene.race, self.scene.practice.as_ref());
        }
        effect
    }

    /// When the app next wants to hear of the time: never while paused. A follower's time passes on
    /// the teacher's screen.
    pub fn next_tick(&self) -> Option<Duration> {
        self.scene.next_change().filter(|_| !self.is_following())
    }

    /// The bindings that are live now.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(|binding| match binding.scope {
            Scope::Always => true,
            Scope::Alone => matches!(self.role, Role::Alone),
            Scope::Presenting => matches!(self.role, Role::Presenter(_)),
            Scope::Straying => matches!(&self.role, Role::Student(student) if !student.following),
            Scope::Challenged => {
                matches!(&self.role, Role::Student(student) if student.has_challenge())
            }
            Scope::Watching => self.scene.practice.is_none(),
            Scope::Practising => self.scene.practice.is_some(),
            Scope::Studying => self.scene.study.is_some(),
        })
    }

    fn press(&mut self, key: Key) -> Option<Effect> {
        self.notice = None;
        let bound = self
            .bindings()
            .flat_map(|binding| binding.keys)
            .find(|&&(bound, _)| bound == key);
        let action = bound.map(|&(_, action)| action);
        if let (Key::Ctrl(_), Some(action)) = (key, action) {
            return self.act(action);
        }
        match (self.overlay.take(), action) {
            (Some(_), Some(Action::Close))
            | (Some(Overlay::Help { .. }), Some(Action::Help))
            | (Some(Overlay::Lessons { .. }), Some(Action::Lessons)) => {}
            (Some(Overlay::Lessons { row }), _) if self.choose_lesson(row, key) => {}
            (Some(Overlay::Prompt(prompt)), _) => self.type_into(prompt, key),
            (Some(Overlay::Help { scroll }), _) if is_scroll(key) => {
                self.overlay = Some(Overlay::Help {
                    scroll: scrolled(scroll, key, self.bindings().count()),
                });
            }
            (Some(Overlay::Roster { scroll }), _) if is_scroll(key) => {
                let rows = if let Role::Presenter(presenter) = &self.role {
                    presenter.roster.entries.len()
                } else {
                    0
                };
                self.overlay = Some(Overlay::Roster {
                    scroll: scrolled(scroll, key, rows),
                });
            }
            // Any other key closes what is open and then does its usual job.
            (_, Some(action)) => return self.act(action),
            (_, None) if self.awaits_answer() && matches!(key, Key::Char('0'..='9')) => {
                self.type_into(Prompt::new(Question::Answer), key);
            }
            (_, None) => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Effect> {
        let scene = &mut self.scene;
        let disks = scene.race.disks().count();
        match action {
            Action::Quit => return Some(Effect::Quit),
            Action::Suspend => return Some(Effect::Suspend),
            Action::Close => scene.back_out(),
            Action::View => scene.view = scene.view.next(),
            Action::Practice if scene.study.is_some() => {
                self.notice = Some("Leave the lesson first, with Esc.".into())
            }
            Action::Practice if scene.practice.is_some() => scene.practice = None,
            Action::Practice => scene.practise(),
            Action::Pick(peg) => scene.practice.as_mut()?.pick(peg),
            Action::Undo => scene.practice.as_mut()?.undo(),
            Action::Hint => scene.practice.as_mut()?.hint(),
            Action::Deal => scene.practice.as_mut()?.deal(&mut self.random),
            Action::Lessons => {
                self.overlay = Some(Overlay::Lessons {
                    row: self.menu_row().unwrap_or(0),
                })
            }
            Action::Follow => self.follow(),
            Action::TakeChallenge => self.take_challenge(),
            Action::SetChallenge => self.set_challenge(),
            Action::Recall => self.recall(),
            Action::Roster => self.overlay = Some(Overlay::Roster { scroll: 0 }),
            Action::Proceed => self.proceed(),
            Action::Page { backward } => self.turn_page(backward),
            Action::Help => self.overlay = Some(Overlay::Help { scroll: 0 }),
            Action::GoTo => self.ask(Question::Step),
            Action::AskDisks => self.ask(Question::Disks),
            Action::Step { backward } => scene.step(backward),
            Action::Leap { backward } => scene.jump().leap(backward),
            Action::Start => scene.jump().seek(Step::ZERO),
            Action::End => {
                let end = scene.race.total(scene.race.focus);
                scene.pause();
                scene.race.seek(end);
            }
            Action::PlayPause if scene.is_playing() => scene.pause(),
            Action::PlayPause => scene.play(),
            Action::Reverse => scene.backward ^= true,
            Action::Faster => scene.change_speed(true),
            Action::Slower => scene.change_speed(false),
            Action::MoreDisks if disks < MAX_DISKS => scene.set_disks(Disks::capped(disks + 1)),
            Action::FewerDisks if disks > 1 => scene.set_disks(Disks::capped(disks - 1)),
            Action::MoreDisks | Action::FewerDisks => {
                self.notice = Some("The screen shows 1 to 1,000 disks.".into())
            }
            Action::Focus => scene.switch_focus(),
            Action::Mode => {
                scene.jump().cycle_mode();
                let meaning = match scene.race.mode() {
                    Mode::Race => "Race: both make the same number of moves.",
                    Mode::Match => {
                        "Match: Dave leads, and Earl catches up with each of his positions."
                    }
                    Mode::Free => "Free: only the focused solver moves. Tab changes the focus.",
                };
                self.notice = Some(meaning.into());
            }
        }
        None
    }

    fn ask(&mut self, question: Question) {
        self.overlay = Some(Overlay::Prompt(Prompt::new(question)));
    }

    fn type_into(&mut self, mut prompt: Prompt, key: Key) {
        match key {
            Key::Char(typed) => prompt.push(typed),
            Key::Backspace => _ = prompt.text.pop(),
            Key::Ctrl('u') => prompt.text.clear(),
            Key::Enter if prompt.text.trim().is_empty() => return,
            Key::Enter => match self.submit(&prompt) {
                Ok(()) => return,
                Err(error) => self.notice = Some(error.0),
            },
            _ => {}
        }
        self.overlay = Some(Overlay::Prompt(prompt));
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<(), BadInput> {
        let scene = &mut self.scene;
        match prompt.question {
            Question::Answer => scene
                .study
                .as_mut()
                .map_or(Ok(()), |study| study.answer(&prompt.text))?,
            Question::Disks => scene.set_disks(prompt::disks(&prompt.text)?),
            Question::Step => {
                let step = prompt::step(&prompt.text, &scene.race)?;
                scene.pause();
                scene.race.seek(step.clone());
                if *scene.race.step(scene.race.focus) != step {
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

const fn is_scroll(key: Key) -> bool {
    matches!(key, Key::Up | Key::Down | Key::PageUp | Key::PageDown)
}

/// The row of a list of `rows` that a scroll key leads to.
fn scrolled(row: usize, key: Key, rows: usize) -> usize {
    let distance = if matches!(key, Key::Up | Key::Down) {
        1
    } else {
        10
    };
    let row = if matches!(key, Key::Up | Key::PageUp) {
        row.saturating_sub(distance)
    } else {
        row + distance
    };
    row.min(rows.saturating_sub(1))
}
