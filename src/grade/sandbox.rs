//! What all the runs of one `grade` or `trace` share: a temporary folder, and what a program in it
//! may see of this machine.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
    sync::{
        RwLock, RwLockReadGuard,
        atomic::{AtomicBool, Ordering},
    },
};

use tempfile::TempDir;

use super::{
    command::Template,
    language::{HELPERS, Toolchains},
    plan::Limits,
    readable::Readable,
};
use crate::{
    platform::process::{self, Confinement},
    text::BadInput,
};

/// The teacher's variables that a program gets, since languages need them to start.
const KEPT_VARIABLES: &str = "PATH LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH JAVA_HOME PYENV_VERSION \
    RBENV_VERSION DEVELOPER_DIR SDKROOT COMSPEC PATHEXT SYSTEMDRIVE SYSTEMROOT WINDIR";

pub struct Sandbox {
    /// Holds the workspaces, and `support` with our own files.
    root: TempDir,
    /// `None` under `--trust`.
    readable: Option<Readable>,
    pub(super) toolchains: Toolchains,
    /// Shared by the workspaces, each of which has a folder and perhaps a process to clear away.
    in_use: RwLock<()>,
    is_stopped: AtomicBool,
}

impl Sandbox {
    /// It confines only where the system can, so the caller asks [`process::why_unconfined`] first.
    pub fn new(submissions: &[&Path], is_trusted: bool) -> Result<Self, BadInput> {
        let failure = |error| BadInput(format!("cannot make a temporary folder: {error}"));
        Ok(Self {
            root: with_helpers().map_err(failure)?,
            readable: (!is_trusted).then(|| Readable::new(submissions)),
            toolchains: Toolchains::default(),
            in_use: RwLock::default(),
            is_stopped: AtomicBool::default(),
        })
    }

    pub(super) fn root(&self) -> &Path {
        self.root.path()
    }

    /// Our own files, which programs can read.
    pub(super) fn support(&self) -> PathBuf {
        self.root().join("support")
    }

    pub(super) fn is_trusted(&self) -> bool {
        self.readable.is_none()
    }

    /// Whether a program that is refused a file may have been refused by us.
    pub(super) fn is_confining(&self) -> bool {
        !self.is_trusted() && process::why_unconfined().is_none()
    }

    /// `command`, which is `template` filled in, as it is to be run with `home` for its own.
    pub(super) fn confine(
        &self,
        mut command: Command,
        template: &Template,
        home: &Path,
        limits: Limits,
    ) -> io::Result<Command> {
        if let Some(readable) = &self.readable {
            let mut readable = readable.for_command(template.names());
            readable.push(self.support());
            let confinement = Confinement {
                home,
                readable,
                file_bytes: limits.file_bytes,
            };
            command = process::confined(command, &confinement)?;
            command.env_clear();
            for name in KEPT_VARIABLES.split_whitespace() {
                command.envs(env::var_os(name).map(|value| (name, value)));
            }
            command.envs(["HOME", "USERPROFILE"].map(|name| (name, home)));
        }
        command.envs(template.variables());
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, home)));
        Ok(command)
    }

    /// Keeps [`Self::stop`] waiting until the result is dropped.
    pub(super) fn enter(&self) -> io::Result<RwLockReadGuard<'_, ()>> {
        match self.in_use.read() {
            Ok(guard) if !self.is_stopped() => Ok(guard),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }

    /// Ends every run, and returns once no process or folder is left.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::SeqCst);
        self.clear();
    }

    /// Removes the temporary folder, once no workspace is left in it.
    pub(super) fn clear(&self) {
        let _alone = self.in_use.write();
        _ = fs::remove_dir_all(self.root());
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::SeqCst)
    }
}

fn with_helpers() -> io::Result<TempDir> {
    let root = tempfile::Builder::new().prefix("hanoi-grade-").tempdir()?;
    process::grant_owner_full_access(root.path())?;
    let support = root.path().join("support");
    fs::create_dir(&support)?;
    for (name, text) in HELPERS {
        fs::write(support.join(name), text)?;
    }
    Ok(root)
}
