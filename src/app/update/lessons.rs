//! How the app moves through lessons.

use std::sync::Arc;

use crate::{
    app::{
        class::Role,
        scene::{Guide, Scene},
        state::{App, Overlay},
    },
    lesson::{Author, Goal, Lesson, Study},
    question::Answer,
    stage::{
        Stage,
        action::{LessonAction, Outcome, Way},
        attempt::Attempt,
        traced::Traced,
        view::Lens,
    },
};

impl App {
    /// Opens a lesson at the page where it was left.
    pub fn start_lesson(&mut self, lesson: Arc<Lesson>) {
        if self.scene.study().is_none() {
            let mut before = self.scene.clone();
            before.stage.pause();
            // By the time that the lesson is left, the class may have moved on.
            before.guide = Guide::Free;
            self.before_lesson = Some(before);
        }
        let page = self.library.course(&lesson).progress.bookmark.unwrap_or(0);
        self.open_page(lesson, page);
        self.observe_lesson();
    }

    /// Once the library is restored, turns a lesson that is open to where it was left.
    pub fn resume(&mut self) {
        if let Some(study) = self.scene.study() {
            let lesson = study.lesson.clone();
            // Opened anew and not put aside, the page shows what was written on it.
            self.scene.guide = Guide::Free;
            let before = self.before_lesson.take();
            self.start_lesson(lesson);
            self.before_lesson = before;
        }
    }

    pub(super) fn act_in_lesson(&mut self, action: LessonAction) -> Outcome {
        match (action, self.scene.study().cloned()) {
            (LessonAction::OpenMenu, study) => {
                let lesson = study.map(|study| study.lesson);
                let row = lesson.map_or(self.library.suggested, |lesson| {
                    self.library.row_of(&lesson)
                });
                self.open(Overlay::Lessons { row })
            }
            (LessonAction::Proceed, Some(study)) => self.proceed(study),
            (LessonAction::TurnPage(way), Some(study)) => self.turn_page(&study, way),
            (LessonAction::ChangeLine(way), _) => self.change_line(way),
            (LessonAction::RunCode, _) => self.run_draft(),
            (LessonAction::StartAgain, _) => self.start_again(),
            (_, None) => Outcome::Unchanged,
        }
    }

    pub(super) fn answer_in_lesson(&mut self, given: &Answer) -> Outcome {
        if let Guide::Lesson(study) = &mut self.scene.guide {
            study.answer(given);
            self.library.course(&study.lesson).mark(study);
            self.scene.play_sequel();
        }
        Outcome::Changed
    }

    /// Notices, after every event, whether a page's task has been done. Watching the teacher do a
    /// page is not doing it.
    pub(super) fn observe_lesson(&mut self) {
        if !self.mirrors_teacher()
            && let Guide::Lesson(study) = &mut self.scene.guide
        {
            study.observe(&self.scene.stage);
            self.library.course(&study.lesson).note(study);
        }
    }

    pub(super) fn leave_lesson(&mut self) -> Outcome {
        self.close_lesson();
        self.remark("You have left the lesson. L reopens it where you were.");
        Outcome::Changed
    }

    fn close_lesson(&mut self) {
        self.put_page_aside();
        // A student who followed the teacher into a lesson has no scene of their own to go back to.
        if let Some(before) = self.before_lesson.take() {
            self.scene = before;
        } else {
            self.scene.stage.end_attempt();
            self.scene.guide = Guide::Free;
        }
    }

    /// The blanks that are filled in, or a half-solved puzzle, are there when the page is next opened.
    fn put_page_aside(&mut self) {
        if let Some(study) = self.scene.study() {
            self.library.suggested = self.library.row_of(&study.lesson);
            let course = self.library.course(&study.lesson);
            course.put_aside(study, self.scene.stage.attempt());
        }
    }

    fn open_page(&mut self, lesson: Arc<Lesson>, index: usize) {
        self.put_page_aside();
        let unfinished = self.library.course(&lesson).take_unfinished(index);
        let anew = || Some((Study::open(lesson, index, &mut self.random)?, None));
        if let Some((study, attempt)) = unfinished.or_else(anew) {
            self.show_round(study);
            if let Some(attempt) = attempt {
                self.scene.stage.begin(attempt);
            }
        }
    }

