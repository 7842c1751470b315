//! The tree of calls, with time running from left to right.
//!
//! Each move has a column in a row along the bottom. A call stands over the middle of the moves
//! made while it runs, with a solid line to each call that it makes, and a dashed one to each move
//! that it makes itself.

use super::{
    Subject,
    canvas::{Area, BLACK, Canvas, GREY, Paint, Pen, Point, Sample, WHITE, text_width},
    style::Style,
};
use crate::{
    puzzle::{Disk, Disks, Leg, Move, Solver, Tower},
    text::{BadInput, refuse},
};

const TEXT_SIZE: f32 = 13.0;
const LINE_HEIGHT: f32 = 17.0;
/// Between one level of calls and the next.
const LEVEL_GAP: f32 = 40.0;
const DISK_HEIGHT: f32 = 20.0;
const CALL_PEN: Pen = Pen::solid(BLACK, 1.2);
const MOVE_PEN: Pen = Pen::dashed(GREY, 1.2);

/// How far a call or a move has got at the marked move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Done,
    Running,
    ToCome,
}

struct Tree<'a> {
    canvas: Canvas,
    style: &'a Style,
    solver: Solver,
    /// The move being made, if the figure marks one. It is 0 before the first.
    marked_move: Option<u64>,
    column_width: f32,
    call_width: f32,
    call_height: f32,
}

pub fn draw(subject: &Subject, style: &Style) -> Result<Canvas, BadInput> {
    let solver = subject.solver();
    let most_disks = if solver == Solver::Dave { 5 } else { 3 };
    subject.check_disks(&format!("{solver}'s call tree"), 1, most_disks)?;
    let root = Tower::usual(subject.disks);
    let widest_name = style.labels.widest(TEXT_SIZE);
    let trip_width = 2.0 * widest_name + text_width(" → ", TEXT_SIZE);
    let spare_width = widest_name + text_width("spare ", TEXT_SIZE);
    let call_width = trip_width.max(spare_width) + 16.0;
    let move_width = 2.0 * widest_name + text_width("→", TEXT_SIZE);
    let move_gap = (widest_name / 2.0).clamp(10.0, 20.0);
    let mut tree = Tree {
        canvas: Canvas::new(format!("{solver}'s calls for {}", subject.disks)),
        style,
        solver,
        marked_move: marked_move(subject)?,
        // A call for one disk must fit between the dashed lines of the columns beside its own.
        column_width: (move_width + move_gap).max(call_width / 2.0 + 8.0).ceil(),
        call_width,
        call_height: LINE_HEIGHT * call_text(root, solver, style).len() as f32 + 10.0,
    };
    tree.draw_call(root, 1);
    tree.draw_key(root.disks);
    tree.canvas.note(None, "Calls for 0 disks are left out.");
    Ok(tree.canvas)
}

fn marked_move(subject: &Subject) -> Result<Option<u64>, BadInput> {
    let solver = subject.solver();
    if subject.place.is_none() {
        return Ok(None);
    }
    let Some(step) = solver.step_of(&subject.position()) else {
        refuse!(
            "{solver} never has that position, so none of his calls leads to it.\n\
             Earl has every position: try --solver earl."
        );
    };
    Ok(step.to_u64())
}

/// Earl's spare peg is always the middle one, so only Dave's calls name theirs.
fn call_text(call: Tower, solver: Solver, style: &Style) -> Vec<String> {
    let mut lines = vec![
        Disks::capped(call.disks).to_string(),
        style.labels.trip(call.from, call.to),
    ];
    if solver == Solver::Dave {
        lines.push(format!("spare {}", &style.labels[call.spare()]));
    }
    lines
}

