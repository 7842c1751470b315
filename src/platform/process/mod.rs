//! A program with all that it starts, as one thing that can be measured and ended.
//!
//! - `unix`, `windows`: starting a program, its exit status, and the files that it runs from.
//! - `linux`: measuring a tree of processes, and finding those that left it.
//! - `confine`, `landlock`: starting a program within limits on Unix; Linux's limits on paths.
//! - `unwatched`: what stands in for `linux` and `landlock` on other systems.

#[cfg(unix)]
mod confine;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(not(target_os = "linux"))]
mod unwatched;
#[cfg(windows)]
mod windows;

use std::{
    io,
    path::{Path, PathBuf},
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::ChildWrapper;

#[cfg(unix)]
pub use self::confine::{become_confined_program, confined, find_program};
#[cfg(target_os = "linux")]
pub use self::landlock::why_unconfined;
pub use self::system::{copy_file, exit_of, grant_owner_full_access, is_shortage, link};
#[cfg(unix)]
use self::unix as system;
#[cfg(not(target_os = "linux"))]
use self::unwatched::Watch;
#[cfg(all(unix, not(target_os = "linux")))]
use self::unwatched::restrict_paths;
#[cfg(not(target_os = "linux"))]
pub use self::unwatched::why_unconfined;
#[cfg(windows)]
use self::windows as system;
#[cfg(windows)]
pub use self::windows::{become_confined_program, confined, find_program};
#[cfg(target_os = "linux")]
use self::{landlock::restrict_paths, linux::Watch};

/// How long killed processes get to go. One that belongs to another user never does.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);

/// What a program may use, as far as the system can hold it to that.
#[cfg_attr(windows, expect(dead_code, reason = "Windows enforces none of it"))]
pub struct Confinement<'a> {
    /// The one folder that it can write in.
    pub home: &'a Path,
    pub readable: Vec<PathBuf>,
    pub file_bytes: u64,
}

/// How a program has ended.
#[derive(strum::Display)]
#[expect(dead_code, reason = "each system tells only some apart")]
pub enum Exit {
    #[strum(to_string = "segmentation fault")]
    SegmentationFault,
    #[strum(to_string = "stack overflow")]
    StackOverflow,
    #[strum(to_string = "file too large")]
    FileTooLarge,
    #[strum(to_string = "exit status {0}")]
    Status(u32),
    #[strum(to_string = "{0}")]
    Other(String),
}

/// What a tree of processes is using.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Processor time so far, including that of children that have ended.
    pub processor_time: Duration,
    /// Whether any thread is working, or waiting its turn for a processor or the disk.
    pub is_active: bool,
    pub memory_bytes: u64,
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Tree {
    child: Box<dyn ChildWrapper>,
    watch: Watch,
}

impl Tree {
    /// Not for the main thread: on Linux, that thread's children are taken for strays.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let watch = Watch::new(&mut command);
        let child = system::spawn(command)?;
        watch.started(child.id());
        Ok(Self { child, watch })
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((
            self.child.stdin().take()?,
            self.child.stdout().take()?,
            self.child.stderr().take()?,
        ))
    }

    /// How the program itself ended, whether or not its children have.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.inner_mut().try_wait()
    }

    /// `None` where the system does not tell.
    pub fn usage(&self) -> Option<Usage> {
        self.watch.usage(self.child.id())
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let deadline = Instant::now() + KILL_TIMEOUT;
        // This fails if nothing is left to kill.
        _ = self.child.start_kill();
        while Instant::now() < deadline {
            if !matches!(self.status(), Ok(None)) && !self.watch.kill_strays() {
                break;
            }
            thread::sleep(Duration::from_micros(200));
        }
    }
}