    /// Sets the scene for a page's task, or for its present blank or fresh question.
    fn show_round(&mut self, study: Study) {
        let page = study.page();
        let speed = self.scene.stage.pace().speed.clone();
        let mut stage = match &page.run {
            Some(run) => Stage::tracing(Traced::new(run.clone(), "The code"), speed),
            None => Stage::watching(page.race.clone(), speed),
        };
        if let Some(question) = study.posed() {
            stage.pose(question);
        } else if let Some(Goal::Solve { start, rules, .. }) = &page.goal {
            stage.begin(Attempt::new(start.clone(), *rules));
        } else if let Some(moment) = &page.moment {
            stage.go_to_moment(moment.clone());
        }
        self.scene.stage = stage;
        self.runs += u64::from(page.save.is_some());
        self.scene.view = page.view;
        self.scene.lens = Lens {
            column: study.blank().map(|blank| blank.disk),
            ..Lens::default()
        };
        self.scene.guide = Guide::Lesson(study);
        self.scene.take_up_draft(&mut self.library);
        // The last column of a worked example needs no answer.
        self.scene.play_sequel();
    }

    /// Whether the page has had one answer and has another question to come. Someone who types that
    /// answer without pressing Enter first must not lose it.
    pub(super) fn is_between_questions(&self) -> bool {
        let has_next = |study: &Study| !study.is_open() && study.has_more() && !study.is_worked();
        !self.is_following() && self.scene.study().is_some_and(has_next)
    }

    /// Enter: whatever comes next on this page.
    fn proceed(&mut self, mut study: Study) -> Outcome {
        if let Some(outcome) = self.proceed_in_draft() {
            return outcome;
        }
        if self.program_to_save().is_some() {
            return Outcome::Save;
        }
        if study.is_done() {
            return self.turn_page(&study, Way::On);
        }
        if study.ask().is_some() {
            return self.remark("Type your answer first, or skip the page with ].");
        }
        let is_over_limit = self.scene.stage.attempt().is_some_and(Attempt::is_solved);
        if study.is_open() && !is_over_limit {
            let hint = &study.page().hint;
            return self.remark(format!("Do the task first, or skip it with ]. {hint}"));
        }
        study.next_round(&mut self.random);
        self.show_round(study);
        Outcome::Changed
    }

    /// The name and the text of the page's program, until it is saved. In a class the files are not
    /// the user's own, so it is there to be copied.
    pub fn program_to_save(&self) -> Option<(String, String)> {
        let study = self.scene.study()?;
        let program = study.program.as_ref()?;
        if !matches!(self.role, Role::Alone) || program.saved.is_some() {
            return None;
        }
        Some((study.page().save.clone()?, program.lines.join("\n") + "\n"))
    }

    pub(super) fn on_saved(&mut self, saved: Result<String, String>) {
        if let Guide::Lesson(study) = &mut self.scene.guide
            && let Some(program) = &mut study.program
        {
            program.saved = Some(saved);
        }
    }

    fn turn_page(&mut self, study: &Study, way: Way) -> Outcome {
        let index = match (way, study.index()) {
            (Way::Back, 0) => return self.remark("This is the first page."),
            (Way::Back, index) => index - 1,
            (Way::On, index) => index + 1,
        };
        if index < study.lesson.pages.len() {
            self.open_page(study.lesson.clone(), index);
        } else {
            self.finish_lesson(&study.lesson);
        }
        Outcome::Changed
    }

    /// Back to the menu, which points at the next lesson.
    fn finish_lesson(&mut self, lesson: &Arc<Lesson>) {
        self.close_lesson();
        let course = self.library.course(lesson);
        let undone = course.first_undone();
        course.progress.bookmark = undone.or(Some(0));
        let title = &lesson.title;
        self.notice = Some(match undone {
            // A presenter skips the pages that are for homework.
            Some(_) if self.role.presenter().is_some() => "That was the last page.".into(),
            None => format!("You have finished \"{title}\"."),
            Some(page) => format!("That was the last page. Page {} is still to do.", page + 1),
        });
        let row = (self.library.row_of(lesson) + 1) % self.library.courses.len();
        self.library.suggested = row;
        self.open(Overlay::Lessons { row });
    }
}

impl Scene {
    /// Shows the answer to the open question, once the class has answered it.
    pub(super) fn reveal_answer(&mut self) {
        match &mut self.guide {
            Guide::Question(asked) => {
                asked.is_revealed = true;
                self.stage.play_answer(&asked.question);
            }
            Guide::Lesson(study) if study.ask().is_some() => {
                study.reveal();
                self.play_sequel();
            }
            _ => {}
        }
    }

    /// Plays the answer on the board, if it is known by now.
    fn play_sequel(&mut self) {
        let Guide::Lesson(study) = &self.guide else {
            return;
        };
        if study.is_open() || (study.blank().is_some() && study.has_more()) {
            return;
        }
        if let Some(question) = study.posed() {
            self.stage.play_answer(question);
        } else if let Some(Goal::Answer(ask)) = &study.page().goal
            && let Answer::Procedure(answer) = ask.answer().clone()
            && study.is_revealed()
        {
            self.play_code(&answer, Author::Lesson);
        } else if let Some((from, to)) = study.page().sequel.clone() {
            self.stage.glide(from, to);
        }
    }
}
