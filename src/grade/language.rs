//! The commands for a submission: the teacher's, or else those of its language in `assets/languages`.

use std::{
    collections::HashMap,
    fs,
    path::Path,
    sync::{LazyLock, Mutex},
    time::Duration,
};

use serde::Deserialize;

use super::{
    command::Template,
    error_line,
    plan::{Limits, Plan},
    run::{self, Ending},
    sandbox::Sandbox,
};
use crate::{
    lock::lock,
    platform,
    text::{BadInput, refuse},
};

macro_rules! helpers {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../assets/languages/", $name)))),*]
    };
}

/// The name and the text of each file that the table's commands use.
pub const HELPERS: &[(&str, &str)] = helpers![
    "Build.java",
    "locate.py",
    "record.py",
    "record_log.py",
    "record_source.py",
    "start.c",
    "start.cjs",
    "start.py"
];
const PREPARING: Limits = Limits::of_build(Duration::from_secs(60));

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
    prepare: String,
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

impl Method {
    /// Whether a file is a program, by its extension unless the commands are given.
    pub fn can_run(&self, file: &Path) -> bool {
        match self {
            Self::Given(_) => true,
            Self::Program => TABLE.program.iter().any(|it| it.has(file)),
            Self::Function => TABLE.function.iter().any(|it| it.has(file)),
        }
    }
}

#[derive(Clone)]
pub struct Commands {
    pub build: Option<Template>,
    pub run: Template,
}

/// What each `prepare` that has been run printed, or why its language cannot be used.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<&'static str, Result<String, String>>>);

impl Language {
    fn has(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        self.extensions
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
            && !file.is_dir()
    }

    /// One of its commands, for the language as it is installed here.
    fn template(&'static self, command: &str, sandbox: &Sandbox) -> Result<Template, BadInput> {
        let prepare: Template = self.prepare.parse()?;
        let mut toolchains = lock(&sandbox.toolchains.0);
        let found = toolchains.entry(&self.prepare);
        match found.or_insert_with(|| run_once(&prepare, sandbox)) {
            Ok(printed) => Ok(command.parse::<Template>()?.located(&prepare, printed)),
            Err(why) => refuse!("{why}"),
        }
    }
}

fn run_once(prepare: &Template, sandbox: &Sandbox) -> Result<String, String> {
    let (program, support) = (prepare.program(), sandbox.support());
    let mut command = prepare.command(&support, &support, None);
    command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, &support)));
    let ran = run::run(command, "", PREPARING, sandbox);
    let ran = ran.map_err(|error| format!("the machine could not run it: {error}"))?;
    if ran.has_succeeded() {
        return Ok(String::from_utf8_lossy(&ran.output).into_owned());
    }
    if let Ending::NotStarted(why) = ran.ending {
        return Err(format!("cannot start '{program}': {why}. Install it"));
    }
    let why = error_line::of_build(&ran.errors).unwrap_or("it failed");
    Err(format!("cannot use '{program}': {why}"))
}

/// Whether we run it as Python ourselves, and so can record it.
pub fn is_python(file: &Path, plan: &Plan) -> bool {
    let has_extension = file
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("py"));
    has_extension && !matches!(plan.method, Method::Given(_))
}

/// Whether a file is C with `void main`, which ends with whatever status its last call left behind.
pub fn has_no_exit_status(file: &Path) -> bool {
    if file.extension().is_none_or(|extension| extension != "c") {
        return false;
    }
    let source = fs::read(file).unwrap_or_default();
    let source = String::from_utf8_lossy(&source);
    let mut code = source.lines().filter_map(|line| line.split("//").next());
    code.any(|line| line.replace([' ', '\t'], "").contains("voidmain("))
}

/// The command that runs one of our Python files on a submission.
pub fn python(helper: &str, sandbox: &Sandbox) -> Result<Template, BadInput> {
    let command = format!("{} -u ../../support/{helper} {{}}", platform::PYTHON);
    TABLE.function[0].template(&command, sandbox)
}

pub fn commands_for(file: &Path, plan: &Plan, sandbox: &Sandbox) -> Result<Commands, BadInput> {
    let languages = match &plan.method {
        Method::Given(commands) => return Ok(commands.clone()),
        Method::Program => &TABLE.program,
        Method::Function => &TABLE.function,
    };
    // `.PY` is `.py`, but `.C` is C++ and `.c` is C.
    let is_exact = |it: &&Language| {
        it.extensions
            .iter()
            .any(|it| file.extension() == Some(it.as_ref()))
    };
    let fitting = languages.iter().filter(|it| it.has(file));
    let Some(language) = fitting.max_by_key(is_exact) else {
        let known = languages.iter().map(|it| it.extensions.join(", ."));
        let known = Vec::from_iter(known).join(", .");
        let remedy = match plan.method {
            Method::Function if Method::Program.can_run(file) => "leave out --function",
            Method::Function => "say how to run it with --run, in place of --function",
            _ => "say how to run it with --run",
        };
        refuse!("it is no .{known} file: {remedy}");
    };
    let task = super::record::task_argument(&plan.stated);
    let template = |command: &str| language.template(command, sandbox);
    Ok(Commands {
        build: language.build.as_deref().map(template).transpose()?,
        run: template(&language.run.replace("{task}", &task))?,
    })
}
