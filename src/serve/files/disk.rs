//! Reads and writes a file that a spreadsheet may be saving at the same moment.
//!
//! No lock that spreadsheets obey exists, so there are three guards. A file that has just changed is
//! left until it is still. It is read once more just before it is replaced. And the replaced file is
//! kept open for a while, since a slow program may still be writing to it, though it has no name.

use std::{
    collections::VecDeque,
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use super::{Clock, keeper::Ledger};
use crate::{
    platform::{
        draft::{self, Readers, follow_links},
        files,
    },
    table::{read_file, read_whole},
};

/// How long a file must stay the same to count as saved.
const SETTLING_TIME: Duration = Duration::from_millis(200);
const WATCH_REPLACED_FOR: Duration = Duration::from_secs(30);
const MAX_REPLACED: usize = 30;

/// One of a class's files.
pub struct DiskFile {
    /// As the teacher gave it.
    pub path: PathBuf,
    is_log: bool,
    clock: Clock,
    /// Tells this class's side files from another's.
    started: String,
    stream: Option<Stream>,
    /// What the file held after the last write.
    pub written: Vec<u8>,
    /// Newest first.
    replaced: VecDeque<Replaced>,
}

/// A pipe or a device, which can only be added to. A write to a full one fails, and never waits.
struct Stream {
    file: File,
    /// How many bytes it has taken, also in writes that then failed.
    sent: usize,
}

impl Stream {
    /// Sends what is left of `bytes`, by lines, since a pipe takes a short write whole or not at all.
    fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        let rest = |sent| bytes.get(sent..).unwrap_or_default();
        while let Some(line) = rest(self.sent).split_inclusive(|&it| it == b'\n').next() {
            match self.file.write(line)? {
                0 => return Err(ErrorKind::WriteZero.into()),
                count => self.sent += count,
            }
        }
        Ok(())
    }
}

/// A file that no longer has a name.
struct Replaced {
    file: File,
    when: Instant,
    /// As of the last time that all it held was taken over.
    stamp: Stamp,
}

type Stamp = Option<(u64, SystemTime)>;

