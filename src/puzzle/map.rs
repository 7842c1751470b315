//! All positions as the points of a Sierpiński triangle.

use super::Peg;

/// A point of a triangular lattice. Neighbours differ by (±2, 0) or (±1, ±1), and `y` runs upward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: u16,
    pub y: u16,
}

/// Where a position of at most 15 disks lies, given its pegs, largest disk first.
pub(crate) fn point(pegs: &[Peg]) -> Point {
    Triangle::inside(&[]).point(pegs)
}

/// A part of the map: the positions that agree on where the largest disks are.
///
/// In the whole map, the towers on pegs 1, 2 and 3 are the left, top and right corners. Each disk
/// picks the third of the triangle at its peg's corner, inside which the other two corners trade places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    /// For each peg, the corner at which all the remaining disks stand on it.
    corners: [Point; 3],
}

impl Triangle {
    /// The part in which the largest disks stand on these pegs, largest first.
    pub fn inside(larger: &[Peg]) -> Self {
        let corners = [
            Point { x: 0, y: 0 },
            Point { x: 1, y: 1 },
            Point { x: 2, y: 0 },
        ];
        larger
            .iter()
            .fold(Self { corners }, |part, &peg| part.third(peg))
    }

    /// Where the remaining disks, at most 15, put a position within this part.
    pub fn point(mut self, pegs: &[Peg]) -> Point {
        pegs.iter().fold(Point { x: 0, y: 0 }, |at, &peg| {
            let corner = self.corners[peg.index()];
            self = self.third(peg);
            Point {
                x: 2 * at.x + corner.x,
                y: 2 * at.y + corner.y,
            }
        })
    }

    const fn third(self, peg: Peg) -> Self {
        let [a, b, c] = self.corners;
        let corners = match peg {
            Peg::Source => [a, c, b],
            Peg::Spare => [c, b, a],
            Peg::Target => [b, a, c],
        };
        Self { corners }
    }
}
