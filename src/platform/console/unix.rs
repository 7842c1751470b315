//! A Unix terminal: bytes on standard input, and signals for the rest.

use std::{
    io, process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use crossterm::terminal;
use nix::unistd::{getpgrp, tcgetpgrp};
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::Errno,
    process::{Signal, kill_current_process_group},
};
use signal_hook::{
    consts::{SIGCONT, SIGWINCH},
    iterator::Signals,
};

use super::Report;
use crate::platform::stop;

const TIME_TO_BE_KILLED: Duration = Duration::from_millis(500);

static IS_SUSPENDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Passes each key on at once, without echo.
pub fn enter_raw_mode() -> io::Result<()> {
    // A shell resets the modes of a job that was stopped from outside, unknown to crossterm.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()
}

pub fn is_in_raw_mode() -> bool {
    terminal::is_raw_mode_enabled().unwrap_or(true)
}

pub fn leave_raw_mode() -> io::Result<()> {
    terminal::disable_raw_mode()
}

/// Columns and rows.
pub fn size() -> io::Result<(u16, u16)> {
    // `terminal::size` would run `tput` for a terminal that reports no size.
    terminal::window_size().map(|window| (window.columns, window.rows))
}

/// Whether Ctrl-Z can give the terminal back to the shell for a while. The first process of a
/// container cannot stop itself, and would go on drawing over the shell.
pub fn can_suspend() -> bool {
    process::id() != 1
}

/// Stops the whole job, as the terminal would have, until the shell resumes it. Where no shell
/// could, as under `ssh -t host hanoi`, the kernel ignores the signal.
pub fn suspend() -> io::Result<()> {
    IS_SUSPENDED.store(true, SeqCst);
    let sent = kill_current_process_group(Signal::TSTP);
    // `kill %1` resumes a job in the background so that it can end. Touching the terminal from there
    // would stop it again, perhaps before another thread has acted on the signal.
    if tcgetpgrp(io::stdin()) != Ok(getpgrp()) {
        thread::sleep(TIME_TO_BE_KILLED);
    }
    IS_SUSPENDED.store(false, SeqCst);
    Ok(sent?)
}

/// From now on, calls `report` from other threads.
pub fn watch(report: impl Fn(Report) + Clone + Send + 'static) -> io::Result<()> {
    // A suspended job that is killed has nothing to restore, and touching the terminal would only
    // stop it again.
    for signal in stop::signals() {
        signal_hook::flag::register_conditional_default(signal, IS_SUSPENDED.clone())?;
    }
    let mut signals = Signals::new([SIGWINCH, SIGCONT])?;
    let report_signal = report.clone();
    thread::spawn(move || {
        for signal in signals.forever() {
            report_signal(match signal {
                SIGWINCH => Report::Resized,
                _ => Report::Continued,
            });
        }
    });
    thread::spawn(move || read_input(report));
    Ok(())
}

fn read_input(report: impl Fn(Report)) {
    let mut bytes = [0; 1024];
    loop {
        // Unlike a read, waiting does not stop a job that is in the background.
        let waited = poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], None);
        if waited == Err(Errno::INTR) {
            continue;
        } else if IS_SUSPENDED.load(SeqCst) {
            thread::sleep(TIME_TO_BE_KILLED / 10);
            continue;
        }
        match rustix::io::read(io::stdin(), &mut bytes) {
            Ok(length @ 1..) => report(Report::Bytes(bytes[..length].to_vec())),
            Err(Errno::INTR) => {}
            _ => return report(Report::Closed),
        }
    }
}
