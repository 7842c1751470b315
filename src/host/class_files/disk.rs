//! Reads and replaces a file that a spreadsheet may be saving at the same moment.
//!
//! No lock that spreadsheets obey exists, so there are three guards. A file that has just changed is
//! left until it is still. It is read once more just before it is replaced. And the replaced file is
//! kept open for a while, since a slow program may still be writing to it, though it has no name.

use std::{
    collections::VecDeque,
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant, SystemTime},
};

use tempfile::NamedTempFile;

use crate::text::table::read_file;

/// How long a file must stay the same to count as saved.
const SETTLING_TIME: Duration = Duration::from_millis(200);
const WATCH_REPLACED_FOR: Duration = Duration::from_secs(30);
const MAX_REPLACED: usize = 30;
const MAX_LINKS: usize = 40;

/// One of a class's files.
pub struct DiskFile {
    path: PathBuf,
    /// Set if the path is a pipe or a device, which can only be added to.
    stream: Option<File>,
    /// What the file held after the last write.
    written: Vec<u8>,
    /// Newest first.
    replaced: VecDeque<Replaced>,
}

/// What a look at the file found.
pub struct Look {
    /// None if there is no file.
    at_path: Option<Vec<u8>>,
    /// What a program went on to write to a file that had been replaced.
    late_save: Option<Vec<u8>>,
}

impl Look {
    /// The newest contents. None if there is no file.
    pub fn contents(&self) -> Option<&[u8]> {
        self.late_save.as_deref().or(self.at_path.as_deref())
    }
}

struct Replaced {
    file: File,
    when: Instant,
    /// Its stamp when all that it held had been taken over, and at the last look.
    taken: Stamp,
    seen: Stamp,
}

type Stamp = Option<(u64, SystemTime)>;

