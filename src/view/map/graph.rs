//! A small map, with a character for each position and lines for the moves.

use ratatui::{buffer::Buffer, layout::Rect, style::Style};

use super::{Locate, Map, Point, point, side};
use crate::view::theme::{PLAIN, Theme};

/// From this scale on there is room to write each position.
const NAMED: u16 = 4;

/// The rows that one move spans, at the largest that fits. 0 if none does.
pub fn scale(depth: usize, room: Rect) -> u16 {
    (room.width.saturating_sub(1) / 2).min(room.height.saturating_sub(1)) / side(depth)
}

pub fn draw(map: &Map, room: Rect, theme: Theme, buffer: &mut Buffer) -> Locate {
    let scale = scale(map.depth, room);
    let height = scale * side(map.depth);
    let (left, bottom) = (
        room.x + (room.width - 2 * height) / 2,
        room.y + (room.height + height) / 2,
    );
    let locate = move |point: Point| (left + scale * point.x, bottom - scale * point.y);

    for (from, to) in map.edges() {
        line(locate(from), locate(to), ["·"; 3], theme.quiet(), buffer);
    }
    for position in &map.positions {
        let (x, y) = locate(point(position.pegs()));
        buffer.set_string(x, y, if scale == 1 { "·" } else { "○" }, theme.quiet());
        let is_named = scale >= NAMED && map.depth <= 3 && position.tower_peg().is_none();
        if is_named {
            buffer.set_string(x + 1, y, position.to_string(), PLAIN);
        }
    }
    for trail in &map.trails {
        for pair in trail.points.windows(2) {
            let glyphs = [if trail.heavy { "━" } else { "─" }, "╱", "╲"];
            line(
                locate(pair[0]),
                locate(pair[1]),
                glyphs,
                trail.style,
                buffer,
            );
        }
        for &point in &trail.points {
            buffer[locate(point)].set_symbol("●").set_style(trail.style);
        }
    }
    Box::new(locate)
}

/// Fills the cells between two neighbours with the level, rising or falling glyph, around any name.
fn line(
    a: (u16, u16),
    b: (u16, u16),
    [level, rising, falling]: [&str; 3],
    style: Style,
    buffer: &mut Buffer,
) {
    let ((x, y), (right, right_y)) = (a.min(b), a.max(b));
    for along in 1..right - x {
        let (y, glyph) = match right_y.cmp(&y) {
            std::cmp::Ordering::Equal => (y, level),
            std::cmp::Ordering::Less => (y - along, rising),
            std::cmp::Ordering::Greater => (y + along, falling),
        };
        let cell = &mut buffer[(x + along, y)];
        if !cell.symbol().starts_with(char::is_numeric) {
            cell.set_symbol(glyph).set_style(style);
        }
    }
}
