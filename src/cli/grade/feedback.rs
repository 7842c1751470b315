//! `--feedback`: each student's own report, in a folder or a zip.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::archive::is_zip;
use crate::{
    gradebook::Label,
    text::{BadInput, refuse, safe::printable},
};

/// It follows the start of the name that the site gave to the student's program.
const FILE_NAME: &str = "feedback.txt";

/// Refuses, before anything is marked, a destination that would cost the teacher a file.
pub fn check(destination: &Path, submissions: &[PathBuf]) -> Result<(), BadInput> {
    let shown = printable(&destination.to_string_lossy());
    let parent = Path::new(".").join(destination).with_file_name("");
    let Ok(nearest) = destination.canonicalize().or(parent.canonicalize()) else {
        refuse!("cannot write the feedback to {shown}: the folder above it does not exist");
    };
    let mut submissions = submissions.iter().flat_map(|path| path.canonicalize());
    if submissions.any(|path| nearest.starts_with(path)) {
        refuse!("--feedback {shown} would write into a submission: name another place");
    }
    if destination.is_file() && !is_earlier_feedback(destination) {
        refuse!("--feedback {shown} would replace a file that is not feedback: name another");
    }
    Ok(())
}

fn is_earlier_feedback(path: &Path) -> bool {
    let Ok(Ok(archive)) = File::open(path).map(ZipArchive::new) else {
        return false;
    };
    let mut names = archive.file_names_raw();
    is_zip(path) && names.all(|name| name.ends_with(FILE_NAME.as_bytes()))
}

pub fn write<'a>(
    destination: &Path,
    reports: impl Iterator<Item = (&'a Label, String)>,
) -> Result<(), BadInput> {
    let files = reports.map(|(label, text)| (format!("{}{FILE_NAME}", label.prefix), text + "\n"));
    let reports = &Vec::from_iter(files);
    let written = if is_zip(destination) {
        write_zip(destination, reports)
    } else {
        write_folder(destination, reports)
    };
    let shown = printable(&destination.to_string_lossy());
    written.map_err(|error| BadInput(format!("cannot write the feedback to {shown}: {error}")))
}

fn write_zip(path: &Path, reports: &[(String, String)]) -> io::Result<()> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, text) in reports {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    fs::write(path, zip.finish()?.into_inner())
}

fn write_folder(folder: &Path, reports: &[(String, String)]) -> io::Result<()> {
    for (name, text) in reports {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}
