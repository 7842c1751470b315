//! Keeps one file in step with its ledger, and says in the teacher's words what stands in the way.

use std::{
    collections::HashSet,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use encoding_rs::Encoding;

use super::{Report, Settings, disk::DiskFile};
use crate::{
    gradebook::heading::find_column,
    table::Sheet,
    text::{BadInput, numeral::counted, safe},
};

/// How often a save is tried again while another program is writing the file.
const RETRIES: usize = 2;

/// All that this class has to put in one file, and how much of it has been written.
pub trait Ledger: Clone {
    /// What the teacher calls the file.
    const NOUN: &str;
    /// The contents of a new file.
    const NEW_FILE: &str;
    /// Whether the file is a log, which only grows at its end. A log can be sent to a pipe, and
    /// starts afresh if it is moved away.
    const IS_LOG: bool;

    fn read(bytes: &[u8]) -> Result<Sheet, BadInput>;

    /// Writes into `sheet` what it lacks, and gives the teacher's notices about that. The ledger
    /// takes the sheet for saved, so call this on a copy and keep the copy only once that is true.
    fn write_into(&mut self, sheet: &mut Sheet, origin: Origin) -> Result<Vec<String>, BadInput>;
}

/// Whether a file is the one written last. Any other may lack anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Ours,
    Foreign,
}

/// A file and the ledger that belongs in it.
pub struct Keeper<L> {
    file: DiskFile,
    pub ledger: L,
    /// What has been done unasked, and is yet to be reported.
    notices: Vec<String>,
    /// The one written last, which spares reading a long file again for each new row.
    sheet: Option<Sheet>,
    wants_bom: bool,
    /// The ledger has something that it has never written.
    has_news: bool,
    origin: Origin,
    /// The headings that the file began the class with. The ledger could not put those columns back.
    first_headings: Vec<String>,
    /// The side file that stands in while the file cannot be written, and its contents.
    rescue: Option<(PathBuf, Vec<u8>)>,
}

impl<L: Ledger> Keeper<L> {
    /// Refuses a file that could not be kept.
    pub fn open(path: &Path, settings: &Settings, ledger: L) -> Result<Self, BadInput> {
        let refusal = |error| BadInput(complaint::<L>(path, &error));
        let mut keeper = Self {
            file: DiskFile::open::<L>(path, settings.clock).map_err(refusal)?,
            ledger,
            notices: Vec::new(),
            sheet: None,
            wants_bom: settings.wants_bom,
            has_news: true,
            origin: Origin::Foreign,
            first_headings: Vec::new(),
            rescue: None,
        };
        keeper.notices = keeper.bring_up_to_date().map_err(refusal)?;
        let headings = keeper.sheet.iter().flat_map(|sheet| sheet.header().cells());
        keeper.first_headings = headings.map(String::from).collect();
        keeper.first_headings.retain(|it| !it.is_empty());
        Ok(keeper)
    }

    /// The ledger, to add something that the next save will write.
    pub fn edit(&mut self) -> &mut L {
        self.has_news = true;
        &mut self.ledger
    }

    /// Brings the file up to date, or else the side file.
    pub fn save(&mut self, report: &mut Report) {
        let Err(complaint) = self.catch_up(report) else {
            return;
        };
        let comfort = match self.write_rescue() {
            Some(path) => format!("Meanwhile this class is saved in {}", shown(path)),
            None => "hanoi keeps trying, and prints what is unsaved at the end".to_owned(),
        };
        report.troubles.push(format!("{complaint}. {comfort}"));
    }

    /// Saves for the last time. If that fails, the trouble has the unsaved rows.
    pub fn close(&mut self, report: &mut Report) {
        let Err(complaint) = self.catch_up(report) else {
            return;
        };
        let copy = self.write_rescue().map(shown);
        let copy = copy.map_or_else(String::new, |path| format!(", also saved in {path}"));
        let rows = String::from_utf8_lossy(&self.unsaved()).replace('\u{feff}', "");
        let trouble = format!("{complaint}. It may lack these rows{copy}:\n{rows}");
        report.troubles.push(trouble);
    }

