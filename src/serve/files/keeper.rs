//! Keeps one file in step with its ledger, and says in the teacher's words what stands in the way.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use jiff::ZonedDateTime;

use super::{disk::DiskFile, ledger::Ledger};
use crate::{
    table::Sheet,
    text::{BadInput, safe},
};

/// How often a save is tried again while another program is writing the file.
const RETRIES: usize = 2;

/// What the teacher should be told after a save.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Why a file is behind. It is given at every save until the file has caught up.
    pub troubles: Vec<String>,
    /// What was done unasked, such as putting rows back. Each is given once, and may name a student.
    pub notices: Vec<String>,
}

/// A file and the ledger that belongs in it.
pub struct Keeper<L> {
    file: DiskFile,
    ledger: L,
    /// The table written last, which spares reading a long file again for each new row.
    table: Option<Sheet>,
    wants_bom: bool,
    /// The ledger has something that it has never written.
    has_news: bool,
    /// The file is not the one written last, so it may lack anything.
    is_foreign: bool,
    /// Tells this class's side files from another's.
    started: String,
    /// The side file that stands in while the file cannot be written, and its contents.
    rescue: Option<(PathBuf, Vec<u8>)>,
}

impl<L: Ledger> Keeper<L> {
    /// Refuses a file that could not be kept.
    pub fn open(path: &Path, wants_bom: bool) -> Result<Self, BadInput> {
        let refusal = |error| BadInput(complaint::<L>(path, &error));
        let mut keeper = Self {
            file: DiskFile::open(path, L::IS_LOG).map_err(refusal)?,
            ledger: L::default(),
            table: None,
            wants_bom,
            has_news: true,
            is_foreign: true,
            started: ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S").to_string(),
            rescue: None,
        };
        keeper.bring_up_to_date().map_err(refusal)?;
        Ok(keeper)
    }

    /// The ledger, to add something that the next save will write.
    pub fn edit(&mut self) -> &mut L {
        self.has_news = true;
        &mut self.ledger
    }

    /// Brings the file up to date, or else the side file.
    pub fn save(&mut self, report: &mut Report) {
        match self.catch_up() {
            Ok(notices) => {
                let path = shown(self.file.path());
                let notices = notices.iter().map(|notice| format!("{path}: {notice}"));
                report.notices.extend(notices);
            }
            Err(error) => {
                let complaint = complaint::<L>(self.file.path(), &error);
                let comfort = match self.write_rescue() {
                    Some(path) => format!("Meanwhile this class is saved in {}", shown(path)),
                    None => "hanoi keeps trying, and prints what is unsaved at the end".to_owned(),
                };
                report.troubles.push(format!("{complaint}. {comfort}"));
            }
        }
    }

    /// Saves for the last time. If that fails, gives the cause and the unsaved rows.
    pub fn close(mut self) -> Option<String> {
        let error = self.catch_up().err()?;
        let complaint = complaint::<L>(self.file.path(), &error);
        let copy = self.write_rescue().map(shown);
        let copy = copy.map_or_else(String::new, |path| format!(", also saved in {path}"));
        let rows = String::from_utf8_lossy(&self.unsaved()).replace('\u{feff}', "");
        Some(format!(
            "{complaint}. It may lack these rows{copy}:\n{rows}"
        ))
    }

