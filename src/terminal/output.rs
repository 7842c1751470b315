//! What is written to a terminal: its modes, and the difference between two pictures.
//!
//! All of it goes into bytes and not to a `ratatui::Terminal`, which would measure the server's
//! window and not the student's.

use crossterm::{
    Command,
    cursor::{Hide, MoveTo, Show},
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste},
    style::{Attribute, SetAttribute},
    terminal::{
        Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
        LeaveAlternateScreen,
    },
};
use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::{Buffer, Cell, CellDiffOption, CellWidth},
    layout::Position,
};

use crate::text::safe::acts;

/// Keeps the wheel from turning into arrow keys, after saving that mode. crossterm lacks it.
const WHEEL_OFF: &str = "\x1b[?1007s\x1b[?1007l";
/// Terminals that cannot restore the mode start with it on.
const WHEEL_AS_BEFORE: &str = "\x1b[?1007h\x1b[?1007r";
/// Clicks, drags and the wheel. crossterm's capture adds every movement, and each would wake us.
pub const CAPTURE_MOUSE: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";

/// Stands in for a character that the terminal would obey.
static UNSHOWABLE: Cell = Cell::new("?");

/// The alternate screen, with no cursor, no wrapping at the edge, and pastes marked.
pub fn enter() -> Vec<u8> {
    let modes = [
        ansi(EnterAlternateScreen),
        ansi(Hide),
        ansi(DisableLineWrap),
        ansi(EnableBracketedPaste),
        WHEEL_OFF.into(),
    ];
    modes.concat().into()
}

/// Undoes [`enter`] and [`CAPTURE_MOUSE`]. It clears first, since GNU screen and the Linux console
/// may have no alternate screen.
pub fn leave() -> Vec<u8> {
    let modes = [
        release_mouse(),
        ansi(DisableBracketedPaste),
        WHEEL_AS_BEFORE.into(),
        clear(),
        ansi(MoveTo(0, 0)),
        ansi(EnableLineWrap),
        ansi(Show),
        ansi(LeaveAlternateScreen),
    ];
    modes.concat().into()
}

pub fn release_mouse() -> String {
    ansi(DisableMouseCapture)
}

/// Shows the terminal's own cursor at a cell. Magnifiers and braille displays follow it.
pub fn show_cursor(Position { x, y }: Position) -> String {
    ansi(MoveTo(x, y)) + &ansi(Show)
}

pub fn hide_cursor() -> String {
    ansi(Hide)
}

fn clear() -> String {
    ansi(SetAttribute(Attribute::Reset)) + &ansi(Clear(ClearType::All))
}

/// A command as text. On Windows, `queue!` might apply it to the server's own console instead.
fn ansi(command: impl Command) -> String {
    let mut text = String::new();
    _ = command.write_ansi(&mut text);
    text
}

/// Brings `shown` up to `next`, which has the same size, and adds the bytes that do the same to the
/// terminal. If what the terminal shows is not known, it is cleared first.
pub fn write_changes(shown: &mut Option<Buffer>, next: &mut Buffer, bytes: &mut Vec<u8>) {
    let shown = shown.get_or_insert_with(|| {
        bytes.extend(clear().as_bytes());
        Buffer::empty(next.area)
    });
    let changed = skip_unchanged(shown, next);
    write_cells(shown.diff(next), bytes);
    for index in changed {
        shown.content[index].clone_from(&next.content[index]);
    }
}

fn write_cells(mut changes: Vec<(u16, u16, &Cell)>, bytes: &mut Vec<u8>) {
    // The backend would write something even for no changes.
    if changes.is_empty() {
        return;
    }
    for (_, _, cell) in &mut changes {
        if cell.symbol().contains(acts) {
            *cell = &UNSHOWABLE;
        }
    }
    // This process's NO_COLOR says nothing of a student's terminal. The theme has decided.
    crossterm::style::force_color_output(true);
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return write_without_console(changes, bytes);
    }
    // Writing to a `Vec` cannot fail.
    _ = CrosstermBackend::new(bytes).draw(changes.into_iter());
}

