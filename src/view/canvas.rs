//! The grid of cells that a frame is drawn on.
//!
//! A server draws thousands of frames a second, one for each student's window. ratatui's own buffer
//! takes most of a millisecond to clear and compare at 200×50. These cells are plain bytes, so a
//! frame costs what is drawn in it.

use ratatui::{
    layout::{Alignment, Position, Rect, Size},
    style::Style,
    text::Line,
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{
    cell::{Cell, Look},
    theme::Theme,
};
use crate::app::input::Target;

pub struct Canvas {
    area: Rect,
    pub theme: Theme,
    cells: Vec<Cell>,
    /// Set when the frame is drawn to learn what lies under the mouse.
    probe: Option<Position>,
    found: Option<Target>,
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
        let cell = Cell::new(self.theme.showable(symbol), Look::of(style));
        for y in area.top()..area.bottom() {
            let row = self.row_mut(y);
            let (start, end) = (usize::from(area.left()), usize::from(area.right()));
            clear_halves(row, start, end);
            row[start..end].fill(cell);
        }
    }

    fn put_before(&mut self, right: u16, x: u16, y: u16, text: &str, style: Style) -> u16 {
        let right = usize::from(right.min(self.area.width));
        if y >= self.area.height {
            return x;
        }
        let (theme, look) = (self.theme, Look::of(style));
        let row = self.row_mut(y);
        let (mut next, mut last) = (usize::from(x), None);
        // Most text is plain ASCII, which needs no look at each character's width.
        if next < right && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let end = right.min(next + text.len());
            clear_halves(row, next, end);
            for (cell, byte) in row[next..end].iter_mut().zip(text.bytes()) {
                *cell = Cell::new(byte.into(), look);
            }
            return end as u16;
        }
        for symbol in text.chars() {
            let shown = theme.showable(symbol);
            let width = shown.width().unwrap_or(1).min(2);
            if width == 0 {
                last.into_iter()
                    .for_each(|last: usize| row[last].combine(shown));
                continue;
            } else if next + width > right {
                break;
            }
            clear_halves(row, next, next + width);
            row[next] = Cell::new(shown, look);
            if width > 1 {
                row[next + 1] = Cell::COVERED;
            }
            last = Some(next);
            next += width;
        }
        next as u16
    }

    fn row_mut(&mut self, y: u16) -> &mut [Cell] {
        let width = usize::from(self.area.width);
        &mut self.cells[usize::from(y) * width..][..width]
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

/// Erases any wide character that writing from `start` to `end` would cut in two.
fn clear_halves(row: &mut [Cell], start: usize, end: usize) {
    if start == end {
        return;
    }
    if row[start] == Cell::COVERED && start > 0 {
        row[start - 1] = Cell::BLANK;
    }
    if let Some(after) = row.get_mut(end).filter(|after| **after == Cell::COVERED) {
        *after = Cell::BLANK;
    }
}
