//! The lessons that one user can choose from, and how far each has got.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    built_in::BUILT_IN,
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

/// What is remembered of a lesson from one run to the next. Pages are counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// The page to reopen it at.
    pub bookmark: Option<usize>,
    done: BTreeSet<usize>,
    /// The pages that have had their first try.
    marked: BTreeSet<usize>,
    /// The procedure that the student typed on each page that asks for one.
    pub written: BTreeMap<usize, String>,
}

/// Whether a page was answered rightly at the first try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub title: String,
    pub is_right: bool,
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

    /// The names of the lessons in which every page is done.
    pub fn finished(&self) -> Vec<String> {
        let finished = self.courses.iter().filter(|course| course.is_finished());
        finished.map(|course| course.lesson.name.clone()).collect()
    }

    /// Takes in the progress of earlier runs, which goes by [`Lesson::edition`].
    pub fn restore(&mut self, mut earlier: BTreeMap<String, Progress>) {
        for course in Arc::make_mut(&mut self.courses) {
            if let Some(mut progress) = earlier.remove(&course.lesson.edition) {
                // The file may have been edited.
                progress
                    .bookmark
                    .take_if(|page| *page >= course.lesson.pages.len());
                course.progress.add(progress);
            }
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

    /// The first page that has been skipped or not reached.
    pub fn first_undone(&self) -> Option<usize> {
        (0..self.lesson.pages.len()).find(|page| !self.progress.done.contains(page))
    }

    pub fn is_finished(&self) -> bool {
        self.first_undone().is_none()
    }

    /// Keeps the student's place, and notes whether the page is done.
    pub fn note(&mut self, study: &Study) {
        self.progress.bookmark = Some(study.index());
        if study.is_done() {
            self.progress.done.insert(study.index());
        }
    }

    /// The page's mark, the first time that there is one: coming back earns no second first try.
    pub fn mark(&mut self, study: &Study) -> Option<Mark> {
        let is_right = study.first_try()?;
        self.progress.marked.insert(study.index()).then(|| Mark {
            title: study.title(),
            is_right,
        })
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

impl Progress {
    /// What has changed since it was `earlier`. The rest may be stale: another window may have
    /// turned a page, or written a procedure again.
    pub fn since(&self, earlier: &Self) -> Self {
        let mut change = self.clone();
        if change.bookmark == earlier.bookmark {
            change.bookmark = None;
        }
        change
            .written
            .retain(|page, text| earlier.written.get(page) != Some(text));
        change
    }

    /// Takes in a later change. No page ceases to be done or marked.
    pub fn add(&mut self, change: Self) {
        self.bookmark = change.bookmark.or(self.bookmark);
        self.done.extend(change.done);
        self.marked.extend(change.marked);
        self.written.extend(change.written);
    }
}
