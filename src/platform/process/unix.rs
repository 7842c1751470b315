//! Each run is a session of its own: one signal ends its group, and it has no terminal to read.

use std::{
    fs::{self, Permissions},
    io,
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    path::Path,
    process::{Command, ExitStatus},
    sync::RwLock,
};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessSession};
use rustix::io::Errno;
use signal_hook::{consts::signal, low_level::signal_name};

use super::Exit;

/// Keeps programs from starting while one is being copied. A new process holds all our open files
/// for a moment, and a file that is open for writing cannot be run: "text file busy".
static STARTING: RwLock<()> = RwLock::new(());

pub fn spawn(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let _shared = STARTING.read();
    CommandWrap::from(command).wrap(ProcessSession).spawn()
}

/// Copies a file with its permissions and its time of change, which `make` goes by.
pub fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = fs::File::open(from)?;
    let metadata = source.metadata()?;
    let mode = metadata.permissions().mode();
    let _exclusive = (mode & 0o111 != 0).then(|| STARTING.write());
    let mut copy = fs::File::create_new(to)?;
    io::copy(&mut source, &mut copy)?;
    copy.set_permissions(Permissions::from_mode(mode & 0o777 | 0o600))?;
    copy.set_modified(metadata.modified()?)
}

pub fn link(target: &Path, link: &Path, _like: &Path) -> io::Result<()> {
    symlink(target, link)
}

/// Lets its owner, and nobody else, do anything with a file or a folder.
pub fn grant_owner_full_access(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o700))
}

/// Whether a program failed to start for lack of processes, memory or open files.
pub fn is_shortage(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::AGAIN | Errno::NOMEM | Errno::MFILE | Errno::NFILE)
    )
}

pub fn exit_of(status: ExitStatus) -> Exit {
    match status.signal() {
        Some(signal::SIGSEGV) => Exit::SegmentationFault,
        Some(signal::SIGXFSZ) => Exit::FileTooLarge,
        Some(number) => {
            let name = signal_name(number).unwrap_or("a signal");
            Exit::Other(format!("ended by {name}"))
        }
        None => Exit::Status(status.code().unwrap_or_default().cast_unsigned()),
    }
}