fn stamp(file: &File) -> Stamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl DiskFile {
    /// Finds out whether the file can be written, if it exists. Only a log may be a pipe, a device,
    /// or in a folder where no file can be made.
    pub fn open<L: Ledger>(path: &Path, clock: Clock) -> io::Result<Self> {
        let is_log = L::IS_LOG;
        let mut stream = None;
        if let Some(file) = if_found(for_appending().open(path))? {
            // `/dev/stdout` may lead to a plain file, which the shell has open and must keep.
            let outputs = ["/dev/stdout", "/dev/stderr", "/dev/fd"];
            let is_output = outputs.iter().any(|name| path.starts_with(name));
            let is_stream = is_output || !file.metadata()?.is_file();
            if is_stream && !is_log {
                return Err(io::Error::other("it is not an ordinary file"));
            } else if !is_log {
                draft::write(&follow_links(path), b"", Readers::Usual)?;
            } else if is_stream {
                let file = files::never_wait(&mut for_appending()).open(path)?;
                stream = Some(Stream { file, sent: 0 });
            }
        }
        draft::remove_old(&follow_links(path));
        Ok(Self {
            path: path.to_owned(),
            is_log,
            clock,
            started: (clock.now)().strftime("%Y-%m-%d-%H%M%S").to_string(),
            stream,
            written: Vec::new(),
            replaced: VecDeque::new(),
        })
    }

    /// Whether the path is a pipe or a device.
    pub fn is_stream(&self) -> bool {
        self.stream.is_some()
    }

    /// Reads the file, if there is one. Fails with [`ErrorKind::Interrupted`] while another program
    /// is writing it.
    pub fn look(&mut self) -> io::Result<Option<Vec<u8>>> {
        if self.is_stream() {
            return Ok(Some(self.written.clone()));
        }
        let found = self.read()?;
        let modified = fs::metadata(&self.path).and_then(|file| file.modified());
        let is_still = modified.is_ok_and(|time| time.elapsed().is_ok_and(|it| it > SETTLING_TIME));
        if !is_still && !self.written.is_empty() && found.as_ref() != Some(&self.written) {
            (self.clock.sleep)(SETTLING_TIME);
            if self.read()? != found {
                return Err(being_saved());
            }
        }
        Ok(found)
    }

    /// What a program went on to write to a replaced file is first put where it was meant to go.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        for old in self.replaced.iter_mut().rev() {
            let now = stamp(&old.file);
            if now != old.stamp {
                old.file.rewind()?;
                draft::replace(&self.path, &read_whole(&old.file)?, Readers::Usual)?;
                old.stamp = now;
            }
        }
        self.replaced
            .retain(|old| old.when.elapsed() < WATCH_REPLACED_FOR);
        if_found(read_file(&self.path))
    }

    /// Makes the file hold `bytes`, or else leaves it as it is. Fails with
    /// [`ErrorKind::Interrupted`] if it no longer holds what [`look`](Self::look) has `found`.
    pub fn write(&mut self, found: Option<&[u8]>, bytes: Vec<u8>) -> io::Result<()> {
        if let Some(stream) = &mut self.stream {
            stream.catch_up(&bytes)?;
        } else if found != Some(&bytes) {
            // Open files take up room, which a full disk needs.
            self.change(found, &bytes)
                .inspect_err(|_| self.replaced.retain(|old| stamp(&old.file) != old.stamp))?;
        }
        self.written = bytes;
        Ok(())
    }

    /// A log is added to where that is enough: `tail -f` then sees the rows, and some files cannot
    /// be replaced, such as one that is mounted into a container.
    fn change(&mut self, found: Option<&[u8]>, bytes: &[u8]) -> io::Result<()> {
        let Some(start) = found.filter(|start| self.is_log && bytes.starts_with(start)) else {
            return self.replace(found, bytes);
        };
        // A slow save may only have paused, and would go on to write over part of appended rows.
        if !start.starts_with(&self.written) && self.replace(found, bytes).is_ok() {
            return Ok(());
        }
        self.append(start, bytes)
    }

    /// Takes the file from `start` to `bytes` in one write. Half a row is cut off again.
    fn append(&self, start: &[u8], bytes: &[u8]) -> io::Result<()> {
        let mut file = for_appending().open(&self.path)?;
        if read_file(&self.path)? != start {
            return Err(being_saved());
        }
        // Windows cannot shorten a file through a handle that appends.
        let cut_back =
            || (File::options().write(true).open(&self.path))?.set_len(start.len() as u64);
        file.write_all(&bytes[start.len()..])
            .and_then(|()| files::sync(&file))
            .inspect_err(|_| _ = cut_back())
    }

    fn replace(&mut self, found: Option<&[u8]>, bytes: &[u8]) -> io::Result<()> {
        let target = follow_links(&self.path);
        // A rename would replace even a read-only file, so ask for the right to write first.
        if_found(for_appending().open(&target))?;
        let draft = draft::write(&target, bytes, Readers::Usual)?;
        let old = if_found(File::open(&target))?.map(|file| (stamp(&file), file));
        if if_found(read_file(&target))?.as_deref() != found {
            return Err(being_saved());
        }
        if fs::rename(&draft, &target).is_err() {
            // Some of Windows' file systems cannot replace a file that is open at all.
            drop(old);
            fs::rename(&draft, &target)?;
        } else if let Some((stamp, file)) = old {
            let when = Instant::now();
            self.replaced.truncate(MAX_REPLACED);
            self.replaced.push_front(Replaced { file, when, stamp });
        }
        // This makes the rename outlast a power cut, on the systems that can open a folder.
        _ = File::open(draft::folder_of(&target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Writes a file next to this one and as private, such as `marks.LABEL-TIME.csv` for `marks.csv`.
    pub fn write_beside(&self, label: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let extension = format!("{label}-{}.csv", self.started);
        let path = self.path.with_extension(extension);
        fs::rename(draft::write(&self.path, bytes, Readers::Usual)?, &path)?;
        Ok(path)
    }
}

fn being_saved() -> io::Error {
    io::Error::new(ErrorKind::Interrupted, "another program is saving it")
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Opens for reading too, or a pipe with no reader yet would block.
fn for_appending() -> OpenOptions {
    File::options().read(true).append(true).clone()
}
