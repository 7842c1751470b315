//! How many disks an area can show, how wide each is, and where it goes.
//!
//! Every disk that is drawn has a width of its own. If the rows or the widths run out, the largest
//! disks on each peg fold into one band, which is wider than any of the others.

use ratatui::layout::{Rect, Size};

use crate::{
    puzzle::{Disk, Peg},
    stage::pose::Carried,
    view::pane::cells,
};

/// The share of a flight spent lifting, and again dropping.
const LIFT: f32 = 0.3;
/// The rows that hold no disk: the arrow above the pegs, the base, and the names.
pub const MARGIN_ROWS: u16 = 3;
/// A cell is twice as high as it is wide, so these keep a disk of one, two and three rows flat.
const NARROWEST: [u16; 3] = [3, 7, 11];

/// How the disks fit an area.
pub struct Fit {
    pub area: Rect,
    /// The disks that are drawn one by one.
    shown: usize,
    pub disk_rows: u16,
    narrowest: u16,
    /// The most that a peg has room for.
    widest: u16,
    /// How much wider each disk is than the one before.
    growth: u16,
    /// Wider than any disk, and if possible wide enough for its words.
    pub band_width: u16,
    pub peg_rows: u16,
    pub base_y: u16,
}

/// The rows that the pegs take, in a room that may have more.
pub fn used_rows(disks: usize, room: Size) -> u16 {
    Fit::new(disks, room.into()).peg_rows + MARGIN_ROWS
}

/// The fewest rows that show every disk.
pub fn least_rows(disks: usize) -> u16 {
    cells(disks).max(2).saturating_add(MARGIN_ROWS)
}

impl Fit {
    pub fn new(disks: usize, area: Rect) -> Self {
        // Odd, so that it can be centred on its peg, and with a gap to the next peg's disks.
        let widest = (area.width / 3).saturating_sub(2).max(5) | 1;
        let rows = area.height.saturating_sub(MARGIN_ROWS).max(2);
        let most = usize::from(rows.min(widest + 1 - NARROWEST[0]));
        let sizes = cells(disks.clamp(1, most));
        let shown = if disks <= most { disks } else { most - 1 };
        // The thickest disks that fit, and that are together still wider than they are high.
        let fits = |&disk_rows: &u16| {
            let narrowest = NARROWEST[usize::from(disk_rows - 1)];
            (sizes + 1) * disk_rows <= rows
                && narrowest + 2 * (sizes - 1) <= widest
                && 8 * disk_rows <= widest + 1
        };
        let disk_rows = [3, 2].into_iter().find(fits).unwrap_or(1);
        let narrowest = NARROWEST[usize::from(disk_rows - 1)];
        let growth = match (widest - narrowest).checked_div(sizes - 1) {
            // Whole cells look better than halves.
            Some(growth @ 2..) => (growth & !1).min(2 + 2 * disk_rows),
            _ => 1,
        };
        let peg_rows = ((sizes + 1) * disk_rows).max(4).min(rows);
        let base_y = area.y + 1 + peg_rows + (rows - peg_rows).div_ceil(2);
        Self {
            area,
            shown,
            disk_rows,
            narrowest,
            widest,
            growth,
            band_width: (narrowest + growth * cells(shown)).max(widest.min(9)),
            peg_rows,
            base_y,
        }
    }

    pub fn centre(&self, peg: Peg) -> u16 {
        let column = self.area.width / 3;
        self.area.x + (self.area.width % 3 + column) / 2 + column * cells(peg.index())
    }

    /// It reaches equally far beyond both outer pegs, and no disk overhangs it.
    pub fn base(&self) -> Rect {
        let (first, last) = (self.centre(Peg::Source), self.centre(Peg::Target));
        let width = last - first + self.widest;
        Rect::new(first - self.widest / 2, self.base_y, width, 1)
    }

    pub fn row(&self, level: u16) -> u16 {
        (self.base_y - 1).saturating_sub(level).max(self.area.y)
    }

    pub fn width(&self, disk: Disk) -> u16 {
        if disk.index() < self.shown {
            self.narrowest + self.growth * cells(disk.index())
        } else {
            self.band_width
        }
    }

    /// The disks of a stack that fold into a band, and those that are drawn one by one.
    pub fn split<'a>(&self, stack: &'a [Disk]) -> (&'a [Disk], &'a [Disk]) {
        stack.split_at(stack.partition_point(|disk| disk.index() >= self.shown))
    }

    fn height(&self, stack: &[Disk]) -> u16 {
        let (folded, shown) = self.split(stack);
        cells(folded.len().min(1) + shown.len()) * self.disk_rows
    }

    /// The column and the level of a block of disks: up, across, and down. The stacks are without it.
    pub fn in_flight(&self, carried: Carried, block: &[Disk], stacks: &[Vec<Disk>]) -> (u16, u16) {
        let headroom = (self.base_y - self.area.y).saturating_sub(self.height(block));
        let lane = self.peg_rows.min(headroom);
        let (nearer_peg, away) = match carried.progress {
            ..0.5 => (carried.block.from, carried.progress),
            _ => (carried.block.to, 1.0 - carried.progress),
        };
        let level = between(self.height(&stacks[nearer_peg.index()]), lane, away / LIFT);
        let across = (carried.progress - LIFT) / (1.0 - 2.0 * LIFT);
        let x = between(
            self.centre(carried.block.from),
            self.centre(carried.block.to),
            across,
        );
        (x, level)
    }
}

fn between(from: u16, to: u16, share: f32) -> u16 {
    let (from, to) = (f32::from(from), f32::from(to));
    (from + (to - from) * share.clamp(0.0, 1.0)).round() as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_is_flat_fits_its_peg_and_is_wider_than_the_one_above() {
        for disks in (1..=70).chain([1000]) {
            for (width, height) in
                (18..200).flat_map(|width| (5..60).map(move |height| (width, height)))
            {
                let fit = Fit::new(disks, Rect::new(0, 0, width, height));
                let pieces = disks.min(fit.shown + 1);
                let widths: Vec<_> = (0..pieces)
                    .map(|index| fit.width(Disk::above(index)))
                    .collect();
                assert!(
                    widths.is_sorted_by(|above, below| above < below),
                    "{widths:?}"
                );
                assert!(widths[0] > 2 * fit.disk_rows);
                assert!(
                    widths[pieces - 1] | 1 <= width / 3,
                    "{disks} disks in {width}×{height}"
                );
                let (base, reach) = (fit.base(), widths[pieces - 1] / 2);
                assert!(base.x + reach <= fit.centre(Peg::Source));
                assert!(fit.centre(Peg::Target) + reach < base.right() && base.right() <= width);
                assert!(cells(pieces) * fit.disk_rows <= fit.peg_rows && fit.base_y + 2 <= height);
            }
        }
    }
}
