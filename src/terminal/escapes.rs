//! What is written to a terminal: its modes, and the difference between two pictures.

use crate::view::{
    canvas::Canvas,
    cell::{Cell, Look},
};

/// The alternate screen, with no cursor and no wrapping at the edge. Pastes are marked (2004), and
/// the wheel is not turned into arrow keys (1007, saved first).
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1007s\x1b[?1007l";
/// Undoes [`ENTER`] and [`CAPTURE_MOUSE`]. It clears first, since GNU screen and the Linux console
/// may have no alternate screen. Terminals that cannot restore mode 1007 start with it on.
pub const LEAVE: &[u8] = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?1007h\x1b[?1007r\
    \x1b[0m\x1b[2J\x1b[H\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Clicks, drags and the wheel, with coordinates of any size.
pub const CAPTURE_MOUSE: &[u8] = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h";
pub const RELEASE_MOUSE: &[u8] = b"\x1b[?1006l\x1b[?1002l\x1b[?1000l";
const CLEAR: &[u8] = b"\x1b[0m\x1b[2J";
const PLAIN_LOOK: &[u8] = b"\x1b[0m";

/// Adds the bytes that turn `shown` into `next`, which has the same size. If what the terminal shows
/// is not known, it is cleared first.
pub fn write_changes(shown: Option<&Canvas>, next: &Canvas, bytes: &mut Vec<u8>) {
    let mut blank_row = Vec::new();
    if shown.is_none() {
        bytes.extend(CLEAR);
        blank_row.resize(next.area().width.into(), Cell::BLANK);
    }
    let mut look = Look::default();
    for y in 0..next.area().height {
        let old_row = shown.map_or(&blank_row[..], |shown| shown.row(y));
        let mut cursor = None;
        for (x, (old, cell)) in old_row.iter().zip(next.row(y)).enumerate() {
            if old == cell || cell.symbol().is_empty() {
                continue;
            }
            match cursor {
                Some(at) if at == x => {}
                Some(at) => write_sequence(&[x - at], b'C', bytes),
                None => write_sequence(&[usize::from(y) + 1, x + 1], b'H', bytes),
            }
            if cell.look() != look {
                look = cell.look();
                write_look(look, bytes);
            }
            bytes.extend_from_slice(cell.symbol());
            // Terminals disagree on the width of emoji, so the cursor is placed anew after one.
            cursor = cell.has_certain_width().then_some(x + 1);
        }
    }
    if look != Look::default() {
        bytes.extend(PLAIN_LOOK);
    }
}

fn write_look(look: Look, bytes: &mut Vec<u8>) {
    // 0 resets, 1 is bold and 7 reversed.
    let mut codes = [0; 9];
    let mut count = 1;
    let mut add = |more: &[usize]| {
        codes[count..][..more.len()].copy_from_slice(more);
        count += more.len();
    };
    if look.is_bold() {
        add(&[1]);
    }
    if look.is_reversed() {
        add(&[7]);
    }
    for (colour, base) in [(look.ink(), 30), (look.paper(), 40)] {
        // The first eight have codes of their own, which are all that a 16-colour terminal knows.
        match colour.map(usize::from) {
            Some(basic @ ..8) => add(&[base + basic]),
            Some(index) => add(&[base + 8, 5, index]),
            None => {}
        }
    }
    write_sequence(&codes[..count], b'm', bytes);
}

/// `write!` would take a fifth of a frame's time here.
fn write_sequence(numbers: &[usize], letter: u8, bytes: &mut Vec<u8>) {
    bytes.extend(b"\x1b[");
    for &number in numbers {
        bytes.extend(itoa::Buffer::new().format(number).as_bytes());
        bytes.push(b';');
    }
    bytes.pop();
    bytes.push(letter);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::{
        layout::Size,
        style::{Color, Style},
    };

    use super::*;
    use crate::{testing::seeded, view::theme::Theme};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_terminal_ends_up_showing_each_picture(
            pictures in prop::collection::vec(
                prop::collection::vec((0..12u16, 0..3u16, "([a-c █漢]|e\u{301}){1,6}", any::<u8>(), any::<bool>()), 0..8),
                1..5,
            )
        ) {
            let mut terminal = vt100::Parser::new(3.try_into().unwrap(), 12.try_into().unwrap(), 0);
            let mut shown = None;
            for texts in pictures {
                let mut canvas = Canvas::new(Size::new(12, 3), Theme::COLOUR);
                for (x, y, text, colour, is_bold) in texts {
                    let style = Style::new().fg(Color::Indexed(colour));
                    canvas.put(x, y, &text, if is_bold { style.bold() } else { style });
                }
                let mut bytes = Vec::new();
                write_changes(shown.as_ref(), &canvas, &mut bytes);
                terminal.process(&bytes);
                for y in 0..3 {
                    for (x, cell) in (0..).zip(canvas.row(y)) {
                        let seen = terminal.screen().cell(y, x).unwrap();
                        prop_assert_eq!(seen.contents().trim().as_bytes(), cell.symbol().trim_ascii());
                        if seen.contents().trim() != "" {
                            prop_assert_eq!(seen.bold(), cell.look().is_bold());
                            prop_assert_eq!(Some(seen.fgcolor()), cell.look().ink().map(vt100::Color::Idx));
                        }
                    }
                }
                shown = Some(canvas);
            }
        }
    }
}
