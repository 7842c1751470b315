//! A submission's temporary folder.
//!
//! ```text
//! work/       the program's home, made afresh for every run, so that no run depends on another
//! work/NAME   the copy
//! built/      `work` as the build left it
//! ```

use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
    sync::RwLockReadGuard,
    thread,
    time::Duration,
};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{
    command::Template,
    language,
    plan::{Limits, Submission, name_of_copy},
    run::{self, Ran},
    sandbox::Sandbox,
};
use crate::{platform::process, puzzle::Disks, text::BadInput};

pub struct Workspace<'a> {
    root: TempDir,
    sandbox: &'a Sandbox,
    _in_use: RwLockReadGuard<'a, ()>,
    /// The submission, by a path without links.
    original: PathBuf,
    /// The name of the copy.
    pub name: OsString,
    /// Files to copy beside it, by their names there.
    pub modules: BTreeMap<String, PathBuf>,
    is_built: bool,
    /// What was not copied, by its path within the submission.
    pub left_out: Vec<PathBuf>,
}

impl<'a> Workspace<'a> {
    pub fn new(submission: &Path, sandbox: &'a Sandbox) -> io::Result<Self> {
        let in_use = sandbox.enter()?;
        let original = submission.canonicalize()?;
        if !original.is_file() && !original.is_dir() {
            return Err(io::Error::other("it is neither a file nor a folder"));
        }
        Ok(Self {
            root: tempfile::tempdir_in(sandbox.root())?,
            sandbox,
            _in_use: in_use,
            name: name_of_copy(submission),
            original,
            modules: BTreeMap::new(),
            is_built: false,
            left_out: Vec::new(),
        })
    }

    /// Where commands can write. It is as the last of them left it.
    pub fn home(&self) -> PathBuf {
        self.root.path().join("work")
    }

    /// Where commands run: inside a folder's copy, or beside a file's.
    pub fn folder(&self) -> PathBuf {
        if self.original.is_dir() {
            self.home().join(&self.name)
        } else {
            self.home()
        }
    }

    fn built(&self) -> PathBuf {
        self.root.path().join("built")
    }

    /// Whether there is no room for a file of the size of a small program.
    pub fn is_full(&self) -> bool {
        let written =
            tempfile::tempfile_in(&self.root).and_then(|mut file| file.write_all(&[1; 64 << 10]));
        let no_room = [ErrorKind::StorageFull, ErrorKind::QuotaExceeded];
        written.is_err_and(|error| no_room.contains(&error.kind()))
    }

    /// Runs a command on a fresh copy. An error is the machine's doing, and not the program's.
    pub fn run(
        &mut self,
        template: &Template,
        disks: Option<Disks>,
        arguments: &[&str],
        input: &str,
        limits: Limits,
    ) -> Result<Ran, BadInput> {
        self.renew().map_err(cannot_copy)?;
        let (home, folder) = (self.home(), self.folder());
        let mut command = template.command(&home.join(&self.name), &folder, disks);
        command.args(arguments);
        let ran = match self.sandbox.confine(command, template, &home, limits) {
            Ok(mut command) => {
                command.env("PWD", folder);
                run::run(command, input, limits, self.sandbox)
            }
            Err(error) => run::not_started(error),
        };
        let failure = |error| BadInput(format!("the machine could not run it: {error}"));
        let mut ran = ran.map_err(failure)?;
        // The temporary folder's path differs every time.
        let prefix = format!("{}{}", home.display(), path::MAIN_SEPARATOR);
        ran.errors = ran.errors.replace(&prefix, "");
        Ok(ran)
    }

    /// Runs one of our Python files, with the copy as its first argument.
    pub fn run_python(
        &mut self,
        helper: &str,
        arguments: &[&str],
        input: &str,
        limits: Limits,
    ) -> Result<Ran, BadInput> {
        let template = language::python(helper, self.sandbox)?;
        self.run(&template, None, arguments, input, limits)
    }

    /// Makes a fresh copy.
    fn renew(&mut self) -> io::Result<()> {
        let home = self.home();
        let copy = home.join(&self.name);
        with_retries(self.root.path(), || {
            remove(&home)?;
            fs::create_dir_all(&home)
        })?;
        if self.is_built {
            self.copy_tree(&self.built(), &home)?;
        } else {
            self.left_out = self.copy_tree(&self.original, &copy)?;
            for (name, module) in &self.modules {
                self.copy_tree(module, &home.join(name))?;
            }
        }
        // The build may have removed it. The command would not start, and pass for a mistyped one.
        fs::create_dir_all(self.folder())
    }

    /// Makes the copy as it is now the start of every run.
    pub fn save_build(&mut self) -> io::Result<()> {
        self.is_built = true;
        with_retries(&self.home(), || fs::rename(self.home(), self.built()))
    }

    /// Copies a file, or what a folder holds, and returns what was left out.
    fn copy_tree(&self, from: &Path, to: &Path) -> io::Result<Vec<PathBuf>> {
        // After `cd /tmp`, the submission `.` holds its own copy.
        let entries = WalkDir::new(from).into_iter();
        let entries = entries.filter_entry(|entry| entry.path() != self.sandbox.root());
        let mut bytes = 0;
        let mut left_out = Vec::new();
        for (count, entry) in entries.enumerate() {
            let entry = entry?;
            let within = entry.path().strip_prefix(from).map_err(io::Error::other)?;
            let copy: PathBuf = to.components().chain(within.components()).collect();
            bytes += entry.metadata()?.len();
            if bytes > Submission::MOST_BYTES || count > Submission::MOST_FILES {
                return Err(io::Error::other("it holds over 1 GiB or 50,000 files"));
            }
            if entry.file_type().is_dir() {
                fs::create_dir_all(&copy)?;
            } else if entry.file_type().is_file() {
                process::copy_file(entry.path(), &copy)?;
            } else if !entry.path_is_symlink() || !self.copy_link(entry.path(), &copy) {
                left_out.push(within.to_owned());
            }
        }
        left_out.sort();
        Ok(left_out)
    }

    /// Says whether it could. `ann/main.py -> v2.py` becomes a link to the copy's `v2.py`, but
    /// `ann/main.py -> ../bo/main.py` leads to another student's work. A build's links stay as made.
    fn copy_link(&self, link: &Path, copy: &Path) -> bool {
        let target = || {
            if self.is_built {
                return link.read_link().ok();
            }
            let real = link.canonicalize().ok()?;
            let within = real.strip_prefix(&self.original).ok()?;
            Some(self.home().join(&self.name).join(within))
        };
        target().is_some_and(|target| process::link(&target, copy, link).is_ok())
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        _ = with_retries(self.root.path(), || remove(self.root.path()));
    }
}

pub fn cannot_copy(error: io::Error) -> BadInput {
    BadInput(format!("cannot copy it: {error}"))
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotADirectory => fs::remove_file(path),
        result => result,
    }
}

/// A run may have made a folder read-only, and Windows holds a program's file for a moment after
/// the program has ended.
fn with_retries(folder: &Path, action: impl Fn() -> io::Result<()>) -> io::Result<()> {
    for pause in [0, 10, 100, 1000] {
        if action().is_ok() {
            return Ok(());
        }
        unlock(folder);
        thread::sleep(Duration::from_millis(pause));
    }
    action()
}

/// Gives us back a folder and the folders in it. Links are not followed.
fn unlock(folder: &Path) {
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            _ = process::grant_owner_full_access(&path);
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            pending.extend(entries.map(|entry| entry.path()));
        }
    }
}
