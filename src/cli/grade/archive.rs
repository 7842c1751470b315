//! Unpacks a zip, within limits and never outside its folder.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read},
    path::{Component, Path, PathBuf},
};

use zip::ZipArchive;

use crate::{grade::Submission, text::safe::quoted};

pub fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") && !path.is_dir()
}

/// Writes nothing until every name and size has been checked. A link becomes a file of text.
pub fn unpack(zip: &Path, folder: &Path) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    if archive.len() > Submission::MOST_FILES {
        return Err(io::Error::other("it holds over 50,000 files"));
    }
    let (mut paths, mut bytes) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        paths.push(folder.join(relative_path(&file.name()?)?));
        bytes = bytes.saturating_add(file.size());
    }
    if bytes > Submission::MOST_BYTES {
        return Err(io::Error::other("it unpacks to over 1 GiB"));
    }

    fs::create_dir_all(folder)?;
    for (index, path) in paths.iter().enumerate() {
        let mut file = archive.by_index(index)?;
        if file.is_dir() {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let size = file.size();
        // The limit was held against the sizes that the zip states, so they must be true.
        if io::copy(&mut file.by_ref().take(size + 1), &mut File::create(path)?)? > size {
            return Err(io::Error::other("a file in it is larger than it says"));
        }
    }
    Ok(())
}

/// Some of Windows' tools put `\` between folders.
fn relative_path(name: &str) -> io::Result<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !path.components().all(stays_inside) {
        let cause = format!("the name {} leads out of its folder", quoted(name));
        return Err(io::Error::other(cause));
    }
    Ok(path)
}