    /// Waits out a spreadsheet's save, since a student sees "Solved" as soon as this returns.
    fn catch_up(&mut self) -> io::Result<Vec<String>> {
        for _ in 0..RETRIES {
            match self.bring_up_to_date() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
        self.bring_up_to_date()
    }

    fn bring_up_to_date(&mut self) -> io::Result<Vec<String>> {
        let look = self.file.look()?;
        self.is_foreign = look.contents() != Some(self.file.written());
        if !self.is_foreign && !self.has_news && self.rescue.is_none() {
            return Ok(Vec::new());
        }
        let mut notices = Vec::new();
        let found = look.contents().filter(|bytes| !is_blank::<L>(bytes));
        let is_new = self.file.written().is_empty();
        if found.is_none() && !is_new && self.is_foreign {
            notices.push("it was gone or empty, so it was made again".to_owned());
        }
        let start = found.unwrap_or(if is_new || L::IS_LOG {
            L::NEW_FILE.as_bytes()
        } else {
            self.file.written()
        });
        let mut table = match self.table.take() {
            Some(table) if !self.is_foreign => table,
            _ => read(start).map_err(io::Error::other)?,
        };
        let mut ledger = self.ledger.clone();
        let written = ledger.write_into(&mut table, self.is_foreign);
        notices.extend(written.map_err(io::Error::other)?);
        if self.wants_bom {
            table.add_byte_order_mark();
        }
        let bytes = match table.to_bytes() {
            Some(bytes) => bytes,
            None => {
                // An old encoding can only be guessed, so keep the bytes in case the guess is wrong.
                let label = format!("before-utf8-{}", self.started);
                let copy = shown(&self.file.write_beside(&label, start)?);
                notices.push(format!(
                    "it is now in UTF-8, since {} cannot spell a name. The old file is {copy}",
                    table.guessed_encoding().unwrap_or_default()
                ));
                table.convert_to_utf8()
            }
        };
        self.file.write(&look, bytes)?;
        self.ledger = ledger;
        self.table = Some(table);
        self.has_news = false;
        self.is_foreign = false;
        if let Some((path, _)) = self.rescue.take() {
            _ = fs::remove_file(path);
        }
        Ok(notices)
    }

    /// A table of its own, with all that the file may lack.
    fn unsaved(&self) -> Vec<u8> {
        let table = read(L::NEW_FILE.as_bytes()).and_then(|mut table| {
            self.ledger
                .clone()
                .write_into(&mut table, self.is_foreign)?;
            Ok(table.convert_to_utf8())
        });
        table.unwrap_or_default()
    }

    /// Excel on Windows locks a file for as long as it shows it, which may be the whole class. The
    /// side file keeps the marks from a crash in that time.
    fn write_rescue(&mut self) -> Option<&Path> {
        let bytes = self.unsaved();
        let is_current = self.rescue.as_ref().is_some_and(|(_, old)| *old == bytes);
        if self.file.is_stream() {
            return None;
        } else if !is_current {
            let label = format!("unsaved-{}", self.started);
            self.rescue = Some((self.file.write_beside(&label, &bytes).ok()?, bytes));
        }
        self.rescue.as_ref().map(|(path, _)| path.as_path())
    }
}

/// Whether a file holds nothing, or only the start of a header that a full disk cut short.
fn is_blank<L: Ledger>(bytes: &[u8]) -> bool {
    let text = match bytes {
        b"\xff\xfe" | b"\xfe\xff" => b"",
        _ => bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
    };
    let text = text.trim_ascii();
    let header = L::NEW_FILE
        .trim_start_matches('\u{feff}')
        .trim_end()
        .as_bytes();
    text.is_empty() || (text.len() < header.len() && header.starts_with(text))
}

fn read(bytes: &[u8]) -> Result<Sheet, BadInput> {
    let sheet = Sheet::read(bytes, |row| row.column(&["name"]).is_some())?;
    if sheet.header().width() == 0 {
        return Err(BadInput("it has no column headed 'name'".to_owned()));
    }
    Ok(sheet)
}

fn shown(path: &Path) -> String {
    safe::printable(&path.to_string_lossy())
}

fn complaint<L: Ledger>(path: &Path, error: &io::Error) -> String {
    let text = error.to_string();
    let cause = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full",
        ErrorKind::FileTooLarge => "it has reached the limit on a file's size",
        ErrorKind::NotFound => "its folder does not exist",
        ErrorKind::WouldBlock => "nothing is reading it",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            "it or its folder is read-only, or a spreadsheet has it open"
        }
        // Windows' sharing and lock violations have no kind of their own. On Unix the same numbers
        // mean other things, which do have one or cannot happen to a file.
        kind if kind != ErrorKind::BrokenPipe && matches!(error.raw_os_error(), Some(32 | 33)) => {
            "a spreadsheet has it open, and must close it first"
        }
        _ => &text,
    };
    format!("cannot write the {} to {}: {cause}", L::NOUN, shown(path))
}
