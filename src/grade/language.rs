//! The commands for a submission: the teacher's, or else those of its language in `assets/languages`.

use std::{path::Path, sync::LazyLock};

use serde::Deserialize;

use super::{command::Template, plan::Plan};
use crate::{
    platform,
    text::{BadInput, pegs::PegNames, refuse},
};

const BUILD_JAVA: &str = include_str!("../../assets/languages/Build.java");
const FUNCTION_PY: &str = include_str!("../../assets/languages/function.py");
const UNBUFFERED_C: &str = include_str!("../../assets/languages/unbuffered.c");
/// The name and the text of each file that the table's commands use.
pub const HELPERS: [(&str, &str); 3] = [
    ("Build.java", BUILD_JAVA),
    ("function.py", FUNCTION_PY),
    ("unbuffered.c", UNBUFFERED_C),
];

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let text = include_str!("../../assets/languages/table.toml");
    toml::from_str(&text.replace("python3", platform::PYTHON)).expect("the table is well formed")
});

#[derive(Deserialize)]
struct Table {
    program: Vec<Language>,
    function: Vec<Language>,
}

#[derive(Deserialize)]
struct Language {
    extensions: Vec<String>,
    build: Option<String>,
    run: String,
}

/// How the submissions are run.
pub enum Method {
    /// By `--run` and `--build`.
    Given(Commands),
    /// As a whole program in the language of its extension.
    Program,
    /// By `--function`.
    Function,
}

#[derive(Clone)]
pub struct Commands {
    pub build: Option<Template>,
    pub run: Template,
}

pub fn commands_for(file: &Path, plan: &Plan) -> Result<Commands, BadInput> {
    let languages = match &plan.method {
        Method::Given(commands) => return Ok(commands.clone()),
        Method::Program => &TABLE.program,
        Method::Function => &TABLE.function,
    };
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let extension = extension.to_lowercase();
    let fits = |language: &&Language| !file.is_dir() && language.extensions.contains(&extension);
    let Some(language) = languages.iter().find(fits) else {
        let known = languages.iter().map(|it| it.extensions.join(", ."));
        let known = Vec::from_iter(known).join(", .");
        let remedy = match plan.method {
            Method::Function => "leave out --function",
            _ => "say how to run it with --run",
        };
        refuse!("it is no .{known} file: {remedy}");
    };
    let pegs = plan.stated.given.names.clone();
    let pegs = pegs.unwrap_or_else(PegNames::letters).0.join(" ");
    Ok(Commands {
        build: language.build.as_deref().map(str::parse).transpose()?,
        run: language.run.replace("{pegs}", &pegs).parse()?,
    })
}
