//! The grid of cells that a frame is drawn on.
//!
//! A server draws thousands of frames a second, one for each student's window. ratatui's own buffer
//! takes most of a millisecond to clear and compare at 200×50. These cells are plain bytes, so a
//! frame costs what is drawn in it.

use ratatui::{
    layout::{Alignment, Position, Rect, Size},
    style::{Color, Modifier, Style},
    text::Line,
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::Theme;
use crate::{app::input::Target, text::safe::acts};

/// Holds a character and a few marks that combine with it. Further marks are dropped.
const SYMBOL_BYTES: usize = 12;

/// A cell's colours, as numbers of the xterm palette, and its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    ink: u8,
    paper: u8,
    flags: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Cell {
    bytes: [u8; SYMBOL_BYTES],
    /// 0 in the right half of a wide character.
    length: u8,
    pub look: Look,
}

pub struct Canvas {
    area: Rect,
    pub theme: Theme,
    cells: Vec<Cell>,
    /// Set when the frame is drawn to learn what lies under the mouse.
    probe: Option<Position>,
    found: Option<Target>,
}

impl Look {
    const HAS_INK: u8 = 1;
    const HAS_PAPER: u8 = 2;
    const BOLD: u8 = 4;
    const REVERSED: u8 = 8;

    fn of(style: Style) -> Self {
        let index = |colour| match colour {
            Some(Color::Indexed(index)) => Some(index),
            _ => None,
        };
        let (ink, paper) = (index(style.fg), index(style.bg));
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let flags = flag(ink.is_some(), Self::HAS_INK)
            | flag(paper.is_some(), Self::HAS_PAPER)
            | flag(style.add_modifier.contains(Modifier::BOLD), Self::BOLD)
            | flag(
                style.add_modifier.contains(Modifier::REVERSED),
                Self::REVERSED,
            );
        Self {
            ink: ink.unwrap_or(0),
            paper: paper.unwrap_or(0),
            flags,
        }
    }

    pub fn ink(self) -> Option<u8> {
        (self.flags & Self::HAS_INK != 0).then_some(self.ink)
    }

    pub fn paper(self) -> Option<u8> {
        (self.flags & Self::HAS_PAPER != 0).then_some(self.paper)
    }

    pub const fn is_bold(self) -> bool {
        self.flags & Self::BOLD != 0
    }

    pub const fn is_reversed(self) -> bool {
        self.flags & Self::REVERSED != 0
    }
}

impl Cell {
    pub const BLANK: Self = Self::new(
        ' ',
        Look {
            ink: 0,
            paper: 0,
            flags: 0,
        },
    );

    const fn new(symbol: char, look: Look) -> Self {
        let mut bytes = [0; SYMBOL_BYTES];
        let length = symbol.encode_utf8(&mut bytes).len() as u8;
        Self {
            bytes,
            length,
            look,
        }
    }

    /// In UTF-8. Empty in the right half of a wide character.
    pub fn symbol(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    /// Whether every terminal gives it one column: Latin letters, punctuation, arrows, frames and blocks.
    pub const fn has_certain_width(&self) -> bool {
        matches!(
            self.bytes,
            [0x20..=0xC9, _, 0, ..] | [0xE2, 0x80 | 0x86 | 0x88 | 0x94..=0x96, _, 0, ..]
        )
    }

    fn combine(&mut self, mark: char) {
        let free = &mut self.bytes[self.length.into()..];
        if mark.len_utf8() <= free.len() {
            self.length += mark.encode_utf8(free).len() as u8;
        }
    }
}

impl Canvas {
    pub fn new(size: Size, theme: Theme) -> Self {
        let cells = vec![Cell::BLANK; usize::from(size.width) * usize::from(size.height)];
        Self {
            area: Rect::new(0, 0, size.width, size.height),
            theme,
            cells,
            probe: None,
            found: None,
        }
    }

    /// A canvas that notes the last link to be drawn over one cell.
    pub fn probing(size: Size, theme: Theme, at: Position) -> Self {
        Self {
            probe: Some(at),
            ..Self::new(size, theme)
        }
    }

    pub fn into_target(self) -> Option<Target> {
        self.found
    }

    pub const fn area(&self) -> Rect {
        self.area
    }

    pub fn row(&self, y: u16) -> &[Cell] {
        let width = usize::from(self.area.width);
        &self.cells[usize::from(y) * width..][..width]
    }

    /// Says what a click in `area` means. `target` is worked out only for an actual click.
    pub fn link(&mut self, area: Rect, target: impl FnOnce() -> Target) {
        self.link_columns(area, |_| target());
    }

    /// As [`Self::link`], for a target that depends on the column, counted from the area's left.
    pub fn link_columns(&mut self, area: Rect, target: impl FnOnce(u16) -> Target) {
        if let Some(at) = self.probe.filter(|&at| area.contains(at)) {
            self.found = Some(target(at.x - area.x));
        }
    }

    /// Forgets every link so far, for a popup that takes all clicks.
    pub fn unlink(&mut self) {
        self.found = None;
    }

    /// Writes text, and gives the column after it.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        self.put_before(self.area.width, x, y, text, style)
    }

    pub fn put_centred(&mut self, centre: u16, y: u16, text: &str, style: Style) {
        let half = u16::try_from(text.width() / 2).unwrap_or(u16::MAX);
        self.put(centre.saturating_sub(half), y, text, style);
    }

    /// Writes a line in the top row of `area`, cut off at its edge.
    pub fn line(&mut self, area: Rect, line: &Line<'_>) {
        if area.is_empty() {
            return;
        }
        let slack = || {
            area.width
                .saturating_sub(u16::try_from(line.width()).unwrap_or(u16::MAX))
        };
        let mut x = match line.alignment {
            Some(Alignment::Center) => area.x + slack() / 2,
            Some(Alignment::Right) => area.x + slack(),
            _ => area.x,
        };
        for span in &line.spans {
            x = self.put_before(
                area.right(),
                x,
                area.y,
                &span.content,
                line.style.patch(span.style),
            );
        }
    }

    /// Writes lines from the top of `area`, as many as fit.
    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, &line);
        }
    }

    /// Covers an area with a character that is one column wide.
    pub fn fill(&mut self, area: Rect, symbol: char, style: Style) {
        let area = area.intersection(self.area);
        let cell = self.cell(symbol, Look::of(style));
        for y in area.top()..area.bottom() {
            self.overwrite(area.x, y, area.width).fill(cell);
        }
    }

    fn put_before(&mut self, right: u16, mut x: u16, y: u16, text: &str, style: Style) -> u16 {
        let right = right.min(self.area.width);
        if y >= self.area.height {
            return x;
        }
        let look = Look::of(style);
        let mut last = None;
        for symbol in text.chars() {
            let width = match symbol.width() {
                Some(0) if !acts(symbol) => 0,
                Some(2) if !self.theme.ascii => 2,
                _ => 1,
            };
            if width == 0 {
                if let Some(last) = last.filter(|_| !self.theme.ascii) {
                    let index = usize::from(y) * usize::from(self.area.width) + usize::from(last);
                    self.cells[index].combine(symbol);
                }
                continue;
            } else if x.saturating_add(width) > right {
                break;
            }
            let cell = self.cell(symbol, look);
            let cells = self.overwrite(x, y, width);
            cells[1..].fill(Cell { length: 0, ..cell });
            cells[0] = cell;
            last = Some(x);
            x += width;
        }
        x
    }

    fn cell(&self, symbol: char, look: Look) -> Cell {
        match symbol {
            // The colour of a space is not seen, and would only be sent for nothing.
            ' ' if look.flags & (Look::HAS_PAPER | Look::REVERSED) == 0 => Cell::BLANK,
            ' '..='~' => Cell::new(symbol, look),
            _ => Cell::new(self.theme.showable(symbol), look),
        }
    }

    /// Lends cells that are about to be written. A wide character that they cut in two is erased.
    fn overwrite(&mut self, x: u16, y: u16, width: u16) -> &mut [Cell] {
        let start = usize::from(y) * usize::from(self.area.width) + usize::from(x);
        let end = start + usize::from(width);
        if width > 0 && self.cells[start].length == 0 {
            self.cells[start - 1] = Cell::BLANK;
        }
        if let Some(after) = self
            .cells
            .get_mut(end)
            .filter(|after| width > 0 && after.length == 0)
        {
            *after = Cell::BLANK;
        }
        &mut self.cells[start..end]
    }

    /// The rows as text, without trailing spaces.
    #[cfg(test)]
    pub fn text(&self) -> String {
        let row = |y| {
            let bytes = self.row(y).iter().flat_map(Cell::symbol).copied().collect();
            String::from_utf8(bytes).unwrap().trim_end().to_owned()
        };
        (0..self.area.height)
            .map(row)
            .collect::<Vec<_>>()
            .join("\n")
    }
}
