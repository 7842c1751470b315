//! A submission's temporary folder.
//!
//! ```text
//! work/NAME   the copy, made afresh for every run, so that no run depends on an earlier one
//! built/      `work` as the build left it
//! tmp/        the commands' own temporary files, which a killed compiler would leave behind
//! ```

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{self, Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::command::Template;
use crate::{platform::process, puzzle::Disks};

const PREFIX: &str = "hanoi-grade-";
const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: usize = 50_000;

pub struct Workspace {
    root: TempDir,
    /// The submission, by a path without links.
    original: PathBuf,
    name: OsString,
    is_folder: bool,
    is_built: bool,
    /// Links that lead out of the submission, and special files, by their paths within it.
    pub left_out: Vec<PathBuf>,
}

impl Workspace {
    pub fn new(submission: &Path) -> io::Result<Self> {
        let original = submission.canonicalize()?;
        if !original.is_file() && !original.is_dir() {
            return Err(io::Error::other("it is neither a file nor a folder"));
        }
        let name = submission.file_name().or(original.file_name());
        let root = tempfile::Builder::new().prefix(PREFIX).tempdir()?;
        process::grant_owner_full_access(root.path())?;
        Ok(Self {
            root,
            name: name.unwrap_or("submission".as_ref()).to_owned(),
            is_folder: original.is_dir(),
            original,
            is_built: false,
            left_out: Vec::new(),
        })
    }

    /// The name of the copy.
    pub fn name(&self) -> &Path {
        Path::new(&self.name)
    }

    fn work(&self) -> PathBuf {
        self.root.path().join("work")
    }

    fn built(&self) -> PathBuf {
        self.root.path().join("built")
    }

    /// The command, with a fresh copy to run on.
    pub fn prepare(&mut self, template: &Template, disks: Option<Disks>) -> io::Result<Command> {
        let work = self.work();
        let copy = work.join(&self.name);
        let temporary = self.root.path().join("tmp");
        clear(&work)?;
        if !temporary.is_dir() {
            fs::create_dir_all(&temporary)?;
        }
        if self.is_built {
            let built = self.built();
            copy_tree(&built, &work, |link| fs::read_link(link).ok())?;
        } else {
            // `ann/main.py -> v2.py` becomes a link to the copy's `v2.py`. `ann/main.py ->
            // ../bo/main.py` gets no target, since it leads to another student's work.
            let within_copy = |link: &Path| {
                let target = link.canonicalize().ok()?;
                Some(copy.join(target.strip_prefix(&self.original).ok()?))
            };
            self.left_out = copy_tree(&self.original, &copy, within_copy)?;
        }

        let folder = if self.is_folder { &copy } else { &work };
        // The build may have removed it. The command would not start, and pass for a mistyped one.
        if !folder.is_dir() {
            fs::create_dir(folder)?;
        }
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
    pub fn without_path(&self, report: &[u8]) -> Vec<u8> {
        let prefix = format!("{}{}", self.work().display(), path::MAIN_SEPARATOR);
        String::from_utf8_lossy(report)
            .replace(&prefix, "")
            .into_bytes()
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        _ = with_retries(self.root.path(), || remove(self.root.path()));
    }
}

/// Copies a file, or what a folder holds, and returns what was left out.
fn copy_tree(
    from: &Path,
    to: &Path,
    link_target: impl Fn(&Path) -> Option<PathBuf>,
) -> io::Result<Vec<PathBuf>> {
    // The temporary folder may lie inside the submission, and must not be copied into itself.
    let temporary = env::temp_dir().canonicalize().ok();
    let is_workspace = |entry: &DirEntry| {
        entry.depth() > 0
            && entry.file_type().is_dir()
            && entry.path().parent() == temporary.as_deref()
            && entry.file_name().to_string_lossy().starts_with(PREFIX)
    };
    let entries = WalkDir::new(from)
        .into_iter()
        .filter_entry(|entry| !is_workspace(entry));
    let mut bytes = 0;
    let mut links = Vec::new();
    let mut left_out = Vec::new();
    for (count, entry) in entries.enumerate() {
        let entry = entry?;
        let within = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        let copy: PathBuf = to.components().chain(within.components()).collect();
        let kind = entry.file_type();
        bytes += entry.metadata()?.len();
        if bytes > MOST_BYTES || count > MOST_FILES {
            return Err(io::Error::other("it holds over 1 GiB or 50,000 files"));
        }
        if kind.is_dir() {
            fs::create_dir_all(&copy)?;
        } else if kind.is_file() {
            process::copy_file(entry.path(), &copy)?;
        } else if kind.is_symlink()
            && let Some(target) = link_target(entry.path())
        {
            links.push((target, copy, within.to_owned()));
        } else {
            left_out.push(within.to_owned());
        }
    }
    // Last, because Windows has to see whether a link leads to a file or to a folder.
    for (target, copy, within) in links {
        if process::link(&target, &copy).is_err() {
            left_out.push(within);
        }
    }
    left_out.sort();
    Ok(left_out)
}

/// Makes an empty folder, whatever a run has left in its place.
fn clear(folder: &Path) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    with_retries(parent, || {
        remove(folder)?;
        fs::create_dir_all(folder)
    })
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => fs::remove_file(path),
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
