//! The lessons that come with the program.

use std::sync::{Arc, LazyLock};

use super::{
    file::{Mistake, read},
    outline::FIRST_OUTLINES,
    page::Lesson,
};
use crate::table::name_key;

pub(super) const SOURCES: [(&str, &str); 9] = [
    ("rules", include_str!("../../assets/lessons/rules.toml")),
    (
        "recursion",
        include_str!("../../assets/lessons/recursion.toml"),
    ),
    ("write", include_str!("../../assets/lessons/write.toml")),
    ("values", include_str!("../../assets/lessons/values.toml")),
    (
        "nth-move",
        include_str!("../../assets/lessons/nth-move.toml"),
    ),
    ("earl", include_str!("../../assets/lessons/earl.toml")),
    (
        "equivalent",
        include_str!("../../assets/lessons/equivalent.toml"),
    ),
    ("map", include_str!("../../assets/lessons/map.toml")),
    (
        "clockwise",
        include_str!("../../assets/lessons/clockwise.toml"),
    ),
];

/// A test shows that all of them load.
pub static BUILT_IN: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
    let load = |&(name, text): &(&str, &str)| {
        let mut lesson = read(text).ok()?;
        lesson.name = name.to_owned();
        Some(Arc::new(lesson))
    };
    SOURCES.iter().filter_map(load).collect()
});

pub(super) fn built_in(name: &str) -> Option<&'static Arc<Lesson>> {
    BUILT_IN.iter().find(|lesson| lesson.name == name)
}

/// Reads a teacher's file. One that began as a copy of a built-in lesson may still have its name or
/// its pages, and the two must share neither progress nor columns in a gradebook.
pub fn read_own(text: &str) -> Result<Lesson, Mistake> {
    let mut lesson = read(text)?;
    let key = name_key(&lesson.name);
    if SOURCES.iter().any(|(name, _)| *name == key) {
        lesson.name += " (own)";
    }
    let is_copy = BUILT_IN.iter().any(|it| it.edition == lesson.edition);
    if is_copy || FIRST_OUTLINES.contains_key(&lesson.edition) {
        lesson.edition += " (own)";
    }
    Ok(lesson)
}
