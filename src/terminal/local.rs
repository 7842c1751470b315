//! The terminal that this process was started from.

use std::{
    io::{self, IsTerminal, Write},
    panic,
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread,
    time::{Duration, Instant},
};

use ratatui::layout::Size;

use super::{
    driver::{Driver, Link},
    output,
};
use crate::{
    app::{App, Effect, Event},
    platform::{
        self, Stop,
        console::{self, Report},
        files,
    },
    stage::action::TerminalAction,
    view::theme::Theme,
};

/// A terminal that sends no receipts is assumed to take a little under 10 kB a second.
pub const LINK: Link = Link {
    largest: Size::new(1000, 500),
    silent_rate: 8000,
};
/// How long a request to stop waits for a terminal that has stopped reading.
const LAST_CHANCE: Duration = Duration::from_secs(3);
const QUEUE: usize = 64;

/// Something that ends the wait.
pub enum Wake {
    Console(Report),
    Event(Event),
    Stop(Stop),
}

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The terminal in raw mode, on its alternate screen. Dropping it restores both.
pub struct Terminal {
    wakes: Receiver<Wake>,
    waker: SyncSender<Wake>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let (sender, wakes) = sync_channel(QUEUE);
        watch_for_stop(sender.clone())?;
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
            waker: sender.clone(),
        };
        enter()?;
        console::watch(move |report| _ = sender.send(Wake::Console(report)))?;
        Ok(terminal)
    }

    /// Lets another thread pass events to the app.
    pub fn waker(&self) -> SyncSender<Wake> {
        self.waker.clone()
    }

    /// Runs the app until it is quit, showing it to `observe` after each frame and at the end. Gives the request
    /// that stopped it, if one did.
    pub fn run(self, app: App, theme: Theme, observe: impl Fn(&App)) -> io::Result<Option<Stop>> {
        let mut driver = Driver::new(app, theme, size(), LINK);
        let (mut clock, mut stopped_by) = (Instant::now(), None);
        loop {
            // The teacher's own frame goes first, since a broadcast wakes a whole hall.
            write(&driver.frame())?;
            observe(driver.app());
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
                    Wake::Console(Report::Bytes(bytes)) => driver.input(&bytes),
                    Wake::Event(event) => driver.update(event),
                    Wake::Console(Report::Resized) => driver.resize(size()),
                    Wake::Console(Report::Continued) => {
                        enter()?;
                        driver.resize(size());
                    }
                    Wake::Console(Report::Closed) => return Ok(None),
                    Wake::Stop(stop) => {
                        stopped_by = Some(stop);
                        driver.quit();
                    }
                }
            }
            for effect in driver.effects() {
                match effect {
                    Effect::Terminal(TerminalAction::Quit) => {
                        observe(driver.app());
                        return Ok(stopped_by);
                    }
                    Effect::Terminal(TerminalAction::Suspend) => {
                        suspend()?;
                        clock = Instant::now();
                        driver.resize(size());
                    }
                    Effect::Save { name, text } => {
                        let saved = files::save_new(&name, &text).map_err(|it| it.to_string());
                        driver.update(Event::Saved(saved));
                    }
                    _ => {}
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

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}

/// A serial line reports 0×0.
fn size() -> Size {
    match console::size() {
        Ok((columns @ 1.., rows @ 1..)) => Size::new(columns, rows),
        _ => Size::new(80, 24),
    }
}

fn enter() -> io::Result<()> {
    console::enter_raw_mode()?;
    write(&output::enter())
}

/// Errors are dropped: a terminal that cannot be restored has gone.
fn leave() {
    if console::is_in_raw_mode() {
        _ = write(&output::leave());
        _ = console::leave_raw_mode();
    }
}

fn suspend() -> io::Result<()> {
    if console::can_suspend() {
        leave();
        console::suspend()?;
        enter()?;
    }
    Ok(())
}

/// Asks the app to quit, and ends the process if it has not done so in time.
fn watch_for_stop(wakes: SyncSender<Wake>) -> io::Result<()> {
    platform::on_stop(move |stop| {
        _ = wakes.try_send(Wake::Stop(stop));
        thread::sleep(LAST_CHANCE);
        _ = console::leave_raw_mode();
        stop.end_process();
    })
}