    /// Waits out a spreadsheet's save, since a student sees "Solved" as soon as this returns.
    fn catch_up(&mut self, report: &mut Report) -> Result<(), String> {
        let mut outcome = self.bring_up_to_date();
        for _ in 0..RETRIES {
            if matches!(&outcome, Err(error) if error.kind() == ErrorKind::Interrupted) {
                outcome = self.bring_up_to_date();
            }
        }
        let path = &self.file.path;
        let notices = outcome.map_err(|error| complaint::<L>(path, &error))?;
        for notice in self.notices.drain(..).chain(notices) {
            report.notices.push(format!("{}: {notice}", shown(path)));
        }
        Ok(())
    }

    fn bring_up_to_date(&mut self) -> io::Result<Vec<String>> {
        let look = self.file.look()?;
        let written = &self.file.written[..];
        if look.as_deref() != Some(written) {
            self.origin = Origin::Foreign;
            self.sheet = None;
        } else if !self.has_news && self.rescue.is_none() {
            return Ok(Vec::new());
        }
        let mut notices = Vec::new();
        let found = look.as_deref().filter(|bytes| !is_blank(bytes));
        if found.is_none() && !written.is_empty() && self.origin == Origin::Foreign {
            notices.push("it was gone or empty, so it was made again".to_owned());
        }
        let start = match found {
            Some(found) => found,
            None if written.is_empty() || L::IS_LOG => L::NEW_FILE.as_bytes(),
            None => written,
        };
        let mut sheet = match self.sheet.take() {
            Some(sheet) => sheet,
            None => L::read(start).map_err(io::Error::other)?,
        };
        let mut ledger = self.ledger.clone();
        let news = ledger.write_into(&mut sheet, self.origin);
        notices.extend(news.map_err(io::Error::other)?);

        let keys: HashSet<_> = sheet.header().cells().collect();
        let is_kept = |it: &String| keys.contains(it.as_str()) || find_column(&sheet, it).is_some();
        let headings = self.first_headings.iter().cloned();
        let (kept, lost): (Vec<_>, Vec<_>) = headings.partition(is_kept);
        if let Some(first) = lost.first()
            && found.is_some()
        {
            // The count tells this copy from that of a later loss.
            let label = format!("fuller-{}", self.first_headings.len());
            let copy = shown(&self.file.write_beside(&label, written)?);
            let (count, first) = (counted(lost.len() as u64, "column"), safe::quoted(first));
            notices.push(format!(
                "a save dropped {count}, such as {first}. The fuller file is {copy}"
            ));
        }
        if self.wants_bom {
            sheet.add_byte_order_mark();
        }
        let bytes = match sheet.to_bytes() {
            Some(bytes) => bytes,
            None => {
                // An old encoding can only be guessed, so keep the bytes in case the guess is wrong.
                let copy = shown(&self.file.write_beside("before-utf8", start)?);
                notices.push(format!(
                    "it is now in UTF-8, to spell every name. The old file is {copy}"
                ));
                sheet.convert_to_utf8()
            }
        };
        self.file.write(look.as_deref(), bytes)?;
        self.ledger = ledger;
        self.sheet = Some(sheet);
        self.first_headings = kept;
        self.has_news = false;
        self.origin = Origin::Ours;
        if let Some((path, _)) = self.rescue.take() {
            _ = fs::remove_file(path);
        }
        Ok(notices)
    }

    /// A table of its own, with all that the file may lack.
    fn unsaved(&self) -> Vec<u8> {
        let bytes = L::read(L::NEW_FILE.as_bytes()).and_then(|mut sheet| {
            self.ledger.clone().write_into(&mut sheet, self.origin)?;
            Ok(sheet.convert_to_utf8())
        });
        bytes.unwrap_or_default()
    }

    /// Excel on Windows locks a file for as long as it shows it, which may be the whole class. The
    /// side file keeps the marks from a crash in that time.
    fn write_rescue(&mut self) -> Option<&Path> {
        if self.file.is_stream() {
            return None;
        }
        let bytes = self.unsaved();
        if self.rescue.as_ref().is_none_or(|(_, old)| *old != bytes) {
            self.rescue = Some((self.file.write_beside("unsaved", &bytes).ok()?, bytes));
        }
        self.rescue.as_ref().map(|(path, _)| path.as_path())
    }
}

/// Whether a file holds nothing but line breaks and a byte-order mark, as an emptied sheet does.
fn is_blank(bytes: &[u8]) -> bool {
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    bytes[mark..].trim_ascii().is_empty()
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
