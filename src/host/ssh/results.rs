//! The results file: one CSV row for each finished attempt. Teachers keep these files, so the
//! columns may only ever be added to, at the end.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    app::class::Finish,
    text::{
        BadInput,
        safe::{csv_line, printable},
    },
};

const HEADER: &str = "time,name,seat,challenge,disks,rules,start,moves,fewest,hints,undos";

pub struct Results {
    file: File,
    path: PathBuf,
    /// What a full disk has refused. It goes out before the next row.
    pub unwritten: Vec<u8>,
}

/// The time in UTC, as RFC 3339.
pub fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

impl Results {
    /// Opens the file for appending, and finds out now whether it can be written.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        let (file, unwritten) = open(path).map_err(|error| refusal(path, &error))?;
        let is_used = file.metadata().is_ok_and(|file| file.len() > 0);
        if is_used && unwritten.trim_ascii() == HEADER.as_bytes() && !holds_cut_header(path) {
            return Err(refusal(
                path,
                &io::Error::other(
                    "it holds something else, since it lacks the header of hanoi's results. Name another file",
                ),
            ));
        }
        let mut results = Self {
            file,
            path: path.to_owned(),
            unwritten,
        };
        results.flush()?;
        Ok(results)
    }

    pub fn append(&mut self, student: &str, seat: u64, finish: &Finish) -> Result<(), BadInput> {
        let attempt = &finish.attempt;
        let row = csv_line([
            now(),
            student.to_owned(),
            seat.to_string(),
            finish
                .challenge
                .map(|number| number.0.to_string())
                .unwrap_or_default(),
            attempt.start.disks().get().to_string(),
            attempt.solver.rules().name().to_owned(),
            attempt.start.to_string(),
            attempt.moves.to_string(),
            attempt.fewest.to_string(),
            attempt.hints.to_string(),
            attempt.undos.to_string(),
        ]);
        self.unwritten
            .extend(row.map_err(|error| refusal(&self.path, &error))?);
        self.flush()
    }

    pub fn flush(&mut self) -> Result<(), BadInput> {
        self.write_out()
            .map_err(|error| refusal(&self.path, &error))
    }

    fn write_out(&mut self) -> io::Result<()> {
        // A spreadsheet saves by replacing the file, and rows added to the old one would be lost.
        let identity = |file: fs::Metadata| (file.len(), file.modified().ok());
        if !self.unwritten.is_empty()
            && fs::metadata(&self.path).map(identity).ok() != Some(identity(self.file.metadata()?))
        {
            let (file, preamble) = open(&self.path)?;
            self.file = file;
            self.unwritten.splice(..0, preamble);
        }
        while !self.unwritten.is_empty() {
            match self.file.write(&self.unwritten)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => _ = self.unwritten.drain(..written),
            }
        }
        if self.file.metadata()?.is_file() {
            self.file.sync_data()
        } else {
            Ok(())
        }
    }
}

fn open(path: &Path) -> io::Result<(File, Vec<u8>)> {
    let file = OpenOptions::new()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let preamble = preamble(&file)?.into_bytes();
    Ok((file, preamble))
}

/// A blank file, or one whose header a full disk cut short.
fn holds_cut_header(path: &Path) -> bool {
    fs::read_to_string(path)
        .is_ok_and(|text| HEADER.starts_with(text.trim_start_matches('\u{feff}').trim()))
}

fn refusal(path: &Path, error: &io::Error) -> BadInput {
    BadInput(format!(
        "cannot write the results to {}: {error}",
        printable(&path.to_string_lossy())
    ))
}

/// What has to come before the first new row: the end of a cut line, and the header if the file
/// does not have it yet.
fn preamble(file: &File) -> io::Result<String> {
    let (mut has_header, mut is_cut) = (false, false);
    let (mut lines, mut line) = (BufReader::new(file), Vec::new());
    while file.metadata()?.is_file() && lines.read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        if text.contains('\0') || text.starts_with("-----BEGIN") {
            return Err(io::Error::other(
                "it is not a CSV file in UTF-8, and adding to it would spoil it",
            ));
        }
        has_header |= text.replace(['\u{feff}', '"'], "").starts_with(HEADER);
        is_cut = !text.ends_with('\n');
        line.clear();
    }
    let header = if has_header {
        String::new()
    } else {
        format!("{HEADER}\n")
    };
    Ok(if is_cut {
        format!("\n{header}")
    } else {
        header
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Disks, Solver};

    fn names(path: &Path) -> Vec<String> {
        let text = fs::read_to_string(path).unwrap();
        text.lines()
            .filter_map(|line| Some(line.split(',').nth(1)?.to_owned()))
            .collect()
    }

    #[test]
    fn no_row_is_lost_to_a_disk_that_refuses_it_or_a_file_that_is_moved() {
        let folder = tempfile::tempdir().unwrap();
        let (path, attempt) = (
            folder.path().join("class"),
            Finish {
                challenge: None,
                attempt: crate::app::attempt::Attempt::usual(Disks::capped(1), Solver::Dave),
            },
        );
        let mut results = Results::open(&path).unwrap();
        let writable = std::mem::replace(&mut results.file, File::open(&path).unwrap());
        assert!(results.append("ann", 1, &attempt).is_err());
        results.file = writable;
        results.append("bo", 2, &attempt).unwrap();
        assert_eq!(names(&path), ["name", "ann", "bo"]);

        fs::rename(&path, folder.path().join("earlier")).unwrap();
        results.append("cy", 3, &attempt).unwrap();
        assert_eq!(names(&path), ["name", "cy"]);
    }

    #[test]
    fn another_table_is_left_alone_and_a_blank_file_is_used() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "student,grade\n").unwrap();
        assert!(Results::open(file.path()).is_err_and(|error| error.0.contains("something else")));
        assert_eq!(names(file.path()), ["grade"]);
        fs::write(&file, "\n").unwrap();
        Results::open(file.path()).unwrap();
        assert_eq!(names(file.path()), ["name"]);
    }
}
