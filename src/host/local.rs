//! The terminal that this process was started from.

use std::{
    io::{self, IsTerminal, Read, Write},
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use crossterm::terminal;
use ratatui::layout::Size;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

use super::driver::{Driver, ENTER, LEAVE, Link};
use crate::{
    app::{App, Effect, Event},
    view::theme::Theme,
};

/// A terminal that sends no receipts is assumed to take a little under 10 kB a second.
pub const LINK: Link = Link {
    largest: Size::new(1000, 500),
    silent_rate: 8000,
};
/// How long a signal waits for a terminal that has stopped reading.
const LAST_CHANCE: Duration = Duration::from_secs(3);
const QUEUE: usize = 64;

/// Something that ends the wait.
pub enum Wake {
    Bytes(Vec<u8>),
    #[cfg_attr(
        not(feature = "ssh"),
        expect(dead_code, reason = "only the server has news")
    )]
    Event(Event),
    Resized,
    Continued,
    /// A signal to stop, or none if the terminal has gone.
    Stop(Option<i32>),
}

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The terminal in raw mode, on its alternate screen. Dropping it restores both.
pub struct Terminal {
    wakes: Receiver<Wake>,
    is_suspended: Arc<AtomicBool>,
    #[cfg(feature = "ssh")]
    waker: SyncSender<Wake>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, wakes) = sync_channel(QUEUE);
        let is_suspended = Arc::default();
        watch_signals(sender.clone(), &is_suspended)?;
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A panic on another thread is one connection's own, and leaves this screen alone.
            if thread::current().id() == owner {
                leave();
                report(panic);
            }
        }));
        let terminal = Self {
            wakes,
            is_suspended,
            #[cfg(feature = "ssh")]
            waker: sender.clone(),
        };
        enter()?;
        thread::spawn(move || read_input(&sender));
        Ok(terminal)
    }

    /// Lets another thread pass events to the app.
    #[cfg(feature = "ssh")]
    pub fn waker(&self) -> SyncSender<Wake> {
        self.waker.clone()
    }

    /// Runs the app until it is quit, showing it to `observe` before each frame. Gives the signal
    /// that stopped it, if one did.
    pub fn run(self, app: App, theme: Theme, observe: impl Fn(&App)) -> io::Result<Option<i32>> {
        let mut driver = Driver::new(app, theme, size(), LINK);
        let (mut clock, mut stopped_by) = (Instant::now(), None);
        loop {
            observe(driver.app());
            write(&driver.frame())?;
            let first = match driver.deadline() {
                Some(deadline) => self
                    .wakes
                    .recv_timeout(deadline.saturating_sub(clock.elapsed()))
                    .ok(),
                None => self.wakes.recv().ok(),
            };
            let now = Instant::now();
            driver.elapse(now - std::mem::replace(&mut clock, now));
            for wake in first.into_iter().chain(self.wakes.try_iter().take(QUEUE)) {
                match wake {
                    Wake::Bytes(bytes) => driver.input(&bytes),
                    Wake::Event(event) => driver.update(event),
                    Wake::Resized => driver.resize(size()),
                    Wake::Continued => {
                        enter()?;
                        driver.resize(size());
                    }
                    Wake::Stop(None) => return Ok(None),
                    Wake::Stop(signal) => {
                        stopped_by = signal;
                        driver.quit();
                    }
                }
            }
            for effect in driver.effects() {
                match effect {
                    Effect::Finished(_) => {}
                    Effect::Quit => return Ok(stopped_by),
                    Effect::Suspend => {
                        suspend(&self.is_suspended)?;
                        clock = Instant::now();
                        driver.resize(size());
                    }
                }
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

/// Ends the process as `signal` would have, so that a calling script sees why it stopped.
pub fn die_by(signal: i32) {
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}

/// A serial line reports 0×0.
fn size() -> Size {
    match terminal::window_size() {
        Ok(window) if window.columns > 0 && window.rows > 0 => {
            Size::new(window.columns, window.rows)
        }
        _ => Size::new(80, 24),
    }
}

fn enter() -> io::Result<()> {
    // A shell resets the modes of a job that was stopped from outside, unknown to crossterm.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    write(ENTER)
}

/// Errors are dropped: a terminal that cannot be restored has gone.
fn leave() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        _ = write(LEAVE);
        _ = terminal::disable_raw_mode();
    }
}

/// Stops the whole job, as the terminal would have. Where no shell could resume it, as under
/// `ssh -t host hanoi`, the kernel ignores the signal.
fn suspend(is_suspended: &AtomicBool) -> io::Result<()> {
    leave();
    is_suspended.store(true, SeqCst);
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    is_suspended.store(false, SeqCst);
    enter()
}

fn read_input(wakes: &SyncSender<Wake>) {
    let mut bytes = [0; 1024];
    loop {
        match io::stdin().read(&mut bytes) {
            Ok(length @ 1..) => _ = wakes.send(Wake::Bytes(bytes[..length].to_vec())),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => break,
        }
    }
    _ = wakes.send(Wake::Stop(None));
}

fn watch_signals(wakes: SyncSender<Wake>, is_suspended: &Arc<AtomicBool>) -> io::Result<()> {
    let stops = [SIGHUP, SIGTERM, SIGINT, SIGQUIT];
    // A suspended job has nothing to restore, and touching the terminal would only stop it again.
    for signal in stops {
        signal_hook::flag::register_conditional_default(signal, is_suspended.clone())?;
    }
    let mut signals =
        signal_hook::iterator::Signals::new([SIGWINCH, SIGCONT].into_iter().chain(stops))?;
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGWINCH => _ = wakes.try_send(Wake::Resized),
                SIGCONT => _ = wakes.try_send(Wake::Continued),
                _ => {
                    _ = wakes.try_send(Wake::Stop(Some(signal)));
                    thread::sleep(LAST_CHANCE);
                    _ = terminal::disable_raw_mode();
                    die_by(signal);
                }
            }
        }
    });
    Ok(())
}
