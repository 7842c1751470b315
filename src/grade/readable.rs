//! What a confined program may read: the system, and the programs and files that its command names.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
};

use crate::platform::process;

const SYSTEM: [&str; 13] = [
    "/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/nix", "/opt", "/proc", "/sbin", "/snap",
    "/sys", "/usr",
];
/// What is allowed of an installation that shares its folder, as after `python3 -m venv .`.
const INSTALLED: [&str; 6] = ["bin", "include", "lib", "lib64", "libexec", "pyvenv.cfg"];

pub struct Readable {
    /// The folders with the teacher's files and the students' work. Neither one of these nor a
    /// folder above it is ever allowed whole.
    private: BTreeSet<PathBuf>,
    system: Vec<PathBuf>,
}

impl Readable {
    pub fn new(submissions: &[&Path]) -> Self {
        let mut private = vec![env::temp_dir(), PathBuf::from(".")];
        if let Some(home) = env::home_dir() {
            // `~/.local` has a `bin` and a `lib`, but also every application's data.
            private.extend([home.join(".local"), home]);
        }
        for submission in submissions.iter().flat_map(|path| path.canonicalize()) {
            private.extend(submission.parent().map(Path::to_owned));
        }
        let mut readable = Self {
            private: private.iter().flat_map(fs::canonicalize).collect(),
            // A script may call `hanoi moves`.
            system: Vec::from_iter(env::current_exe()),
        };
        for folder in SYSTEM.iter().flat_map(fs::canonicalize) {
            readable.add_system(folder);
        }
        readable
    }

    /// With a class in `/opt/course`, this adds all of `/opt` but that.
    fn add_system(&mut self, path: PathBuf) {
        if !self.holds_private(&path) || self.private.contains(&path) {
            self.system.extend(self.public_parts(&path));
            return;
        }
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            if !entry.path().is_symlink() {
                self.add_system(entry.path());
            }
        }
    }

    /// For a command with these words. Those of a script count too: `sh -c 'python3 /x/test.py'`.
    pub fn for_command<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
        let mut named = BTreeSet::new();
        for name in words.flat_map(names_in) {
            let path = Path::new(name);
            if path.is_absolute() {
                named.insert(path.to_owned());
            }
            if let Ok(program) = process::find_program(path) {
                // What is on the path may only lead into another installation.
                let behind = [program.canonicalize().ok(), base_python(&program)];
                for file in behind.into_iter().flatten().chain([program]) {
                    named.extend(installation(&file).map(Path::to_owned));
                    named.insert(file);
                }
            }
        }
        let named = named.iter().flat_map(fs::canonicalize);
        let allowed = named.flat_map(|path| self.public_parts(&path));
        allowed.chain(self.system.iter().cloned()).collect()
    }

    fn holds_private(&self, path: &Path) -> bool {
        self.private.iter().any(|folder| folder.starts_with(path))
    }

    fn public_parts(&self, path: &Path) -> Vec<PathBuf> {
        if !self.holds_private(path) {
            return vec![path.to_owned()];
        }
        let parts = INSTALLED.iter().flat_map(|it| path.join(it).canonicalize());
        parts.filter(|part| !self.holds_private(part)).collect()
    }
}

/// The word, and what may be a path or a program within it, as in `-I/x` and `PATH=/x:/y`.
fn names_in(word: &str) -> impl Iterator<Item = &str> {
    let value = word.split_once('=').map(|(_, value)| value);
    let parts = word.split(|c: char| c.is_whitespace() || "=:;&|<>()'\"".contains(c));
    let parts = parts.map(|part| match part.find('/') {
        Some(slash) if part.starts_with('-') => &part[slash..],
        _ => part,
    });
    parts.chain([word]).chain(value)
}

/// The Python that a virtual environment's program was copied from.
fn base_python(program: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(installation(program)?.join("pyvenv.cfg")).ok()?;
    let folder = settings.lines().find_map(|it| it.strip_prefix("home = "))?;
    Some(Path::new(folder).join("python3"))
}

/// `~/jdk` for `~/jdk/bin/java`, and `~/.pyenv` for `~/.pyenv/shims/python3`.
fn installation(program: &Path) -> Option<&Path> {
    let folder = program.parent()?;
    let above = folder.parent()?;
    let has_libraries = folder.ends_with("bin") && above.join("lib").is_dir();
    (has_libraries || folder.ends_with("shims")).then_some(above)
}
