//! One position. It has no caption, so that an exam can ask what it is.

use super::{Subject, board::Board, canvas::Canvas, style::Style};
use crate::{
    puzzle::{Disk, Peg},
    text::BadInput,
};

const MOST_DISKS: u32 = 64;

/// Empty pegs are for students to draw on, so they have room for this many disks.
const LEVELS_WHEN_EMPTY: usize = 5;

pub fn draw(subject: &Subject, style: &Style) -> Result<Canvas, BadInput> {
    subject.check_disks("a picture", 0, MOST_DISKS)?;
    let position = subject.position();
    let levels = match subject.disks.count() {
        0 => LEVELS_WHEN_EMPTY,
        disks => disks,
    };
    let is_tall = levels > 16;
    let board = Board {
        levels,
        disk_height: if is_tall { 18.0 } else { 26.0 },
        smallest_disk_width: 56.0,
        widening: (320.0 / levels as f32).min(28.0),
        number_size: if is_tall { 14.0 } else { 16.0 },
        name_size: if is_tall { 26.0 } else { 20.0 },
    };
    let stacks = position.stacks();
    let described = Peg::ALL.map(|peg| {
        let disks: Vec<_> = stacks[peg.index()].iter().map(Disk::to_string).collect();
        match &disks[..] {
            [] => format!("{} is empty", &style.labels[peg]),
            disks => format!("{} holds {}", &style.labels[peg], disks.join(", ")),
        }
    });
    let mut canvas = Canvas::new(format!("Three pegs: {}", described.join("; ")));
    board.draw(&mut canvas, (0.0, 0.0), &position, None, style);
    Ok(canvas)
}
