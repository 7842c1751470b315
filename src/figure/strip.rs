//! A strip of moves: the first position, then a panel for each move, in rows.

use super::{
    Moment, Subject,
    board::{ARROW_HEIGHT, Board},
    canvas::{BLACK, Canvas, text_width},
    style::Style,
};
use crate::{
    puzzle::{Disks, Move, Peg, Position, Route, Step},
    text::{
        BadInput,
        numeral::{counted, grouped},
        refuse,
    },
};

const MOST_DISKS: u32 = 10;
const CAPTION_SIZE: f32 = 14.0;
const GAP: f32 = 24.0;

/// A panel grows with its disks, so fewer fit on a page.
const fn most_moves(disks: Disks) -> u64 {
    if disks.get() <= 5 { 31 } else { 15 }
}

/// Rows that come out even for a whole route: 8 or 16 panels for Dave, and 9 for Earl.
const fn columns(panels: usize) -> usize {
    match panels {
        5 | 6 | 9 => 3,
        ..=16 => 4,
        17..=25 => 5,
        _ => 6,
    }
}

struct Panel {
    caption: String,
    position: Position,
    last_move: Option<Move>,
}

pub fn draw(subject: &Subject, style: &Style) -> Result<Canvas, BadInput> {
    subject.check_disks("a strip", 1, MOST_DISKS)?;
    let panels = panels(subject, style)?;
    let board = Board {
        levels: subject.disks.count(),
        disk_height: 16.0,
        smallest_disk_width: 24.0,
        widening: (40.0 / subject.disks.get() as f32).max(8.0) * 1.1,
        number_size: 13.0,
        name_size: 13.0,
    };
    let captions = panels.iter().map(|panel| &panel.caption);
    let widths = captions.map(|caption| text_width(caption, CAPTION_SIZE));
    let panel_width = widths.fold(board.width(style), f32::max).ceil() + GAP;
    let board_top = CAPTION_SIZE + ARROW_HEIGHT;
    let panel_height = board_top + board.height() + GAP + 4.0;

    let moves = counted(panels.len() as u64 - 1, "move");
    let title = format!("{moves} by {} with {}", subject.solver(), subject.disks);
    let mut canvas = Canvas::new(title);
    for (row, panels) in panels.chunks(columns(panels.len())).enumerate() {
        for (column, panel) in panels.iter().enumerate() {
            let x = column as f32 * panel_width;
            let y = row as f32 * panel_height;
            canvas.text(&panel.caption, (x, y), CAPTION_SIZE, BLACK);
            let origin = (x, y + board_top);
            board.draw(&mut canvas, origin, &panel.position, panel.last_move, style);
        }
    }
    Ok(canvas)
}

/// From a step, the moves keep their numbers on the route. From a position, they count from 1.
fn panels(subject: &Subject, style: &Style) -> Result<Vec<Panel>, BadInput> {
    let mut position = subject.position();
    let mut route = Route::to_peg(&position, Peg::Target, subject.solver().rules());
    if route.length().is_zero() {
        refuse!("no moves are left there: the puzzle is solved. `figure towers` draws a position");
    }
    if let Some(count) = &subject.count {
        route.truncate(count);
    }
    let most = most_moves(subject.disks);
    if *route.length() > most.into() {
        refuse!(
            "a strip of {} could not be read on paper: the limit with {} is {most} moves.\n\
             Draw a part with --count {most}, and choose where it starts with --at.",
            counted(route.length().clone(), "move"),
            subject.disks
        );
    }
    let mut step = match &subject.place {
        Some(Moment::Step(step)) => step.clone(),
        _ => Step::ZERO,
    };
    let caption = if step.is_zero() {
        "Start".to_owned()
    } else {
        format!("After {}", counted(step.clone(), "move"))
    };
    let mut panels = vec![Panel {
        caption,
        position: position.clone(),
        last_move: None,
    }];
    for made in route {
        step = step.plus(&Step::ONE);
        position.apply(made);
        let trip = style.labels.trip(made.from, made.to);
        panels.push(Panel {
            caption: format!("Move {}: disk {}, {trip}", grouped(&step), made.disk),
            position: position.clone(),
            last_move: Some(made),
        });
    }
    Ok(panels)
}
