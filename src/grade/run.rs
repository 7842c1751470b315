//! Runs one command within its limits, and leaves none of its processes behind.

use std::{
    io::{self, Write},
    process::{Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{
    capture::{Capture, Excess, Flooded},
    clock::{Clock, Overrun},
    plan::Limits,
    sandbox::Sandbox,
};
use crate::platform::process::{self, Exit, Tree};

const ERROR_BYTES: usize = 1 << 20;
/// How often a run is measured. Most have ended before the first look.
const LOOK_INTERVAL: Duration = Duration::from_millis(40);
/// The pipes close once the run's processes are dead, unless one could not be found or killed.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Ending {
    Exited(ExitStatus),
    NotStarted(String),
    OutOfTime(Overrun),
    OutOfMemory,
    Flooded,
}

pub struct Ran {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: String,
}

impl Ran {
    pub fn has_succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// Takes any exit status for success, but not a signal or a limit.
    pub fn forgive_status(&mut self) {
        if let Ending::Exited(status) = self.ending
            && let Exit::Status(_) = process::exit_of(status)
        {
            self.ending = Ending::Exited(ExitStatus::default());
        }
    }
}

/// An error comes from the machine or from a request to stop, and says nothing about the program.
pub fn run(
    mut command: Command,
    input: &str,
    limits: Limits,
    sandbox: &Sandbox,
) -> io::Result<Ran> {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped());
    command.stderr(Stdio::piped());
    let mut tree = match Tree::spawn(command) {
        Ok(tree) => tree,
        Err(error) => return not_started(error),
    };
    let (mut stdin, stdout, stderr) = tree.take_pipes().ok_or(io::ErrorKind::BrokenPipe)?;
    // A line always fits in the pipe. This fails if the program has ended without reading it.
    _ = stdin.write_all(input.as_bytes());
    drop(stdin);

    let (sender, floods) = mpsc::channel();
    let output = Capture::start(stdout, limits.output_bytes, Excess::Refuse, sender.clone())?;
    let errors = Capture::start(stderr, ERROR_BYTES, Excess::DropMiddle, sender)?;
    let mut ending = wait(&mut tree, &floods, limits, sandbox)?;
    drop(tree);
    while floods.recv_timeout(DRAIN_TIMEOUT).is_ok() {
        ending = Ending::Flooded;
    }
    Ok(Ran {
        ending,
        output: output.take(),
        errors: String::from_utf8_lossy(&errors.take()).into_owned(),
    })
}

/// A command that did not start, unless that is the machine's doing.
pub fn not_started(error: io::Error) -> io::Result<Ran> {
    if process::is_shortage(&error) {
        return Err(error);
    }
    Ok(Ran {
        ending: Ending::NotStarted(error.to_string()),
        output: Vec::new(),
        errors: String::new(),
    })
}

/// Waits for the program itself, not for its pipes, which a lingering child may hold open.
fn wait(
    tree: &mut Tree,
    floods: &Receiver<Flooded>,
    limits: Limits,
    sandbox: &Sandbox,
) -> io::Result<Ending> {
    let mut clock = Clock::new(limits.time);
    let mut last_look = Instant::now();
    let mut pause = Duration::from_micros(20);
    loop {
        let event = floods.recv_timeout(LOOK_INTERVAL);
        if let Ok(Flooded) = event {
            return Ok(Ending::Flooded);
        }
        if let Some(status) = tree.status()? {
            return Ok(Ending::Exited(status));
        }
        if sandbox.is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        // Both pipes have closed, which nearly always means that the program is about to end.
        if let Err(RecvTimeoutError::Disconnected) = event {
            thread::sleep(pause);
            pause = LOOK_INTERVAL.min(pause * 2);
        }

        let gap = last_look.elapsed();
        if gap < LOOK_INTERVAL {
            continue;
        }
        last_look += gap;
        let usage = tree.usage();
        if usage.is_some_and(|usage| usage.memory_bytes > limits.memory_gib << 30) {
            return Ok(Ending::OutOfMemory);
        }
        if let Some(overrun) = clock.look(gap, usage) {
            // It may have ended in time while we were the ones kept waiting.
            let status = tree.status()?;
            return Ok(status.map_or(Ending::OutOfTime(overrun), Ending::Exited));
        }
    }
}
