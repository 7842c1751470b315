//! Gives a key or a paste to whatever is open, or else finds the key's action.

use super::asking::TOO_LATE;
use crate::{
    app::{
        input::Key,
        prompt::{self, Prompt, Purpose},
        state::{App, Overlay},
    },
    stage::{
        action::{Action, ClassAction, LessonAction, Outcome, SolveAction},
        race::typed_disks,
    },
    text::BadInput,
};

const IDLE_KEY: &str = "That key does nothing here. ? lists the keys that do.";
const IDLE_CAPITAL: &str = "That capital does nothing here. Is Caps Lock on?";

impl App {
    pub(super) fn press(&mut self, key: Key) -> Outcome {
        self.notice = None;
        let action = self.peg_named(key).or_else(|| self.action_of(key));
        if let (Key::Ctrl(_), Some(action)) = (key, action) {
            return self.act(action);
        }
        if let Some(outcome) = self.press_in_draft(key) {
            return outcome;
        }
        if key == Key::Unknown {
            // In a line of typing, `?` would be typed.
            let is_typing = matches!(self.overlay, Some(Overlay::Prompt(_)));
            return if is_typing {
                Outcome::Unchanged
            } else {
                self.remark(IDLE_KEY)
            };
        }
        match (self.overlay.take(), action) {
            (Some(Overlay::Board { name }), _)
                if key.scrolls() || matches!(key, Key::Enter | Key::Esc) =>
            {
                self.leave_board(&name, key)
            }
            (Some(_), _) if key == Key::Esc => Outcome::Unchanged,
            (Some(Overlay::Help { .. }), Some(Action::Help)) => Outcome::Unchanged,
            // The teacher has missed Shift, and tries again.
            (Some(Overlay::Prompt(line)), Some(ask @ Action::Class(ClassAction::Ask)))
                if line.text == "a" =>
            {
                self.act(ask)
            }
            (Some(Overlay::Prompt(prompt)), _) => self.type_into(prompt, key),
            (Some(Overlay::Lessons { row }), _) if is_for_menu(key) => self.choose_lesson(row, key),
            (Some(Overlay::Lessons { .. }), Some(Action::Lesson(LessonAction::OpenMenu))) => {
                Outcome::Unchanged
            }
            (Some(Overlay::Help { scroll }), _) if key.scrolls() => {
                let scroll = key.scrolled(scroll, self.bindings().count());
                self.open(Overlay::Help { scroll })
            }
            (Some(Overlay::Questions { row, questions }), _) if is_for_menu(key) => {
                self.choose_question(row, questions, key)
            }
            (Some(Overlay::Roster { row }), _) if key.scrolls() || key == Key::Enter => {
                self.choose_student(row, key)
            }
            _ if self.is_late(key) => self.remark(TOO_LATE),
            // Any other key closes what is open and then does its usual job.
            (closed, action) => match (self.line_begun_by(key), action) {
                (Some(line), _)
                    if matches!(closed, None | Some(Overlay::Help { .. }))
                        || self.is_class_answering() =>
                {
                    self.type_into(line, key)
                }
                (_, Some(action)) => self.act(action),
                (_, None) if closed.is_some() => Outcome::Unchanged,
                (_, None) if self.is_class_answering() => self.remark(self.why_locked()),
                (_, None) if self.is_between_questions() && prompt::begins_answer(key) => {
                    self.act(Action::Lesson(LessonAction::Proceed));
                    self.press(key);
                    Outcome::Changed
                }
                (_, None) if matches!(key, Key::Char('A'..='Z')) => self.remark(IDLE_CAPITAL),
                (_, None) => self.remark(IDLE_KEY),
            },
        }
    }

    /// The teacher keeps these keys while a question is open, and can still answer in small letters.
    pub(super) fn runs_class(&self, key: Key) -> bool {
        self.role.presenter().is_some()
            && matches!(key, Key::Char('A' | 'C' | 'F' | 'J' | 'R' | 'q'))
    }

    /// The answer line that this key would be the first letter in.
    pub fn line_begun_by(&self, key: Key) -> Option<Prompt> {
        if self.runs_class(key) {
            return None;
        }
        self.open_question().filter(|_| prompt::begins_answer(key))
    }

    /// Pasted text is never taken for keys: a `q` in it would quit.
    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        self.notice = None;
        if self.overlay.is_none() && self.open_draft().is_some() {
            return self.edit(|draft| draft.paste(text));
        }
        let line = match &self.overlay {
            Some(Overlay::Prompt(prompt)) => Some(prompt.clone()),
            Some(_) => None,
            None => self.open_question(),
        };
        let Some(mut line) = line else {
            return self.remark("The pasted text was left out, as nothing is asking for text.");
        };
        if let Err(refusal) = line.paste(text) {
            self.remark(refusal.0);
        }
        self.open(Overlay::Prompt(line))
    }

    /// With `--pegs A,C,B` or `0,1,2`, a peg's own name beats its place. A name such as `x`, which
    /// is the key for something else, does not.
    fn peg_named(&self, key: Key) -> Option<Action> {
        let Key::Char(typed) = key else { return None };
        self.scene
            .stage
            .attempt()
            .filter(|attempt| !attempt.is_solved())?;
        let peg = self.scene.names().peg(&typed.to_string())?;
        let pick = Action::Solve(SolveAction::Pick(peg));
        let is_free = matches!(
            self.action_of(key),
            None | Some(Action::Solve(SolveAction::Pick(_)))
        );
        (is_free && self.allows(pick)).then_some(pick)
    }

    fn type_into(&mut self, mut prompt: Prompt, key: Key) -> Outcome {
        // No answer begins with a space, so that goes on with refused text: `A`, then ` B`.
        if std::mem::take(&mut prompt.is_refused) && matches!(key, Key::Char(it) if it != ' ') {
            if !prompt::begins_answer(key) {
                return self.press(key);
            }
            prompt.text.clear();
        }
        match key {
            Key::Char(typed) => prompt.push(typed),
            Key::Backspace => _ = prompt.text.pop(),
            Key::Ctrl('u') => prompt.text.clear(),
            Key::Enter if prompt.text.trim().is_empty() => return Outcome::Unchanged,
            Key::Enter => match self.submit(&prompt) {
                Ok(outcome) => return outcome,
                Err(error) => {
                    self.notice = Some(error.0);
                    prompt.is_refused = prompt.is_answer();
                }
            },
            _ => {}
        }
        // An empty answer line stays in sight anyway, and closing it brings back the keys that turn pages.
        if prompt.text.is_empty() && prompt.is_answer() {
            return Outcome::Unchanged;
        }
        self.open(Overlay::Prompt(prompt))
    }

    fn submit(&mut self, prompt: &Prompt) -> Result<Outcome, BadInput> {
        match prompt.purpose {
            Purpose::Answer => self.answer(&prompt.text),
            Purpose::Disks => Ok(self.set_disks(typed_disks(&prompt.text)?)),
            Purpose::Step => {
                let step = prompt::step(&prompt.text, &self.scene.stage)?;
                Ok(self.go_to(&step))
            }
        }
    }
}

const fn is_for_menu(key: Key) -> bool {
    key.scrolls() || matches!(key, Key::Enter | Key::Char('1'..='9'))
}
