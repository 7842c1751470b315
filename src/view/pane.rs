//! Frames, text and the cutting up of areas, shared by all the panes.

use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::Canvas,
    theme::{PLAIN, STRONG},
};

/// A frame's corners, clockwise from the top left, then its horizontal and vertical edges.
pub type Border = [char; 6];
pub const SINGLE: Border = ['┌', '┐', '┘', '└', '─', '│'];
pub const DOUBLE: Border = ['╔', '╗', '╝', '╚', '═', '║'];

/// Draws the usual frame, and gives the room for text inside it.
pub fn open(title: &str, area: Rect, canvas: &mut Canvas) -> Rect {
    open_styled(
        Span::styled(title, STRONG).into(),
        SINGLE,
        canvas.theme.quiet(),
        area,
        canvas,
    )
}

pub fn open_styled(
    title: Line<'_>,
    border: Border,
    style: Style,
    area: Rect,
    canvas: &mut Canvas,
) -> Rect {
    if area.width < 2 || area.height < 2 {
        return Rect::ZERO;
    }
    let [top_left, top_right, bottom_right, bottom_left, across, down] = border;
    let (right, bottom) = (area.right() - 1, area.bottom() - 1);
    for y in [area.y, bottom] {
        canvas.fill(
            Rect {
                y,
                height: 1,
                ..area
            },
            across,
            style,
        );
    }
    for x in [area.x, right] {
        canvas.fill(
            Rect {
                x,
                width: 1,
                ..area
            },
            down,
            style,
        );
    }
    for (x, y, corner) in [
        (area.x, area.y, top_left),
        (right, area.y, top_right),
        (right, bottom, bottom_right),
        (area.x, bottom, bottom_left),
    ] {
        canvas.fill(Rect::new(x, y, 1, 1), corner, style);
    }
    label_edge(title, Rect { height: 1, ..area }, canvas);
    area.inner(Margin::new(2, 1))
}

/// Writes at the right of a frame's bottom edge, if it fits.
pub fn footnote(note: Line<'_>, area: Rect, canvas: &mut Canvas) {
    if note.width() + 4 <= area.width.into() && area.height > 1 {
        label_edge(
            note.right_aligned(),
            Rect {
                y: area.bottom() - 1,
                height: 1,
                ..area
            },
            canvas,
        );
    }
}

/// Writes on a horizontal edge, with a space on each side.
pub fn label_edge(mut label: Line<'_>, edge: Rect, canvas: &mut Canvas) {
    if label.spans.iter().any(|span| !span.content.is_empty()) {
        label.spans.insert(0, " ".into());
        label.spans.push(" ".into());
        canvas.line(edge.inner(Margin::new(1, 0)), &label);
    }
}

/// Draws a frame in the middle of the screen, around text of a given size, with its keys below.
pub fn popup(title: &str, keys: &str, (width, height): (u16, u16), canvas: &mut Canvas) -> Rect {
    let screen = canvas.area();
    let width = width.saturating_add(4).min(screen.width);
    let height = height.saturating_add(2).min(screen.height);
    let area = Rect::new(
        (screen.width - width) / 2,
        (screen.height - height) / 2,
        width,
        height,
    );
    canvas.unlink();
    canvas.fill(area, ' ', PLAIN);
    let inside = open_styled(
        Span::styled(title, STRONG).into(),
        DOUBLE,
        PLAIN,
        area,
        canvas,
    );
    footnote(canvas.theme.spell(keys).into(), area, canvas);
    inside
}

pub fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width).max(1));
    lines
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// The first line that fits, or else the last.
pub fn first_fitting<'a>(
    width: u16,
    choices: impl IntoIterator<Item = impl Into<Line<'a>>>,
) -> Line<'a> {
    let mut chosen = Line::default();
    for choice in choices {
        chosen = choice.into();
        if chosen.width() <= width.into() {
            break;
        }
    }
    chosen
}

/// A count of rows or columns as a coordinate.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// Cuts a piece off an area, or all of it if it is too small.
pub trait Cut {
    fn cut_top(&mut self, rows: u16) -> Rect;
    fn cut_bottom(&mut self, rows: u16) -> Rect;
    fn cut_left(&mut self, columns: u16) -> Rect;
}

impl Cut for Rect {
    fn cut_top(&mut self, rows: u16) -> Rect {
        let piece = Rect {
            height: rows.min(self.height),
            ..*self
        };
        self.y += piece.height;
        self.height -= piece.height;
        piece
    }

    fn cut_bottom(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.height);
        self.height -= height;
        Rect {
            y: self.bottom(),
            height,
            ..*self
        }
    }

    fn cut_left(&mut self, columns: u16) -> Rect {
        let piece = Rect {
            width: columns.min(self.width),
            ..*self
        };
        self.x += piece.width;
        self.width -= piece.width;
        piece
    }
}
