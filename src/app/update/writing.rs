//! A page that asks for code: typing it, running it, and going back to mend it.

use std::sync::Arc;

use crate::{
    app::{
        focus::Focus,
        input::Key,
        keymap::{self, Edit},
        scene::{Guide, Scene},
        state::App,
    },
    lesson::{Author, Draft, Library, Study},
    python::Refusal,
    question::{Answer, write::Judged},
    stage::{
        Stage,
        action::{Outcome, PlayAction, Way},
        timeline::Timeline,
        traced::Traced,
    },
    text::BadInput,
};

const NOT_ASKED: &str = "Write yours when the teacher asks for it.";
const STILL_AS_GIVEN: &str =
    "Not sent: you have one answer, and this is still the page's own code.";

/// The first letters of `move`, `carry`, `if` and `return`. Typed during a run, they replace the
/// line at fault.
const fn starts_statement(typed: char) -> bool {
    matches!(typed, 'm' | 'c' | 'i' | 'r')
}

impl App {
    pub(super) fn press_in_code(&mut self, key: Key) -> Option<Outcome> {
        let edit = self.edit_of_code(key)?;
        Some(self.edit(|draft| {
            match edit {
                Edit::Type(typed) => draft.push(typed)?,
                Edit::Erase(way) => draft.erase(way),
                Edit::Clear => draft.clear(),
                Edit::Indent => draft.indent_further(),
                Edit::Caret(way) => draft.move_caret(way),
                Edit::CaretToEnd(way) => draft.move_caret_to_end(way),
                Edit::Cancel => draft.stop_typing(),
                Edit::Submit => {}
            }
            Ok(())
        }))
    }

    /// What a key does to the page's code. None if it has its usual job.
    fn edit_of_code(&self, key: Key) -> Option<Edit> {
        let (draft, edit) = (self.open_draft()?, keymap::edit(key)?);
        let is_for_code = match edit {
            Edit::Type(typed) if draft.is_running => draft.is_selected() && starts_statement(typed),
            Edit::Type(_) if draft.is_typing() => true,
            Edit::Type(_) => keymap::begins_answer(key) && !self.runs_class(key),
            Edit::Erase(_) | Edit::Clear => true,
            Edit::Indent | Edit::Caret(_) | Edit::CaretToEnd(_) => !draft.is_running,
            Edit::Cancel => draft.is_typing(),
            Edit::Submit => false,
        };
        is_for_code.then_some(edit)
    }

    pub fn types_into_draft(&self, key: Key) -> bool {
        matches!(self.focus(), Focus::Code | Focus::Help) && self.edit_of_code(key).is_some()
    }

    /// The page's code, while the user can still answer with it.
    pub fn open_draft(&self) -> Option<&Draft> {
        self.answer_label()?;
        self.scene.study()?.draft.as_ref()
    }

    /// A follower sees the teacher's draft, and has none of their own until the class is asked.
    fn waits_to_be_asked(&self) -> bool {
        self.is_following() && !self.is_class_answering()
    }

