//! One disk's part in both solvers' steps.

use crate::{
    app::{part::Part, scene::Scene},
    puzzle::{Disk, Move, Peg, Position, earl},
};

#[derive(Clone, Copy)]
pub struct Column {
    pub disk: Disk,
    pub peg: Peg,
    /// The trip that Dave has this disk on; none below a disk that is off his route.
    pub trip: Option<Move>,
    pub digit: earl::Digit,
}

/// Largest disk first, as numbers are written.
pub fn columns(position: &Position) -> impl Iterator<Item = Column> {
    let mut ends = Some((Peg::Source, Peg::Target));
    position
        .iter()
        .zip(earl::digits_of(position))
        .map(move |((disk, peg), digit)| {
            let trip = ends.map(|(from, to)| Move { disk, from, to });
            let column = Column {
                disk,
                peg,
                trip,
                digit,
            };
            ends = column.trip_of_smaller();
            column
        })
}

impl Column {
    /// Whether the disk has made its trip; none if it stands on neither end of it.
    pub fn bit(self) -> Option<bool> {
        let trip = self.trip?;
        [trip.from, trip.to]
            .contains(&self.peg)
            .then_some(self.peg == trip.to)
    }

    /// The smaller disks are getting out of this one's way, or else coming after it.
    pub fn trip_of_smaller(self) -> Option<(Peg, Peg)> {
        let Move { from, to, .. } = self.trip?;
        Some(if self.bit()? {
            (from.third(to), to)
        } else {
            (from, from.third(to))
        })
    }

    /// While a part is hidden, only the columns left of the chosen one show it. So a lesson can have
    /// the table filled in a column at a time.
    pub fn shows(self, part: Part, scene: &Scene) -> bool {
        scene.shows(part) || scene.lens.column.is_some_and(|chosen| self.disk > chosen)
    }
}
