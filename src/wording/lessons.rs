//! The menu of lessons.

use super::Stress;
use crate::lesson::{BUILT_IN, Course, Lesson};

/// Whether a beginner needs one of our lessons. Empty for a teacher's own.
pub fn part(lesson: &Lesson) -> &'static str {
    match lesson.name.as_str() {
        "rules" | "recursion" | "write" | "values" => "the path",
        _ if BUILT_IN.iter().any(|ours| ours.name == lesson.name) => "further study",
        _ => "",
    }
}

pub fn progress(course: &Course) -> (String, Stress) {
    let pages = course.lesson.pages.len();
    match (course.first_undone(), course.progress.bookmark) {
        (None, _) => ("√ done".into(), Stress::Good),
        (_, Some(page)) => (format!("at page {} of {pages}", page + 1), Stress::None),
        (_, None) => (String::new(), Stress::None),
    }
}