impl Tree<'_> {
    fn moves_in(&self, call: Tower) -> u64 {
        u64::from(self.solver.base()).pow(call.disks as u32) - 1
    }

    /// The middle of the top edge of a call for `disks` disks that spans these moves. The row of
    /// moves is where calls for no disks would be.
    fn top_of(&self, disks: usize, first: u64, last: u64) -> Point {
        let x = (first + last) as f32 / 2.0 * self.column_width;
        (x, -(disks as f32) * (self.call_height + LEVEL_GAP))
    }

    /// With no move marked, all is drawn as at the end.
    fn progress(&self, first: u64, last: u64) -> Progress {
        match self.marked_move {
            Some(marked) if marked < first => Progress::ToCome,
            Some(marked) if marked <= last => Progress::Running,
            _ => Progress::Done,
        }
    }

    fn paint(&self, disk: Disk, progress: Progress) -> Paint {
        match progress {
            Progress::Done => self.style.palette.disk(disk),
            Progress::Running => self.style.palette.active_disk(disk),
            Progress::ToCome => Paint {
                fill: WHITE,
                outline: Pen::dashed(GREY, 1.0),
                text: "#555555",
            },
        }
    }

    /// Draws a call whose first move has the number `first`, and all that lies below it.
    fn draw_call(&mut self, call: Tower, first: u64) {
        let last = first + self.moves_in(call) - 1;
        let (x, top) = self.top_of(call.disks, first, last);
        let foot = (x, top + self.call_height);

        let mut next = first;
        for part in call.parts(self.solver.rules()) {
            let end = match part {
                Leg::Tower(inner) if inner.disks == 0 => continue,
                Leg::Tower(inner) => next + self.moves_in(inner) - 1,
                Leg::Move(_) => next,
            };
            let below = self.top_of(call.disks - 1, next, end);
            let is_running = self.progress(next, end) == Progress::Running;
            let stressed = |pen: Pen| if is_running { pen.heavy() } else { pen };
            match part {
                Leg::Tower(inner) => {
                    self.canvas.line(&[foot, below], stressed(CALL_PEN));
                    self.draw_call(inner, next);
                }
                Leg::Move(made) => {
                    let path = [foot, below, self.top_of(0, next, next)];
                    self.canvas.line(&path, stressed(MOVE_PEN));
                    self.draw_move(made, next);
                }
            }
            next = end + 1;
        }

        let paint = self.paint(Disk::above(call.disks - 1), self.progress(first, last));
        let middle = (x, top + self.call_height / 2.0);
        let area = Area::around(middle, self.call_width, self.call_height);
        self.canvas.rounded_box(area, 6.0, paint);
        for (row, line) in call_text(call, self.solver, self.style).iter().enumerate() {
            let y = top + 5.0 + (row as f32 + 0.5) * LINE_HEIGHT;
            self.canvas.text(line, (x, y), TEXT_SIZE, paint.text);
        }
    }

    /// The disk, then its trip, then the move's number.
    fn draw_move(&mut self, made: Move, number: u64) {
        let (x, top) = self.top_of(0, number, number);
        let paint = self.paint(made.disk, self.progress(number, number));
        let middle = (x, top + DISK_HEIGHT / 2.0);
        let width = 22.0 + 6.0 * made.disk.index() as f32;
        let area = Area::around(middle, width, DISK_HEIGHT);
        self.canvas.rounded_box(area, 8.0, paint);
        // Without its spaces, a trip stands clear of the next.
        let trip = self.style.labels.trip(made.from, made.to).replace(' ', "");
        let cells = [made.disk.to_string(), trip, number.to_string()];
        for (row, (cell, heading)) in cells.iter().zip(["disk", "pegs", "move"]).enumerate() {
            let y = middle.1 + row as f32 * (LINE_HEIGHT + 5.0);
            self.canvas.text(cell, (x, y), TEXT_SIZE, paint.text);
            if number == 1 {
                let heading_x = x - self.column_width / 2.0 - 26.0;
                self.canvas.text(heading, (heading_x, y), TEXT_SIZE, BLACK);
            }
        }
    }

    fn draw_key(&mut self, disks: usize) {
        let line = |pen| Some(Sample::Line(pen));
        if disks > 1 {
            self.canvas.note(line(CALL_PEN), "makes a call");
        }
        self.canvas.note(line(MOVE_PEN), "carries one disk");
        let Some(marked) = self.marked_move else {
            return;
        };
        let running = format!("running at move {marked}");
        let meanings = [
            (Progress::Done, "done"),
            (Progress::Running, running.as_str()),
            (Progress::ToCome, "still to come"),
        ];
        // Before the first move, nothing is done or running.
        for (progress, meaning) in meanings.into_iter().skip(if marked == 0 { 2 } else { 0 }) {
            let paint = self.paint(Disk::above(0), progress);
            self.canvas.note(Some(Sample::Box(paint)), meaning);
        }
    }
}
