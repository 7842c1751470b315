//! Gives a key or a paste to whoever has the focus.

use super::student::TOO_LATE;
use crate::{
    app::{
        focus::Focus,
        input::Key,
        keymap::{self, Browse, Edit},
        prompt::{self, Prompt, Purpose},
        state::{App, Overlay},
    },
    stage::{
        action::{Action, ClassAction, LessonAction, Outcome, SolveAction, Way},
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
        if let Some(action) = action
            && keymap::works_anywhere(key)
        {
            return self.act(action);
        }
        if key == Key::Unknown && self.focus() != Focus::Line {
            return self.remark(IDLE_KEY);
        }
        let was_covered = self.overlay.is_some();
        if self.focus() == Focus::Help && !is_for_help(key, action) {
            self.overlay = None;
        }
        // None if the focus has no use for the key.
        let outcome = match self.focus() {
            Focus::Line => self.press_in_line(key, action),
            Focus::Help | Focus::List => self.press_in_list(key, action),
            Focus::Code => self.press_in_code(key),
            Focus::Question => self.begin_answer(key),
            // As commands, the rest of a late answer would stop the student following.
            Focus::MissedQuestion if keymap::continues_answer(key) => Some(self.remark(TOO_LATE)),
            Focus::MissedQuestion | Focus::Scene => None,
        };
        match (outcome, action) {
            (Some(outcome), _) => outcome,
            (None, Some(action)) => self.act(action),
            // It has closed what was open, which is enough.
            (None, None) if was_covered => Outcome::Unchanged,
            (None, None) => self.press_unbound(key),
        }
    }

    fn press_unbound(&mut self, key: Key) -> Outcome {
        if self.is_class_answering() {
            self.remark(self.why_locked())
        } else if self.is_between_questions() && keymap::begins_answer(key) {
            self.act(Action::Lesson(LessonAction::Proceed));
            self.begin_answer(key);
            Outcome::Changed
        } else if matches!(key, Key::Char(letter) if letter.is_ascii_uppercase()) {
            self.remark(IDLE_CAPITAL)
        } else {
            self.remark(IDLE_KEY)
        }
    }

    fn begin_answer(&mut self, key: Key) -> Option<Outcome> {
        let line = self.line_begun_by(key)?;
        Some(self.edit_line(line, keymap::edit(key)?))
    }

    /// The answer line that this key would be the first letter in.
    pub fn line_begun_by(&self, key: Key) -> Option<Prompt> {
        if self.runs_class(key) || !keymap::begins_answer(key) {
            return None;
        }
        self.open_question()
    }

    pub(super) fn runs_class(&self, key: Key) -> bool {
        self.role.presenter().is_some() && keymap::runs_class(key)
    }

    fn press_in_line(&mut self, key: Key, action: Option<Action>) -> Option<Outcome> {
        let Some(Overlay::Prompt(mut line)) = self.overlay.take() else {
            return None;
        };
        // The teacher meant to ask the class, missed Shift, and tries again.
        if action == Some(Action::Class(ClassAction::Ask)) && line.text == "a" {
            return None;
        }
        let was_refused = std::mem::take(&mut line.is_refused);
        let Some(edit) = keymap::edit(key) else {
            return Some(self.open(Overlay::Prompt(line)));
        };
        // Typing replaces refused text. No answer begins with a space, so that adds to it: `A`, ` B`.
        if was_refused && matches!(edit, Edit::Type(typed) if !typed.is_whitespace()) {
            if !keymap::begins_answer(key) {
                return None;
            }
            line.text.clear();
        }
        Some(self.edit_line(line, edit))
    }

    fn edit_line(&mut self, mut line: Prompt, edit: Edit) -> Outcome {
        match edit {
            Edit::Type(typed) => line.push(typed),
            Edit::Erase(Way::Back) => _ = line.text.pop(),
            Edit::Clear => line.text.clear(),
            Edit::Erase(Way::On) | Edit::Indent | Edit::Caret(_) | Edit::CaretToEnd(_) => {}
            Edit::Cancel => return Outcome::Unchanged,
            Edit::Submit if line.text.trim().is_empty() => return Outcome::Unchanged,
            Edit::Submit => match self.submit(&line) {
                Ok(outcome) => return outcome,
                Err(error) => {
                    self.notice = Some(error.0);
                    line.is_refused = line.is_answer();
                }
            },
        }
        // An empty answer line stays in sight anyway, and closing it brings back the keys that turn pages.
        if line.text.is_empty() && line.is_answer() {
            return Outcome::Unchanged;
        }
        self.open(Overlay::Prompt(line))
    }

    fn submit(&mut self, line: &Prompt) -> Result<Outcome, BadInput> {
        match line.purpose {
            Purpose::Answer => self.answer_with(&line.text),
            Purpose::Disks => Ok(self.set_disks(typed_disks(&line.text)?)),
            Purpose::Step => {
                let step = prompt::step(&line.text, &self.scene.stage)?;
                Ok(self.go_to(&step))
            }
        }
    }

    /// Pasted text is never taken for keys: a `q` in it would quit.
    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        self.notice = None;
        let line = match (self.focus(), &self.overlay) {
            (Focus::Code, _) => return self.edit(|draft| draft.paste(text)),
            (Focus::Question, _) => self.open_question(),
            (_, Some(Overlay::Prompt(line))) => Some(line.clone()),
            _ => None,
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
        if self.scene.stage.attempt()?.is_solved() {
            return None;
        }
        let peg = self.scene.names().peg(&typed.to_string())?;
        let pick = Action::Solve(SolveAction::Pick(peg));
        let is_free = matches!(
            self.action_of(key),
            None | Some(Action::Solve(SolveAction::Pick(_)))
        );
        (is_free && self.allows(pick)).then_some(pick)
    }
}

/// Any other key closes the help, and goes to whatever lay under it.
fn is_for_help(key: Key, action: Option<Action>) -> bool {
    let browse = keymap::browse(key);
    action == Some(Action::Help) || matches!(browse, Some(Browse::Scroll(_) | Browse::Close))
}
