//! The lessons that one user can choose from, and how far each has got. It lasts for one run.

use std::{collections::BTreeSet, sync::Arc};

use super::{built_in::BUILT_IN, page::Lesson, study::Study};
use crate::app::attempt::Attempt;

#[derive(Clone, Debug)]
pub struct Library {
    /// The built-in lessons, then the teacher's own.
    pub courses: Vec<Course>,
}

/// One lesson, and what has been done in it. Pages are counted from 0.
#[derive(Clone, Debug)]
pub struct Course {
    pub lesson: Arc<Lesson>,
    /// The page to reopen it at.
    pub bookmark: Option<usize>,
    done: BTreeSet<usize>,
    marked: BTreeSet<usize>,
    /// The last puzzle that was left half solved, with its page.
    unfinished: Option<(usize, Attempt)>,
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
            courses: BUILT_IN.iter().map(Course::new).collect(),
        }
    }
}

impl Library {
    /// A lesson's row in the menu. One that is new to the library gets the last.
    pub fn row_of(&mut self, lesson: &Arc<Lesson>) -> usize {
        let found = self.courses.iter().position(|it| it.lesson == *lesson);
        found.unwrap_or_else(|| {
            self.courses.push(Course::new(lesson));
            self.courses.len() - 1
        })
    }

    pub fn course(&mut self, lesson: &Arc<Lesson>) -> &mut Course {
        let row = self.row_of(lesson);
        &mut self.courses[row]
    }
}

impl Course {
    fn new(lesson: &Arc<Lesson>) -> Self {
        Self {
            lesson: lesson.clone(),
            bookmark: None,
            done: BTreeSet::new(),
            marked: BTreeSet::new(),
            unfinished: None,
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

    pub fn put_aside(&mut self, page: usize, attempt: &Attempt) {
        if attempt.is_begun() && !attempt.is_solved() {
            self.unfinished = Some((page, attempt.clone()));
        }
    }

    pub fn take_unfinished(&mut self, page: usize) -> Option<Attempt> {
        let found = self.unfinished.take_if(|(left_on, _)| *left_on == page);
        found.map(|(_, attempt)| attempt)
    }
}
