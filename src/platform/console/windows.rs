//! Windows' console, switched to escape sequences in both directions. That needs Windows 10.

use std::{
    io,
    sync::{Mutex, MutexGuard},
    thread,
};

use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};

use super::{Report, key_records::KeyRecords};
use crate::lock::lock;

// The flags of `SetConsoleMode`, for input and then for output.
const PROCESSED_INPUT: u32 = 0x1;
const LINE_INPUT: u32 = 0x2;
const ECHO_INPUT: u32 = 0x4;
const WINDOW_INPUT: u32 = 0x8;
const VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
const PROCESSED_OUTPUT: u32 = 0x1;
const VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;

#[derive(Clone, Copy)]
struct Modes {
    input: u32,
    output: u32,
}

impl Modes {
    fn get() -> io::Result<Self> {
        Ok(Self {
            input: ConsoleMode::from(Handle::input_handle()?).mode()?,
            output: ConsoleMode::from(Handle::output_handle()?).mode()?,
        })
    }

    fn set(self) -> io::Result<()> {
        ConsoleMode::from(Handle::input_handle()?).set_mode(self.input)?;
        ConsoleMode::from(Handle::output_handle()?).set_mode(self.output)
    }
}

/// The modes to go back to, while in raw mode.
fn saved_modes() -> MutexGuard<'static, Option<Modes>> {
    static SAVED: Mutex<Option<Modes>> = Mutex::new(None);
    lock(&SAVED)
}

/// Passes each key on at once, without echo.
pub fn enter_raw_mode() -> io::Result<()> {
    let mut saved = saved_modes();
    let usual = saved.map_or_else(Modes::get, Ok)?;
    let unedited = usual.input & !(PROCESSED_INPUT | LINE_INPUT | ECHO_INPUT);
    let raw = Modes {
        input: unedited | WINDOW_INPUT | VIRTUAL_TERMINAL_INPUT,
        output: usual.output | PROCESSED_OUTPUT | VIRTUAL_TERMINAL_PROCESSING,
    };
    if raw.set().is_err() {
        _ = usual.set();
        return Err(io::Error::other(
            "this console is too old for the screen. Use Windows Terminal, or untick \
             \"Use legacy console\" in the window's properties",
        ));
    }
    *saved = Some(usual);
    Ok(())
}

pub fn is_in_raw_mode() -> bool {
    saved_modes().is_some()
}

pub fn leave_raw_mode() -> io::Result<()> {
    saved_modes().take().map_or(Ok(()), Modes::set)
}

/// Columns and rows.
pub fn size() -> io::Result<(u16, u16)> {
    crossterm::terminal::size()
}

/// Windows has no job control, so Ctrl-Z does nothing.
pub fn can_suspend() -> bool {
    false
}

pub fn suspend() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// From now on, calls `report` from another thread.
pub fn watch(report: impl Fn(Report) + Clone + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        _ = read_input(&report);
        report(Report::Closed);
    })?;
    Ok(())
}

/// Reads the console's events and not standard input, which would never tell of a new size.
fn read_input(report: impl Fn(Report)) -> io::Result<()> {
    let console = Console::from(Handle::input_handle()?);
    let mut keys = KeyRecords::default();
    loop {
        // The first call waits. The second takes what came with it, such as the rest of a paste.
        let first = console.read_single_input_event()?;
        for record in [first].into_iter().chain(console.read_console_input()?) {
            match record {
                InputRecord::KeyEvent(key) if key.key_down => {
                    keys.press(key.u_char, key.virtual_key_code, key.repeat_count);
                }
                InputRecord::WindowBufferSizeEvent(_) => report(Report::Resized),
                _ => {}
            }
        }
        let bytes = keys.take_bytes();
        if !bytes.is_empty() {
            report(Report::Bytes(bytes));
        }
    }
}
