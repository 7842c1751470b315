//! Where the server keeps its data, who may read it, and the limits on its files.

use std::{fs::File, io};

pub use system::*;

/// Waits until a file is on the disk, where the file system can. Some network shares on macOS cannot.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(unix)]
mod system {
    use std::{
        env,
        fs::{self, DirBuilder, OpenOptions, Permissions},
        io,
        os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt},
        path::{Path, PathBuf},
        sync::Arc,
    };

    use rustix::{
        fs::OFlags,
        io::Errno,
        process::{Resource, getrlimit, setrlimit},
    };

    const OWNER_ONLY: u32 = 0o700;
    const READ_BY_OTHERS: u32 = 0o044;
    /// macOS reports no hard limit on open files, and refuses more than this.
    const MOST_FILES_ON_MACOS: u64 = 10_240;

    /// The user's folder for programs' data. macOS has the same one as Linux, as is usual for
    /// programs that run in a terminal.
    pub fn data_home() -> Option<PathBuf> {
        env::var_os("XDG_DATA_HOME")
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
            .or_else(|| Some(env::home_dir()?.join(".local/share")))
    }

    /// Makes a folder, and those missing above it, that only this user can enter.
    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        DirBuilder::new()
            .recursive(true)
            .mode(OWNER_ONLY)
            .create(path)
    }

    /// Closes a folder that exists to other users.
    pub fn make_folder_private(path: &Path) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY))
    }

    pub fn is_readable_by_others(path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|file| file.permissions().mode() & READ_BY_OTHERS != 0)
    }

    pub(super) fn is_unsupported(error: &io::Error) -> bool {
        let answers = [
            Errno::NOTSUP,
            Errno::OPNOTSUPP,
            Errno::INVAL,
            Errno::NOTTY,
            Errno::NOSYS,
        ];
        Errno::from_io_error(error).is_some_and(|errno| answers.contains(&errno))
    }

    /// Makes a write to a full pipe fail, where it would wait for a reader.
    pub fn never_wait(options: &mut OpenOptions) -> &mut OpenOptions {
        options.custom_flags(OFlags::NONBLOCK.bits().cast_signed())
    }

    /// Prepares for a server's needs. The usual 256 or 1,024 open files are too few for a lecture
    /// hall. And a write past `ulimit -f` must fail as on a full disk, and not end the process.
    pub fn ease_limits() {
        let mut open_files = getrlimit(Resource::Nofile);
        let most = open_files.maximum.unwrap_or(MOST_FILES_ON_MACOS);
        if open_files.current.is_some_and(|current| current < most) {
            open_files.current = Some(most);
            _ = setrlimit(Resource::Nofile, open_files);
        }
        _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    }
}

/// A new file inherits the access list of its folder, and a user's profile is closed to other
/// users. There are no limits to ease.
#[cfg(windows)]
mod system {
    use std::{
        env, fs, io,
        path::{Path, PathBuf},
    };

    /// The local folder, since the roaming one would carry a host key to other machines.
    pub fn data_home() -> Option<PathBuf> {
        env::var_os("LOCALAPPDATA")
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    }

    pub fn create_private_folder(path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    pub fn make_folder_private(_: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn is_readable_by_others(_: &Path) -> bool {
        false
    }

    /// The codes are "incorrect function" and "not supported".
    pub(super) fn is_unsupported(error: &io::Error) -> bool {
        matches!(error.raw_os_error(), Some(1 | 50))
    }

    /// Windows has no such flag for opening a file.
    pub fn never_wait(options: &mut fs::OpenOptions) -> &mut fs::OpenOptions {
        options
    }

    pub fn ease_limits() {}
}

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
