//! The arguments, and standard input and output.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, IsTerminal, Write},
};

/// What a user presses to end the input that they are typing.
pub const END_OF_INPUT_KEYS: &str = if cfg!(windows) {
    "Ctrl-Z and Enter"
} else {
    "Ctrl-D"
};

/// The program's arguments, with `*.txt` expanded: Windows' shells leave that to the program.
pub fn arguments() -> impl Iterator<Item = OsString> {
    #[cfg(unix)]
    return std::env::args_os();
    #[cfg(windows)]
    return wild::args_os();
}

/// Standard output without its line buffer, which would cut up large writes.
pub type Stdout = Box<dyn Write + Send>;

pub fn stdout() -> io::Result<Stdout> {
    // Windows' console takes UTF-16, and only the standard library's own handle converts to it.
    if cfg!(windows) && io::stdout().is_terminal() {
        return Ok(Box::new(io::stdout()));
    }
    Ok(Box::new(stdout_as_file()?))
}

/// Whether a write failed because the pipe's reader has gone, as in `hanoi moves 64 | head`.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    // Windows has a second error for it, which the standard library does not call a broken pipe.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

/// Whether standard output keeps all that it is given, unlike a pipe, whose reader can stop.
pub fn stdout_is_terminal_or_file() -> io::Result<bool> {
    #[cfg(unix)]
    let is_file = stdout_as_file()?.metadata()?.is_file();
    // On Windows the metadata of a pipe calls it a file.
    #[cfg(windows)]
    let is_file = winapi_util::file::typ(stdout_as_file()?)?.is_disk();
    Ok(is_file || io::stdout().is_terminal())
}

fn stdout_as_file() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    copy.map(File::from)
}
