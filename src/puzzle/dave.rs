//! Dave's route, read from the bits of the step.
//!
//! A disk is part of a tower on a trip from one peg to another. Its bit says whether it has made
//! that trip yet, and so which trip the smaller disks are on.

use dashu_int::{UBig, ops::BitTest};

use super::{Disk, Disks, Move, Peg, Position, Step};

/// Each disk's trip and whether it has been made, largest disk first.
pub(crate) fn trips(disks: Disks, step: &Step) -> impl Iterator<Item = (Move, bool)> {
    let (mut from, mut to) = (Peg::Source, Peg::Target);
    (0..disks.count()).rev().map(move |index| {
        let trip = Move {
            disk: Disk::above(index),
            from,
            to,
        };
        let made = step.0.bit(index);
        (from, to) = trip_of_smaller(trip, made);
        (trip, made)
    })
}

pub(super) fn position(disks: Disks, step: &Step) -> Position {
    Position::from_pegs(
        trips(disks, step).map(|(trip, made)| [trip.from, trip.to][usize::from(made)]),
    )
}

/// The smallest disk moves every second move, the next every fourth, and so on: the disk that
/// moves is the lowest bit that is set.
///
/// Each disk goes round the pegs in one direction: the largest 1, 3, 2, the next 1, 2, 3, and so on
/// in turn. The higher bits count how often it has moved before.
pub(super) fn last_move(disks: Disks, step: &Step) -> Option<Move> {
    let index = step
        .0
        .trailing_zeros()
        .filter(|&index| index < disks.count())?;
    let stride = 1 + (disks.count() - index) % 2;
    let earlier_moves: usize = (&step.0 >> (index + 1)) % 3usize;
    let [from, to] = [earlier_moves, earlier_moves + 1].map(|moves| Peg::ALL[moves * stride % 3]);
    Some(Move {
        disk: Disk::above(index),
        from,
        to,
    })
}

/// Each disk's trip in a position, largest disk first, and whether it has been made. If a disk stands
/// on neither end of its trip, Dave never has the position, and that disk comes last.
pub(crate) fn trips_in(position: &Position) -> impl Iterator<Item = (Move, Option<bool>)> {
    let mut ends = Some((Peg::Source, Peg::Target));
    position.iter().map_while(move |(disk, peg)| {
        let (from, to) = ends?;
        let trip = Move { disk, from, to };
        let made = (peg != from.third(to)).then_some(peg == to);
        ends = made.map(|made| trip_of_smaller(trip, made));
        Some((trip, made))
    })
}

/// The smaller disks get out of a disk's way, and once it has made its trip they come after it.
pub(crate) const fn trip_of_smaller(Move { from, to, .. }: Move, is_made: bool) -> (Peg, Peg) {
    let spare = from.third(to);
    // The bits are as good as random, so an index is much faster than an `if`.
    [(from, spare), (spare, to)][is_made as usize]
}

pub(super) fn step_of(position: &Position) -> Option<Step> {
    let mut bits = UBig::ZERO;
    for (trip, made) in trips_in(position) {
        if made? {
            bits.set_bit(trip.disk.index());
        }
    }
    Some(Step(bits))
}

/// Dave's last step at a position that Earl has passed by the time he reaches `position`.
///
/// Earl meets Dave's positions in Dave's order, so the first disk that is off Dave's route settles
/// all the remaining bits at once.
pub(crate) fn last_step_before(position: &Position) -> Step {
    let mut bits = UBig::ZERO;
    for (digit, (trip, made)) in super::earl::digits_of(position).zip(trips_in(position)) {
        match made {
            Some(true) => bits.set_bit(trip.disk.index()),
            Some(false) => {}
            None => {
                let ends = [trip.from, trip.to].into_iter();
                let passed = ends
                    .filter(|&end| digit.value_at(end) < digit.value)
                    .count();
                return Step(bits + (UBig::from(passed) << trip.disk.index())).minus(&Step::ONE);
            }
        }
    }
    Step(bits)
}
