//! The lessons that come with the program.

use std::sync::{Arc, LazyLock};

use super::{
    file::{Mistake, read},
    page::Lesson,
};
use crate::table::name_key;

pub(super) const SOURCES: [(&str, &str); 7] = [
    ("rules", include_str!("../../assets/lessons/rules.toml")),
    (
        "recursion",
        include_str!("../../assets/lessons/recursion.toml"),
    ),
    ("write", include_str!("../../assets/lessons/write.toml")),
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

/// Reads a teacher's file. One that began as a copy of a built-in lesson may still have its name,
/// and the two must not share columns in a gradebook.
pub fn read_own(text: &str) -> Result<Lesson, Mistake> {
    let mut lesson = read(text)?;
    let key = name_key(&lesson.name);
    if SOURCES.iter().any(|(name, _)| *name == key) {
        lesson.name += " (own)";
    }
    Ok(lesson)
}
