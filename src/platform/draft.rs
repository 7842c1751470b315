//! The one way to write a whole file. The bytes go to a *draft* beside it, which then takes its name,
//! so a crash at any moment leaves the old file or the new.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::files::sync;

const MAX_LINKS: usize = 40;

/// Who may read a new file. One that exists keeps its permissions.
#[derive(Clone, Copy)]
pub enum Readers {
    Owner,
    Usual,
}

/// Makes a file hold `bytes`, or else leaves it as it is.
pub fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let target = follow_links(path);
    fs::rename(write(&target, bytes, readers)?, target)
}

/// A closed draft that holds `bytes` safely on the disk. It is removed when dropped.
pub fn write(target: &Path, bytes: &[u8], readers: Readers) -> io::Result<TempPath> {
    let (prefix, folder) = (prefix(target), folder_of(target));
    let mut builder = tempfile::Builder::new();
    builder.prefix(&prefix);
    let mut draft = match readers {
        Readers::Owner => builder.tempfile_in(folder)?,
        Readers::Usual => builder.make_in(folder, |path| File::create_new(path))?,
    };
    if let Ok(metadata) = fs::metadata(target) {
        // A memory stick has no permissions to set.
        _ = draft.as_file().set_permissions(metadata.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    sync(draft.as_file())?;
    Ok(draft.into_temp_path())
}

/// Removes the drafts that a killed program left.
pub fn remove_old(target: &Path) {
    let prefix = prefix(target);
    let entries = fs::read_dir(folder_of(target)).into_iter().flatten();
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    // A name may be as long as the system allows, and the draft's has to fit too.
    format!(".{name:.40}.hanoi-draft-")
}

/// The file that a symbolic link leads to, even if it is yet to be made. Replacing the link itself
/// would leave that file behind.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}
