//! The lessons that one user can choose from.

use std::sync::Arc;

use super::{built_in::BUILT_IN, page::Lesson, study::Study};

#[derive(Clone, Debug)]
pub struct Library {
    /// The built-in ones, then the teacher's own.
    pub lessons: Vec<Arc<Lesson>>,
}

impl Library {
    /// `opening` is the lesson that the program was started with, which may come from a file.
    pub fn new(opening: Option<&Study>) -> Self {
        let mut lessons: Vec<_> = BUILT_IN.iter().map(|(_, lesson)| lesson.clone()).collect();
        let own = opening.map(|study| study.lesson.clone());
        lessons.extend(own.filter(|own| !lessons.contains(own)));
        Self { lessons }
    }
}
