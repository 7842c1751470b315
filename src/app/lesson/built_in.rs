//! The lessons that come with the program.

use std::sync::{Arc, LazyLock};

use super::{file::read, page::Lesson};

pub(super) const SOURCES: [(&str, &str); 6] = [
    ("rules", include_str!("../../../assets/lessons/rules.toml")),
    (
        "recursion",
        include_str!("../../../assets/lessons/recursion.toml"),
    ),
    (
        "nth-move",
        include_str!("../../../assets/lessons/nth-move.toml"),
    ),
    ("earl", include_str!("../../../assets/lessons/earl.toml")),
    (
        "equivalent",
        include_str!("../../../assets/lessons/equivalent.toml"),
    ),
    ("map", include_str!("../../../assets/lessons/map.toml")),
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
