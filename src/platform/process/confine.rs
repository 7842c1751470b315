//! Confines a program on Unix. A process can restrict only itself, so this program is started in
//! its place, takes on the limits, and then becomes the program that was meant:
//!
//! ```text
//! hanoi --confined FILE_BYTES HOME READABLE... -- PROGRAM ARGUMENT...
//! ```

use std::{
    convert::Infallible,
    env,
    ffi::OsString,
    io,
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::Command,
};

use rustix::{
    fs::{Access, access},
    process::{Resource, Rlimit, getrlimit, setrlimit},
};

use super::{Confinement, restrict_paths};

const FLAG: &str = "--confined";

/// The same command within the limits. It has the folder of `command`, but not its variables.
pub fn confined(command: Command, confinement: &Confinement) -> io::Result<Command> {
    // Once we have started in its place, a missing program would pass for one that crashed.
    let program = find_program(command.get_program().as_ref())?;
    let mut outer = match env::current_exe() {
        Ok(ours) => {
            let mut outer = Command::new(ours);
            outer.arg(FLAG).arg(confinement.file_bytes.to_string());
            outer.arg(confinement.home).args(&confinement.readable);
            outer.arg("--").arg(program);
            outer
        }
        // Without `/proc` we cannot start ourselves. A class is then refused, unless it is trusted.
        Err(_) => Command::new(program),
    };
    outer.args(command.get_args());
    outer.current_dir(command.get_current_dir().unwrap_or(confinement.home));
    Ok(outer)
}

/// The file that a shell would run for this name.
pub fn find_program(name: &Path) -> io::Result<PathBuf> {
    if name.is_absolute() {
        access(name, Access::EXEC_OK)?;
        return Ok(name.to_owned());
    }
    let folders = env::var_os("PATH").unwrap_or_else(|| "/bin:/usr/bin".into());
    let mut files = env::split_paths(&folders).map(|folder| folder.join(name));
    let can_run = |file: &PathBuf| {
        file.is_absolute() && access(file, Access::EXEC_OK).is_ok() && file.is_file()
    };
    files.find(can_run).ok_or(rustix::io::Errno::NOENT.into())
}

/// Returns `Ok` at once, unless [`confined`] started this process.
pub fn become_confined_program() -> io::Result<()> {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == FLAG) {
        enter(arguments)?;
    }
    Ok(())
}

fn enter(mut arguments: impl Iterator<Item = OsString>) -> io::Result<Infallible> {
    let settings = Vec::from_iter(arguments.by_ref().take_while(|word| word != "--"));
    let ([file_bytes, home, readable @ ..], Some(program)) = (&settings[..], arguments.next())
    else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let file_bytes = file_bytes.to_string_lossy().parse::<u64>();
    let ours = getrlimit(Resource::Fsize).maximum.unwrap_or(u64::MAX);
    let bytes = Some(file_bytes.map_err(io::Error::other)?.min(ours));
    let limit = Rlimit {
        current: bytes,
        maximum: bytes,
    };
    setrlimit(Resource::Fsize, limit)?;
    restrict_paths(home.as_ref(), readable)?;
    Err(Command::new(program).args(arguments).exec())
}
