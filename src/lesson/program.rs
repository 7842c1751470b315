//! The program that a page with `save` makes of the student's own function.

use super::page::{Lesson, Page};
use crate::python;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub lines: Vec<String>,
    /// Its name on the disk, which differs from the page's if that was taken, or why it has none.
    pub saved: Option<Result<String, String>>,
}

impl Program {
    /// The code of the page at `index`. Where that has an earlier page's answer, it gets what the
    /// student wrote there instead, if that is right.
    pub fn of<'a>(
        lesson: &Lesson,
        index: usize,
        written: impl Fn(usize) -> Option<&'a String>,
    ) -> Self {
        let mut code = lesson.pages[index].code.join("\n");
        let mut earlier = lesson.pages[..index].iter().enumerate().rev();
        let found = earlier.find_map(|(index, page)| own_answer(page, written(index)?, &code));
        if let Some((answer, own)) = found {
            code = code.replacen(answer, &own, 1);
        }
        Self {
            lines: code.lines().map(str::to_owned).collect(),
            saved: None,
        }
    }
}

/// A page's answer and the student's own, if `program` has the one and the other is right.
fn own_answer<'a>(page: &'a Page, written: &str, program: &str) -> Option<(&'a str, String)> {
    let exercise = page.exercise()?;
    if !program.contains(&exercise.answer) {
        return None;
    }
    let mut draft = super::Draft::new(page.template.clone()?);
    draft.restore(written);
    let own = python::definitions(&draft.code()).ok()?;
    let is_right = exercise.judge(&own).ok()?.is_right();
    is_right.then_some((&exercise.answer, own))
}
