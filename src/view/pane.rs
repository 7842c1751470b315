//! The look that all panes share: frames, popups, menus, and text that fits its room.

use std::borrow::Cow;

use ratatui::{
    buffer::CellWidth,
    prelude::*,
    widgets::{Block, BorderType, Clear, List, ListState, Padding},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{
    context::Context,
    theme::{PLAIN, STRONG, Theme},
};
use crate::app::input::Target;

/// The rows, or the columns, that a pane's border takes.
pub const FRAME: u16 = 2;
/// The columns that the border and the padding take together.
pub const SIDES: u16 = 4;
/// Three letters and an ellipsis can still be read.
pub const SHORTEST_WORD: usize = 4;

/// The usual frame. Its title is bold, unless the title has a style of its own.
pub fn frame<'a>(title: impl Into<Line<'a>>, theme: Theme) -> Block<'a> {
    Block::bordered()
        .border_style(theme.quiet())
        .padding(Padding::horizontal(1))
        .title_style(STRONG)
        .title(spaced(title))
}

/// Draws a frame, and gives the room inside it.
pub fn open(block: Block<'_>, area: Rect, buf: &mut Buffer) -> Rect {
    let inside = block.inner(area);
    block.render(area, buf);
    inside
}

/// Words for the right of an edge of the frame around `area`, or nothing if they do not fit.
pub fn note<'a>(words: impl Into<Line<'a>>, style: Style, area: Rect) -> Line<'a> {
    let note = spaced(words).style(style).right_aligned();
    if cells(note.width()) <= area.width.saturating_sub(FRAME) {
        note
    } else {
        Line::default()
    }
}

fn spaced<'a>(words: impl Into<Line<'a>>) -> Line<'a> {
    let mut line = words.into();
    if line.iter().any(|span| !span.content.is_empty()) {
        line.spans.insert(0, " ".into());
        line.push_span(" ");
    }
    line
}

/// Draws a frame in the middle of the window, which takes all clicks, and gives the room inside it.
/// `keys` are those that work in it, and `size` is the room that its text needs.
pub fn popup(context: &Context<'_>, title: &str, keys: &str, size: Size, buf: &mut Buffer) -> Rect {
    let area = buf.area.centered(
        Constraint::Length(size.width.saturating_add(SIDES)),
        Constraint::Length(size.height.saturating_add(FRAME)),
    );
    context.unlink();
    Clear.render(area, buf);
    // The right half of a wide character would cover the border.
    for y in area.top()..area.bottom() {
        if area.x > 0 && buf[(area.x - 1, y)].cell_width() > 1 {
            buf[(area.x - 1, y)].reset();
        }
    }
    let block = frame(title, context.theme)
        .border_type(BorderType::Double)
        .border_style(PLAIN)
        .title_bottom(note(context.theme.spell(keys), PLAIN, area));
    open(block, area, buf)
}

/// Draws a popup of numbered rows, with one row chosen.
pub fn menu(context: &Context<'_>, title: &str, mut rows: Text<'_>, row: usize, buf: &mut Buffer) {
    for (number, line) in (1..).zip(&mut rows.lines) {
        // The tenth row has the tenth key, 0.
        line.spans.insert(0, format!("{}  ", number % 10).into());
    }
    let keys = "↑↓ and Enter, or a number · Esc closes";
    let size = Size::new(cells(rows.width() + 2).max(44), cells(rows.height()));
    let inside = popup(context, title, keys, size, buf);
    let list = List::new(rows)
        .highlight_symbol("► ")
        .highlight_style(Modifier::BOLD);
    let mut state = ListState::default().with_selected(Some(row));
    StatefulWidget::render(list, inside, buf, &mut state);
    for (row, area) in (state.offset()..).zip(inside.rows()) {
        context.link(area, || Target::Row(row));
    }
}

/// Labels at a point, for the panes that are drawings. What lies outside the window is left out.
pub trait Label {
    fn put(&mut self, x: u16, y: u16, text: &str, style: Style);

