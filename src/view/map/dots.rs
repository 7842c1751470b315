//! A deep map in Braille dots: a dot for each position, and a solid line for each trail.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::Style,
    symbols::Marker,
    widgets::{
        Widget,
        canvas::{Canvas, Line},
    },
};

use super::{Locate, Map, Point, side};
use crate::view::theme::{Colours, Theme};

/// The height of an equilateral triangle whose side is 2.
const RISE: f64 = 1.732;

/// The dots in half a move, at the largest that fits. A cell is 2 dots wide and 4 high.
fn unit(depth: usize, room: Rect) -> f64 {
    let (width, height) = (
        f64::from(2 * room.width - 1),
        f64::from(4 * room.height - 1),
    );
    (width / 2.0).min(height / RISE) / f64::from(side(depth))
}

/// Whether neighbours get dots of their own.
pub fn fits(depth: usize, room: Rect) -> bool {
    unit(depth, room) >= 0.9
}

pub fn draw(map: &Map, room: Rect, theme: Theme, buffer: &mut Buffer) -> Locate {
    let (width, height) = (
        f64::from(2 * room.width - 1),
        f64::from(4 * room.height - 1),
    );
    let (unit, side) = (unit(map.depth, room), f64::from(side(map.depth)));
    // Whole dots keep the small triangles alike.
    let unit = if unit < 4.0 && unit.fract() < 0.3 {
        unit.floor()
    } else {
        unit
    };
    let (left, bottom) = (
        (width / 2.0 - unit * side).floor(),
        ((height - RISE * unit * side) / 8.0).floor() * 4.0,
    );
    let dot = move |point: Point| {
        (
            (left + unit * f64::from(point.x)).round(),
            (bottom + RISE * unit * f64::from(point.y)).round(),
        )
    };
    let line = |from: Point, to: Point, style: Style| {
        let ((x1, y1), (x2, y2)) = (dot(from), dot(to));
        Line {
            x1,
            y1,
            x2,
            y2,
            color: style.fg.unwrap_or_default(),
        }
    };
    let canvas = Canvas::default()
        .marker(Marker::Braille)
        .x_bounds([0.0, width])
        .y_bounds([0.0, height]);
    let canvas = canvas.paint(|context| {
        // Without colour, only the trails are lines.
        if theme.colours == Colours::None || unit < 2.0 {
            map.points()
                .for_each(|point| context.draw(&line(point, point, theme.quiet())));
        } else {
            map.edges()
                .for_each(|(from, to)| context.draw(&line(from, to, theme.quiet())));
        }
        for trail in &map.trails {
            trail
                .points
                .windows(2)
                .for_each(|pair| context.draw(&line(pair[0], pair[1], trail.style)));
        }
    });
    canvas.render(room, buffer);

    let locate = move |point| {
        let (x, y) = dot(point);
        (room.x + x as u16 / 2, room.bottom() - 1 - y as u16 / 4)
    };
    for trail in map.trails.iter().filter(|trail| trail.heavy) {
        for pair in trail
            .points
            .windows(2)
            .filter(|pair| pair[0].y == 0 && pair[1].y == 0)
        {
            let ((from, y), (to, _)) = (locate(pair[0]), locate(pair[1]));
            (from.min(to)..=from.max(to))
                .for_each(|x| _ = buffer[(x, y)].set_symbol("━").set_style(trail.style));
        }
    }
    Box::new(locate)
}
