//! Three pegs on a base, with their disks and names.

use super::{
    canvas::{Area, BLACK, Canvas, GREY, Paint, Pen, Point, WHITE},
    style::Style,
};
use crate::puzzle::{Disk, Move, Peg, Position};

/// The measures of a board.
pub struct Board {
    /// How many disks a peg has room for.
    pub levels: usize,
    pub disk_height: f32,
    pub smallest_disk_width: f32,
    /// How much wider each disk is than the one before.
    pub widening: f32,
    pub number_size: f32,
    pub name_size: f32,
}

/// How far above the pegs a move's arrow reaches.
pub const ARROW_HEIGHT: f32 = 18.0;

impl Board {
    fn disk_width(&self, disk: Disk) -> f32 {
        self.smallest_disk_width + self.widening * disk.index() as f32
    }

    /// From one peg to the next: room for the largest disk, and for the longest name.
    fn peg_spacing(&self, style: &Style) -> f32 {
        let largest = self.disk_width(Disk::above(self.levels.saturating_sub(1)));
        let widest = largest.max(style.labels.widest(self.name_size));
        (widest + self.disk_height / 2.0).ceil()
    }

    pub fn width(&self, style: &Style) -> f32 {
        3.0 * self.peg_spacing(style)
    }

    fn peg_height(&self) -> f32 {
        // Any shorter, and a peg would not look like one.
        (self.levels.max(2) as f32 + 0.5) * self.disk_height
    }

    fn base_height(&self) -> f32 {
        self.disk_height / 4.0
    }

    /// From the tops of the pegs to the bottom of their names.
    pub fn height(&self) -> f32 {
        self.peg_height() + self.base_height() + 1.5 * self.name_size
    }

    /// Draws `position` with the top of the middle peg at `origin`. The move that led to it, if
    /// given, is shown by an arrow, a heavy outline, and a dashed outline where the disk was.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        origin: Point,
        position: &Position,
        last_move: Option<Move>,
        style: &Style,
    ) {
        let (centre, top) = origin;
        let floor = top + self.peg_height();
        let peg_x = |peg: Peg| centre + (peg.index() as f32 - 1.0) * self.peg_spacing(style);
        let slot = |disk: Disk, peg: Peg, level: usize| {
            let middle = (peg_x(peg), floor - (level as f32 + 0.5) * self.disk_height);
            let area = Area::around(middle, self.disk_width(disk), self.disk_height);
            (middle, area)
        };
        let radius = 0.4 * self.disk_height;

        let thickness = self.base_height();
        let wood = style.palette.wood();
        let base_middle = (centre, floor + thickness / 2.0 + 0.5);
        let base = Area::around(base_middle, self.width(style), thickness);
        canvas.rounded_box(base, thickness / 2.0, wood);
        let stacks = position.stacks();
        for (peg, stack) in Peg::ALL.into_iter().zip(&stacks) {
            let rod_middle = (peg_x(peg), (top + floor) / 2.0);
            let rod = Area::around(rod_middle, 0.7 * thickness, self.peg_height());
            canvas.rounded_box(rod, 1.0, wood);
            let name_middle = (peg_x(peg), floor + thickness + self.name_size);
            canvas.text(&style.labels[peg], name_middle, self.name_size, BLACK);

            if let Some(made) = last_move.filter(|made| made.from == peg) {
                let outline = Pen::dashed(GREY, 1.0);
                let vacated = Paint {
                    outline,
                    ..Paint::plain(WHITE)
                };
                canvas.rounded_box(slot(made.disk, peg, stack.len()).1, radius, vacated);
            }
            for (level, &disk) in stack.iter().enumerate() {
                let paint = match last_move {
                    Some(made) if made.disk == disk => style.palette.active_disk(disk),
                    _ => style.palette.disk(disk),
                };
                let (middle, area) = slot(disk, peg, level);
                canvas.rounded_box(area, radius, paint);
                canvas.text(&disk.to_string(), middle, self.number_size, paint.text);
            }
        }
        if let Some(made) = last_move {
            let start = (peg_x(made.from), top - 4.0);
            let pen = Pen::solid(BLACK, 1.5);
            canvas.arch(start, peg_x(made.to), ARROW_HEIGHT - 4.0, pen);
        }
    }
}
