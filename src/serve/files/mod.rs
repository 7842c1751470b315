//! The files that a class leaves behind, which the teacher may open and save over at any moment.
//!
//! The class's own memory is the truth about its marks, and the file is the truth about everything
//! else. So each save reads the file, writes into it whatever it lacks, and replaces it whole
//! or, for new rows of the results, adds to its end.
//!
//! | File | Its job |
//! |---|---|
//! | `writer` | the thread that keeps the files, so that no screen waits for a disk |
//! | `ledger` | what the two files' memories have in common |
//! | `results` | the finishes, and which of them a table lacks |
//! | `gradebook` | the marks, and which cells they may go in |
//! | `heading` | the dated headings of the gradebook's columns |
//! | `keeper` | keeps one file in step with its ledger, and says what is wrong |
//! | `disk` | reads and writes a file that another program may be writing |

mod disk;
mod gradebook;
mod heading;
mod keeper;
mod ledger;
mod results;
#[cfg(test)]
mod tests;
pub mod writer;

use std::{fs, path::Path};

pub use gradebook::Column;
use gradebook::Gradebook;
use jiff::{Timestamp, ZonedDateTime, civil::Date};
use keeper::Keeper;
pub use keeper::Report;
pub use results::ResultRow;
use results::Results;

use crate::text::{BadInput, refuse};

/// A class's results file and gradebook, either of which may be absent.
///
/// Only [`open`](Self::open), [`save`](Self::save) and [`close`](Self::close) touch the disk. They
/// can take a good part of a second, so call them where no screen waits.
pub struct ClassFiles {
    results: Option<Keeper<Results>>,
    gradebook: Option<Keeper<Gradebook>>,
}

impl ClassFiles {
    /// Makes the files that do not exist, and finds out now whether the others can be read and
    /// written. `bom` gives a byte-order mark to each file that is in UTF-8.
    pub fn open(
        results: Option<&Path>,
        gradebook: Option<&Path>,
        bom: bool,
    ) -> Result<Self, BadInput> {
        if let Some((results, gradebook)) = results.zip(gradebook)
            && is_same_file(results, gradebook)
        {
            refuse!("--results and --gradebook name the same file. Give each its own");
        }
        Ok(Self {
            results: results.map(|path| Keeper::open(path, bom)).transpose()?,
            gradebook: gradebook.map(|path| Keeper::open(path, bom)).transpose()?,
        })
    }

    /// Adds a row to the results, with the present time. The gradebook takes a [`mark`](Self::mark).
    pub fn finish(&mut self, finish: &ResultRow) {
        if let Some(results) = &mut self.results {
            results.edit().add(finish, Timestamp::now());
        }
    }

    /// Marks a student as present today.
    pub fn present(&mut self, name: &str) {
        if let Some(gradebook) = &mut self.gradebook {
            gradebook.edit().present(name, today());
        }
    }

    /// Adds a column for a question or a challenge. The title `challenge, 4 disks` gives a heading
    /// like `2026-03-09 #2 challenge, 4 disks`.
    pub fn add_column(&mut self, title: &str) -> Column {
        match &mut self.gradebook {
            Some(gradebook) => gradebook.edit().add_column(title, today()),
            None => Column::default(),
        }
    }

    /// Today's column with this title, added if there is none. For a lesson's question, which
    /// students reach each in their own time.
    pub fn column(&mut self, title: &str) -> Column {
        match &mut self.gradebook {
            Some(gradebook) => gradebook.edit().column(title, today()),
            None => Column::default(),
        }
    }

    /// Gives a student 1 or 0. A 1 replaces a 0, and nothing replaces a 1.
    pub fn mark(&mut self, name: &str, column: Column, is_right: bool) {
        if let Some(gradebook) = &mut self.gradebook {
            gradebook.edit().mark(name, column, is_right);
        }
    }

    /// Writes all that is new, and puts back what a stale save has removed. Call it about once a
    /// second even if nothing is new. What cannot be written is kept for the next call.
    pub fn save(&mut self) -> Report {
        let mut report = Report::default();
        if let Some(results) = &mut self.results {
            results.save(&mut report);
        }
        if let Some(gradebook) = &mut self.gradebook {
            gradebook.save(&mut report);
        }
        report
    }

    /// Saves for the last time. An error has the cause and the unsaved rows, ready to print.
    pub fn close(self) -> Result<(), String> {
        let unsaved = [
            self.results.and_then(Keeper::close),
            self.gradebook.and_then(Keeper::close),
        ];
        let unsaved: Vec<String> = unsaved.into_iter().flatten().collect();
        if unsaved.is_empty() {
            Ok(())
        } else {
            Err(unsaved.join("\n"))
        }
    }
}

/// In the teacher's time zone: by UTC, an evening class in America would be dated tomorrow.
fn today() -> Date {
    ZonedDateTime::now().date()
}

/// Also true of two names for a file that is yet to be made.
fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = disk::follow_links(path);
        let folder = fs::canonicalize(disk::folder_of(&path)).ok()?;
        fs::canonicalize(&path)
            .ok()
            .or(Some(folder.join(path.file_name()?)))
    };
    place(one).is_some_and(|one| Some(one) == place(other))
}
