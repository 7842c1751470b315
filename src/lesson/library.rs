//! The lessons that one user can choose from, and how far each has got. It lasts for one run.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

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

/// One lesson, and what has been done in it. Pages are counted from 0.
#[derive(Clone, Debug)]
pub struct Course {
    pub lesson: Arc<Lesson>,
    /// The page to reopen it at.
    pub bookmark: Option<usize>,
    done: BTreeSet<usize>,
    marked: BTreeSet<usize>,
    /// The pages that were left half done, each with its puzzle if it has one.
    unfinished: BTreeMap<usize, (Study, Option<Attempt>)>,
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
}

impl Course {
    fn new(lesson: &Arc<Lesson>) -> Self {
        Self {
            lesson: lesson.clone(),
            bookmark: None,
            done: BTreeSet::new(),
            marked: BTreeSet::new(),
            unfinished: BTreeMap::new(),
        }
    }

    /// The first page that has been skipped or not reached.
    pub fn first_undone(&self) -> Option<usize> {
        (0..self.lesson.pages.len()).find(|page| !self.done.contains(page))
    }

    /// Keeps the student's place, and notes whether the page is done.
    pub fn note(&mut self, study: &Study) {
        self.bookmark = Some(study.index());
        if study.is_done() {
            self.done.insert(study.index());
        }
    }

    /// The page's mark, the first time that there is one: coming back earns no second first try.
    pub fn mark(&mut self, study: &Study) -> Option<Mark> {
        let is_right = study.first_try()?;
        self.marked.insert(study.index()).then(|| Mark {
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
