//! The lessons that one user can choose from, and how far each has got.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    built_in::BUILT_IN,
    history::{History, Progress},
    outline::Outlines,
    page::{Goal, Lesson},
    study::Study,
};
use crate::stage::attempt::Attempt;

#[derive(Clone, Debug)]
pub struct Library {
    /// The built-in lessons, then the teacher's own. Shared, since a classroom copies each student's
    /// library for every frame.
    pub courses: Arc<Vec<Course>>,
    /// The row that the menu opens at: the lesson that was left, or the one after a finished one.
    pub suggested: usize,
}

/// One lesson, and what has been done in it.
#[derive(Clone, Debug)]
pub struct Course {
    pub lesson: Arc<Lesson>,
    pub progress: Progress,
    /// The pages that were left half done, each with its puzzle if it has one.
    unfinished: BTreeMap<usize, (Study, Option<Attempt>)>,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            courses: Arc::new(BUILT_IN.iter().map(Course::new).collect()),
            suggested: 0,
        }
    }
}

impl Library {
    /// A lesson's row in the menu. One that is new to the library gets the last.
    pub fn row_of(&mut self, lesson: &Arc<Lesson>) -> usize {
        let found = self.courses.iter().position(|it| it.lesson == *lesson);
        found.unwrap_or_else(|| {
            Arc::make_mut(&mut self.courses).push(Course::new(lesson));
            self.courses.len() - 1
        })
    }

    pub fn course(&mut self, lesson: &Arc<Lesson>) -> &mut Course {
        let row = self.row_of(lesson);
        &mut Arc::make_mut(&mut self.courses)[row]
    }

    /// Takes in the progress of earlier runs, in whatever editions of the lessons it was made.
    pub fn restore(&mut self, history: &History, outlines: &Outlines) {
        for course in Arc::make_mut(&mut self.courses) {
            let earlier = history.progress_in(&course.lesson, outlines);
            course.progress.add(earlier);
        }
        let is_begun = |it: &Course| it.progress.bookmark.is_some() && !it.is_finished();
        let begun = self.courses.iter().position(is_begun);
        let next = self.courses.iter().position(|it| !it.is_finished());
        self.suggested = begun.or(next).unwrap_or(0);
    }
}

impl Course {
    fn new(lesson: &Arc<Lesson>) -> Self {
        Self {
            lesson: lesson.clone(),
            progress: Progress::default(),
            unfinished: BTreeMap::new(),
        }
    }

    /// The first page that has been skipped or not reached, unless the lesson is finished.
    pub fn first_undone(&self) -> Option<usize> {
        if self.is_finished() {
            return None;
        }
        (0..self.lesson.pages.len()).find(|page| !self.progress.done.contains(page))
    }

    pub fn is_finished(&self) -> bool {
        self.progress.is_finished(self.lesson.pages.len())
    }

    /// Keeps the student's place, and notes whether the page is done.
    pub fn note(&mut self, study: &Study) {
        self.progress.bookmark = Some(study.index());
        if study.is_done() && self.progress.done.insert(study.index()) {
            self.progress.finished = self.is_finished();
        }
    }

    /// Keeps the outcome of the page's first try, once there is one. Coming back earns no second.
    pub fn mark(&mut self, study: &Study) {
        if study.first_try().is_some() {
            self.progress.note_try(study.index(), study.first_try());
        }
    }

    /// Keeps a page as it stands, unless it is done.
    pub fn put_aside(&mut self, study: &Study, attempt: Option<&Attempt>) {
        if study.is_done() {
            self.unfinished.remove(&study.index());
        } else {
            let is_puzzle = matches!(study.page().goal, Some(Goal::Solve { .. }));
            let attempt = attempt.filter(|it| is_puzzle && !it.is_solved());
            self.unfinished
                .insert(study.index(), (study.clone(), attempt.cloned()));
        }
    }

    pub fn take_unfinished(&mut self, page: usize) -> Option<(Study, Option<Attempt>)> {
        self.unfinished.remove(&page)
    }
}