    /// Changes the draft, and keeps it for the next visit to the page.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut Draft) -> Result<(), BadInput>,
    ) -> Outcome {
        if self.waits_to_be_asked() {
            return self.remark(NOT_ASKED);
        }
        let Guide::Lesson(study) = &mut self.scene.guide else {
            return Outcome::Unchanged;
        };
        let (page, course) = (study.index(), self.library.course(&study.lesson));
        let Some(draft) = &mut study.draft else {
            return Outcome::Unchanged;
        };
        draft.is_running = false;
        let changed = change(draft);
        course.progress.written.insert(page, draft.text());
        self.scene.stage.pause();
        if let Err(refusal) = changed {
            self.remark(refusal.0);
        }
        Outcome::Changed
    }

    fn resume_editing(&mut self) -> Outcome {
        self.edit(|_| Ok(()))
    }

    pub(super) fn change_line(&mut self, way: Way) -> Outcome {
        self.edit(|draft| draft.change_line(way))
    }

    pub(super) fn start_again(&mut self) -> Outcome {
        self.edit(|draft| {
            draft.start_again();
            Ok(())
        })
    }

    /// Enter, on a page that asks for code. None once that has its usual job again.
    pub(super) fn proceed_in_draft(&mut self) -> Option<Outcome> {
        let Some(draft) = self.open_draft() else {
            let judged = self.mistake_to_play()?;
            self.scene.play_code(&judged, Author::Class);
            return Some(Outcome::Changed);
        };
        if draft.is_running {
            return Some(self.resume_editing());
        }
        let mut is_finished = Ok(false);
        let outcome = self.edit(|draft| {
            if !draft.break_line()? {
                is_finished = draft.go_to_next_blank().map(|has_blank| !has_blank);
            }
            Ok(())
        });
        Some(match is_finished {
            Ok(true) => self.run_draft(),
            Ok(false) => outcome,
            Err(refusal) => self.point_at(refusal),
        })
    }

    /// Says why a line cannot be run, and brings the caret to it.
    fn point_at(&mut self, refusal: Refusal) -> Outcome {
        self.runs += 1;
        self.edit(|draft| {
            if let Some(line) = refusal.line
                && line.0 as usize != draft.caret().row + 1
            {
                draft.go_to_line(line);
            }
            Err(refusal.into())
        })
    }

    /// Replaces the page's code with a function or its body, and runs that.
    pub(super) fn run_code(&mut self, text: &str) -> Outcome {
        self.notice = None;
        if self.open_draft().is_none() {
            return self.remark("Nothing is asking for code.");
        }
        let mut is_replaced = false;
        let outcome = self.edit(|draft| {
            draft.replace(text)?;
            is_replaced = true;
            Ok(())
        });
        if is_replaced {
            self.run_draft()
        } else {
            outcome
        }
    }

    pub(super) fn run_draft(&mut self) -> Outcome {
        self.overlay = None;
        let exercise = self.scene.study().and_then(|it| it.page().exercise());
        let (Some(draft), Some(exercise)) = (self.open_draft(), exercise) else {
            return Outcome::Unchanged;
        };
        if self.waits_to_be_asked() {
            return self.remark(NOT_ASKED);
        }
        let is_as_given = draft.is_as_given();
        let judged = match exercise.judge(&draft.code()) {
            Ok(judged) => Arc::new(judged),
            Err(refusal) => return self.point_at(refusal),
        };
        self.runs += 1;
        if self.is_class_answering() {
            return match is_as_given {
                true => self.remark(STILL_AS_GIVEN),
                false => self.answer(Answer::Procedure(judged)),
            };
        }
        // To see what the page's own code does is no try.
        if !is_as_given || judged.is_right() {
            self.answer(Answer::Procedure(judged.clone()));
        }
        // The last try has brought up the answer, and that is on the board.
        if !self.scene.study().is_some_and(Study::is_revealed) {
            self.scene.play_code(&judged, Author::User);
        }
        Outcome::Changed
    }

    /// The commonest wrong code of the tally, until the teacher has played it.
    pub fn mistake_to_play(&self) -> Option<Arc<Judged>> {
        if self.scene.study()?.author == Author::Class {
            return None;
        }
        match self.shown_tally()?.1.wrong.first()? {
            (Answer::Procedure(judged), _) => Some(judged.clone()),
            _ => None,
        }
    }
}

impl Scene {
    /// Plays wrong code as far as its fault, and right code to its end.
    pub(super) fn play_code(&mut self, judged: &Judged, author: Author) {
        let Guide::Lesson(study) = &mut self.guide else {
            return;
        };
        study.note_run(judged, author);
        let traced = Traced::new(judged.recording.clone(), author.title());
        let (fault, end) = (traced.fault(), traced.at(judged.recording.trace.end()));
        let has_moves = traced.has_moves();
        self.stage = Stage::tracing(traced, self.stage.pace().speed.clone());
        match fault {
            None if has_moves => _ = self.stage.play(PlayAction::PlayPause),
            _ => self.stage.walk_to(fault.unwrap_or(end)),
        }
    }

    /// Puts the user's own work into the page, which may be a copy of the teacher's.
    pub fn take_up_draft(&mut self, library: &mut Library) {
        let Guide::Lesson(study) = &mut self.guide else {
            return;
        };
        let written = &library.course(&study.lesson).progress.written;
        study.take_up(|page| written.get(&page));
        if let Some(exercise) = study.page().exercise() {
            let traced = Traced::new(Arc::new(exercise.before_running()), Author::User.title());
            self.stage = Stage::tracing(traced, self.stage.pace().speed.clone());
        }
    }
}
