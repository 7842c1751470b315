//! Where data is kept, who may read it, and the limits on a server's files. On Windows a new file
//! inherits the access list of its folder, and a user's profile is closed to other users.

#![cfg_attr(windows, allow(unused, reason = "Windows needs only a part"))]

use std::{
    env,
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, Write},
    path::{Path, PathBuf},
};
#[cfg(unix)]
use {
    rustix::{fs::OFlags, io::Errno, process},
    std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt},
};

pub use super::process::grant_owner_full_access as make_folder_private;

/// Writes a file in the current folder, over no other, and gives its name. If `my.py` is taken by
/// something else, that is `my-2.py`, and so on.
pub fn save_new(name: &str, text: &str) -> io::Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let (mut name, mut number) = (name.to_owned(), 1);
    let is_ours = |name: &str| {
        let is_as_long = fs::metadata(name).is_ok_and(|it| it.len() == text.len() as u64);
        is_as_long && fs::read(name).is_ok_and(|bytes| bytes == text.as_bytes())
    };
    loop {
        match File::create_new(&name) {
            Ok(mut file) => return file.write_all(text.as_bytes()).map(|()| name),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if is_ours(&name) => return Ok(name),
            Err(_) => number += 1,
        }
        name = format!("{stem}-{number}.{extension}");
    }
}

/// The user's folder for programs' data. macOS has the same one as Linux, as is usual for programs
/// that run in a terminal. Windows' roaming folder would carry a host key to other machines.
pub fn data_home() -> Option<PathBuf> {
    let (variable, usual) = if cfg!(windows) {
        ("LOCALAPPDATA", r"AppData\Local")
    } else {
        ("XDG_DATA_HOME", ".local/share")
    };
    let given = env::var_os(variable).map(PathBuf::from);
    let given = given.filter(|path| path.is_absolute());
    given.or_else(|| Some(env::home_dir()?.join(usual)))
}

/// Makes a folder, and those missing above it, that only this user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

pub fn is_readable_by_others(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| file.mode() & 0o044 != 0);
    #[cfg(windows)]
    return false;
}

/// Waits until a file is on the disk, where the file system can. Some network shares on macOS cannot.
pub fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let unsupported = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::INVAL,
        Errno::NOTTY,
        Errno::NOSYS,
    ]
    .map(Errno::raw_os_error);
    // "Incorrect function" and "not supported".
    #[cfg(windows)]
    let unsupported = [1, 50];
    match file.sync_all() {
        Err(error) if unsupported.contains(&error.raw_os_error().unwrap_or(0)) => Ok(()),
        outcome => outcome,
    }
}

/// Makes a write to a full pipe fail, where it would wait for a reader. Windows has no such flag.
pub fn never_wait(options: &mut OpenOptions) -> &mut OpenOptions {
    #[cfg(unix)]
    options.custom_flags(OFlags::NONBLOCK.bits().cast_signed());
    options
}

/// Prepares for a server's needs. The usual 256 or 1,024 open files are too few for a lecture
/// hall. And a write past `ulimit -f` must fail as on a full disk, and not end the process.
#[cfg(unix)]
pub fn ease_limits() {
    /// macOS reports no hard limit on open files, and refuses more than this.
    const MOST_FILES_ON_MACOS: u64 = 10_240;
    let mut open_files = process::getrlimit(process::Resource::Nofile);
    let most = open_files.maximum.unwrap_or(MOST_FILES_ON_MACOS);
    open_files.current = open_files.current.map(|current| current.max(most));
    _ = process::setrlimit(process::Resource::Nofile, open_files);
    _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

#[cfg(windows)]
pub fn ease_limits() {}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(unix)]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let (_, pipe) = std::io::pipe().unwrap();
        let file = std::fs::File::from(std::os::fd::OwnedFd::from(pipe));
        assert!(file.sync_all().is_err());
        super::sync(&file).unwrap();
    }
}
