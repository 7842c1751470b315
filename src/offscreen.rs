//! The screen without a terminal, for the benchmarks and the pictures. No part of the public API.

use std::error::Error;

use clap::Parser;
use ratatui::layout::Size;

use crate::{
    app::App,
    cli::args::Cli,
    host::{driver::Driver, local::LINK},
    view::theme::{Colours, Theme},
};

pub struct Screen(Driver);

impl Screen {
    /// An 80×24 colour screen, opened with the program's own flags.
    pub fn new(flags: &[&str]) -> Result<Self, Box<dyn Error>> {
        let scene = Cli::try_parse_from(["hanoi"].iter().chain(flags))?
            .screen
            .scene()?;
        let theme = Theme {
            colours: Colours::Full,
            ascii: false,
        };
        Ok(Self(Driver::new(
            App::new(scene, 0),
            theme,
            Size::new(80, 24),
            LINK,
        )))
    }

    /// Types `keys`, and gives the bytes that a terminal would receive.
    pub fn press(&mut self, keys: &str) -> Vec<u8> {
        self.0.input(keys.as_bytes());
        self.0.frame()
    }
}
