//! The colours and glyphs that one terminal can show.
//!
//! Text keeps the terminal's own colours, and the rest are mid-tones, so that one theme serves dark
//! and light backgrounds. Colour never carries a meaning alone.

use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
};

use crate::{
    puzzle::{Disk, Solver},
    wording::Stress,
};

/// Each of our styles is whole, so that text takes nothing from its line or from what it covers.
pub const PLAIN: Style = Style::reset();
pub const STRONG: Style = PLAIN.bold();

/// Every glyph that we draw with, and what stands in for it in ASCII. Windows' old console shows
/// only what its font has, so each is in Consolas: no Braille, no round corners, no `▶`.
pub const GLYPHS: &[(&str, char)] = &[
    ("○", 'o'),
    ("┌┐└┘├┤╔╗╚╝", '+'),
    ("─−–—", '-'),
    ("═▀", '='),
    ("│║", '|'),
    ("█▐▌▬", '#'),
    ("░", ':'),
    ("·", '.'),
    ("…", '~'),
    ("▲↑", '^'),
    ("▼↓", 'v'),
    ("►→", '>'),
    ("←", '<'),
    ("●√", '*'),
    ("×", 'x'),
    ("‘’", '\''),
    ("“”", '"'),
];

/// A right arrow by itself may also be a move, so it is a key only after "press".
const ARROW_KEYS: [(&str, &str); 4] = [
    ("↑↓", "Up/Dn"),
    ("←→", "<- ->"),
    ("ress →", "ress Right arrow"),
    ("←", "Left arrow"),
];

/// Each as (full, basic). Neighbours differ in hue, and each can be read as text on black and on white.
const DISKS: [(u8, u8); 8] = [
    (203, 1),
    (172, 3),
    (71, 2),
    (33, 6),
    (170, 5),
    (136, 3),
    (37, 2),
    (105, 4),
];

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

impl Theme {
    pub const COLOUR: Self = Self {
        colours: Colours::Full,
        ascii: false,
    };

    const fn colour(self, (full, basic): (u8, u8)) -> Color {
        match self.colours {
            Colours::None => Color::Reset,
            Colours::Basic => Color::Indexed(basic),
            Colours::Full => Color::Indexed(full),
        }
    }

    const fn ink(self, colour: (u8, u8)) -> Style {
        PLAIN.fg(self.colour(colour))
    }

    /// A disk, and any mention of it or of the call that carries it.
    pub const fn disk(self, disk: Disk) -> Style {
        self.ink(DISKS[disk.index() % DISKS.len()])
    }

    /// Words written on a solid shape of the given style.
    pub fn written_on(self, shape: Style) -> Style {
        match shape.fg {
            Some(colour @ Color::Indexed(_)) => self.ink((16, 0)).bg(colour),
            _ => PLAIN.reversed(),
        }
    }

    pub const fn solver(self, solver: Solver) -> Style {
        self.ink(match solver {
            Solver::Dave => (32, 6),
            Solver::Earl => (166, 5),
        })
    }

    /// Frames, pegs, and whatever else should stay in the background.
    pub const fn quiet(self) -> Style {
        match self.colours {
            Colours::Full => self.ink((244, 7)),
            _ => PLAIN,
        }
    }

    pub const fn success(self) -> Style {
        self.ink((35, 2)).bold()
    }

    pub const fn alert(self) -> Style {
        self.ink((197, 1)).bold()
    }

    pub const fn stress(self, stress: Stress) -> Style {
        match stress {
            Stress::None => PLAIN,
            Stress::Strong => STRONG,
            Stress::Good => self.success(),
            Stress::Bad => self.alert(),
        }
    }

    /// Spells out the arrow keys in a text, since one ASCII character would not name them.
    pub fn spell(self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.ascii {
            for (arrows, words) in ARROW_KEYS {
                text = text.replace(arrows, words);
            }
        }
        text
    }
}

/// Puts a stand-in in place of every glyph, and `?` in place of any other character beyond ASCII.
pub fn redraw_in_ascii(buf: &mut Buffer) {
    for cell in &mut buf.content {
        if !cell.symbol().is_ascii() {
            let known = GLYPHS
                .iter()
                .find(|(glyphs, _)| glyphs.contains(cell.symbol()));
            cell.set_char(known.map_or('?', |&(_, stand_in)| stand_in));
        }
    }
}
