//! The screen without a terminal, for the benchmarks and the pictures. No part of the public API.

use std::{error::Error, time::Duration};

use clap::Parser;
use ratatui::layout::Size;

use crate::{
    cli::args::{Cli, Command},
    terminal::{driver::Driver, local::LINK},
    view::theme::Theme,
};

pub struct Screen(Driver);

impl Screen {
    /// A colour screen of so many columns and rows, opened with the program's own flags. `trace` needs
    /// `--trust`, since only `hanoi` itself can confine a program.
    pub fn new(flags: &[&str], (columns, rows): (u16, u16)) -> Result<Self, Box<dyn Error>> {
        let cli = Cli::try_parse_from(["hanoi"].iter().chain(flags))?;
        let app = match cli.command {
            Some(Command::Trace(args)) => args.display.trace_app(args.start()?.1),
            _ => cli.screen.app()?,
        };
        Ok(Self(Driver::new(
            app,
            Theme::COLOUR,
            Size::new(columns, rows),
            LINK,
        )))
    }

    /// Types `keys`, and gives the bytes that a terminal would receive.
    pub fn press(&mut self, keys: &str) -> Vec<u8> {
        self.0.input(keys.as_bytes());
        self.0.frame()
    }

    /// Lets time pass on a terminal that has kept up, and gives the bytes that it would receive.
    pub fn wait(&mut self, span: Duration) -> Vec<u8> {
        const RECEIPT: &str = "\x1b[1;1R";
        self.0.elapse(span);
        self.press(RECEIPT)
    }
}