    fn put_centred(&mut self, centre: u16, y: u16, text: &str, style: Style) {
        self.put(centre.saturating_sub(text.cell_width() / 2), y, text, style);
    }
}

impl Label for Buffer {
    fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        if y < self.area.bottom() {
            self.set_string(x, y, text, style);
        }
    }
}

/// A paragraph as lines, which can be counted before they are given room.
pub fn wrapped(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width).max(1));
    let styled = |line: Cow<'_, str>| Span::styled(line.into_owned(), style).into();
    lines.into_iter().map(styled).collect()
}

/// A paragraph that hangs from a mark, and is indented by that mark's width.
pub fn hanging(
    mut mark: Span<'static>,
    text: &str,
    style: Style,
    width: u16,
) -> Vec<Line<'static>> {
    let indent = mark.width();
    let mut lines = wrapped(text, style, width.saturating_sub(cells(indent)));
    for line in &mut lines {
        line.spans.insert(0, mark);
        mark = " ".repeat(indent).into();
    }
    lines
}

/// A call in at most `width` columns. The spaces after its commas go first, then the ends of its long
/// words and of its name, and then its middle, so that its value stays.
pub fn squeezed(text: Cow<'_, str>, width: usize) -> Cow<'_, str> {
    if text.width() <= width {
        return text;
    }
    let text = text.replace(", ", ",");
    let (name, rest) = text.split_at(text.find(['(', ' ']).unwrap_or(0));
    for letters in [usize::MAX, 7, 5, SHORTEST_WORD] {
        let shorter = name.to_owned() + &abbreviated(rest, letters);
        if shorter.width() <= width {
            return shorter.into();
        }
    }
    let rest = abbreviated(rest, SHORTEST_WORD);
    if rest.starts_with('(') && rest.width() + SHORTEST_WORD <= width {
        return (cut(name.to_owned(), width - rest.width()) + &rest).into();
    }
    let head = fitting(text.chars(), width / 2);
    let tail = fitting(text.chars().rev(), width.saturating_sub(width / 2 + 1));
    let all = head.into_iter().chain(['…']).chain(tail.into_iter().rev());
    all.collect::<String>().into()
}

/// With each longer run of letters cut to so many columns: `Tower_A` becomes `Tow…_A`.
pub fn abbreviated(text: &str, width: usize) -> String {
    let shorter = |piece: &str| {
        let word = piece.trim_end_matches(|symbol: char| !symbol.is_alphabetic());
        cut(word.to_owned(), width) + &piece[word.len()..]
    };
    let pieces = text.split_inclusive(|symbol: char| !symbol.is_alphabetic());
    pieces.map(shorter).collect()
}

/// A word in at most `width` columns.
pub fn cut(word: String, width: usize) -> String {
    if word.width() <= width {
        return word;
    }
    let head = fitting(word.chars(), width.saturating_sub(1));
    head.into_iter().chain(['…']).collect()
}

fn fitting(symbols: impl Iterator<Item = char>, width: usize) -> Vec<char> {
    let mut used = 0;
    let fits = |symbol: &char| {
        used += symbol.width().unwrap_or(0);
        used <= width
    };
    symbols.take_while(fits).collect()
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

/// The first title that fits the frame around `area`, or else the last.
pub fn fitting_title(area: Rect, choices: impl IntoIterator<Item = String>) -> Line<'static> {
    first_fitting(area.width.saturating_sub(SIDES), choices)
}

/// A count of rows or columns as a coordinate.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// The rows or columns of a pane that is not always there.
pub const fn rows_if(is_there: bool, rows: u16) -> u16 {
    if is_there { rows } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_gives_up_its_spaces_then_its_long_words_then_its_middle() {
        let call = "shift(12, Source, Tower_A) → 4095";
        for (width, shown) in [
            (33, call),
            (31, "shift(12,Source,Tower_A) → 4095"),
            (28, "shift(12,Sou…,Tow…_A) → 4095"),
            (27, "shi…(12,Sou…,Tow…_A) → 4095"),
            (16, "shift(12… → 4095"),
        ] {
            assert_eq!(squeezed(call.into(), width), shown);
        }
    }
}
