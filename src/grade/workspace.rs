//! A submission's temporary folder.
//!
//! ```text
//! work/NAME   the copy, made afresh for every run, so that no run depends on an earlier one
//! built/      `work` as the build left it
//! HELPER      each file that the languages' commands need
//! tmp/        the commands' own temporary files, which a killed compiler would leave behind
//! ```

use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::{
    command::Template,
    language::{HELPERS, Method},
    plan::Submission,
};
use crate::{platform::process, puzzle::Disks};

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 50_000;

pub struct Workspace {
    root: TempDir,
    /// The submission, by a path without links.
    original: PathBuf,
    /// The name of the copy.
    pub name: OsString,
    is_built: bool,
    /// What was not copied, by its path within the submission.
    pub left_out: Vec<PathBuf>,
}

impl Workspace {
    pub fn new(submission: &Submission, method: &Method) -> io::Result<Self> {
        let original = submission.path.canonicalize()?;
        if !original.is_file() && !original.is_dir() {
            return Err(io::Error::other("it is neither a file nor a folder"));
        }
        let root = tempfile::Builder::new().prefix("hanoi-grade-").tempdir()?;
        process::grant_owner_full_access(root.path())?;
        if !matches!(method, Method::Given(_)) {
            for (name, text) in HELPERS {
                fs::write(root.path().join(name), text)?;
            }
        }
        Ok(Self {
            root,
            name: submission.name(),
            original,
            is_built: false,
            left_out: Vec::new(),
        })
    }

    fn work(&self) -> PathBuf {
        self.root.path().join("work")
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

    /// The command, with a fresh copy to run on.
    pub fn prepare(&mut self, template: &Template, disks: Option<Disks>) -> io::Result<Command> {
        let work = self.work();
        let copy = work.join(&self.name);
        let temporary = self.root.path().join("tmp");
        with_retries(self.root.path(), || {
            remove(&work)?;
            fs::create_dir_all(&work)
        })?;
        fs::create_dir_all(&temporary)?;
        if self.is_built {
            self.copy_tree(&self.built(), &work)?;
        } else {
            self.left_out = self.copy_tree(&self.original, &copy)?;
        }

        let folder = if self.original.is_dir() { &copy } else { &work };
        // The build may have removed it. The command would not start, and pass for a mistyped one.
        fs::create_dir_all(folder)?;
        let mut command = template.command(&copy, folder, disks);
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, &temporary)));
        command.env("PWD", folder);
        Ok(command)
    }

    /// Makes the copy as it is now the start of every run.
    pub fn save_build(&mut self) -> io::Result<()> {
        self.is_built = true;
        with_retries(&self.work(), || fs::rename(self.work(), self.built()))
    }

    /// An error report without the temporary folder's path, which differs every time.
    pub fn without_path(&self, report: &str) -> String {
        let prefix = format!("{}{}", self.work().display(), path::MAIN_SEPARATOR);
        report.replace(&prefix, "")
    }

    /// Copies a file, or what a folder holds, and returns what was left out.
    fn copy_tree(&self, from: &Path, to: &Path) -> io::Result<Vec<PathBuf>> {
        // After `cd /tmp`, the submission `.` holds its own copy.
        let entries = WalkDir::new(from).into_iter();
        let entries = entries.filter_entry(|entry| entry.path() != self.root.path());
        let mut bytes = 0;
        let mut left_out = Vec::new();
        for (count, entry) in entries.enumerate() {
            let entry = entry?;
            let within = entry.path().strip_prefix(from).map_err(io::Error::other)?;
            let copy: PathBuf = to.components().chain(within.components()).collect();
            bytes += entry.metadata()?.len();
            if bytes > MOST_BYTES || count > MOST_FILES {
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
            Some(self.work().join(&self.name).join(within))
        };
        target().is_some_and(|target| process::link(&target, copy, link).is_ok())
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        _ = with_retries(self.root.path(), || remove(self.root.path()));
    }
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
