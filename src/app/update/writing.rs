//! A page that asks for a procedure: typing it, running it, and going back to mend it.

use std::sync::Arc;

use crate::{
    app::{
        focus::Focus,
        input::Key,
        keymap::{self, Edit},
        scene::{Guide, Scene},
        state::App,
    },
    lesson::{Draft, Library, Study},
    puzzle::{
        CallStack, Procedure, Tower,
        procedure::{LineIndex, Run},
    },
    question::{Answer, write::Judged},
    stage::{
        action::{Outcome, PlayAction, Way},
        timeline::Timeline,
        trial::{Author, Trial},
    },
    text::{BadInput, refuse},
};

const NOT_ASKED: &str = "Write yours when the teacher asks for it.";

/// The first letters of `move`, `carry`, `if` and `return`. Typed during a run, they go back to the code.
const fn starts_statement(typed: char) -> bool {
    matches!(typed, 'm' | 'c' | 'i' | 'r')
}

impl App {
    pub(super) fn press_in_code(&mut self, key: Key) -> Option<Outcome> {
        let edit = self.edit_of_code(key)?;
        Some(self.edit(|draft| {
            match edit {
                Edit::Type(typed) => draft.push(typed),
                Edit::Erase => draft.pop(),
                Edit::Clear => draft.clear(),
                Edit::Caret(way) => draft.move_caret(way),
                Edit::Cancel => draft.take_back(),
                Edit::Submit => {}
            }
            Ok(())
        }))
    }

    /// What a key does to the page's code. None if it has its usual job.
    fn edit_of_code(&self, key: Key) -> Option<Edit> {
        let (draft, edit) = (self.open_draft()?, keymap::edit(key)?);
        let is_for_code = match edit {
            Edit::Type(typed) if draft.is_running => starts_statement(typed),
            Edit::Type(_) if self.runs_class(key) => false,
            Edit::Type(_) => draft.is_typing() || keymap::begins_answer(key),
            Edit::Erase | Edit::Clear => true,
            Edit::Caret(_) => !draft.is_running,
            Edit::Cancel => draft.is_typing(),
            Edit::Submit => false,
        };
        is_for_code.then_some(edit)
    }

    pub fn types_into_draft(&self, key: Key) -> bool {
        matches!(self.focus(), Focus::Code | Focus::Help) && self.edit_of_code(key).is_some()
    }

    /// The page's procedure, while the user can still answer with it.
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
        if let Err(refusal) = changed {
            self.remark(refusal.0);
        }
        Outcome::Changed
    }

    fn resume_editing(&mut self) -> Outcome {
        self.edit(|_| Ok(()))
    }

    /// Goes to the line above or below, unless the one that is left is no line of code.
    pub(super) fn change_line(&mut self, way: Way) -> Outcome {
        self.edit(|draft| {
            draft.check_line()?;
            draft.go_to(LineIndex(way.next_to(draft.cursor.0, usize::MAX)));
            Ok(())
        })
    }

    /// Enter, on a page that asks for a procedure. None once that has its usual job again.
    pub(super) fn proceed_in_draft(&mut self) -> Option<Outcome> {
        let Some(draft) = self.open_draft().cloned() else {
            let judged = self.mistake_to_play()?;
            self.scene.play_procedure(&judged, Author::Class);
            return Some(Outcome::Changed);
        };
        if draft.is_running || self.waits_to_be_asked() {
            return Some(self.resume_editing());
        }
        Some(match (draft.read_so_far(), draft.next_blank()) {
            (Err(bad), _) => self.edit(|draft| {
                if draft.cursor != bad.line {
                    draft.go_to(bad.line);
                }
                Err(bad.into())
            }),
            (Ok(_), Some(blank)) => self.edit(|draft| {
                draft.go_to(blank);
                Ok(())
            }),
            (Ok(procedure), None) => {
                let outcome = self.run_draft(&draft, &procedure);
                outcome.unwrap_or_else(|error| self.remark(error.0))
            }
        })
    }

    fn run_draft(&mut self, draft: &Draft, procedure: &Procedure) -> Result<Outcome, BadInput> {
        let code = draft.code();
        if self.is_class_answering() {
            if draft.is_as_given() {
                refuse!("Not sent: you have one answer, and this is still the page's own code.");
            }
            return self.answer(&code);
        }
        let judged = Judged::new(procedure, draft.template.rules, self.scene.names());
        // To see what the page's own code does is no try.
        if !draft.is_as_given() || judged.blame.is_none() {
            self.answer(&code)?;
        }
        // The last try has brought up the answer, and that is on the board.
        if !self.scene.study().is_some_and(Study::is_revealed) {
            self.scene.play_procedure(&judged, Author::User);
        }
        Ok(Outcome::Changed)
    }

    /// The commonest wrong procedure of the tally, until the teacher has played it.
    pub fn mistake_to_play(&self) -> Option<Arc<Judged>> {
        if self.scene.stage.trial()?.author == Author::Class {
            return None;
        }
        match self.shown_tally()?.1.wrong.first()? {
            (Answer::Procedure(judged), _) => Some(judged.clone()),
            _ => None,
        }
    }
}

impl Scene {
    /// Plays a wrong procedure as far as its fault, and a right one to its end with the page's disks.
    pub(super) fn play_procedure(&mut self, judged: &Judged, author: Author) {
        let Guide::Lesson(study) = &mut self.guide else {
            return;
        };
        let stage = &mut self.stage;
        study.note_run(judged);
        if let Some(blame) = &judged.blame {
            stage.try_out(Trial::new(judged.run.clone(), author, Some(blame.line)));
            stage.walk_to(CallStack::in_run(&judged.run, blame.calls.clone()));
        } else {
            let tower = Tower::usual(study.page().race.disks());
            let run = Arc::new(Run::new(&judged.run.procedure, judged.run.rules, tower));
            stage.try_out(Trial::new(run, author, None));
            stage.play(PlayAction::PlayPause);
        }
    }

    /// Puts the user's own work into the page's draft, which may be a copy of the teacher's.
    pub fn take_up_draft(&mut self, library: &mut Library) {
        let Guide::Lesson(study) = &mut self.guide else {
            return;
        };
        let written = &library.course(&study.lesson).progress.written;
        let earlier = written.get(&study.index());
        let tower = Tower::usual(study.page().race.disks());
        if let Some(draft) = study.reset_draft() {
            if let Some(earlier) = earlier {
                draft.restore(earlier);
            }
            // Until it is run, the board shows the start.
            let nothing = Procedure { lines: Vec::new() };
            let run = Run::new(&nothing, draft.template.rules, tower);
            let trial = Trial::new(Arc::new(run), Author::User, None);
            self.stage.try_out(trial);
        }
    }
}
