//! The commands for a submission: the teacher's, or else those of its language in `assets/languages`.

use std::{path::Path, sync::LazyLock};

use serde::Deserialize;

use super::{command::Template, plan::Plan};
use crate::{
    platform,
    text::{BadInput, pegs::PegNames, refuse},
};

/// Each file's name and text.
const HELPERS: [(&str, &str); 3] = [
    (
        "Build.java",
        include_str!("../../assets/languages/Build.java"),
    ),
    (
        "function.py",
        include_str!("../../assets/languages/function.py"),
    ),
    (
        "unbuffered.c",
        include_str!("../../assets/languages/unbuffered.c"),
    ),
];

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let text = include_str!("../../assets/languages/table.toml");
    toml::from_str(&text.replace("python3", platform::PYTHON)).expect("the table is well formed")
});

#[derive(Deserialize)]
struct Table {
    language: Vec<Language>,
}

#[derive(Deserialize)]
struct Language {
    extensions: Vec<String>,
    #[serde(default)]
    for_function: bool,
    helper: Option<String>,
    build: Option<String>,
    run: String,
}

#[derive(Clone)]
pub struct Commands {
    pub build: Option<Template>,
    pub run: Template,
    /// The name and the text of a file that the commands need.
    pub helper: Option<(&'static str, &'static str)>,
}

pub fn commands_for(file: &Path, plan: &Plan) -> Result<Commands, BadInput> {
    if let Some(given) = &plan.given {
        return Ok(given.clone());
    }
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let rows = TABLE.language.iter();
    let mut rows = rows.filter(|row| row.for_function == plan.marks_function);
    let known: Vec<_> = rows
        .clone()
        .flat_map(|row| row.extensions.clone())
        .collect();
    let found = rows.find(|row| row.extensions.contains(&extension.to_lowercase()));
    let Some(language) = found.filter(|_| !file.is_dir()) else {
        refuse!(
            "it is no .{} file: say how to run it with --run",
            known.join(", .")
        );
    };
    let mut run = language.run.clone();
    if language.for_function {
        let pegs = plan.stated.given.names.clone();
        run += &format!(" {}", pegs.unwrap_or_else(PegNames::letters).0.join(" "));
    }
    let is_wanted = |(name, _): &(&str, _)| language.helper.as_deref() == Some(name);
    Ok(Commands {
        build: language.build.as_deref().map(str::parse).transpose()?,
        run: run.parse()?,
        helper: HELPERS.into_iter().find(is_wanted),
    })
}
