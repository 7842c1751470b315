//! The outputs that `--keep` saves: a folder for each submission, with `3.txt` for what it printed
//! with 3 disks, and `3.err` for its errors.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{plan::Submission, run::Ran};
use crate::{
    puzzle::Disks,
    text::{BadInput, refuse, safe::printable},
};

const BUILD: &str = "build";

/// Gives each submission a folder under `keep`: its path, without the start that all of them share.
/// So `class/ann/hanoi.py` and `class/bo/hanoi.py` get `ann/hanoi.py` and `bo/hanoi.py`.
pub fn folder_for_each(submissions: &mut [Submission], keep: &Path) -> Result<(), BadInput> {
    let shown = printable(&keep.to_string_lossy());
    let failure = |error| BadInput(format!("cannot keep the outputs in {shown}: {error}"));
    let paths = submissions.iter().map(|one| located(&one.path));
    let paths = paths.collect::<io::Result<Vec<_>>>().map_err(failure)?;
    let is_above = |start: &Path, path: &PathBuf| path.starts_with(start) && path != start;
    let mut starts = paths.iter().take(1).flat_map(|first| first.ancestors());
    let shared = starts.find(|start| paths.iter().all(|path| is_above(start, path)));

    let real_keep = resolved(keep).map_err(failure)?;
    for (submission, path) in submissions.iter_mut().zip(&paths) {
        let Some(name) = shared.and_then(|shared| path.strip_prefix(shared).ok()) else {
            refuse!("--keep needs all the submissions on one drive");
        };
        let real_folder = real_keep.join(name);
        if paths.iter().any(|path| real_folder.starts_with(path)) {
            refuse!("--keep {shown} would write into a submission: name another folder");
        }
        submission.keep = Some(keep.join(name));
    }
    fs::create_dir_all(keep).map_err(failure)
}

/// An absolute path without links, for a folder that may not exist yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = Path::new(".").join(path);
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) if !parent.as_os_str().is_empty() => {
            Ok(resolved(parent)?.join(name))
        }
        (found, ..) => found,
    }
}

/// An absolute path without `..`, which keeps the name that the teacher gave, even a link's.
fn located(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => Ok(resolved(parent)?.join(name)),
        _ => path.canonicalize(),
    }
}

/// Saves a run's outputs, or without `disks` the build's.
pub fn save(folder: &Path, disks: Option<Disks>, ran: &Ran) -> io::Result<()> {
    let name = disks.map_or(BUILD.to_owned(), |disks| disks.get().to_string());
    fs::create_dir_all(folder)?;
    if disks.is_some() || !ran.output.is_empty() {
        fs::write(folder.join(format!("{name}.txt")), &ran.output)?;
    }
    let errors = folder.join(format!("{name}.err"));
    if ran.errors.is_empty() {
        // An earlier try at this size may have had some.
        _ = fs::remove_file(errors);
        return Ok(());
    }
    fs::write(errors, &ran.errors)
}

/// Removes what an earlier marking saved under the names that this one uses, since it would pass
/// for today's.
pub fn forget(folder: &Path, sizes: &[Disks]) {
    let names = sizes.iter().map(|disks| disks.get().to_string());
    for name in names.chain([BUILD.to_owned()]) {
        _ = fs::remove_file(folder.join(format!("{name}.txt")));
        _ = fs::remove_file(folder.join(format!("{name}.err")));
    }
}
