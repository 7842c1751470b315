//! All positions as the points of a Sierpiński triangle.

use super::Peg;

/// A point of a triangular lattice. Neighbours differ by (±2, 0) or (±1, ±1), and `y` runs upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: u16,
    pub y: u16,
}

/// Where a position of at most 15 disks lies, given its pegs, largest disk first.
///
/// The towers on pegs 1, 2 and 3 are the left, top and right corners. Each disk picks the third of
/// the triangle at its peg's corner, inside which the other two corners trade places.
pub(crate) fn point(pegs: &[Peg]) -> Point {
    let mut corners = [
        Point { x: 0, y: 0 },
        Point { x: 1, y: 1 },
        Point { x: 2, y: 0 },
    ];
    pegs.iter().fold(Point { x: 0, y: 0 }, |at, peg| {
        let corner = corners[peg.index()];
        corners.swap((peg.index() + 1) % 3, (peg.index() + 2) % 3);
        Point {
            x: 2 * at.x + corner.x,
            y: 2 * at.y + corner.y,
        }
    })
}
