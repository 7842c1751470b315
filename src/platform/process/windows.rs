//! Each run is a job object, which holds every process that the run starts.

use std::{
    fs, io,
    os::windows::fs::{symlink_dir, symlink_file},
    path::{Path, PathBuf},
    process::{Command, ExitStatus},
};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

use super::{Confinement, Exit};

const NEW_PROCESS_GROUP: u32 = 0x200;

const ACCESS_VIOLATION: u32 = 0xC000_0005;
const STACK_OVERFLOW: u32 = 0xC000_00FD;
/// Exit codes from here up are the system's, and are looked up in hexadecimal.
const FIRST_SYSTEM_CODE: u32 = 0x8000_0000;

const TOO_MANY_OPEN_FILES: i32 = 4;
const NO_SYSTEM_RESOURCES: i32 = 1450;
const PAGING_FILE_TOO_SMALL: i32 = 1455;

pub fn spawn(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // Python writes to a pipe in the local code page, so a program that prints `A → C` on its
    // author's console would crash here.
    command.env("PYTHONIOENCODING", "utf-8");
    // In our group, a run would die of the teacher's Ctrl-C and could be marked as a crash.
    let mut flags = CreationFlags(Default::default());
    flags.0.0 = NEW_PROCESS_GROUP;
    CommandWrap::from(command)
        .wrap(flags)
        .wrap(JobObject)
        .spawn()
}

/// Windows has no limit on paths or on a file's size that a program can be started with.
pub fn confined(command: Command, _: &Confinement) -> io::Result<Command> {
    Ok(command)
}

pub fn become_confined_program() -> io::Result<()> {
    Ok(())
}

/// Only confinement needs to know where a program is.
pub fn find_program(_: &Path) -> io::Result<PathBuf> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Copies a file with its time of change, which `make` goes by.
pub fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    grant_owner_full_access(to)
}

/// Makes a link of the same kind as `like`, since Windows has one for files and one for folders.
/// Fails unless this user may make links, as in Developer Mode.
pub fn link(target: &Path, link: &Path, like: &Path) -> io::Result<()> {
    if like.is_dir() {
        symlink_dir(target, link)
    } else {
        symlink_file(target, link)
    }
}

/// Makes a file or a folder writable. The temporary folder is private already.
#[allow(
    clippy::permissions_set_readonly_false,
    reason = "the lint is about Unix"
)]
pub fn grant_owner_full_access(path: &Path) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}

/// Whether a program failed to start for lack of memory or open files.
pub fn is_shortage(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory
        || matches!(
            error.raw_os_error(),
            Some(TOO_MANY_OPEN_FILES | NO_SYSTEM_RESOURCES | PAGING_FILE_TOO_SMALL)
        )
}

pub fn exit_of(status: ExitStatus) -> Exit {
    match status.code().unwrap_or_default().cast_unsigned() {
        ACCESS_VIOLATION => Exit::Other("access violation".into()),
        STACK_OVERFLOW => Exit::StackOverflow,
        code @ FIRST_SYSTEM_CODE.. => Exit::Other(format!("exit status {code:#X}")),
        code => Exit::Status(code),
    }
}
