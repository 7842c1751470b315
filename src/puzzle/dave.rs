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
        let spare = from.third(to);
        (from, to) = if made { (spare, to) } else { (from, spare) };
        (trip, made)
    })
}

pub(super) fn position(disks: Disks, step: &Step) -> Position {
    Position::from_pegs(
        trips(disks, step).map(|(trip, made)| if made { trip.to } else { trip.from }),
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

pub(super) fn step_of(position: &Position) -> Option<Step> {
    let (mut from, mut to) = (Peg::Source, Peg::Target);
    let mut bits = UBig::ZERO;
    for (disk, peg) in position.iter() {
        let spare = from.third(to);
        if peg == spare {
            return None;
        } else if peg == to {
            bits.set_bit(disk.index());
            from = spare;
        } else {
            to = spare;
        }
    }
    Some(Step(bits))
}

/// Dave's last step at a position that Earl has passed by the time he reaches `position`.
///
/// Earl meets Dave's positions in Dave's order, so the first disk that is off Dave's route settles
/// all the remaining bits at once.
pub(crate) fn last_step_before(position: &Position) -> Step {
    let (mut from, mut to) = (Peg::Source, Peg::Target);
    let mut bits = UBig::ZERO;
    for (digit, (disk, peg)) in super::earl::digits_of(position).zip(position.iter()) {
        let spare = from.third(to);
        if peg == to {
            bits.set_bit(disk.index());
            from = spare;
        } else if peg == from {
            to = spare;
        } else {
            let passed = [from, to]
                .into_iter()
                .filter(|&end| digit.value_at(end) < digit.value)
                .count();
            return Step(bits + (UBig::from(passed) << disk.index())).minus(&Step::ONE);
        }
    }
    Step(bits)
}
