//! One disk's part in both solvers' steps.

use crate::{
    app::scene::Scene,
    puzzle::{Disk, Move, Peg, Position, dave, earl},
    stage::part::Part,
};

#[derive(Clone, Copy)]
pub struct Column {
    pub disk: Disk,
    pub peg: Peg,
    /// The trip that Dave has this disk on; none below a disk that is off his route.
    pub trip: Option<Move>,
    /// Whether it has made that trip; none if it stands on neither end of it.
    pub bit: Option<bool>,
    pub digit: earl::Digit,
}

/// Largest disk first, as numbers are written.
pub fn columns(position: &Position) -> impl Iterator<Item = Column> {
    let mut trips = dave::trips_in(position);
    position
        .iter()
        .zip(earl::digits_of(position))
        .map(move |((disk, peg), digit)| {
            let (trip, bit) = trips.next().unzip();
            Column {
                disk,
                peg,
                trip,
                bit: bit.flatten(),
                digit,
            }
        })
}

impl Column {
    /// While a part is hidden, only the columns that a lesson has had filled in show it.
    pub fn shows(self, part: Part, scene: &Scene) -> bool {
        scene.shows(part)
            || scene
                .study()
                .is_some_and(|study| study.has_filled_in(self.disk))
    }
}
