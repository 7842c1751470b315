//! The colours and glyphs that one terminal can show.
//!
//! Text keeps the terminal's own colours, and the rest are mid-tones, so that one theme serves dark
//! and light backgrounds. Colour never carries a meaning alone.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};

use crate::puzzle::{Disk, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    /// The eight that every colour terminal has.
    Basic,
    /// The xterm palette of 256.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub colours: Colours,
    pub ascii: bool,
}

/// Each as (full, basic). Neighbours differ in both hue and lightness.
const DISKS: [(u8, u8); 8] = [
    (203, 1),
    (214, 3),
    (71, 2),
    (39, 6),
    (170, 5),
    (178, 3),
    (37, 2),
    (105, 4),
];

impl Theme {
    fn colour(self, (full, basic): (u8, u8)) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Basic => Color::Indexed(basic),
            Colours::Full => Color::Indexed(full),
        }
    }

    fn ink(self, colour: (u8, u8)) -> Style {
        Style::new().fg(self.colour(colour))
    }

    pub fn disk(self, disk: Disk) -> Color {
        self.colour(DISKS[disk.index() % DISKS.len()])
    }

    /// A disk's number, written on the disk.
    pub fn disk_label(self, disk: Disk) -> Style {
        match self.colours {
            Colours::None if self.ascii => Style::new().bold(),
            Colours::None => Style::new().reversed(),
            _ => self.ink((16, 0)).bg(self.disk(disk)),
        }
    }

    /// The words on the band that the largest disks fold into.
    pub fn band_label(self) -> Style {
        match self.colours {
            Colours::Full => self.ink((231, 7)).bg(self.colour((244, 0))),
            _ => Style::new().reversed(),
        }
    }

    pub fn solver(self, solver: Solver) -> Style {
        self.ink(match solver {
            Solver::Dave => (32, 6),
            Solver::Earl => (166, 5),
        })
    }

    /// Frames, pegs, and whatever else should stay in the background.
    pub fn quiet(self) -> Style {
        match self.colours {
            Colours::Full => self.ink((244, 7)),
            _ => Style::new().fg(Color::Reset),
        }
    }

    pub fn success(self) -> Style {
        self.ink((35, 2)).bold()
    }

    pub fn alert(self) -> Style {
        self.ink((197, 1)).bold()
    }

    /// Whether two disks can share a row and still be told apart.
    pub fn has_half_rows(self) -> bool {
        !self.ascii && self.colours != Colours::None
    }

    /// Spells out the glyphs that need more than one ASCII character.
    pub fn spell(self, text: &str) -> String {
        if !self.ascii {
            return text.to_owned();
        }
        text.replace("↑↓", "Up/Dn")
            .replace("←→", "<- ->")
            .replace('→', "->")
            .replace('←', "<-")
    }

    /// The last pass over a frame: nothing but ASCII leaves it if that is all that the terminal has.
    pub fn finish(self, buffer: &mut Buffer) {
        if self.ascii {
            for cell in buffer
                .content
                .iter_mut()
                .filter(|cell| !cell.symbol().is_ascii())
            {
                cell.set_char(plain(cell.symbol()));
            }
        }
    }
}

/// Plain text, whatever lies under it.
pub const PLAIN: Style = Style::new()
    .fg(Color::Reset)
    .remove_modifier(Modifier::BOLD);
pub const STRONG: Style = Style::new().fg(Color::Reset).add_modifier(Modifier::BOLD);

fn plain(symbol: &str) -> char {
    const STAND_INS: &[(&str, char)] = &[
        ("○", 'o'),
        ("╱", '/'),
        ("╲", '\\'),
        ("╭╮╰╯┏┓┗┛", '+'),
        ("─−–—", '-'),
        ("━▀", '='),
        ("│┃", '|'),
        ("█■", '#'),
        ("·", '.'),
        ("…", '~'),
        ("▲↑", '^'),
        ("▼↓", 'v'),
        ("▶→", '>'),
        ("←", '<'),
        ("●", '*'),
        ("×", 'x'),
        ("‘’", '\''),
        ("“”", '"'),
    ];
    STAND_INS
        .iter()
        .find(|(glyphs, _)| glyphs.contains(symbol))
        .map_or('?', |&(_, stand_in)| stand_in)
}