/// The diff works out the width of every cell that it is not told to skip, changed or not. That
/// would take over a third of a frame's time. Gives the places of the cells that have changed.
fn skip_unchanged(shown: &Buffer, next: &mut Buffer) -> Vec<usize> {
    let mut changed = Vec::new();
    // The second half of a wide character that has gone may keep its style, unless it is drawn again.
    let mut uncovered_until = 0;
    for (index, (old, new)) in shown.content.iter().zip(&mut next.content).enumerate() {
        let is_same = (old.fg, old.bg, old.modifier) == (new.fg, new.bg, new.modifier)
            && old.symbol().bytes().eq(new.symbol().bytes());
        if !is_same {
            changed.push(index);
            uncovered_until = index + usize::from(old.cell_width());
        } else if index >= uncovered_until {
            new.set_diff_option(CellDiffOption::Skip);
        }
    }
    changed
}

/// A server on Windows may have no console, and there the backend writes nothing.
#[cfg(windows)]
fn write_without_console(changes: Vec<(u16, u16, &Cell)>, bytes: &mut Vec<u8>) {
    use crossterm::style::{Colors, SetColors};
    use ratatui::{backend::IntoCrossterm, style::Modifier};

    for (x, y, cell) in changes {
        let colours = Colors::new(cell.fg.into_crossterm(), cell.bg.into_crossterm());
        let mut text = ansi(MoveTo(x, y)) + &ansi(SetColors(colours));
        if cell.modifier.contains(Modifier::BOLD) {
            text += &ansi(SetAttribute(Attribute::Bold));
        }
        if cell.modifier.contains(Modifier::REVERSED) {
            text += &ansi(SetAttribute(Attribute::Reverse));
        }
        bytes.extend((text + cell.symbol() + &ansi(SetAttribute(Attribute::Reset))).as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn terminal() -> vt100::Parser {
        vt100::Parser::new(1.try_into().unwrap(), 12.try_into().unwrap(), 0)
    }

    fn picture(text: &str, style: Style) -> Buffer {
        let mut picture = Buffer::empty(Rect::new(0, 0, 12, 1));
        Span::styled(text, style).render(picture.area, &mut picture);
        picture
    }

    #[test]
    fn a_terminal_is_sent_no_character_that_it_would_obey() {
        let (mut terminal, mut bytes) = (terminal(), Vec::new());
        write_changes(
            &mut None,
            &mut picture("ab\u{202e}c\x1b[2J", Style::new()),
            &mut bytes,
        );
        terminal.process(&bytes);
        assert_eq!(terminal.screen().contents(), "a?c[2J");
    }

    #[test]
    fn both_halves_of_a_styled_wide_character_are_painted_over() {
        let (mut shown, mut bytes) = (None, Vec::new());
        let mut wide = picture("漢", Style::new().reversed());
        write_changes(&mut shown, &mut wide, &mut bytes);
        bytes.clear();
        write_changes(&mut shown, &mut picture("a", Style::new()), &mut bytes);
        assert!(String::from_utf8(bytes).unwrap().contains("a "));
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_terminal_ends_up_showing_each_picture(
            texts in prop::collection::vec(("([ab █漢字]|e\u{301}){1,8}", 0..2u8, any::<bool>()), 1..6)
        ) {
            let (mut terminal, mut shown) = (terminal(), None);
            for (text, colour, is_bold) in texts {
                let style = Style::new().fg(Color::Indexed(colour));
                let mut next = picture(&text, if is_bold { style.bold() } else { style });
                let mut bytes = Vec::new();
                write_changes(&mut shown, &mut next, &mut bytes);
                terminal.process(&bytes);
                for (x, cell) in (0..).zip(&next.content) {
                    let seen = terminal.screen().cell(0, x).unwrap();
                    prop_assert_eq!(seen.contents().trim(), cell.symbol().trim());
                    if cell.symbol() != " " {
                        prop_assert_eq!((seen.bold(), seen.fgcolor()), (is_bold, vt100::Color::Idx(colour)));
                    }
                }
            }
        }
    }
}
