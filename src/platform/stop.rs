//! Requests to end the program: Ctrl-C, `kill`, or a terminal window that is closed.
//!
//! After `on_stop`, a request does not end the process, but runs the callback on another thread with a
//! `Stop`. Its `end_process` ends the process as the request would have, so that a calling script
//! sees why it stopped.

pub use system::*;

#[cfg(unix)]
mod system {
    use std::{
        fs,
        io::{self, IsTerminal},
        process, thread,
    };

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
        iterator::Signals,
    };

    /// A signal's number.
    #[derive(Clone, Copy, Debug)]
    pub struct Stop(i32);

    /// The signals that ask this process to end.
    pub fn signals() -> Vec<i32> {
        let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
        if !is_under_nohup() {
            signals.push(SIGHUP);
        }
        signals
    }

    /// `nohup` sets hang-ups to be ignored, and listening for one would undo that. Linux lists
    /// the ignored signals. Elsewhere the sign is that `nohup` leaves no output on a terminal.
    fn is_under_nohup() -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))
            .and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
        match ignored {
            Some(mask) => mask & (1 << (SIGHUP - 1)) != 0,
            None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
        }
    }

    pub fn on_stop(callback: impl FnMut(Stop) + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new(signals())?;
        thread::Builder::new().spawn(move || signals.forever().map(Stop).for_each(callback))?;
        Ok(())
    }

    impl Stop {
        pub fn end_process(self) -> ! {
            // The first process of a container cannot die of its own signal, and would crash trying.
            if process::id() != 1 {
                _ = signal_hook::low_level::emulate_default_handler(self.0);
            }
            // Shells report a death by signal with this status.
            process::exit(128 + self.0)
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{io, process, thread};

    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    /// Windows ends a process in the same way for every request.
    #[derive(Clone, Copy, Debug)]
    pub struct Stop;

    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    /// Windows ends the process as soon as the handler for a closed window returns. tokio's never
    /// does, which leaves a few seconds to finish in.
    pub fn on_stop(mut callback: impl FnMut(Stop) + Send + 'static) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let mut interrupts = ctrl_c()?;
        let mut breaks = ctrl_break()?;
        let mut closes = ctrl_close()?;
        let requests = async move {
            loop {
                tokio::select! {
                    _ = interrupts.recv() => {}
                    _ = breaks.recv() => {}
                    _ = closes.recv() => {}
                }
                callback(Stop);
            }
        };
        thread::Builder::new().spawn(move || runtime.block_on(requests))?;
        Ok(())
    }

    impl Stop {
        pub fn end_process(self) -> ! {
            process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
        }
    }
}