fn stamp(file: &File) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl DiskFile {
    /// Finds out whether the file can be written, if it exists. Only a log may be a pipe, a device,
    /// or in a folder where no file can be made.
    pub fn open(path: &Path, is_log: bool) -> io::Result<Self> {
        let mut stream = None;
        if let Some(file) = open_existing(path)? {
            // `/dev/stdout` may lead to a plain file, which the shell has open and must keep.
            let is_stream = !file.metadata()?.is_file()
                || ["/dev/stdout", "/dev/stderr", "/dev/fd"]
                    .iter()
                    .any(|name| path.starts_with(name));
            if is_stream && !is_log {
                return Err(io::Error::other("it is not an ordinary file"));
            } else if !is_log {
                draft_beside(&follow_links(path))?;
            }
            stream = is_stream.then_some(file);
        }
        remove_old_drafts(&follow_links(path));
        Ok(Self {
            path: path.to_owned(),
            stream,
            written: Vec::new(),
            replaced: VecDeque::new(),
        })
    }

    /// The path, as the teacher gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the path is a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// What the file held after the last write.
    pub fn written(&self) -> &[u8] {
        &self.written
    }

    /// Reads the file. Fails with [`ErrorKind::Interrupted`] while another program is writing it.
    pub fn look(&mut self) -> io::Result<Look> {
        let first = self.read()?;
        if self.written.is_empty() || first.contents() == Some(&self.written) {
            return Ok(first);
        }
        let modified = fs::metadata(&self.path).and_then(|file| file.modified());
        let age = modified.ok().and_then(|time| time.elapsed().ok());
        if first.late_save.is_none() && age.is_some_and(|age| age > SETTLING_TIME) {
            return Ok(first);
        }
        thread::sleep(SETTLING_TIME);
        let second = self.read()?;
        if second.contents() == first.contents() {
            Ok(second)
        } else {
            Err(being_saved())
        }
    }

    fn read(&mut self) -> io::Result<Look> {
        let at_path = match self.stream {
            Some(_) => Some(self.written.clone()),
            None => if_found(read_file(&self.path))?,
        };
        let mut late_save = None;
        for old in self.replaced.iter_mut().rev() {
            old.seen = stamp(&old.file);
            // A save at the path itself is newer than one that began before we replaced the file.
            if old.seen != old.taken && at_path.as_ref() == Some(&self.written) {
                let mut bytes = Vec::new();
                old.file.rewind()?;
                old.file.read_to_end(&mut bytes)?;
                late_save = Some(bytes);
            }
        }
        self.replaced
            .retain(|old| old.seen != old.taken || old.when.elapsed() < WATCH_REPLACED_FOR);
        Ok(Look { at_path, late_save })
    }

    /// Makes the file hold `bytes`, or else leaves it as it is. Fails with
    /// [`ErrorKind::Interrupted`] if it has changed since `look`.
    pub fn write(&mut self, look: &Look, bytes: Vec<u8>) -> io::Result<()> {
        if let Some(stream) = &mut self.stream {
            stream.write_all(bytes.get(self.written.len()..).unwrap_or_default())?;
        } else if look.at_path.as_ref() != Some(&bytes) {
            self.replace(look, &bytes).inspect_err(|_| {
                // Open files take up room, which a full disk needs.
                self.replaced.retain(|old| old.seen != old.taken);
            })?;
        }
        for old in &mut self.replaced {
            old.taken = old.seen;
        }
        self.written = bytes;
        Ok(())
    }

    fn replace(&mut self, look: &Look, bytes: &[u8]) -> io::Result<()> {
        let target = follow_links(&self.path);
        // A rename would replace even a read-only file, so ask for the right to write first.
        let old = open_existing(&target)?;
        let draft = match (write_draft(&target, bytes), &old, &look.at_path) {
            (Err(error), Some(old), Some(start))
                if is_forbidden(&error) && bytes.starts_with(start) =>
            {
                return append_whole(old, &bytes[start.len()..]);
            }
            (draft, ..) => draft?,
        };
        // Windows would not let a spreadsheet open a file that we have open for writing.
        drop(old);
        let old = if_found(File::open(&target))?.map(|file| (stamp(&file), file));
        if if_found(read_file(&target))? != look.at_path {
            return Err(being_saved());
        }
        if fs::rename(&draft, &target).is_err() {
            // Some of Windows' file systems cannot replace a file that is open at all.
            drop(old);
            fs::rename(&draft, &target)?;
        } else if let Some((taken, file)) = old {
            self.replaced.truncate(MAX_REPLACED);
            self.replaced.push_front(Replaced {
                file,
                when: Instant::now(),
                taken,
                seen: taken,
            });
        }
        // This makes the rename outlast a power cut, on the systems that can open a folder.
        _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Writes a file next to this one and as private, such as `marks.LABEL.csv` for `marks.csv`.
    pub fn write_beside(&self, label: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.path.with_extension(format!("{label}.csv"));
        fs::rename(write_draft(&self.path, bytes)?, &path)?;
        Ok(path)
    }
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

fn being_saved() -> io::Error {
    io::Error::new(ErrorKind::Interrupted, "another program is saving it")
}

fn is_forbidden(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem
    )
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Opens for reading too, or a pipe with no reader yet would block.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    if_found(OpenOptions::new().read(true).append(true).open(path))
}

/// For a folder where no draft can be made. Half a row is cut off again.
fn append_whole(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(bytes)
        .and_then(|()| file.sync_data())
        .inspect_err(|_| _ = file.set_len(length))
}

fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    // A name may be as long as the system allows, and the draft's has to fit too.
    format!(".{name:.40}.hanoi-draft-")
}

/// An empty file, removed again when dropped. It has an ordinary new file's permissions.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(&draft_prefix(target))
        .make_in(folder_of(target), |path| File::create_new(path))
}

/// A closed file that holds `bytes` safely on the disk, with the permissions of `target`.
fn write_draft(target: &Path, bytes: &[u8]) -> io::Result<tempfile::TempPath> {
    let (mut file, path) = draft_beside(target)?.into_parts();
    if let Ok(metadata) = fs::metadata(target) {
        // A memory stick has no permissions to set.
        _ = file.set_permissions(metadata.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(path)
}

/// Those that a killed server left.
fn remove_old_drafts(target: &Path) {
    let prefix = draft_prefix(target);
    for entry in fs::read_dir(folder_of(target))
        .into_iter()
        .flatten()
        .flatten()
    {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            _ = fs::remove_file(entry.path());
        }
    }
}
