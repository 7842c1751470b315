//! The part of the map that is in sight.
//!
//! Only a few disks' positions fit with readable names. So the larger disks stay where they are,
//! which picks one triangle of the map, and when zoomed out the smallest are left out of the names.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::{
    puzzle::{Disks, Peg, Position, Solver, map::Triangle},
    view::pane::cells,
};

const MOST_SHOWN: usize = 4;

pub struct MapPart<'a> {
    /// The position that it lies around.
    pub centre: &'a Position,
    /// Which of that position's pegs, largest disk first, make up a name.
    pub named: Range<usize>,
    triangle: Triangle,
    /// The columns and rows from one name to the next diagonally.
    pub unit: (u16, u16),
    /// The middle of the bottom left name.
    origin: (u16, u16),
}

impl<'a> MapPart<'a> {
    /// None if not even three names fit.
    pub fn new(centre: &'a Position, zoomed_out: usize, area: Rect) -> Option<Self> {
        let disks = centre.disks().count();
        let size = |shown: usize, (across, down): (u16, u16)| {
            let steps = (1 << shown) - 1;
            (2 * steps * across + cells(shown) + 2, steps * down + 1)
        };
        let sizes = (1..=disks.min(MOST_SHOWN)).rev();
        let mut choices =
            sizes.flat_map(|shown| [(6, 4), (4, 2), (3, 2)].map(|unit| (shown, unit)));
        let (shown, unit) = choices.find(|&(shown, unit)| {
            let (width, height) = size(shown, unit);
            // A line between two names needs three columns.
            2 * unit.0 >= cells(shown) + 3 && width <= area.width && height <= area.height
        })?;
        let (width, height) = size(shown, unit);
        let end = disks - zoomed_out.min(disks - shown);
        let named = end - shown..end;
        let triangle = Triangle::inside(&centre.pegs()[..named.start]);
        let x = area.x + (area.width - width) / 2 + 1 + cells(shown) / 2;
        let y = area.y + (area.height - height) / 2 + height - 1;
        Some(Self {
            centre,
            named,
            triangle,
            unit,
            origin: (x, y),
        })
    }

    /// The pegs of the larger disks, which are the same all over this part.
    pub fn larger(&self) -> &'a [Peg] {
        &self.centre.pegs()[..self.named.start]
    }

    /// A position's name, if it lies in this part.
    pub fn name_of<'p>(&self, position: &'p Position) -> Option<&'p [Peg]> {
        let smaller = position.pegs().strip_prefix(self.larger())?;
        Some(&smaller[..self.named.len()])
    }

    /// Earl's route passes through them all.
    pub fn names(&self) -> impl Iterator<Item = Vec<Peg>> + use<> {
        let disks = Disks::capped(self.named.len());
        Solver::Earl.positions(disks).map(|it| it.pegs().to_vec())
    }

    /// The position with that name whose other disks are as at the centre.
    pub fn position(&self, name: &[Peg]) -> Position {
        let mut pegs = self.centre.pegs().to_vec();
        pegs[self.named.clone()].copy_from_slice(name);
        Position::from_pegs(pegs)
    }

    /// The column and the row of the middle of a name.
    pub fn place(&self, name: &[Peg]) -> (u16, u16) {
        let point = self.triangle.point(name);
        let ((left, bottom), (across, down)) = (self.origin, self.unit);
        (left + point.x * across, bottom - point.y * down)
    }

    pub const fn bottom_row(&self) -> u16 {
        self.origin.1
    }
}
