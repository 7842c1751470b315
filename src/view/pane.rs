//! Frames and text, shared by all the panes.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::Style,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding, Widget},
};

use super::theme::{PLAIN, STRONG, Theme};

/// A frame with a title.
pub fn frame(title: &str, theme: Theme) -> Block<'static> {
    let title = Span::styled(format!(" {title} "), STRONG);
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.quiet())
        .title(title)
}

/// Draws a frame, and gives the room for text inside it.
pub fn open(frame: Block<'_>, area: Rect, buffer: &mut Buffer) -> Rect {
    let frame = frame.padding(Padding::horizontal(1));
    let inside = frame.inner(area);
    frame.render(area, buffer);
    inside
}

/// Draws a frame in the middle of the screen, around text of a given size, with its keys below.
pub fn popup(
    title: &str,
    keys: &str,
    (width, height): (u16, u16),
    theme: Theme,
    buffer: &mut Buffer,
) -> Rect {
    let area = buffer.area.centered(
        Constraint::Length(width + 4),
        Constraint::Length(height + 2),
    );
    Clear.render(area, buffer);
    let keys = Line::styled(theme.spell(&format!(" {keys} ")), PLAIN).right_aligned();
    open(
        frame(title, theme).border_style(PLAIN).title_bottom(keys),
        area,
        buffer,
    )
}

/// Draws lines from the top of `area`, as many as fit.
pub fn fill<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    lines
        .into_iter()
        .zip(area.rows())
        .for_each(|(line, row)| line.render(row, buffer));
}

pub fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width).max(1));
    lines
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// The first line that fits, or else the last.
pub fn first_fitting<'a>(width: u16, choices: impl IntoIterator<Item = Line<'a>>) -> Line<'a> {
    let mut chosen = Line::default();
    for choice in choices {
        chosen = choice;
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
