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

/// The lessons that come with the program, by name. A test shows that all of them load.
pub static BUILT_IN: LazyLock<Vec<(&str, Arc<Lesson>)>> = LazyLock::new(|| {
    SOURCES
        .iter()
        .filter_map(|&(name, text)| Some((name, Arc::new(read(text).ok()?))))
        .collect()
});
